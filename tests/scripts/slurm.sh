#!/usr/bin/env bash
# The job array runs on a real single-node Slurm, and merges to the exact count.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
export PATH=$PATH:/usr/sbin
need jq slurmctld slurmd sbatch munged
isolate_network slurm.sh

# Slurm cannot resolve even localhost unless some interface has an address beyond 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
chmod 755 .
mkdir state spool
head -c 128 /dev/urandom > munge.key
chmod 600 munge.key
munged --force --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munge.pid" \
  --log-file="$work/munge.log" --seed-file="$work/munge.seed"
export SLURM_CONF=$work/slurm.conf
cat > slurm.conf << END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=1
PartitionName=all Nodes=node State=UP
END
slurmctld -D > slurmctld.log 2>&1 &
slurmd -D -N node > slurmd.log 2>&1 &
trap 'tail -n 20 slurmctld.log slurmd.log; rm -rf "$work"' EXIT
is_idle() { sinfo -h | grep -q idle; }
wait_for is_idle

edgematch campaign "$source_dir/data/6x6.json" --slurm --shards 3 -o 'a job'
# There is no default partition, so the merge too must be given it.
'a job/submit.sh' -p all
wait_for test -s 'a job/result.json'
same "$(counts < 'a job/result.json')" "$(edgematch count "$source_dir/data/6x6.json" --json | counts)"

# The first solution of a hunt cancels the other shards, which are more than an array can have.
edgematch campaign "$source_dir/data/6x6.json" --slurm --search guided --width 1e6 --shards 1500 -o hunt
hunt/submit.sh --partition=all
wait_for test -s hunt/result.json
same "$(jq -c '[(.boards | length > 0), .done < 1]' hunt/result.json)" '[true,true]'
