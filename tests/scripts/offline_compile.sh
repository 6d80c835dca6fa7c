#!/usr/bin/env bash
# The GPU kernels compile for an AMD and an Intel GPU. They are not run there.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need ocloc

libraries=$(dirname "$(find /usr/lib /opt/rocm* -name ockl.bc -print -quit 2> /dev/null || true)")
[ "$libraries" != . ] || skip "rocm-device-libs is not installed"
cases=('walk 26x26' 'hunt 10x10' 'joins 16x16' 'pieces 16x16')
kernels=$(dump_kernel gpu)
for kernel in $kernels; do cases+=("$kernel 9x9" "$kernel 16x16"); done
for kernel in "${cases[@]}"; do
  # shellcheck disable=SC2086
  dump_kernel $kernel > kernel.cl
  # The compiler must be of the libraries' LLVM version, or later.
  compiled=
  for clang in $(compgen -c | grep -E '^clang(-[0-9]+)?$' | sort -urV); do
    if "$clang" -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=gfx1030 --rocm-device-lib-path="$libraries" \
      -Werror -S kernel.cl -o kernel.s 2>> amd.log; then
      compiled=yes
      break
    fi
  done
  [ -n "$compiled" ] || fail "$kernel does not compile for AMD: $(head -30 amd.log)"
  grep -qF '.amdhsa_kernel search' kernel.s || fail "$kernel has no entry point for AMD"
  exits 0 ocloc compile -file kernel.cl -device dg2 -options -cl-std=CL1.2
  mentions out 'Build succeeded'
done
