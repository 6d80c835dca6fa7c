#!/usr/bin/env bash
# What a Slurm campaign asks of sbatch, which is replaced here by a script that writes down its arguments.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

mkdir bin
cat > bin/sbatch << 'END'
#!/bin/sh
printf '[%s]' "$@" >> "$SUBMITTED"
echo >> "$SUBMITTED"
echo '77;cluster'
END
cat > bin/sinfo << 'END'
#!/bin/sh
case $* in *%c) printf '64\n%s\n' "${CPUS:-48}" ;; *) echo "${RESOURCES:-gpu:a100:4}" ;; esac
END
cat > bin/stand-in << 'END'
#!/bin/sh
while [ "$1" != --shard ]; do shift; done
echo "$2"
[ "$2" != 7/2500 ]
END
chmod +x bin/*
export PATH=$work/bin:$PATH SUBMITTED=$work/submitted

submit() {
  rm -f submitted
  "$1/submit.sh" "${@:2}" > /dev/null
}
array_options() { sed -n 's/^\[--parsable\]\[--array=1-1000\]//; 1s/\[shards.sbatch\].*//p' submitted; }
merge_options() { sed -n '2s/\[--dependency=afterany:77\].*//p' submitted; }

for device in auto gpu cpu; do
  edgematch campaign "$source_dir/data/6x6.json" --slurm --shards 2500 --device "$device" -o "$device" > /dev/null
done
submit auto -A 'my lab' --mem 4G --partition=big -qlong --exclusive --time 4:00:00
same "$(array_options)" '[--gres=gpu:1][-A][my lab][--mem][4G][--partition=big][-qlong][--exclusive][--time][4:00:00]'
same "$(merge_options)" "$(array_options)"
submit auto --gpus=a100:2 --array 7 --account=lab -a8 -p big
same "$(array_options)" '[--gpus=a100:2][--array][7][--account=lab][-a8][-p][big]'
same "$(merge_options)" '[--gpus=a100:2][--account=lab][-p][big]'
RESOURCES='(null)' submit auto
same "$(array_options)" '[--cpus-per-task=16]'
RESOURCES='(null)' submit gpu
same "$(array_options)" '[--gres=gpu:1]'
CPUS=12 submit cpu
same "$(array_options)" '[--cpus-per-task=12]'
submit cpu -c 64
same "$(array_options)" '[-c][64]'

# The array is within Slurm's default size, and runs each shard once. One that fails does not stop the next.
same "$(grep -- --array cpu/shards.sbatch)" '#SBATCH --array=1-1000'
cd cpu
failed=
for job in $(seq 1000); do
  EDGEMATCH=stand-in SLURM_ARRAY_TASK_ID=$job sh shards.sbatch || failed+=$job
done > shards
same "$(sort -n shards)" "$(seq -f '%g/2500' 2500)"
same "$failed" 7
