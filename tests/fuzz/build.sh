#!/usr/bin/env bash
# Builds the fuzzers, and any further targets that are named, with Clang under ASan and UBSan.
set -euo pipefail
cd "$(dirname "$0")/../.."
flags=(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS '-fsanitize=address,undefined,fuzzer-no-link' -fno-sanitize-recover=all
  "'-fsanitize-coverage-ignorelist=$PWD/tests/fuzz/untraced.txt'")
# The checks make even a vector's operator[] too large to inline, and the linker then picks the tests' unoptimised copy.
flags+=(-mllvm -inline-threshold=1000 -Wno-unused-command-line-argument)
cmake -S . -B build-sanitized -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DEDGEMATCH_BUILD_PROGRAM=OFF \
  -DEDGEMATCH_FUZZ=ON -DEDGEMATCH_WERROR=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_FLAGS="${flags[*]}"
cmake --build build-sanitized --parallel "$(nproc)" --target fuzz_{puzzle,board,notation,stored} "$@"
