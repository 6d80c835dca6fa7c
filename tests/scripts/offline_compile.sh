#!/usr/bin/env bash
# The kernels compile for a Radeon and an Arc, laid out as for those cards, and spill no registers. They are not run
# there.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need ocloc

libraries=$(dirname "$(find /usr/lib /opt/rocm* -name ockl.bc -print -quit 2> /dev/null || true)")
[ "$libraries" != . ] || skip "rocm-device-libs is not installed"

# Leaves the listing in kernel.s, and its compiler in `clang`. The compiler must be of the libraries' LLVM version, or later.
compile_for_amd() {
  for clang in $(compgen -c | grep -E '^clang(-[0-9]+)?$' | sort -urV); do
    if "$clang" -x cl -cl-std=CL1.2 -O3 -target amdgcn-amd-amdhsa -mcpu=gfx1030 --rocm-device-lib-path="$libraries" \
      -Werror -S kernel.cl -o kernel.s 2>> amd.log; then return; fi
  done
  fail "a kernel does not compile for AMD: $(head -30 amd.log)"
}

# The largest such number that the listing gives for a kernel that searches.
amd_figure() {
  awk -v key=".$1:" '$1 == ".name:" { name = $2 } $1 == key && name ~ /^(search|walk|resume)$/ { print $2 }' kernel.s | sort -n | tail -n 1
}

cases=('walk 26x26' 'walk 9x9 pruned' 'mask 9x9 pruned' 'mask 9x9 cuts' 'mask 9x9 weights' 'walk 9x9 cuts'
  'mask 16x16 rules' 'hunt 10x10' 'joins 16x16' 'pieces 16x16')
kernels=$(dump_kernel gpu)
for kernel in $kernels; do cases+=("$kernel 9x9" "$kernel 16x16" "$kernel 16x16 listing" "$kernel 6x6 tally"); done
for kernel in "${cases[@]}"; do
  # shellcheck disable=SC2086
  dump_kernel rx-6800-xt-rocm $kernel > kernel.cl
  compile_for_amd
  echo "$kernel: $(amd_figure vgpr_count) registers for AMD"
  same "$kernel spills $(amd_figure vgpr_spill_count), and has $(amd_figure private_segment_fixed_size) bytes on a stack" \
    "$kernel spills 0, and has 0 bytes on a stack"

  # shellcheck disable=SC2086
  dump_kernel arc-a750-intel $kernel > kernel.cl
  exits 0 ocloc compile -file kernel.cl -device dg2 -options -cl-std=CL1.2
  mentions out 'Build succeeded'
  same "$(grep -i spill out err)" ''
done

# Mesa 25 miscompiles the assignment of a whole Choice.
whole_copies() {
  "$clang" -x cl -cl-std=CL1.2 -fsyntax-only -Xclang -ast-dump kernel.cl | grep -cE "'[^']*Choice' <LValueToRValue>" || true
}
for kernel in '9x9 pruned' '16x16 listing'; do
  # shellcheck disable=SC2086
  dump_kernel rx-6700-xt-rusticl mask $kernel > kernel.cl
  same "$(whole_copies)" 0
done
echo 'void copy(Choice* to, __global Choice* from) { *to = *from; }' >> kernel.cl
same "$(whole_copies)" 1

# Intel's compiler does report a spill.
cat > kernel.cl << 'END'
__kernel void search(__global uint* data) {
  uint held[400];
#pragma unroll
  for (int i = 0; i < 400; i++) held[i] = data[get_global_id(0) * 999 + 2 * i];
  barrier(CLK_GLOBAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < 400; i++) data[get_global_id(0) * 777 + 3 * i] = held[399 - i];
}
END
exits 0 ocloc compile -file kernel.cl -device dg2 -options -cl-std=CL1.2
mentions out spill
