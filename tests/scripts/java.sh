#!/usr/bin/env bash
# A busy Java program builds a kernel and counts, with nothing preloaded.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq java javac
jna=/usr/share/java/jna.jar
[ -f "$jna" ] || skip "libjna-java is not installed"

javac -Xlint:all,-path -Werror -cp "$jna" -d . "$source_dir/examples/CountWhileBusy.java"
count() { java "$1" -cp "$jna:." -Djna.library.path="$build/lib/c" CountWhileBusy "$2"; }
puzzle=$source_dir/data/6x6.json
expected="$(edgematch count "$puzzle" --json | jq -r .solutions) solutions"
# The interpreter raises a signal for every fault. Compiled code soon learns to test for them instead.
POCL_CACHE_DIR=$work/cache exits 0 count -Xint "$puzzle"
same "$(cat out)" "$expected"

# conda's pocl is years later, and takes signals in another way.
conda=$source_dir/build-conda/pocl
[ -d "$conda" ] || skip "conda's pocl is not installed"
POCL_CACHE_DIR=$work/later-cache LD_LIBRARY_PATH=$conda/lib exits 0 count -Xint "$puzzle"
same "$(cat out)" "$expected"

exits 1 count -Xmixed missing.json
mentions err missing.json
