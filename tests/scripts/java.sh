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
# The interpreter raises a signal for every fault. Compiled code soon learns to test for them instead.
for mode in -Xint -Xmixed; do
  POCL_CACHE_DIR=$work/cache$mode exits 0 count "$mode" "$puzzle"
  same "$(cat out)" "$(edgematch count "$puzzle" --json | jq -r .solutions) solutions"
done
exits 1 count -Xmixed missing.json
mentions err missing.json
