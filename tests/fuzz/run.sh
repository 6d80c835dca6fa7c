#!/usr/bin/env bash
# Builds the fuzzers, and runs them side by side.
# Usage: tests/fuzz/run.sh [SECONDS]. Needs build/edgematch, for the first inputs.
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=build-sanitized
tests/fuzz/build.sh

corpus=$folder/corpus
mkdir -p "$corpus"/{puzzle,board,notation,stored}
# The first byte of an input picks the target's variant.
add() { { printf '%b' "$2"; cat; } > "$corpus/$1"; }
build/edgematch generate --size 3x3 --hints 1 -q -o "$corpus/3x3.json"
for format in json brendan cyclic nswe julia inf6102 csv editor; do
  build/edgematch convert -q "$corpus/3x3.json" --no-hints --to "$format" | add "puzzle/$format" '\x1f'
done
add puzzle/rules '\x1f' < tests/fixtures/version-2.puzzle.json
add puzzle/hinted '\x1f' < "$corpus/3x3.json"
printf '0123\n4256 @\n3780\n6891\n' | add puzzle/tetravex '\x1f'
for format in tokens url json brendan editor; do
  build/edgematch convert -q "$corpus/3x3.json" "$corpus/3x3.planted.txt" --to "$format" | add "board/$format" '\x1e'
done
cp "$corpus/board/url" "$corpus/puzzle/url"
printf 'Title\nClues: A1 = 1/3\nB2=9/0\n' | add board/hints '\x1e'
layouts=tests/fixtures/inputs/layouts
for file in "$layouts"/*; do
  case ${file##*/} in
    board-* | hints-* | url-*) add "board/${file##*/}" '\x02' < "$file" ;;
    *) add "puzzle/${file##*/}" '\x1f' < "$file" ;;
  esac
done
for file in tests/fixtures/inputs/misreads/*; do
  case ${file##*/} in
    *board* | ids-only* | compass-*) add "board/${file##*/}" '\x02' < "$file" ;;
    *) add "puzzle/${file##*/}" '\x1f' < "$file" ;;
  esac
done
add puzzle/columns '\xdfup,down,left,right\nnone\n' < "$layouts/tetravex-header-udlr.txt"
add board/columns '\x41piece,column,row,turns\n' < "$layouts/hints-e2hints.txt"
printf 'I8=139/0' | add notation/hint '\x00'
printf '5,10-20,2-99/3' | add notation/units '\x03'
printf 'allow A2:A15=5-40,139/2' | add notation/allow '\x09'
printf 'side C1:C16.down=6,-9' | add notation/side '\x09'
printf 'square,piece,turns,weight\nA1:B2,3,*,-0.5\n' | add notation/weights '\x0a'
tail -n +2 tests/fixtures/version-1.ledger | cut -c 10- | add stored/records '\x00'
tail -n +2 tests/fixtures/version-1-region.ledger | cut -c 10- | add stored/region '\x00'
tail -n +2 tests/fixtures/version-2.ledger | cut -c 10- | add stored/pruned '\x00'
tail -n +2 tests/fixtures/version-3.ledger | cut -c 10- | add stored/tally '\x00'
tail -n +2 tests/fixtures/version-3.score-ledger | cut -c 10- | add stored/refill '\x00'
for kind in -rows.score-ledger .hunt-ledger; do
  tail -n +2 "tests/fixtures/version-4$kind" | cut -c 10- | head -n 4 | add "stored/version-4$kind" '\x00'
done
add stored/ledger '\x01' < tests/fixtures/version-1.ledger
tail -n +2 tests/fixtures/version-1.score-ledger | cut -c 10- | add stored/scores '\x00'
add stored/strategy '\xff' < tests/fixtures/version-1.strategy.json
echo '{"version":1,"tunings":[{"device":"d","family":"f","problems":"p","kernel":"mask","window":8}]}' | add stored/tuning '\x02'

fuzzers=()
for target in puzzle board notation stored; do
  "$folder/fuzz_$target" -max_total_time="${1:-600}" -artifact_prefix="$folder/" "$corpus/$target" > "$folder/$target.log" 2>&1 &
  fuzzers+=($!)
done
status=0
for fuzzer in "${fuzzers[@]}"; do wait "$fuzzer" || status=1; done
tail -n "$((status == 0 ? 1 : 40))" "$folder"/{puzzle,board,notation,stored}.log
exit "$status"
