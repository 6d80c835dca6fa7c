#!/usr/bin/env bash
# Every kernel is right on Mesa's rusticl, whose llvmpipe device ends long loops early and reports success.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq
driver=/etc/OpenCL/vendors/rusticl.icd
[ -f "$driver" ] || skip "mesa-opencl-icd is not installed"

on_rusticl() { OCL_ICD_VENDORS=$driver OCL_ICD_FILENAMES='' RUSTICL_ENABLE=llvmpipe EDGEMATCH_DEVICE=cpu "$@"; }
on_rusticl edgematch devices | grep -q llvmpipe || skip "this Mesa shows no llvmpipe device"

exits 0 on_rusticl edgematch devices --check
mentions out llvmpipe
# The tests that are tagged [long] would take many minutes more here. So would those of the guided search.
tags=(solver property)
[ ! -d "${EDGEMATCH_PUZZLES:-}" ] || tags+=(public)
for tag in "${tags[@]}"; do on_rusticl unit_tests "[$tag]~[long]~[guided]~[maximize]" --warn NoTests; done

# However long the launches that the user asks for, they keep within the limit.
puzzle=$source_dir/data/6x6.json
for plan in --order=rows --pruning=look-ahead; do
  whole=$(edgematch count "$puzzle" "$plan" --json | counts)
  kernels=$(kernels_for "$plan")
  for kernel in $kernels; do
    for verb in count 'solve --all --by-depth'; do
      # shellcheck disable=SC2086
      same "$(on_rusticl edgematch $verb "$puzzle" "$plan" --kernel "$kernel" --step-budget 1000000 --json | counts)" "$whole"
    done
  done
done
for goal in joins pieces rows; do
  pass=(edgematch maximize "$source_dir/data/6x6.json" --goal "$goal" --width 3000 --json)
  same "$(on_rusticl "${pass[@]}" | jq -ce .nodes_by_depth)" "$("${pass[@]}" | jq -c .nodes_by_depth)"
done

# A hunt's wide pass has cuts, and its kernel keeps within the limit too.
exits 0 on_rusticl edgematch solve "$source_dir/data/7x7.json" --width 2e6 --json
mentions out 'with cuts'

# A kernel that does go beyond the limit is caught.
mkdir kernels
sed 's/^  uint value = 0;/  uint value = 0;\n  for (uint pass = 0; pass < 20000 * rounds; pass++) value *= value;/' \
  "$source_dir/kernels/shared/loop_check.cl" > kernels/loop_check.cl
exits 0 edgematch count "$puzzle" --kernels kernels
exits 4 on_rusticl edgematch count "$puzzle" --kernels kernels
mentions err 'loops short'
