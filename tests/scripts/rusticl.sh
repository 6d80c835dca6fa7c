#!/usr/bin/env bash
# Mesa's rusticl on llvmpipe ends long loops early and reports success. A count there is right, or exit 4.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq
driver=/etc/OpenCL/vendors/rusticl.icd
[ -f "$driver" ] || skip "mesa-opencl-icd is not installed"

on_rusticl() { OCL_ICD_VENDORS=$driver OCL_ICD_FILENAMES='' RUSTICL_ENABLE=llvmpipe EDGEMATCH_DEVICE=cpu "$@"; }
on_rusticl edgematch devices | grep -q llvmpipe || skip "this Mesa shows no llvmpipe device"

right=0
cut=0
right_or_refused() {
  local expected=$1 status=0
  shift
  on_rusticl edgematch "$@" --order rows --json > out 2> err || status=$?
  if [ "$status" = 0 ]; then
    same "$(counts < out)" "$expected"
    right=$((right + 1))
  else
    same "$status" 4
    if grep -q 'loops short' err; then cut=$((cut + 1)); fi
  fi
}

puzzles=("$source_dir/data/6x6.json")
[ ! -d "${EDGEMATCH_PUZZLES:-}" ] || puzzles+=("$EDGEMATCH_PUZZLES/brendan/set1/pieces_06x06.txt")
for puzzle in "${puzzles[@]}"; do
  whole=$(edgematch count "$puzzle" --order rows --json | counts)
  right_or_refused "$whole" count "$puzzle"
  right_or_refused "$whole" solve "$puzzle" --all --by-depth
  # From launches far below the driver's limit to launches far above it.
  for steps in 2000 12000 16000 24000 1000000; do right_or_refused "$whole" count "$puzzle" --step-budget "$steps"; done
  for kernel in walk mask; do right_or_refused "$whole" count "$puzzle" --kernel "$kernel" --group-size 8; done
done
echo "$right counts were right, and $cut were refused for loops cut short"
[ "$right" -gt 0 ] || fail "even short launches were refused"

status=0
on_rusticl edgematch maximize "$source_dir/data/16x16.json" --time-limit 1 --json > out 2> err || status=$?
[ "$status" = 0 ] || same "$status" 4
same "$(edgematch verify "$source_dir/data/16x16.json" "$(jq -r '.boards[0].url' out)" --json | jq .score)" "$(jq .score out)"
