#!/usr/bin/env bash
# A ledger survives kill -9, signals and a full disk.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

edgematch generate --size 7x7 --seed 1 --frame-colours 4 --inner-colours 6 -o puzzle.json
# On the CPU, since a GPU would finish before it could be killed.
search=(edgematch solve --all puzzle.json --order rows --device cpu --json --quiet)
whole=$("${search[@]}" | counts)

RANDOM=1
touch shown
for attempt in $(seq 200); do
  status=0
  timeout -s KILL "$((attempt / 4)).$((attempt == 1 ? 0 : RANDOM % 10))5" "${search[@]}" --ledger killed.ledger > out || status=$?
  grep -o 'board_edges=[a-z]*&' out >> shown || true
  [ "$status" = 0 ] && break
  same "$status" 137
  # No board that was shown may be lost.
  if [ -s shown ]; then
    edgematch merge killed.ledger > merged || true
    same "$(sort -u shown | comm -23 - <(grep -o 'board_edges=[a-z]*&' merged | sort))" ''
  fi
done
[ "$attempt" -gt 1 ] || fail "the search ended before it could be killed"
same "$(counts < out)" "$whole"
same "$(jq '(.boards | length) == (.distinct | tonumber)' out)" true
same "$(edgematch merge killed.ledger --json | counts)" "$whole"

for signal in INT TERM; do
  edgematch count "$source_dir/data/16x16.json" --order rows --ledger "$signal.ledger" --json > out 2> err &
  wait_for grep -q '"work"' "$signal.ledger"
  kill -s "$signal" $!
  status=0
  wait $! || status=$?
  same "$status $(jq -r .status out)" '3 stopped'
  exits 1 edgematch merge "$signal.ledger" --json
  same "$(jq '.nodes | tonumber > 0' out)" true
done

# A limit on file size stands in for a full disk. It is set late, since pocl writes files of its own as it starts.
need prlimit
edgematch count "$source_dir/data/16x16.json" --order rows --ledger full.ledger > out 2> err &
wait_for grep -q '"work"' full.ledger
prlimit --pid $! --fsize=$(($(stat -c %s full.ledger) + 100))
status=0
wait $! || status=$?
same "$status" 4
mentions err 'earlier records are intact'
exits 3 edgematch count "$source_dir/data/16x16.json" --order rows --ledger full.ledger --time-limit 0.1
if grep -q torn err; then fail "the failed write left a torn record"; fi
