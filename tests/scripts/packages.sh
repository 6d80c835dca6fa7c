#!/usr/bin/env bash
# An outside project uses the library in every supported way. Its programs are those of the README and the manual.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq git pkg-config cpack dpkg rustc

cp "$source_dir/data/6x6.json" puzzle.json
edgematch count puzzle.json --json > count.json
solutions=$(jq -r .solutions count.json)
expected="$solutions solutions"
cp -r "$source_dir/tests/consumer" consumer
code_in README.md cpp > consumer/readme_example.cpp
code_in docs/api.md cpp > manual_example.cpp
code_in docs/api.md c > consumer/c/manual_example.c

use() {
  local folder=$1
  shift
  exits 0 cmake -S consumer -B "$folder" "$@"
  exits 0 cmake --build "$folder" --parallel "$(nproc)"
  same "$("$folder/readme_example")" "$expected"
}

exits 0 cmake --install "$build" --prefix "$work/first"
mv first moved
test -f moved/share/edgematch/kernels/exact/mask.cl
pages=$(find moved -name '*.md')
for page in $pages; do
  # Code blocks are left out, since a C++ lambda looks like a link.
  # shellcheck disable=SC2016
  sed '/^```/,/^```/d' "$page" | { grep -oP '(\]\(|src=")\K(?!https?:)[^)"#]+' || true; } | sed "s|^|$(dirname "$page")/|"
done > links
mentions links ../examples/list_blocks.cpp
while read -r link; do [ -e "$link" ] || fail "the installed manual links to $link, which is not installed"; done < links
use installed -DCMAKE_PREFIX_PATH="$work/moved"
libraries=$(dirname "$(find "$work/moved" -name libedgematch_c.so)")
export PKG_CONFIG_PATH=$libraries/pkgconfig
read -ra flags < <(pkg-config --cflags --libs edgematch)
c++ manual_example.cpp "${flags[@]}" -o by_pkg_config
same "$(./by_pkg_config)" "$solutions"

# A C project needs neither a C++ compiler nor OpenCL's files.
exits 0 cmake -S consumer/c -B installed-c -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=ON
exits 0 cmake --build installed-c
same "$(installed-c/manual_example)" "$solutions"
read -ra flags < <(pkg-config --cflags --libs edgematch_c)
cc -std=c99 -pedantic-errors -Wall -Wextra -Werror consumer/c/manual_example.c "${flags[@]}" -o by_pkg_config
same "$(LD_LIBRARY_PATH=$libraries ./by_pkg_config)" "$solutions"
rustc --edition 2021 -D warnings "$source_dir/examples/list_solutions.rs" -L "$libraries"
same "$(LD_LIBRARY_PATH=$libraries ./list_solutions puzzle.json)" "$(jq -r .distinct count.json) distinct solutions"
LD_LIBRARY_PATH=$libraries exits 1 ./list_solutions missing.json
mentions err missing.json
same "$(nm --dynamic --defined-only --format=just-symbols "$libraries/libedgematch_c.so" | sort)" "$(c_functions)"

exits 0 cpack --config "$build/CPackConfig.cmake" -B "$work/deb"
if [ -n "${EDGEMATCH_NO_SKIPS:-}" ] && [ "$(id -u)" = 0 ] && ! dpkg -s edgematch > /dev/null 2>&1; then
  exits 0 dpkg -i deb/*.deb
  /usr/bin/edgematch count /usr/share/edgematch/data/6x6.json --json > deb.json || true
  { cc consumer/c/manual_example.c -ledgematch_c -o from_deb && ./from_deb > deb.txt; } || true
  dpkg --purge edgematch
else
  dpkg -x deb/*.deb unpacked
  unpacked/usr/bin/edgematch count unpacked/usr/share/edgematch/data/6x6.json --json > deb.json
  libraries=$(dirname "$(find "$work/unpacked" -name libedgematch_c.so)")
  cc consumer/c/manual_example.c -I unpacked/usr/include -L "$libraries" -ledgematch_c -o from_deb
  LD_LIBRARY_PATH=$libraries ./from_deb > deb.txt
fi
same "$(cat deb.txt)" "$solutions"
same "$(jq -r .solutions deb.json) solutions" "$expected"

copy_source repository
use fetched -DEDGEMATCH_GIT="file://$work/repository" -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE="$unoptimised"
same "$(find fetched -name 'libedgematch_c*')" ''

# The same folder is used again, so that the library is only linked anew, not compiled.
use fetched -DEDGEMATCH_GIT= -DEDGEMATCH_SOURCE="$work/fetched/_deps/edgematch-src" -DBUILD_SHARED_LIBS=ON \
  -DEDGEMATCH_INSTALL=ON
exits 0 cmake --install fetched --prefix "$work/shared-tree"
use installed-shared -DCMAKE_PREFIX_PATH="$work/shared-tree"
ldd installed-shared/readme_example > out
mentions out libedgematch.so
exits 0 cmake -S consumer/c -B installed-shared-c -DCMAKE_PREFIX_PATH="$work/shared-tree"
exits 0 cmake --build installed-shared-c
same "$(installed-shared-c/manual_example)" "$solutions"

# The shared library exports every function of the public API, and nothing of its insides.
functions() { nm --demangle --defined-only "$@" | sed -nE 's/^\S+ T (edgematch::.*)/\1/p' | sort -u; }
functions --dynamic "$(find shared-tree -name libedgematch.so)" > exported
mentions exported 'edgematch::Solver::count('
same "$(functions "$(find moved -name libedgematch.a)" | grep -v '^edgematch::detail::')" "$(cat exported)"

# Its name changes with a struct, and not with a comment.
soname() {
  exits 0 cmake fetched
  grep -rhoP --include=cmake_install.cmake 'libedgematch\.so\.[\d.]+-\w+' fetched | sort -u
}
before=$(soname)
test -e "$(dirname "$(find shared-tree -name libedgematch.so)")/$before"
header=fetched/_deps/edgematch-src/include/edgematch/result.hpp
echo '// A remark.' >> "$header"
same "$(soname)" "$before"
sed -i 's/^struct Result {/&\n  int more = 0;/' "$header"
[ "$(soname)" != "$before" ] || fail "the library is still $before"
