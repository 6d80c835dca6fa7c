#!/usr/bin/env bash
# The verbs and options that go beyond a count: tallies, samples, blocks that read back, `complete`, and waiting.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq script
six=$source_dir/data/6x6.json
eight=$source_dir/data/8x8.json

# A tally, in shards too.
block=(--region B2:C3 --json)
edgematch count "$six" "${block[@]}" --tally --plot heat.svg > whole.json
same "$(jq '[.tally[] | select(.square == "C3") | .solutions | tonumber] | add' whole.json)" "$(jq -r .solutions whole.json)"
mentions heat.svg '<title>C3, piece'
for shard in 1 2; do edgematch count "$six" "${block[@]}" --tally --shard $shard/2 --ledger $shard.ledger > out; done
same "$(edgematch merge 1.ledger 2.ledger --json --plot merged.svg | jq -ce .tally)" "$(jq -c .tally whole.json)"
cmp heat.svg merged.svg

# Blocks read back as hints and as boards to complete, from text and from JSON. There are enough for several threads.
edgematch solve "$eight" --region C3:D4 --all > blocks.txt
same "$(sort -u blocks.txt | wc -l)" "$(edgematch count "$eight" --region C3:D4 --json | jq -r .solutions)"
same "$(edgematch solve "$eight" --region C3:D4 --limit 20000 --json | jq '.boards | map(.url) | unique | length')" 20000
edgematch solve "$six" "${block[@]}" > block.json
jq -r '.boards[0].cells | join(" ") + " # B2:C3"' block.json > block.txt
for hints in block.json block.txt; do
  same "$(edgematch solve "$six" --hints $hints "${block[@]}" | jq -c .boards)" "$(jq -c .boards block.json)"
done
head -2 blocks.txt > two.txt
exits 2 edgematch count "$eight" --hints two.txt
mentions err 'give one line'
cut -d '#' -f 1 block.txt > bare.txt
exits 2 edgematch count "$six" --hints bare.txt
mentions err 'such as # E5:F6'
same "$(edgematch solve "$six" --region A1:B2 --all | edgematch complete "$six" --region A1:C3 --limit 0 |
  jq -s 'map(.solutions | tonumber) | add')" "$(edgematch count "$six" --region A1:C3 --json | jq -r .solutions)"

# A bad line gets an error, and blank lines and comments get no index.
planted=$(tr '\n' ' ' < "$source_dir/data/6x6.planted.txt")
{
  printf '\xEF\xBB\xBF%s\r\n\n# a comment\nnonsense\n' "$planted"
  edgematch convert "$six" "$source_dir/data/6x6.planted.txt" --to url
  head -c 70000 /dev/zero | tr '\0' 1
  printf '\n1/0 1/0 # A1:A2\n%s' "$planted"
} > lines.txt
exits 2 edgematch complete "$six" < lines.txt
mentions err '3 of the lines'
same "$(jq -cs 'sort_by(.index) | map([.index, .solutions // "error"])' out)" \
  '[[0,"1"],[1,"error"],[2,"1"],[3,"error"],[4,"error"],[5,"1"]]'
mentions out 'limit of 64 KiB'

# Each answer comes while the input is still open.
coproc talk { edgematch complete "$six"; }
for index in 0 1; do
  echo "$planted" >&"${talk[1]}"
  read -r -t 60 answer <&"${talk[0]}"
  same "$(jq .index <<< "$answer")" $index
done
input=${talk[1]}
exec {input}>&-
wait

sample=(edgematch solve "$six" --region A1:C3 --sample 30)
same "$("${sample[@]}" --seed 1)" "$("${sample[@]}" --seed 1 --kernel walk)"
same "$("${sample[@]}" --json | jq '.boards | length')" 30

for size in 3x3 5x4; do
  edgematch generate --size $size --seed 2 --unique -o unique.json
  same "$(edgematch count unique.json --json | jq -r .distinct)" 1
done
exits 2 edgematch generate --size 12x12 --unique
mentions err 'out of reach'
exits 2 edgematch generate --size 4x5 --unique --frame-colours 1 --inner-colours 2 --twins
mentions err 'several solutions'

# Units this small are estimated exactly.
for part in '--units 0,5-9' '--shard 2/700'; do
  # shellcheck disable=SC2206
  units=("$six" --region A1:D4 --order rows $part --samples 4000000 --json)
  same "$(edgematch estimate "${units[@]}" | jq '.nodes.value + 0')" "$(edgematch count "${units[@]:0:7}" --json | jq -r .nodes)"
done

# On a terminal a long verb shows progress, and a signal stops it with what it has.
on_terminal() { script -qefc "$*" terminal.txt > /dev/null; }
on_terminal "echo \$\$ > pid; exec edgematch rank '$source_dir/data/9x9.json' --split-depth 14 --limit 2 > ranked.txt" &
wait_for grep -q 'of the units ranked' terminal.txt
kill -TERM "$(cat pid)"
status=0
wait $! || status=$?
same "$status $(wc -l < ranked.txt)" '3 2'

# There a better board is one short line, and its URL comes once.
on_terminal edgematch maximize "$eight" --width 20000
same "$(grep -c 'board_edges=' terminal.txt)" 1
[ "$(grep -c 'score .* after' terminal.txt)" -ge 2 ] || fail "there is no line for each better board"
