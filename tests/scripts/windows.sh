#!/usr/bin/env bash
# Builds build-windows/edgematch.exe and its zip with MinGW-w64, and tests them under Wine against the native program.
# With no argument it first installs what is missing, and builds that program.
set -euo pipefail
if [ $# = 0 ]; then
  cd "$(dirname "$0")/../.."
  # shellcheck source=examples/setup.sh
  source examples/setup.sh
  install_missing "${build_packages[@]}" "${windows_packages[@]}" catch2 jq
  build -DEDGEMATCH_BUILD_PROGRAM=ON
  exec bash tests/scripts/windows.sh build
fi
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
# Debian's `wine` is a wrapper that prints advice of its own.
PATH=/usr/lib/wine:$PATH
need jq unzip x86_64-w64-mingw32-g++-posix wine64

windows=$source_dir/build-windows
exits 0 cmake -S "$source_dir" -B "$windows" --toolchain "$source_dir/lib/cmake/mingw-w64.cmake" \
  -DEDGEMATCH_CATCH2_SOURCE="${EDGEMATCH_CATCH2_SOURCE:-}" -DEDGEMATCH_WERROR=ON -DCMAKE_UNITY_BUILD=ON
exits 0 cmake --build "$windows" --parallel "$(nproc)"
exits 0 cpack --config "$windows/CPackConfig.cmake" -B "$windows"
unzip -q "$windows"/edgematch-*.zip
mv edgematch-*/bin/{edgematch.exe,libedgematch_c.dll} .
exe=$work/edgematch.exe
imports() { x86_64-w64-mingw32-objdump -p "$1" | awk '/DLL Name/ { print $3 }' | LC_ALL=C sort | xargs; }
for binary in "$exe" libedgematch_c.dll; do same "$(imports "$binary")" 'KERNEL32.dll OpenCL.dll USER32.dll msvcrt.dll'; done
same "$(x86_64-w64-mingw32-objdump -p libedgematch_c.dll | sed -n '/Name Pointer\] Table/,/^$/s/^\t\[.* \(\S\+\)$/\1/p' | sort)" "$(c_functions)"
x86_64-w64-mingw32-gcc-posix -std=c99 "$source_dir/examples/count_blocks.c" -I edgematch-*/include -L edgematch-*/lib \
  -ledgematch_c -o count_blocks.exe

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
# Wine and pocl would both handle this signal.
export POCL_SIGFPE_HANDLER=0
unset DISPLAY
trap 'wineserver -k; wineserver -w; rm -rf "$work"' EXIT
mkdir wine
wineserver -p
wine64 wineboot > /dev/null 2>&1
on_windows() { wine64 "$exe" "$@"; }
unit_tests() { [ ! -e "$windows/unit_tests.exe" ] || wine64 "$windows/unit_tests.exe" "$1"; }
unit_tests '[host]'

# Names in no code page, and output byte for byte.
folder='пазл 拼图 🧩'
puzzle=$folder/é.json
mkdir "$folder"
on_windows generate --size 7x7 --seed 1 --frame-colours 4 --inner-colours 6 -o "$puzzle"
edgematch generate --size 7x7 --seed 1 --frame-colours 4 --inner-colours 6 | cmp - "$puzzle"
cmp <(on_windows render "$puzzle" "$folder/é.planted.txt") <(edgematch render "$puzzle" "$folder/é.planted.txt")
iconv -t UTF-16 "$puzzle" | on_windows convert - | cmp - "$puzzle"
exits 2 on_windows count "$folder/нет.json"
mentions err "$folder/нет.json"
exits 2 on_windows convert "$puzzle" -o "$folder\\É.JSON"
cp "$puzzle" input.json
exits 2 wine64 cmd /c 'edgematch.exe convert input.json >> input.json'
cmp "$puzzle" input.json
exits 0 on_windows convert "$puzzle" -o NUL
exits 0 on_windows verify "$puzzle" "$folder/é.planted.txt"

# Compares a part of the JSON that both programs print.
both_give() {
  local part=$1
  shift
  jq -ce "$part" <(edgematch "$@" --json --quiet) > native.json
  jq -ce "$part" <(on_windows "$@" --json --quiet) > windows.json
  test -s native.json
  cmp native.json windows.json
}
for size in 7x7 9x9 16x16; do
  both_give 'del(.seconds, .nodes_per_second)' estimate "$source_dir/data/$size.json"
  both_give .units rank "$source_dir/data/$size.json" --split-depth 3
done

on_windows devices > /dev/null || skip "Wine reaches no OpenCL device, so nothing was searched"
unit_tests '[ledger],[c_api]'
exits 0 wine64 count_blocks.exe "$source_dir/data/6x6.json" A1:B2
mentions out "exactly $(edgematch count "$source_dir/data/6x6.json" --region A1:B2 --json | jq -r .solutions) blocks"
whole=$(edgematch count "$puzzle" --json | counts)
same "$(on_windows count "$puzzle" --json | counts)" "$whole"
both_give .nodes_by_depth maximize "$source_dir/data/16x16.json" --width 3e4
both_give .nodes_by_depth solve "$source_dir/data/7x7.json" --search guided --all --by-depth --width 1e5

# Every other option that names a file.
echo A1:G7 > "$folder/порядок"
echo 0-3 > "$folder/юниты"
echo '{"breaks": [40]}' > "$folder/план"
mkdir "$folder/ядра"
exits 0 on_windows count "$puzzle" --order "$folder/порядок" --units "@$folder/юниты" --kernels "$folder/ядра"
exits 0 on_windows maximize "$puzzle" --strategy "$folder/план" --width 100 --ledger "$folder/очки.ledger"
exits 0 on_windows merge "$folder"
exits 0 on_windows bench "$puzzle" --time-limit 0.1
echo damaged > "$folder/настройка"
EDGEMATCH_TUNING=$folder/настройка exits 2 on_windows count "$puzzle"
mentions err "$folder/настройка: cannot use"

# A campaign by hand: each system writes the same scripts, and merges the other's ledgers.
edgematch campaign "$puzzle" --shards 3 --no-password -o native
on_windows campaign "$puzzle" --shards 3 --no-password -o "$folder/campaign"
diff -r native "$folder/campaign"
cp "$exe" native
wine64 cmd /c 'native\shard.cmd' 1
native/shard.sh 2
wine64 cmd /c 'native\shard.cmd' 3
same "$(sed -n 2p native/shard-1.ledger)" "$(sed -n 2p native/shard-2.ledger)"
same "$(on_windows merge 'native\*.ledger' --json | counts)" "$whole"
same "$(native/merge.sh --json | counts)" "$whole"

# While a search runs, its ledger keeps out a second writer but not a reader. Wine turns SIGINT into Ctrl-C.
ledger=$folder/журнал.ledger
long=(count "$source_dir/data/9x9.json" --ledger "$ledger" --json)
env --default-signal=INT wine64 "$exe" "${long[@]}" > stopped.json &
search=$!
has_records() { [ "$(wc -l < "$ledger")" -gt 2 ]; }
wait_for has_records
exits 2 on_windows "${long[@]}"
mentions err 'another search is writing to it'
exits 1 on_windows merge "$ledger"
kill -INT "$search"
exits 3 wait "$search"
same "$(jq -r '"\(.status) \(.stopped_by)"' stopped.json)" 'stopped signal'

# Each system resumes the other's ledger, with a torn record at its end.
for program in edgematch on_windows; do
  before=$(edgematch merge "$ledger" --json | jq -r .nodes || true)
  printf 'torn' >> "$ledger"
  exits 3 "$program" "${long[@]}" --time-limit 0.1
  mentions err torn
  [ "$(jq -r .nodes out)" -ge "$before" ] || fail "$program lost the ledger's work"
done

[ -e "$windows/unit_tests.exe" ] || skip "the program passed, but with Catch2 3 the unit tests need EDGEMATCH_CATCH2_SOURCE"
