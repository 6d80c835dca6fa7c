#!/usr/bin/env bash
# A machine like a rented GPU's, with Debian's loader and with conda's: a search warns, and its advice works.
# pocl stands in for Nvidia's library.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
need jq mount work_queue_worker
conda=$source_dir/build-conda
[ -d "$conda/loader" ] || skip "conda's loader is not installed"
isolate_network loaders.sh
unset EDGEMATCH_DEVICE OCL_ICD_VENDORS OCL_ICD_FILENAMES

mkdir nvidia vendors dev
cc -shared -o nvidia/libnvidia-opencl.so.1 -Wl,--no-as-needed -l:libpocl.so.2
cp /etc/OpenCL/vendors/pocl.icd .
mount --bind vendors /etc/OpenCL/vendors
for file in null urandom; do
  touch "dev/$file"
  mount --bind "/dev/$file" "dev/$file"
done
ln -s /proc/self/fd dev/fd
mount --rbind dev /dev
trap 'umount -R /dev "$work"/dev/{null,urandom}; rm -rf "$work"' EXIT
export LD_LIBRARY_PATH=$work/nvidia
puzzle=$source_dir/data/6x6.json

# Runs the advice in `err` that matches, and then expects a device.
following() (
  eval "$(grep -o "export $1.*" err)"
  edgematch devices > /dev/null 2>&1 || fail "this advice does not help: $(cat err)"
)

cp pocl.icd vendors
exits 0 edgematch count "$puzzle" --quiet
same "$(cat err)" ''
touch dev/nvidiactl
for verb in count solve estimate 'maximize --width 10' 'count --device 0'; do
  # shellcheck disable=SC2086
  exits 0 edgematch $verb "$puzzle" --quiet
  same "$(grep -n 'searching on the CPU' err | cut -d : -f 1)" 1
done
exits 0 count_blocks "$puzzle" A1:B2
mentions err 'searching on the CPU'
exits 0 edgematch count "$puzzle" --quiet --device cpu
same "$(cat err)" ''
EDGEMATCH_DEVICE=cpu exits 0 edgematch count "$puzzle" --quiet
same "$(cat err)" ''

# Such a machine does not join a campaign.
edgematch campaign "$puzzle" -o campaign > /dev/null
exits 4 timeout 60 campaign/worker.sh 127.0.0.1
rm vendors/pocl.icd
following 'OCL_ICD_.*nvidia'

export LD_LIBRARY_PATH=$work/nvidia:$conda/loader/lib
exits 4 edgematch count "$puzzle"
following 'OCL_ICD_.*nvidia'
cp pocl.icd vendors
exits 4 edgematch count "$puzzle"
same "$(grep -c pocl-opencl-icd err)" 0
following OCL_ICD_VENDORS=/etc
mentions err 'conda install -c conda-forge ocl-icd-system'
export LD_LIBRARY_PATH=$conda/loader-and-system/lib
exits 0 edgematch count "$puzzle"
same "$(grep -c conda err)" 0

touch dev/dxg
exits 0 edgematch count "$puzzle"
mentions err 'WSL2 has no Nvidia OpenCL'
