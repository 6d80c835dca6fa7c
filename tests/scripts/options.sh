#!/usr/bin/env bash
# The program's options come from the library's table, and a campaign hands them on to its shards.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

puzzle=$source_dir/data/6x6.json
flags_of() { edgematch "$1" --help | grep -oP '^ +(-\w,)?\K--[a-z-]+'; }

# The manual has every flag of the searches, and each verb only those that it can use.
for flag in $(for verb in count solve maximize; do flags_of "$verb"; done | sort -u | grep -vx -- --help); do
  grep -qP -- "\`$flag\b" "$source_dir/docs/program.md" || fail "docs/program.md does not have $flag"
done
same "$(flags_of count | grep -cxE -- '--(width|search|goal|limit)')" 0
same "$(flags_of solve | grep -cxE -- '--(tally|goal)')" 0
edgematch rank --help > out
mentions out '(default 1000)'
exits 2 edgematch count "$puzzle" --seed 1 --seed 2
echo 5 > units
exits 2 edgematch count "$puzzle" --units units
mentions err @FILE
exits 2 edgematch maximize "$puzzle" --kernel walk
mentions err 'its own kernel'

# A campaign keeps its plan, so its shards need no option of the planner's.
# shellcheck disable=SC2016
order='my $(order).txt'
printf 'F1:F6\nE6:E1\nA1:D6\n' > "$order"
search=(--order "$order" --symmetry none --units '5,10-20' --split-depth 3 --by-depth --tally --audit 0.125)
edgematch campaign "$puzzle" "${search[@]}" --device cpu --shards 2 -o exact
same "$(grep -c -e order -e symmetry exact/shard.sh)" 0
mentions exact/shard.sh '--audit 0.125'
for shard in 1 2; do exact/shard.sh "$shard" > /dev/null; done
exits 0 exact/merge.sh --json
keys='[.nodes, .solutions, .nodes_by_depth, .tally]'
same "$(jq -c "$keys" out)" "$(edgematch count "$puzzle" "${search[@]}" --json | jq -c "$keys")"
same "$(edgematch count "$puzzle" --plan exact/shard-1.ledger --units 5,10-20 --json | jq .nodes)" "$(jq .nodes out)"
exits 2 edgematch count "$puzzle" --plan exact/campaign.plan --order rows
mentions err 'another order'
exits 2 edgematch count "$puzzle" --plan exact/campaign.plan --plot exact/campaign.plan

# A ledger of an earlier release gives its plan to a new campaign, which this release would have planned otherwise.
seven=$source_dir/data/7x7.json
cp "$source_dir/tests/fixtures/version-1-unpruned.ledger" old.ledger
edgematch campaign "$seven" --plan old.ledger --units 0-5 --shards 1 -o resumed
resumed/shard.sh 1 > /dev/null
cp old.ledger resumed
exits 0 resumed/merge.sh --json
same "$(jq -c '[.nodes, .confirmations]' out)" '["8643608",3]'
# So does the stored plan of a campaign.
same "$(edgematch count "$seven" --plan "$source_dir/tests/fixtures/version-4.plan" --units 0-5 --json | jq -r .nodes)" 8643608

echo '{"version": 1, "breaks": [20, 25]}' > strategy.json
best=(--goal joins --strategy strategy.json --order rows-up --width 2e3 --seed 3 --target 59)
edgematch campaign "$puzzle" --maximize "${best[@]}" --shards 1 -o best
best/shard.sh 1 > /dev/null
same "$(best/merge.sh --json | jq -c '[.nodes, .boards[].cells]')" "$(edgematch maximize "$puzzle" "${best[@]}" --json | jq -c '[.nodes, .boards[].cells]')"
for bad in '--maximize --width 5 --split-depth 3' '--maximize --width 5 --plan old.ledger' '--goal pieces' '--search auto' \
  '--search guided --width 5 --plan old.ledger' '--audit 2' '--shards 0' '--port 65536'; do
  # shellcheck disable=SC2086
  exits 2 edgematch campaign "$puzzle" $bad -o refused
done
