#!/usr/bin/env bash
# The program's contract: output, exit statuses and messages.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

exits 0 edgematch --version
exits 0 edgematch count --help
mentions out Examples
exits 2 edgematch
exits 2 edgematch count
exits 0 edgematch devices --json
same "$(jq '.devices | length > 0' out)" true

edgematch generate --size 5x5 --seed 1 -o 'a puzzle.json'
puzzle='a puzzle.json'
mkdir no-drivers
OCL_ICD_VENDORS=$work/no-drivers OCL_ICD_FILENAMES='' exits 4 edgematch count "$puzzle"
mentions err pocl
OCL_ICD_VENDORS=$work/no-drivers OCL_ICD_FILENAMES='' exits 0 edgematch verify "$puzzle" 'a puzzle.planted.txt' --json
same "$(jq -c '[.valid, .solved, .score, .placed, .hints_held, .faults]' out)" '[true,true,40,25,true,[]]'

whole=$(edgematch count "$puzzle" --order rows --json | counts)
same "$(edgematch convert "$puzzle" --to brendan | edgematch count - --order rows --json | counts)" "$whole"
same "$(POCL_DEVICES='pthread pthread' edgematch count "$puzzle" --order rows --device cpu --json | counts)" "$whole"
printf '# rows\r\na1:e5\r\n' > order.txt
same "$(edgematch count "$puzzle" --order order.txt --json | counts)" "$whole"

exits 0 edgematch solve "$puzzle" --all --json --by-depth --plot depths.svg
same "$(jq '(.boards | length) == (.distinct | tonumber) and (.nodes_by_depth | map(tonumber) | add) == (.nodes | tonumber)' out)" true
url=$(jq -r '.boards[0].url' out)
jq -r '.boards[0].cells | join(" ")' out > board.txt
mentions depths.svg measured
exits 0 edgematch verify "$puzzle" "$url"
exits 0 edgematch verify "$puzzle" board.txt
same "$(edgematch count "$puzzle" --hints board.txt --json | jq -r .solutions)" 1
exits 0 edgematch solve "$puzzle"
if grep -q $'\033' out; then fail "piped output has colour"; fi
awk '{ $7 = $8; print }' board.txt > twice.txt
exits 1 edgematch verify "$puzzle" twice.txt
mentions out 'twice, on B2 and B3'

same "$(edgematch solve "$puzzle" --region A1:B2 --exclude 1,2 --all | wc -l)" \
  "$(edgematch count "$puzzle" --region a1:b2 --exclude 1 --exclude 2 --json | jq -r .solutions)"
edgematch rank "$puzzle" --split-depth 3 --order rows --limit 100000 > ranked.txt
same "$(edgematch count "$puzzle" --split-depth 3 --order rows --units @ranked.txt --json | counts)" "$whole"
exits 0 edgematch estimate "$puzzle" --json
same "$(jq '.nodes.value > 0 and .nodes.error >= 0 and .seconds > 0' out)" true
exits 0 edgematch bench "$puzzle" --json
same "$(jq '.workloads[0] | .checked_nodes == .nodes and .speedup > 0' out)" true
same "$(jq '.workloads[0].answer | .seconds > 0 and (.projected | not)' out)" true
exits 0 edgematch bench "$source_dir/data/8x8.json" --time-limit 0.05 --no-baseline --json
same "$(jq '.workloads[0].answer | .projected and .seconds > 0.05 and .pruning == "look-ahead"' out)" true

printf '2 2\n0 0 1 1\n0 0 1\n' > bad.txt
exits 2 edgematch count bad.txt
mentions err 'bad.txt:3: a piece has 4 numbers'
for bad in '--hint Z1=1/0' '--hint B2=1' '--hint A1' '--region A1:F6' '--exclude 26' '--order sideways' '--shard 0/3' \
  '--units 99999999' '--time-limit -1' '--device 99' '--split-depth 26' '--audit 2' '--group-size -1'; do
  # shellcheck disable=SC2086
  exits 2 edgematch count "$puzzle" $bad
done
for option in --hint --hints --units --shard --region --exclude --ledger --plot --size --format --device --time-limit \
  --columns --rim --turning --board-columns; do
  exits 2 edgematch count "$puzzle" "$option" ''
  mentions err "$option"
  for empty in "$option=" "$option"; do
    exits 2 edgematch count "$puzzle" "$empty" --json
    mentions err "$option"
  done
done
exits 2 edgematch count "$puzzle" --exclude ,
EDGEMATCH_DEVICE=99 exits 2 edgematch count "$puzzle"
mentions err 'there is no device 99'

hinted=$source_dir/tests/fixtures/inputs/hinted-4x3.json
for case in '2 hints|' '12 pieces|--no-hints' '1 hint|--no-hints --hint B2=11/1' '2 hints|--hint B2=11/1'; do
  # shellcheck disable=SC2086
  exits 0 edgematch convert "$hinted" ${case#*|}
  same "$(sed 's/.*, //' err)" "${case%|*}"
done
printf 'A1:A4\nB4:B1\nC1:C4\n' > snake.txt
same "$(edgematch estimate "$hinted" --no-hints --order snake.txt --json | jq -r '.order[3:9] | join(" ")')" 'A4 B4 B3 B2 B1 C1'

exits 4 edgematch convert "$puzzle" -o no/such/folder.json
exits 3 edgematch count "$source_dir/data/16x16.json" --order rows --time-limit 0.2 --json
same "$(jq -r .status out)" stopped
