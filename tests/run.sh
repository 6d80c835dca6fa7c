#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_missing "${build_packages[@]}" catch2 jq git pkg-config file dpkg-dev procps iproute2
# Tests that need one of these skip without it.
for package in oclgrind clang-15 rocm-device-libs intel-opencl-icd coop-computing-tools; do
  install_missing "$package" || echo "$package is not available" >&2
done
build -DEDGEMATCH_BUILD_TESTS=ON -DEDGEMATCH_WERROR=ON
ctest --test-dir build --output-on-failure "$@"
