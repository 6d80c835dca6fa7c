#!/usr/bin/env bash
# The sdist builds a working wheel, with the checkout gone.
# shellcheck source=tests/scripts/python_common.sh
source "$(dirname "$0")/python_common.sh"

exits 0 python -m build --no-isolation --sdist --outdir . repository/lib/python
rm -rf repository
SKBUILD_CMAKE_BUILD_TYPE=$unoptimised CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) \
  exits 0 pip wheel --no-build-isolation --no-deps edgematch-*.tar.gz
exits 0 pip install edgematch-*.whl
check_manual_example
