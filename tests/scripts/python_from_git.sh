#!/usr/bin/env bash
# pip builds the library and the Python package from a git URL.
# shellcheck source=tests/scripts/python_common.sh
source "$(dirname "$0")/python_common.sh"

exits 0 pip install --no-build-isolation "git+file://$work/repository#subdirectory=lib/python"
rm -rf repository
check_manual_example
