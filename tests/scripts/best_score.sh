#!/usr/bin/env bash
# The best-score search from the command line: its output, strategies, signals, crashes and campaigns.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

edgematch generate --size 12x12 --hints 2 -o puzzle.json

# The score in the file out is what verify gives for its first board.
score_is_true() {
  same "$(edgematch verify puzzle.json "$(jq -r '.boards[0].url' out)" --json | jq -c '[.valid, .hints_held, .placed, .score]')" \
    "[true,true,144,$(jq .score out)]"
}

exits 0 edgematch maximize puzzle.json --time-limit 0.3 --json
score_is_true
same "$(jq -r .stopped_by out)" 'time limit'
mentions err "score $(jq .score out) after"
mentions err board_edges=
mv out result.json
exits 0 edgematch maximize puzzle.json --time-limit 0.1 --strategy result.json --by-depth
mentions out 'a better board may exist'

edgematch maximize puzzle.json --target 250 --time-limit 0.1 --order rows-up --print-strategy > strategy.json
same "$(jq -c '[(.breaks | length), .order[0][:5]]' strategy.json)" '[14,"L1 L2"]'

# Mismatches come late in the order, so they show which order the search followed.
mismatches_in_rows() {
  edgematch verify puzzle.json "$(jq -r '.boards[0].url' out)" --json |
    jq --arg rows "^[$1]" '[.faults[] | select(.squares[0] | test($rows))] | length' || true
}
exits 0 edgematch maximize puzzle.json --width 500 --strategy strategy.json --json
[ "$(mismatches_in_rows A-D)" -gt "$(mismatches_in_rows E-L)" ] || fail "the search did not go upwards"
jq '.order = ["A1:L12"] | .breaks = [97, 101, 140]' strategy.json > edited.json
exits 0 edgematch maximize puzzle.json --width 500 --strategy edited.json --json
[ "$(mismatches_in_rows H-L)" -gt "$(mismatches_in_rows A-G)" ] || fail "the search did not go downwards"
same "$(jq -c '[.strategy.breaks, (.devices[0].units | tonumber > 0)]' out)" '[[97,101,140],true]'
for bad in '--target 265' '--target -1' '--time-limit -1' '--shard 3/2' '--strategy puzzle.json' '--kernel mask' '--width 0' \
  '--goal most' '--goal rows --target 145' '--memory lots' '--recipe tapir=1' '--recipe taper=9'; do
  # shellcheck disable=SC2086
  exits 2 edgematch maximize puzzle.json $bad --ledger refused.ledger
done
[ ! -e refused.ledger ] || fail "a refused search left a ledger"

# pocl's new buffers hold what malloc leaves in them, which must not matter.
nodes_with_filling() { MALLOC_PERTURB_=$1 edgematch maximize puzzle.json --width 3000 --json | jq -ce .nodes_by_depth; }
for filling in 113 124; do same "$(nodes_with_filling "$filling")" "$(nodes_with_filling 255)"; done

# Every strategy that is printed is accepted back.
for options in '' '--goal rows' '--goal pieces' '--region B2:K11' '--from best.txt' '--from best.txt --region A1:D12'; do
  jq -r '.boards[0].url' result.json > best.txt
  # shellcheck disable=SC2086
  edgematch maximize puzzle.json $options --print-strategy > printed.json
  # shellcheck disable=SC2086
  exits 0 edgematch maximize puzzle.json $options --strategy printed.json --time-limit 0.1
done

has_forecast() { same "$(jq '.seconds_to_target | .low < .value and .value < .high' out)" true; }
exits 0 edgematch maximize puzzle.json --width 2e4 --recipe fault-cost=4,taper=0.1 --ledger forecast.ledger --json
same "$(jq '.busy > 0 and .busy <= 1 and .target == .score + 1' out)" true
has_forecast
exits 0 edgematch merge forecast.ledger --target 262 --json
has_forecast
exits 0 edgematch estimate puzzle.json --target 262 --width 2e4 --json
has_forecast
exits 0 edgematch estimate puzzle.json --goal rows --target 140 --width 2e4
mentions out '140 in about'
exits 0 edgematch campaign puzzle.json --maximize --target 262 --width 2e4 -o forecast --json
has_forecast

