#!/usr/bin/env bash
# The job array runs on a real single-node Slurm, under the limits that sites set, and merges to the exact count.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
export PATH=$PATH:/usr/sbin
need jq slurmctld slurmd slurmdbd sbatch munged mariadbd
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
mariadb-install-db --no-defaults --user=root --datadir="$work/accounts" --skip-test-db > mariadb.log
mariadbd --no-defaults --user=root --datadir="$work/accounts" --socket="$work/mariadb.socket" --bind-address=127.0.0.1 \
  --skip-grant-tables --innodb-flush-log-at-trx-commit=0 >> mariadb.log 2>&1 &
cat > slurmdbd.conf << END
AuthInfo=socket=$work/munge.socket
DbdHost=localhost
SlurmUser=root
PidFile=$work/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
END
chmod 600 slurmdbd.conf
echo 'Name=gpu File=/dev/null' > gres.conf
cat > slurm.conf << END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$work/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
GresTypes=gpu
AccountingStorageType=accounting_storage/slurmdbd
AccountingStoragePass=$work/munge.socket
AccountingStorageTRES=gres/gpu
AccountingStorageEnforce=limits,qos
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2 Gres=gpu:1
PartitionName=all Nodes=node State=UP
PartitionName=gpu Nodes=node State=UP QOS=needs-gpu
PartitionName=urgent Nodes=node State=UP PriorityTier=2
END
trap 'tail -n 20 ./*.log; rm -rf "$work"' EXIT
wait_for test -S mariadb.socket
slurmdbd -D > slurmdbd.log 2>&1 &
wait_for sacctmgr -i add cluster test
sacctmgr -i add qos needs-gpu
slurmctld -D > slurmctld.log 2>&1 &
slurmd -D -N node > slurmd.log 2>&1 &
is_idle() { sinfo -h | grep -q idle; }
wait_for is_idle
sacctmgr -i modify qos needs-gpu set MinTRESPerJob=gres/gpu=1 MaxSubmitJobsPerUser=4 Flags=DenyOnLimit
is_refused() { ! sbatch --test-only -p gpu --wrap true; }
wait_for is_refused

puzzle=$source_dir/data/6x6.json
whole=$(edgematch count "$puzzle" --json | counts)
edgematch campaign "$puzzle" --slurm --shards 10 -o 'a job'
# There is no default partition.
exits 1 'a job/submit.sh'
mentions err partition
# An array of four passes, but leaves no room for the merge.
exits 0 'a job/submit.sh' -p gpu
mentions out '3 jobs will each run up to 4'
wait_for test -s 'a job/result.json'
same "$(counts < 'a job/result.json')" "$whole"

# A job on the CPU has all the node's cores. It is preempted in its second shard, and goes on with that.
edgematch campaign "$puzzle" --slurm --shards 2 --device cpu -o preempted
cat > slow << END
#!/bin/sh
case "\$*" in count*)
  echo "\$POCL_MAX_PTHREAD_COUNT \$*" | sed 's/count.*--shard //; s/ --ledger.*//' >> "$work/started"
  case "\$*" in *2/2*) mkdir "$work/once" && exec sleep 100 ;; esac
esac
exec edgematch "\$@"
END
chmod +x slow
sacctmgr -i modify qos normal set MaxSubmitJobsPerUser=2
is_limited() { ! sbatch --test-only -p all --array=1-3 --wrap true; }
wait_for is_limited
EDGEMATCH=$work/slow preempted/submit.sh -p all
wait_for test -d once
sacctmgr -i modify qos normal set MaxSubmitJobsPerUser=-1
wait_for sbatch -p urgent -c 2 --wrap true
wait_for test -s preempted/result.json
same "$(counts < preempted/result.json)" "$whole"
same "$(xargs < started)" '2 1/2 2 2/2 2 2/2'

# The first solution of a hunt cancels the other shards, which are more than an array can have.
edgematch campaign "$puzzle" --slurm --search guided --width 1e6 --shards 1500 -o hunt
hunt/submit.sh --partition=all
wait_for test -s hunt/result.json
same "$(jq -c '[(.boards | length > 0), .done < 1]' hunt/result.json)" '[true,true]'
