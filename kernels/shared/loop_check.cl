// Shows the host that the driver ran every loop to its end.
//
// Mesa's llvmpipe gives a work-item 65,535 iterations for all its loops together. After that it leaves each
// loop after one pass, and still reports success. So the last thing that every work-item does is one more
// loop, and it adds the result to a sum that the host checks (lib/opencl/exchange.hpp).
//
// A flag for failure would not do: the code that sets it could be skipped with the rest of a loop. The right
// sum can only come from running this loop in full, since the compiler does not know `rounds`.
INLINE uint loop_check_value(uint rounds) {
  uint value = 0;
#pragma unroll 1
  for (uint round = 0; round < rounds; round++) value = 3 * value + 1;
  return value;
}
