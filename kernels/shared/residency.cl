// Counts how many work-groups of a kernel the device runs at once. The host asks for that in a launch with no
// work and too many groups (lib/opencl/occupancy.hpp). It is part of the real kernel, since the answer
// depends on the registers and local memory that the compiler gave it.

// Does nothing if `rounds` is 0. A barrier must follow, so that the whole group stays while its first lane
// waits. No group waits for another.
INLINE void count_resident_group(volatile __global Residency* residency, uint rounds) {
  if (rounds == 0 || get_local_id(0) != 0) return;
  atomic_max(&residency->most_running, atomic_inc(&residency->running) + 1);
  // Each pass needs the one before, and the first needs an atomic, so the wait cannot start early.
  uint value = atomic_or(&residency->sink, 0);
#pragma unroll 1
  for (uint round = 0; round < rounds; round++) value = 3 * value + 1;
  atomic_xor(&residency->sink, value);
  atomic_dec(&residency->running);
}
