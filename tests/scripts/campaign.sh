#!/usr/bin/env bash
# A real Makeflow campaign with two workers, one of which is killed, and shards that fail at first, merges to the exact count.
# shellcheck source=tests/scripts/campaign_common.sh
source "$(dirname "$0")/campaign_common.sh"
isolate_network campaign.sh

# shellcheck disable=SC2016
puzzle='it'\''s $(touch oops); a puzzle.json'
folder='my campaign & more'
edgematch generate --size 7x7 --seed 1 --frame-colours 4 --inner-colours 6 -o "$puzzle"
whole=$(edgematch count "$puzzle" --json | counts)
edgematch campaign "$puzzle" --shards 8 -o "$folder"
same "$(stat -c %a "$folder/password")" 600
exits 2 edgematch campaign "$puzzle" -o "$folder"

export EDGEMATCH=$work/unreliable
cat > unreliable << END
#!/bin/sh
case "\$*" in *' --shard 3/8 '*) mkdir "$work/failed-once" 2> /dev/null && exit 4 ;; esac
exec edgematch "\$@"
END
chmod +x unreliable
start_manager "$folder"
"$folder/worker.sh" 127.0.0.1 > doomed.log 2>&1 &
doomed=$!
"$folder/worker.sh" 127.0.0.1 > survivor.log 2>&1 &
wait_for grep -q connected doomed.log
kill -9 "$doomed"
wait_for_manager
same "$(counts < "$folder/result.json")" "$whole"
same "$(find . -name oops)" ''
test -d failed-once

# A manager leaves ledgers that were made by hand as they are, and runs only the shards that they lack.
edgematch campaign "$puzzle" --shards 5 --port 9125 -o shared
start_manager shared
pkill -9 makeflow
wait "$manager" || true
for shard in 2 4; do shared/shard.sh "$shard" > /dev/null; done
mv shared/shard-4.ledger shared/from-a-friend.ledger
head -n 2 shared/shard-2.ledger | tee shared/worker-1.ledger > shared/shard-1.ledger
same "$(shared/merge.sh --unfinished-shards 5 | xargs)" '1 3 5'
# Shard 3 is done by hand only once a worker has had the list of the unfinished ones.
cat > patient << END
#!/bin/sh
case "\$*" in *' --shard '[15]'/5 '*) touch "$work/started"; until [ -e "$work/go-on" ]; do sleep 0.1; done ;; esac
exec edgematch "\$@"
END
chmod +x patient
start_manager shared
EDGEMATCH=$work/patient shared/worker.sh 127.0.0.1 > worker.log 2>&1 &
wait_for test -e started
shared/shard.sh 3 > /dev/null
by_hand=$(cat shared/{shard-?,from-a-friend}.ledger)
is_struck_off() { ! grep -qx 3 shared/unfinished.txt; }
wait_for is_struck_off
touch go-on
wait_for_manager
same "$(counts < shared/result.json)" "$whole"
same "$(cat shared/{shard-?,from-a-friend}.ledger)" "$by_hand"
same "$(find shared -name 'worker-*.ledger' | sort | xargs)" 'shared/worker-1.ledger shared/worker-5.ledger'
# With nothing left to do, it needs no worker.
exits 0 timeout 300 shared/manager.sh

# The first solution of a hunt ends it, and the other shards with it.
edgematch campaign "$puzzle" --search guided --time-limit 350 --shards 40 --port 9124 -o hunt
start_manager hunt
hunt/worker.sh 127.0.0.1 > worker.log 2>&1 &
wait_for_manager
same "$(jq -c '[.search, (.boards | length > 0)]' hunt/result.json)" '["guided",true]'
[ "$(find hunt -name '*.ledger' | wc -l)" -lt 20 ] || fail "the hunt went on after its solution"
