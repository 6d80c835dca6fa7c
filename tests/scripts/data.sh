#!/usr/bin/env bash
# Each puzzle in data/ is what its command makes, and the small ones have the answers given.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

checked=0
while IFS='|' read -r _ file options solutions nodes _; do
  file=${file//[\` ]/}
  # shellcheck disable=SC2086
  edgematch generate ${options//\`/} -o "$file"
  cmp "$file" "$source_dir/data/$file"
  cmp "${file%.json}.planted.txt" "$source_dir/data/${file%.json}.planted.txt"
  nodes=${nodes//[, ]/}
  [[ $nodes =~ ^[0-9]{1,9}$ ]] || continue
  same "$(edgematch count "$file" --order rows --json | jq -r '"\(.solutions) \(.nodes)"')" "${solutions//[, ]/} $nodes"
  checked=$((checked + 1))
done < <(grep '^| [^|]*json' "$source_dir/data/README.md")
[ "$checked" -gt 0 ] || fail "no answer was checked"
