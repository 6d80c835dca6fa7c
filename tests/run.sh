#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
# Usage: tests/run.sh [--all] [CTEST-ARGUMENT...]. With --all, the slow system tests run too.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_missing "${build_packages[@]}" catch2 jq procps git
# The library needs no Python, so the package's test just skips without it.
install_missing "${python_packages[@]}" python3-pytest python3-matplotlib || echo "Python is not available" >&2
if [ "${1:-}" = --all ]; then
  shift
  install_missing pkg-config file dpkg-dev iproute2 rustc
  # Tests that need one of these skip without it.
  for package in oclgrind clang-15 rocm-device-libs intel-opencl-icd coop-computing-tools; do
    install_missing "$package" || echo "$package is not available" >&2
  done
else
  echo "The slow system tests are left out. tests/run.sh --all runs them too."
  set -- --label-exclude system "$@"
fi
build -DEDGEMATCH_BUILD_TESTS=ON -DEDGEMATCH_WERROR=ON
# A search uses every core, but compiling a kernel takes only one.
ctest --test-dir build --parallel 2 --output-on-failure --no-tests=error "$@"
