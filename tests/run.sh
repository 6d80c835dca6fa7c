#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
# Usage: tests/run.sh [--all] [CTEST-ARGUMENT...]. With --all, the slow system tests run too.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_missing "${build_packages[@]}" catch2 jq procps git

# Makes an environment in build-conda. The library needs none, so tests just skip without it.
from_conda() {
  [ -d "build-conda/$1" ] || micromamba create -y -q -p "$PWD/build-conda/$1" -c conda-forge "${@:2}" ||
    echo "Tests that need ${*:2} from conda-forge will be skipped." >&2
}

# The oldest Python that is supported.
[ -n "${EDGEMATCH_PYTHON:-}" ] ||
  from_conda python python=3.10 pip 'scikit-build-core>=1' python-build pybind11 numpy matplotlib-base pytest
if [ "${1:-}" = --all ]; then
  shift
  install_missing pkg-config file dpkg-dev iproute2 rustc
  from_conda loader ocl-icd
  from_conda loader-and-system ocl-icd ocl-icd-system
  from_conda pocl 'pocl-cpu>=7'
  # Tests that need one of these skip without it.
  for package in oclgrind clang-15 rocm-device-libs intel-opencl-icd coop-computing-tools default-jdk-headless libjna-java; do
    install_missing "$package" || echo "$package is not available" >&2
  done
else
  echo "The slow system tests are left out. tests/run.sh --all runs them too."
  set -- --label-exclude system "$@"
fi
build -DEDGEMATCH_BUILD_TESTS=ON -DEDGEMATCH_WERROR=ON
# A search uses every core, but compiling a kernel takes only one.
ctest --test-dir build --parallel 2 --output-on-failure --no-tests=error "$@"
