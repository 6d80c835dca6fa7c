#!/usr/bin/env bash
# A guided solve from the command line: its exit statuses, its forecast, its ledgers and its campaigns.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq prlimit

puzzle=$source_dir/data/7x7.json
solves() { same "$(edgematch verify "$1" "$(jq -r '.boards[0].url' out)" --json | jq .solved)" true; }

exits 0 edgematch solve "$puzzle" --search guided --ledger hunt.ledger --json
same "$(jq -c '[.search, .status, .whole]' out)" '["guided","stopped",false]'
solves "$puzzle"
# A ledger says which search goes on.
exits 0 edgematch solve "$puzzle" --ledger hunt.ledger --json
same "$(jq -c '[.search, .devices[0].nodes]' out)" '["guided","0"]'
exits 0 edgematch merge hunt.ledger --json
solves "$puzzle"

exits 3 edgematch solve "$puzzle" --width 3 --ledger narrow.ledger --json
same "$(jq -c '[.search, .status, .stopped_by, .boards]' out)" '["guided","stopped","width",[]]'
exits 1 edgematch merge narrow.ledger
mentions out '100% of width 3'
exits 0 edgematch solve "$source_dir/data/6x6.json" --json
same "$(jq -r .search out)" exact
for bad in '--search best' '--search exact --width 5' '--search guided --units 3' '--width 1e30' '--search guided --plot a.svg'; do
  # shellcheck disable=SC2086
  exits 2 edgematch solve "$puzzle" $bad
done

exits 0 edgematch estimate "$puzzle" --search guided --json
same "$(jq '.seconds_per_solution > 0 and .passes[-1].chance > 0.9' out)" true
walked=$(edgematch solve "$puzzle" --width 1e5 --all --json | jq -r .nodes || true)
exits 0 edgematch estimate "$puzzle" --search guided --width 1e5 --json
same "$(jq ".passes[0].nodes / $walked | . > 0.67 and . < 1.5" out)" true

exits 2 edgematch campaign "$puzzle" --search guided -o endless
mentions err --width
edgematch campaign "$puzzle" --search guided --width 3 --shards 2 -o campaign
for shard in 1 2; do exits 0 campaign/shard.sh "$shard"; done
exits 1 campaign/merge.sh --json
same "$(jq -c '[.done, .nodes]' out)" "$(edgematch merge narrow.ledger --json | jq -c '[.done, .nodes]' || true)"

# Files of each format version open whole, and resume.
counts='[.status, .solutions, .distinct]'
blocks=("$source_dir/data/6x6.json" --region A1:B2 --exclude '1,2,3' --json)
for version in 1 4; do
  cp "$source_dir/tests/fixtures/version-$version.hunt-ledger" stored.ledger
  exits 0 edgematch merge stored.ledger --json
  same "$(jq -c "$counts" out)" "$(edgematch count "${blocks[@]}" | jq -c "$counts")"
  same "$(edgematch solve "${blocks[@]}" --all --search guided --ledger stored.ledger | jq -c '.boards | map(.cells) | sort')" \
    "$(jq -c '.boards | map(.cells) | sort' out)"
done

# Passes repeat blocks, but none is listed twice, and each takes a few bytes of the ledger and of a merge's memory.
edgematch solve "$source_dir/data/16x16.json" --region E5:F6 --search guided --limit 100000 --ledger many.ledger > many.txt
same "$(sort -u many.txt | wc -l)" 100000
[ "$(wc -c < many.ledger)" -lt 4000000 ] || fail "the ledger has $(wc -c < many.ledger) bytes"
[ "$(prlimit --as=$((150 << 20)) edgematch merge many.ledger | grep -c '# E5:F6')" -ge 100000 ] || fail "blocks were lost"
