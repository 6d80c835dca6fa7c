#!/usr/bin/env bash
# Results of shards, chosen units and stopped searches say what they cover.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq prlimit

puzzle=$source_dir/data/6x6.json
endless=$source_dir/data/16x16.json
same "$(edgematch count "$puzzle" --json | jq .whole)" true
same "$(edgematch count "$puzzle" --shard 1/2 --ledger 1.ledger --json | jq -c '[.status, .whole]')" '["complete",false]'
exits 1 edgematch merge 1.ledger --json
same "$(jq -c '[.whole, (.done * 100 | round)]' out)" '[false,50]'
exits 1 edgematch merge 1.ledger
mentions out 'done       50'
exits 0 edgematch merge 1.ledger --units 0-/2 --json
same "$(jq -c '[.status, .whole, .done == 1]' out)" '["complete",false,true]'

exits 2 edgematch campaign "$puzzle" --units 5,999999999 -o nowhere
mentions err 'there is no unit 999999999'
[ ! -e nowhere ] || fail "a refused campaign left a folder"
edgematch campaign "$puzzle" --units 5,10-400 --shards 2 -o some
some/shard.sh 1
exits 1 some/merge.sh
some/shard.sh 2
exits 0 some/merge.sh --json
same "$(counts < out)" "$(edgematch count "$puzzle" --units 5,10-400 --json | counts)"

exits 3 edgematch count "$endless" --order rows --time-limit 0.2 --by-depth --plot stopped.svg --json
same "$(jq '(.nodes_by_depth | map(tonumber) | add) == (.nodes | tonumber) and .nodes != "0" and (.whole | not)' out)" true
mentions stopped.svg 'measured in part'
for verb in count solve estimate; do
  for name in - /dev/stdout; do
    same "$(edgematch "$verb" "$puzzle" --plot "$name" --json | jq -r '.plot[:4]')" '<svg'
  done
done
same "$(edgematch generate --size 3x3 --planted - --json | jq '.planted.cells | length')" 9

# Numbering so many units would take years.
far=("$endless" --order rows --split-depth 40 --units 999999999999999)
exits 3 edgematch count "${far[@]}" --time-limit 0.2
for verb in count rank 'campaign -o far'; do
  rm -f err
  # shellcheck disable=SC2086
  edgematch $verb "${far[@]}" > out 2> err &
  # SIGINT and SIGTERM are blocked once the program listens for them. While it forks, bash blocks SIGCHLD too.
  wait_for grep -qE '^SigBlk:\s0*4002$' "/proc/$!/status"
  kill -s TERM $!
  status=0
  wait $! || status=$?
  same "$verb $status" "$verb 3"
done

# Merge shows the blocks of a region as solve does, here with a hinted square on the region's border.
hint=B3=$(awk 'NR == 2 { print $3 }' "$source_dir/data/6x6.planted.txt")
blocks=(edgematch solve "$puzzle" --all --region 'B1:C2,B3' --hint "$hint" --ledger blocks.ledger)
same "$("${blocks[@]}" --json | jq -c '.boards | sort')" "$(edgematch merge blocks.ledger --json | jq -c '.boards | sort')"
same "$("${blocks[@]}" | sort)" "$(edgematch merge blocks.ledger | grep '^[0-9]*/' | sort)"
same "$(edgematch merge "$source_dir/tests/fixtures/version-1-region.ledger" --json | jq '.boards[0].cells | length')" 4

# Held in memory, these boards would take several hundred MB.
edgematch solve "$endless" --all --region E5:F6 --split-depth 1 --shard 1/8 --ledger many.ledger > many.txt
boards=$(wc -l < many.txt)
[ "$boards" -gt 400000 ] || fail "only $boards blocks"
same "$(prlimit --as=$((150 << 20)) edgematch merge many.ledger --units 0-/8 --json | grep -c cells)" "$boards"
exits 4 prlimit --as=$((100 << 20)) edgematch estimate "$endless" --samples 16000000
mentions err 'out of host memory'
