#!/usr/bin/env bash
# Published answers, if the public puzzles are at hand.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

[ -d "${EDGEMATCH_PUZZLES:-}" ] || skip "set EDGEMATCH_PUZZLES to the folder of public puzzles"
unit_tests '[public]'
