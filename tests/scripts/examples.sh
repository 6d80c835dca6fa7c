#!/usr/bin/env bash
# The examples agree with the program.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

puzzle=$source_dir/data/6x6.json
solutions=$(edgematch count "$puzzle" --json | jq -r .solutions)
same "$(count_solutions "$puzzle")" "exactly $solutions solutions"
exits 0 finish_rows "$puzzle"
mentions out "have $solutions solutions"
exits 0 list_blocks "$puzzle"
mentions out "of $(edgematch count "$puzzle" --region A1:B2 --json | jq -r .solutions) corner blocks"
best_board "$puzzle" > best.txt 2> shown
same "$(edgematch verify "$puzzle" best.txt --json | jq .score)" "$(tail -n 1 shown | cut -d ' ' -f 1)"
