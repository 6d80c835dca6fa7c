#!/usr/bin/env bash
# No command destroys a file: not through closed streams, another name for an input, or a full disk.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq prlimit

mkdir kept
cd kept
edgematch generate --size 5x5 --seed 1 -o p.json
whole=$(edgematch count p.json --ledger L --by-depth --json | counts)
echo A1:E5 > order.txt
echo 0-3 > units.txt
ln p.json hard.json
ln -s p.json soft.json
ln -s L link.svg
ln -s new dangling
cd ..
before=$(sha256sum kept/{*.json,*.txt,L})
untouched() {
  same "$(sha256sum kept/{*.json,*.txt,L})" "$before"
  [ ! -e kept/new ] || fail "a refused command made a file"
}

while read -r cause command; do
  # shellcheck disable=SC2086
  exits 2 edgematch $command
  mentions err "$cause"
  untouched
done << 'END'
same count kept/p.json --ledger kept/L --plot kept/L
same count kept/p.json --ledger kept/new --plot ./kept/../kept/new
same count kept/p.json --ledger kept/new --plot kept/dangling
same count kept/p.json --ledger kept/hard.json
same count kept/p.json --order kept/order.txt --plot kept/order.txt
same solve kept/p.json --units @kept/units.txt --plot kept/units.txt
same estimate kept/p.json --plot kept/soft.json
same render kept/p.json -o kept/hard.json
same render kept/p.json kept/p.planted.txt -o kept/p.planted.txt
same convert kept/soft.json -o kept/p.json
same convert kept/p.json --hints kept/p.planted.txt -o kept/p.planted.txt
same generate --size 4x4 -o ./kept/new --planted kept/new
ledger count kept/p.json --plot kept/link.svg
ledger convert kept/p.json -o kept/L
ledger generate --size 4x4 -o kept/new --planted kept/L
END
# shellcheck disable=SC2094
exits 2 edgematch convert - -o kept/p.json < kept/p.json
for redirection in '>> kept/L' '2>> kept/L' '>> kept/L 2>&1' '>> kept/p.json'; do
  exits 2 sh -c "edgematch count kept/p.json --ledger kept/L $redirection"
  untouched
done
exits 0 edgematch convert kept/p.json -o /dev/stdout
cmp out kept/p.json
exits 0 edgematch generate --size 4x4 -o /dev/null --planted /dev/null

# The planted board replaces a file that nobody named only if that is of the puzzle that is replaced too.
for seed in 1 2; do exits 0 edgematch generate --size 4x4 --seed $seed -o again.json; done
exits 0 edgematch verify again.json again.planted.txt
exits 2 edgematch generate --size 4x4 -o kept/p.csv
mentions err --planted
untouched
echo '# my notes' >> again.planted.txt
exits 2 edgematch generate --size 4x4 --seed 3 -o again.json
exits 0 edgematch verify again.json again.planted.txt
mentions again.planted.txt 'my notes'

# A result that cannot be printed is a failure, but the search is done and its ledger is whole.
for case in '4 >&-' '0 2>&-' '4 <&- >&- 2>&-'; do
  for verb in count 'solve --all'; do
    rm -f closed.ledger
    exits "${case%% *}" sh -c "edgematch $verb kept/p.json --ledger closed.ledger ${case#* }"
    same "$(edgematch merge closed.ledger --json | counts)" "$whole"
  done
done

# A limit on file size stands in for a full disk.
for name in p.json soft.json; do
  exits 4 prlimit --fsize=200 edgematch generate --size 9x9 -o "kept/$name" --planted /dev/null
  untouched
done
same "$(find kept -name '*.part')" ''
