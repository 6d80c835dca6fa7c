#!/usr/bin/env bash
# Builds the Python package's wheel from a git URL, over this build's library, installs it, and tests it.
# shellcheck source=tests/scripts/python_common.sh
source "$(dirname "$0")/python_common.sh"

exits 0 cmake --install "$build" --prefix "$work/library"
CMAKE_ARGS="-DEDGEMATCH_USE_INSTALLED=ON -Dedgematch_ROOT=$work/library -DEDGEMATCH_WERROR=ON" \
  exits 0 pip wheel --no-build-isolation --no-deps "git+file://$work/repository#subdirectory=lib/python"
rm -rf repository
exits 0 pip install edgematch-*.whl
# It matters only if the library is shared.
export LD_LIBRARY_PATH=$build/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

check_manual_example
python -m pytest -q -rs -p no:cacheprovider "$source_dir/tests/python"

exits 0 python "$source_dir/examples/best_first_rows.py" puzzle.json plot.png
mentions out "with $(edgematch count puzzle.json --json | jq -r .solutions) solutions"
test -s plot.png
exits 0 python "$source_dir/examples/learn_weights.py" "$source_dir/data/9x9.json" 500 4 weights.png
mentions out 'learnt weights: mean best score 1'
test -s weights.png
