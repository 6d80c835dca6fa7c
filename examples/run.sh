#!/usr/bin/env bash
# Installs what is missing, builds, and solves a bundled puzzle.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/setup.sh
source examples/setup.sh

install_missing "${build_packages[@]}"
build -DEDGEMATCH_BUILD_TESTS=OFF
build/edgematch solve data/6x6.json
