#!/usr/bin/env bash
# Files in the layouts of other people's programs give the right result, at worst with the option that is advised.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq
cp "$source_dir"/tests/fixtures/inputs/layouts/* .

has_solutions() {
  exits 0 edgematch count --json --quiet "${@:2}"
  same "$(jq -r .solutions out)" "$1"
}

for file in id-* flags-* hint-count-* four-line-* side-* letters.txt rim-* minizinc.dzn sections.fps; do
  has_solutions 64 "$file"
  same "$(cat err)" ''
done

for file in tetravex-rows-* tetravex-one-line.txt; do has_solutions 1 "$file"; done
for file in tetravex-header-{with-zero,colours,no-zero}.txt; do
  exits 2 edgematch count "$file"
  mentions err '--turning no'
  has_solutions 1 "$file" --turning no
done
has_solutions 1 tetravex-header-udlr.txt --columns up,down,left,right --rim none --turning no
same "$(cat err)" ''
has_solutions 336 tetravex-header-no-zero.txt --turning yes
same "$(cat err)" ''

for file in url-* board-*; do
  exits 0 edgematch verify base.txt "$file" --json
  same "$(jq .solved out)" true
  case $file in
    url-*) mentions err 'were renamed' ;;
    *bottom-first*) mentions err 'every turn is off by 2' ;;
    *) mentions err 'read as --board-columns' ;;
  esac
done

for case in e2hints.txt:piece,column,row,turns from0.clue:piece0,column0,row0,turns \
  piece-row-col-turns.txt:piece,row0,column0,turns square-piece-turns.txt:square0,piece,turns; do
  exits 2 edgematch count base.txt --hints "hints-${case%:*}"
  mentions err "--board-columns ${case#*:}  reads B3=16/2"
  has_solutions 8 base.txt --hints "hints-${case%:*}" --board-columns "${case#*:}"
done

for bad in --columns=up,right,down --columns=up,right,down,left,turns --rim=77 --turning=maybe; do
  exits 2 edgematch count base.txt "$bad"
  mentions err "${bad%=*}"
done
exits 2 edgematch verify base.txt board-pairs.txt --board-columns piece,row
mentions err '--board-columns takes'
exits 2 edgematch verify base.txt board-pairs.txt --board-columns piece,spin
mentions err 'is not a column'
