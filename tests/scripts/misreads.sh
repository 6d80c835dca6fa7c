#!/usr/bin/env bash
# Files and ledgers that invite a wrong result give the right one, or a refusal that names its cause.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq
fixtures=$source_dir/tests/fixtures

refuses() {
  exits 2 edgematch "${@:2}"
  mentions err "$1"
}
gives() {
  edgematch "${@:3}" --json > out 2> err || true
  same "${*:3}: $(jq -c "$1" out)" "${*:3}: $2"
}

# The same files with other line ends, separators and capitals read the same.
for resaving in '' 's/$/\r/' 's/ /\t/g' 's/[ ,]/;/g' 's/ /, /g' 'y/NESWupdown/neswUPDOWN/'; do
  cp "$fixtures"/inputs/misreads/* .
  sed -i "$resaving" ./*.txt ./*.csv
  refuses 'the id 15 is piece 14' count ids-with-gap.csv --hint C3=15/1
  refuses --renumber count ids-with-gap.csv --region A1:B2 --exclude 4
  gives .solutions '"4"' count ids-with-gap.csv --hint C3=14/1 --renumber
  gives .solutions '"36"' count ids-with-gap.csv
  for file in halves-*.txt; do
    refuses '--match halves' count "$file"
    refuses '--match halves' count "$file" --rim none --turning yes
  done
  verdict='[.valid, .placed, .score]'
  gives "$verdict" '[true,16,24]' verify p4.json ids-only.txt --board-columns piece
  gives "$verdict" '[true,14,17]' verify p4.json ids-only-holes.txt --board-columns piece0
  gives "$verdict" '[true,36,27]' verify p6.txt half-turn-board.txt --board-columns piece0,turns
  gives "$verdict" '[false,16,1]' verify words-puzzle.txt words-board.txt
  gives "$verdict" '[true,16,24]' verify p4.json compass-board.txt
  gives .solutions '"1"' count p4.json --hints compass-job.txt
  gives .solutions '"4"' count object-pieces.json
  for verb in count maximize; do refuses '--rim none --turning no' "$verb" chance-rim.txt --quiet; done
  gives .solutions '"1"' count chance-rim.txt --turning no
  refuses --turning count end-marker.txt
  gives .solutions '"2"' count end-marker.txt --turning no
done

# The order says which boards count as rows, so a ledger belongs to one. That of version 1 does not name it.
rows=(maximize rows4x4.json --goal rows)
best='[.placed, .optimal]'
gives "$best" '[8,true]' "${rows[@]}" --ledger down.ledger
gives "$best" '[8,true]' "${rows[@]}" --order rows --ledger down.ledger
gives "$best" '[11,true]' "${rows[@]}" --order rows-up --ledger up.ledger
cp "$fixtures"/version-{1,4}-rows.score-ledger .
for ledger in up.ledger version-?-rows.score-ledger; do
  refuses --order "${rows[@]}" --ledger "$ledger"
  refuses --order merge "$ledger" down.ledger
  gives "$best" '[11,true]' "${rows[@]}" --order rows-up --ledger "$ledger"
  gives .placed 11 merge "$ledger" up.ledger
done

printf 'half a record' >> up.ledger
gives .torn '["up.ledger"]' merge up.ledger
mentions err 'is torn'
