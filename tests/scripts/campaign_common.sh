# shellcheck shell=bash
# For the tests that run Makeflow and its workers.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq makeflow work_queue_worker
export TMPDIR=$work

start_manager() {
  rm -f manager.log
  timeout 300 "$1/manager.sh" > manager.log 2>&1 &
  manager=$!
  wait_for grep -q 'submitted job' manager.log
}

wait_for_manager() { wait "$manager" || fail "the campaign failed: $(tail -n 20 manager.log)"; }
