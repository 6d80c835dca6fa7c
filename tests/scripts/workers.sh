#!/usr/bin/env bash
# A campaign outlasts workers that have no device, that fail and that are slow, and its own manager.
# shellcheck source=tests/scripts/campaign_common.sh
source "$(dirname "$0")/campaign_common.sh"
isolate_network workers.sh

puzzle=puzzle.json
edgematch generate --size 7x7 --seed 1 --frame-colours 4 --inner-colours 6 -o "$puzzle"
whole=$(edgematch count "$puzzle" --json | counts)
edgematch campaign "$puzzle" --shards 5 -o campaign

# Makes a program that is edgematch, except that it does this before a shard.
stand_in() {
  printf '#!/bin/sh\ncase "$*" in *--shard*) %s ;; esac\nexec edgematch "$@"\n' "$2" > "$1"
  chmod +x "$1"
}
stand_in broken "echo >> '$work/tries'; echo 'the card is on fire' >&2; exit 4"
stand_in slow "echo >> '$work/held'; sleep 1000"
stand_in eight "exec edgematch \"\$@\" --json >> '$work/results.json'"

start_manager campaign
exits 2 campaign/manager.sh
mentions err 'already running'
mkdir no-drivers
OCL_ICD_VENDORS=$work/no-drivers exits 4 timeout 100 campaign/worker.sh 127.0.0.1
mentions err 'does not join'
EDGEMATCH=$work/broken exits 4 timeout 100 campaign/worker.sh 127.0.0.1
mentions err 'the card is on fire'
same "$(wc -l < tries)" 2

# Two slow workers wait for the manager to come back, and then each holds a shard.
pkill -9 makeflow
wait "$manager" || true
workers=()
for name in first second; do
  EDGEMATCH=$work/slow timeout 300 campaign/worker.sh 127.0.0.1 > "$name.log" 2>&1 &
  workers+=($!)
  wait_for grep -q "couldn't connect" "$name.log"
done
start_manager campaign
both_hold() { [ "$(wc -l < held)" = 2 ]; }
wait_for both_hold

# The fast one has eight devices.
POCL_DEVICES=$(printf 'basic %.0s' {1..8}) EDGEMATCH=$work/eight timeout 300 campaign/worker.sh 127.0.0.1 > fast.log 2>&1 &
workers+=($!)
wait_for_manager
same "$(counts < campaign/result.json)" "$whole"
same "$(jq -s 'map(.devices | length) | min' results.json)" 8
for worker in "${workers[@]}"; do wait "$worker" || fail "a worker was not sent home: $(tail -n 5 ./*.log)"; done
