#!/usr/bin/env bash
# The kernels have no race, uninitialised read or stray access, in 32 KiB of local memory.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq oclgrind
unset EDGEMATCH_DEVICE

# With fewer inner colours, the optimiser makes a vector shuffle that crashes Oclgrind.
edgematch generate --size 4x4 --seed 1 --frame-colours 2 --inner-colours 5 -o puzzle.json
for plan in --order=rows --pruning=look-ahead; do
  kernels=$(kernels_for "$plan")
  search=(edgematch solve --all puzzle.json "$plan" --by-depth --json)
  whole=$("${search[@]}" | counts)
  for kernel in $kernels; do
    # Oclgrind ends with 0 whatever it finds, so its log decides.
    oclgrind --data-races --uninitialized --check-api --local-mem-size 32768 --log log \
      "${search[@]}" --kernel "$kernel" --group-size 8 --window 2 --step-budget 40 > out
    same "$(counts < out)" "$whole"
    mentions out Oclgrind
    same "$(head -30 log)" ''
  done
done

ruled=(edgematch solve --all puzzle.json --order rows --forbid={B2=13,B3=14,C2=15,C3=16/1} --by-depth --json)
oclgrind --data-races --uninitialized --check-api --local-mem-size 32768 --log log \
  "${ruled[@]}" --kernel mask --group-size 8 --window 2 --step-budget 40 --local-memory 7000 > out
same "$(counts < out)" "$("${ruled[@]}" | counts)"
mentions out filters
same "$(head -30 log)" ''

tally=(edgematch count puzzle.json --region A1:B3 --tally --json)
for kernel in $(dump_kernel all); do
  oclgrind --data-races --uninitialized --check-api --local-mem-size 32768 --log log \
    "${tally[@]}" --kernel "$kernel" --group-size 8 --window 2 --step-budget 40 --local-memory 7000 > out
  same "$(jq -ce .tally out)" "$("${tally[@]}" | jq -c .tally)"
  same "$(head -30 log)" ''
done

hunt=(edgematch solve puzzle.json --all --width 2e6 --json)
echo 'A2,*,*,0' > weights.csv
for option in --recipe=look-ahead={0,1} --weights=weights.csv; do
  # Oclgrind takes a vector that is put together from words to be uninitialised, and these choices are such vectors.
  oclgrind --data-races --check-api --local-mem-size 32768 --log log \
    "${hunt[@]}" "$option" --group-size 8 --window 2 --step-budget 40 > out
  same "$(counts < out)" "$("${hunt[@]}" "$option" | counts)"
  mentions out 'with cuts'
  same "$(head -30 log)" ''
done

# One colour is changed, so that there is no solution to end the search early.
edgematch generate --size 4x4 --to brendan | awk 'NR == 17 { $1 = 20 } 1' > spoilt.txt
echo '{"breaks": [7, 9, 10, 11, 12, 13]}' > strategy.json
for options in 'maximize spoilt.txt --strategy strategy.json' 'maximize spoilt.txt --goal pieces' \
  'solve puzzle.json --all --by-depth'; do
  # shellcheck disable=SC2206
  search=(edgematch $options --width 40 --memory 1M --json)
  # The host writes parts of these buffers, after which Oclgrind takes all the rest to be uninitialised for good.
  oclgrind --data-races --check-api --local-mem-size 32768 --log log \
    "${search[@]}" --group-size 8 > out || same $? 3
  same "$(jq -ce .nodes_by_depth out)" "$("${search[@]}" | jq -c .nodes_by_depth)"
  mentions out Oclgrind
  same "$(head -30 log)" ''
done
