#!/usr/bin/env bash
# An outside project uses the library in every supported way. Its program is the README's example.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq git pkg-config cpack dpkg

cp "$source_dir/data/6x6.json" puzzle.json
expected="$(edgematch count puzzle.json --json | jq -r .solutions) solutions"
cp -r "$source_dir/tests/consumer" consumer
# shellcheck disable=SC2016
sed -n '/^```cpp$/,/^```$/p' "$source_dir/README.md" | grep -v '^```' > consumer/readme_example.cpp

use() {
  local folder=$1
  shift
  exits 0 cmake -S consumer -B "$folder" "$@"
  exits 0 cmake --build "$folder" --parallel "$(nproc)"
  same "$("$folder/readme_example")" "$expected"
}

exits 0 cmake --install "$build" --prefix "$work/first"
mv first moved
test -f moved/share/edgematch/kernels/mask.cl
pages=$(find moved -name '*.md')
for page in $pages; do
  # Code blocks are left out, since a C++ lambda looks like a link.
  # shellcheck disable=SC2016
  sed '/^```/,/^```/d' "$page" | { grep -oP '(\]\(|src=")\K(?!https?:)[^)"#]+' || true; } | sed "s|^|$(dirname "$page")/|"
done > links
mentions links ../examples/list_blocks.cpp
while read -r link; do [ -e "$link" ] || fail "the installed manual links to $link, which is not installed"; done < links
use installed -DCMAKE_PREFIX_PATH="$work/moved"
flags=$(PKG_CONFIG_PATH=$(dirname "$(find moved -name edgematch.pc)") pkg-config --cflags --libs edgematch)
# shellcheck disable=SC2086
c++ consumer/readme_example.cpp $flags -o by_pkg_config
same "$(./by_pkg_config)" "$expected"

exits 0 cpack --config "$build/CPackConfig.cmake" -B "$work/deb"
if [ -n "${EDGEMATCH_NO_SKIPS:-}" ] && [ "$(id -u)" = 0 ] && ! dpkg -s edgematch > /dev/null 2>&1; then
  exits 0 dpkg -i deb/*.deb
  /usr/bin/edgematch count /usr/share/edgematch/data/6x6.json --json > deb.json || true
  dpkg --purge edgematch
else
  dpkg -x deb/*.deb unpacked
  unpacked/usr/bin/edgematch count unpacked/usr/share/edgematch/data/6x6.json --json > deb.json
fi
same "$(jq -r .solutions deb.json) solutions" "$expected"

mkdir repository
cp -r "$source_dir"/{CMakeLists.txt,LICENSE,README.md,include,lib,kernels,examples,tests,data,docs} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit -qm 'Copy the source'
use fetched -DEDGEMATCH_GIT="file://$work/repository" -DCMAKE_UNITY_BUILD=ON

# The same folder is used again, so that the library is only linked anew, not compiled.
use fetched -DEDGEMATCH_GIT= -DEDGEMATCH_SOURCE="$work/fetched/_deps/edgematch-src" -DBUILD_SHARED_LIBS=ON \
  -DEDGEMATCH_INSTALL=ON
exits 0 cmake --install fetched --prefix "$work/shared-tree"
use installed-shared -DCMAKE_PREFIX_PATH="$work/shared-tree"
ldd installed-shared/readme_example > out
mentions out libedgematch.so

# The shared library exports every function of the public API, and nothing of its insides.
functions() { nm --demangle --defined-only "$@" | sed -nE 's/^\S+ T (edgematch::.*)/\1/p' | sort -u; }
functions --dynamic "$(find shared-tree -name libedgematch.so)" > exported
mentions exported 'edgematch::Solver::count('
same "$(functions "$(find moved -name libedgematch.a)" | grep -v '^edgematch::detail::')" "$(cat exported)"