exits 0 edgematch maximize puzzle.json --goal pieces --width 1e3 --memory 64M --json
same "$(edgematch verify puzzle.json "$(jq -r '.boards[0].url' out)" --json | jq -c '[.faults, .placed, .score]')" \
  "$(jq -c '[[], .placed, .score]' out)"

for signal in INT KILL; do
  edgematch maximize puzzle.json --target 264 --ledger "$signal.ledger" --json > out 2> shown &
  wait_for grep -q '"type":"units"' "$signal.ledger"
  kill -s "$signal" $!
  status=0
  wait $! || status=$?
  if [ "$signal" = INT ]; then
    same "$status $(jq -r .stopped_by out)" '0 signal'
    score_is_true
  fi
  exits 0 edgematch merge "$signal.ledger" --json
  score_is_true
  [ "$(jq .score out)" -ge "$(grep -o 'score [0-9]*' shown | tail -n 1 | cut -d ' ' -f 2)" ] || fail "a board was lost"
done

exits 2 edgematch campaign puzzle.json --maximize -o endless
mentions err --time-limit
edgematch campaign puzzle.json --maximize --width 2e3 --strategy strategy.json --shards 2 -o campaign
for shard in 1 2; do campaign/shard.sh "$shard" > "$shard.log"; done
exits 0 campaign/merge.sh --json
score_is_true
same "$(jq -c '[.score, .repeats]' out)" "[$(awk '$1 == "score" { print $2 }' 1.log 2.log | sort -n | tail -n 1),0]"

# Files of format version 1 open whole.
fixtures=$source_dir/tests/fixtures
same "$(edgematch merge "$fixtures/version-1.score-ledger" --json | jq -c '[.score, (.boards | length), .nodes]')" '[81,17,"1199642"]'
same "$(edgematch merge "$fixtures/version-1-exact-phase.score-ledger" --json | jq .score)" 38
same "$(edgematch merge "$fixtures/version-1-units.score-ledger" --json | jq -c '[.score, (.boards | length), .nodes]')" \
  '[136,15,"316503"]'
# Half of a pass is in this one. If the pass's tree had changed, the other half would not add up.
cp "$fixtures/version-4-units-2.score-ledger" half.ledger
pass=(edgematch maximize "$source_dir/data/9x9.json" --width 1e4 --json)
"${pass[@]}" > whole.json
same "$("${pass[@]}" --ledger half.ledger | jq -c '[.nodes_by_depth, .boards, .devices[0].nodes != .nodes]')" \
  "$(jq -c '[.nodes_by_depth, .boards, true]' whole.json)"
same "$(edgematch merge "$fixtures/version-1-pass-2.score-ledger" --json | jq -c '[.done, .nodes]')" '[0.5,"178097"]'
# This half is of another tree, so all of the pass is still to do.
cp "$fixtures/version-1-units.score-ledger" other.ledger
same "$("${pass[@]}" --ledger other.ledger | jq '.devices[0].nodes')" "$(jq .nodes whole.json)"
same "$(edgematch maximize puzzle.json --strategy "$fixtures/version-1.strategy.json" --print-strategy | jq -S .)" \
  "$(jq -S . "$fixtures/version-1.strategy.json")"

# A key that is no colour would be read from beyond its table. In this kernel, that spoils the self-test.
mkdir kernels
sed 's/^  const uint unmatched = .*/&\n  if (max(key_of(node, 0), key_of(node, 1)) >= COLOURS) return -MOST_RANK;/' \
  "$source_dir/kernels/guided/guided_node.cl" > kernels/guided_node.cl
mentions kernels/guided_node.cl 'return -MOST_RANK'
exits 0 edgematch maximize "$source_dir/data/16x16.json" --width 100 --kernels kernels
