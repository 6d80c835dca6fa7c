#!/usr/bin/env bash
# `devices --check` passes a sound device, names a kernel that miscounts, and advises where there is no device.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq

# This walk kernel is right on the self-test's small subtrees, and adds a board to a big one.
mkdir kernels
sed 's/  stretch.leaves -= lane->depth == launch->params.levels;/&\n  stretch.leaves += stretch.nodes > 0 \&\& launch->params.serial > 12;/' \
  "$source_dir/kernels/exact/walk.cl" > kernels/walk.cl
exits 4 edgematch devices --check --kernels kernels --json
same "$(jq -c '[.checks[] | select(.passed | not) | .kernel] | unique' out)" '["walk"]'
same "$(jq -r '[.checks[].kernel] | unique | join(" ")' out)" "$( (dump_kernel all && echo guided) | sort | xargs)"
same "$(jq '[.checks[] | select(.passed) | .nodes_per_second > 0 and (.checked_nodes | tonumber) > 10000] | all' out)" true

same "$(jq -c '[.checks[] | select(.layout | contains("look-ahead")) | .kernel]' out)" '["mask","batch","guided"]'

# A kernel that prunes too much fails its self-test.
mkdir kernels/exact
sed 's/((head->ruled_out + 1u) >> FREE_WORDS) - 1/-(head->ruled_out % 2)/' "$source_dir/kernels/exact/pruned_batch.cl" > kernels/exact/pruned_batch.cl
exits 4 edgematch count "$source_dir/data/7x7.json" --kernels kernels --kernel batch
mentions err 'known-answer test'

exits 2 edgematch devices --device cpu
mentions err --check

mkdir no-drivers
for option in '' --check; do
  OCL_ICD_VENDORS=$work/no-drivers OCL_ICD_FILENAMES='' exits 4 edgematch devices $option
  for advice in pocl-opencl-icd nvidia-opencl-icd rocm intel-opencl-icd RUSTICL_ENABLE; do mentions err "$advice"; done
done
