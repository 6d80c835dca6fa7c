#!/usr/bin/env bash
# Compiles and links the library and the program for other systems, in build-cross. It runs none of them.
# Usage: tests/cross_compile.sh [TARGET...], with targets as Zig names them. Zig has each system's headers.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh
install_missing "${build_packages[@]}"
zig=$PWD/build-conda/zig/bin/zig
[ -x "$zig" ] || micromamba create -y -q -p "$PWD/build-conda/zig" -c conda-forge zig=0.15
[ $# -gt 0 ] || set -- aarch64-linux-gnu aarch64-macos.14.0 x86_64-freebsd
# Boost before 1.80 otherwise needs a class that libc++ has dropped.
flags='-g0 -fno-sanitize=undefined -DBOOST_NO_CXX98_FUNCTION_BASE'

for target in "$@"; do
  case $target in
    *-macos*) system=Darwin library=libOpenCL.dylib ;;
    *-freebsd*) system=FreeBSD library=libOpenCL.so ;;
    *) system=Linux library=libOpenCL.so ;;
  esac
  folder=$PWD/build-cross/$target
  prefix=$folder/dependencies
  mkdir -p "$prefix"/{include,lib/cmake}
  # The dependencies are all headers, so the host's serve. For the loader, its functions' names will do.
  ln -sf /usr/include/{CL,CLI,boost,nlohmann} "$prefix/include"
  ln -sfn /usr/include/CL "$prefix/include/OpenCL"
  find /usr/{lib,share}/cmake -maxdepth 1 \( -name CLI11 -o -name nlohmann_json \) -exec cp -r {} "$prefix/lib/cmake" \;
  sed -nE 's/^(cl[A-Za-z0-9]+)\(.*/void \1(void) {}/p' /usr/include/CL/cl.h > "$prefix/loader.c"
  "$zig" cc -target "$target" -shared "$prefix/loader.c" -o "$prefix/lib/$library"
  for tool in ar ranlib; do
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$zig" "$tool" > "$prefix/$tool"
    chmod +x "$prefix/$tool"
  done

  CC="$zig cc -target $target" CXX="$zig c++ -target $target" cmake -S . -B "$folder" -DCMAKE_SYSTEM_NAME="$system" \
    -DCMAKE_AR="$prefix/ar" -DCMAKE_RANLIB="$prefix/ranlib" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="$flags" -DOpenCL_LIBRARY="$prefix/lib/$library" -DOpenCL_INCLUDE_DIR="$prefix/include" \
    -DCMAKE_INSTALL_NAME_TOOL=true -DCMAKE_UNITY_BUILD=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
    -DEDGEMATCH_{BUILD_TESTS,INSTALL}=OFF -DEDGEMATCH_WERROR=ON
  cmake --build "$folder" --parallel "$(nproc)"
done
