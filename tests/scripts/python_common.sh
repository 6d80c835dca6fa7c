# shellcheck shell=bash
# Leaves a test script in a new virtual environment, beside a copy of the source in `repository`.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

python=${EDGEMATCH_PYTHON:-$source_dir/build-conda/python/bin/python}
need jq git "$python"
"$python" -c 'import build, matplotlib, pybind11, pytest, scikit_build_core' || skip "$python lacks a package"
"$python" -m venv --system-site-packages environment
export PATH=$work/environment/bin:$PATH PYTHONDONTWRITEBYTECODE=1 PIP_NO_INDEX=1
copy_source repository

check_manual_example() {
  cp "$source_dir/data/6x6.json" puzzle.json
  code_in docs/api.md python > manual_example.py
  same "$(python manual_example.py)" "$(edgematch count puzzle.json --json | jq -r .solutions)"
}
