#!/usr/bin/env bash
# A guided solve from the command line: its exit statuses, its forecast, its ledgers and its campaigns.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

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
same "$(jq '.seconds_per_solution == .nodes_per_solution / .nodes_per_second and .passes[-1].chance > 0.9' out)" true

exits 2 edgematch campaign "$puzzle" --search guided -o endless
mentions err --width
edgematch campaign "$puzzle" --search guided --width 3 --shards 2 -o campaign
for shard in 1 2; do exits 0 campaign/shard.sh "$shard"; done
exits 1 campaign/merge.sh --json
same "$(jq -c '[.done, .nodes]' out)" "$(edgematch merge narrow.ledger --json | jq -c '[.done, .nodes]' || true)"

# A file of format version 1 opens whole.
exits 0 edgematch merge "$source_dir/tests/fixtures/version-1.hunt-ledger" --json
counts='[.status, .solutions, .distinct]'
same "$(jq -c "$counts" out)" \
  "$(edgematch count "$source_dir/data/6x6.json" --region A1:B2 --exclude 1,2,3 --json | jq -c "$counts")"
