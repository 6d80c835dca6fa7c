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
blocks=$(edgematch count "$puzzle" --region A1:B2 --json | jq -r .solutions)
mentions out "of $blocks corner blocks"
exits 0 count_blocks "$puzzle" A1:B2
mentions out "exactly $blocks blocks"
exits 1 count_blocks "$puzzle" A1:Z9
mentions err 'not on a 6x6 board'
best_board "$puzzle" > best.txt 2> shown
same "$(edgematch verify "$puzzle" best.txt --json | jq .score)" "$(tail -n 1 shown | cut -d ' ' -f 1)"
