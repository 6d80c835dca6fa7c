// Operations that Nvidia's compiler would turn into two or three instructions, where one will do. Together
// they gain a tenth in the pruned mask kernel.
//
// Defines: INLINE_PTX.

#if INLINE_PTX

#define IF_NOT_ZERO(operation) "{.reg .pred p; setp.ne.u32 p, %1, 0; @p " operation " %0, %0, %2;}"

INLINE uint add_if(uint condition, uint value, uint amount) {
  __asm__(IF_NOT_ZERO("add.u32") : "+r"(value) : "r"(condition), "r"(amount));
  return value;
}

INLINE uint xor_if(uint condition, uint value, uint bits) {
  __asm__(IF_NOT_ZERO("xor.b32") : "+r"(value) : "r"(condition), "r"(bits));
  return value;
}

// Hides that a value is small. Otherwise a multiply-add with it becomes a shift and an OR.
INLINE uint any_value(uint value) {
  __asm__ volatile("mov.u32 %0, %0;" : "+r"(value));
  return value;
}

#else

INLINE uint add_if(uint condition, uint value, uint amount) {
  return condition != 0 ? value + amount : value;
}
INLINE uint xor_if(uint condition, uint value, uint bits) { return condition != 0 ? value ^ bits : value; }
INLINE uint any_value(uint value) { return value; }

#endif
