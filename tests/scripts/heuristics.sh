#!/usr/bin/env bash
# Rules, halves, weights, starts and kept boards, through the program.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

inputs=$source_dir/tests/fixtures/inputs/misreads
found() { edgematch count "$@" --json -q | jq -r '"\(.solutions) \(.distinct)"'; }

# Each refusal names the option that reads the file.
for file in halves-case.txt halves-sign.txt; do
  exits 2 edgematch count "$inputs/$file"
  mentions err 'give --match halves'
  same "$(found "$inputs/$file" --match halves)" '4 1'
done
exits 2 edgematch count "$inputs/rim-inside.txt"
mentions err --rim-inside
same "$(found "$inputs/rim-inside.txt" --rim-inside)" '4 1'
same "$(found "$inputs/p4.json" --hint B2=15)" '1 1'

# A side's colours are named as in the file, and a saved puzzle needs no options.
same "$(found "$inputs/halves-case.txt" --match halves --side A1.up=A)" "$(found "$inputs/halves-sign.txt" --match halves --side A1.up=1)"
edgematch convert "$inputs/halves-case.txt" --match halves --forbid A1=4 -o halves.json
same "$(found halves.json)" '3 3'
edgematch solve halves.json --json > solved.json
exits 0 edgematch verify halves.json solved.json
exits 0 edgematch render halves.json solved.json -o halves.svg
mentions halves.svg "fill='none' stroke-width"
exits 1 edgematch verify halves.json solved.json --allow A1=4
mentions out "against the rule 'allow A1=4'"
exits 2 edgematch maximize halves.json
mentions err 'cannot join halves'
exits 2 edgematch count "$inputs/p4.json" --allow B2=1
mentions err "no free piece suits B2 under the rule 'allow B2=1'"

# A tally's weights lead the narrowest hunt to a solution.
six=$source_dir/data/6x6.json
edgematch count "$six" --write-weights weights.csv > /dev/null
same "$(head -n 1 weights.csv)" square,piece,turns,weight
nine=$source_dir/data/9x9.json
tr -s ' \n' '\n' < "$source_dir/data/9x9.planted.txt" | grep / |
  awk -F/ '{printf "%c%d,%d,%d,4\n", 65 + int((NR - 1) / 9), (NR - 1) % 9 + 1, $1, $2}' > planted.csv
exits 3 edgematch solve "$nine" --width 100
exits 0 edgematch solve "$nine" --width 100 --weights planted.csv --merit-scale 0
exits 0 edgematch solve "$six" --weights weights.csv
exits 2 edgematch solve "$six" --weights weights.csv --search exact

# Starts go out of one search and into the next, and into a campaign.
edgematch starts "$nine" --order rows --depth 27 --limit 40 --differ-within 9 --width 2e3 > starts.txt
same "$(cut -d ' ' -f 1-9 starts.txt | sort -u | wc -l)" 40
search=(--starts starts.txt --width 3e3)
edgematch maximize "$nine" "${search[@]}" -o best.txt --ledger best.ledger --json > best.json
mentions starts.txt "$(cut -d ' ' -f 1-27 best.txt)"
for board in best.txt best.ledger best.json; do
  same "$(edgematch verify "$nine" "$board" --json | jq .score)" "$(jq .score best.json)"
done
edgematch campaign "$nine" --maximize "${search[@]}" --weights planted.csv --shards 1 -o campaign
campaign/shard.sh 1 > /dev/null
same "$(campaign/merge.sh --json | jq .nodes)" "$(edgematch maximize "$nine" "${search[@]}" --weights planted.csv --json | jq .nodes)"
exits 2 edgematch maximize "$nine" --starts starts.txt -o starts.txt
{ head -n 2 starts.txt; echo '1/0 2/0'; } > bad.txt
exits 2 edgematch maximize "$nine" --starts bad.txt
mentions err 'bad.txt, line 3'

# Kept boards go to a file, to standard output or into the JSON, and a resumed search loses none.
keep=(--width 3e3 --keep "$(($(jq .score best.json) - 2))")
edgematch maximize "$nine" "${keep[@]}" -o kept.txt --ledger kept.ledger --json > kept.json
same "$(sort -u kept.txt | wc -l)" "$(jq -r .kept kept.json)"
[ "$(wc -l < kept.txt)" -gt 10 ] || fail 'too few boards were kept'
same "$(edgematch maximize "$nine" "${keep[@]}" | sort)" "$(sort kept.txt)"
same "$(edgematch maximize "$nine" "${keep[@]}" --json | jq -r '.kept_boards[].cells | join(" ")' | sort)" "$(sort kept.txt)"
edgematch maximize "$nine" "${keep[@]}" -o again.txt --ledger kept.ledger > /dev/null
same "$(sort again.txt)" "$(sort kept.txt)"
exits 4 edgematch maximize "$nine" "${keep[@]}" -o missing/kept.txt
