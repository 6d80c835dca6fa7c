// A campaign under Slurm: an array of jobs that share out the shards, and then a merge.
#include <algorithm>

#include "campaign/scripts.hpp"

namespace cli {
namespace {

/// The last index that Slurm's default MaxArraySize allows.
constexpr unsigned most_array_jobs = 1000;

std::string array_script(const Campaign& campaign, unsigned jobs) {
  return "#!/bin/sh\n#SBATCH --job-name=edgematch\n#SBATCH --array=1-" + std::to_string(jobs) + R"sh(
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue
jobs=${1:-)sh" +
         std::to_string(jobs) + "}\nshards=" + std::to_string(campaign.shards) + R"sh(

# pocl would start a thread for every core of the node.
if [ -n "${SLURM_CPUS_ON_NODE:-}" ]; then
  export POCL_MAX_PTHREAD_COUNT="$SLURM_CPUS_ON_NODE" POCL_CPU_MAX_CU_COUNT="$SLURM_CPUS_ON_NODE"
fi
if [ -n "${SLURM_JOB_GPUS:-}" ]; then
)sh" + insistence_on_gpu +
         R"sh(fi

# A job that is preempted ends once the search has closed its ledger. When it is requeued, it goes on with that shard.
trap 'exit 143' TERM
ended=.ended-${SLURM_ARRAY_JOB_ID:-}-$SLURM_ARRAY_TASK_ID
[ "${SLURM_RESTART_COUNT:-0}" -gt 0 ] || : > "$ended"
status=0
for shard in $(seq "$SLURM_ARRAY_TASK_ID" "$jobs" "$shards"); do
  grep -qsx "$shard" "$ended" && continue
  if sh shard.sh "$shard"; then echo "$shard" >> "$ended"; else status=$?; fi
)sh" +
         (campaign.hunts ? R"sh(  if "${EDGEMATCH:-edgematch}" merge "shard-$shard.ledger" > /dev/null; then
    exec scancel "$SLURM_ARRAY_JOB_ID"
  fi
)sh"
                         : "") +
         "done\nrm -f \"$ended\"\nexit \"$status\"\n";
}

constexpr const char* gpu_if_any = R"sh(# A cluster with no GPU would refuse the jobs.
if resources=$(sinfo --all --noheader --format=%G 2> /dev/null) && [ -n "$resources" ]; then
  case $resources in *gpu*) ;; *) request=cpus ;; esac
fi
)sh";

constexpr const char* submission = R"sh(
# Each job asks for one GPU, or for as many CPUs as any node can give, unless an option says otherwise.
for option do
  case $request:$option in
    gpu:-G* | gpu:--gpus* | gpu:--gres | gpu:--gres=* | cpus:-c* | cpus:--cpus-per-task* | cpus:--exclusive) request= ;;
  esac
done
case $request in
  gpu) set -- --gres=gpu:1 "$@" ;;
  cpus)
    cpus=$({ sinfo --all --exact --noheader --format=%c 2> /dev/null || true; echo 16; } | grep -x '[1-9][0-9]*' | sort -n | head -n 1)
    set -- --cpus-per-task="$cpus" "$@"
    ;;
esac

# A site may demand a GPU, or anything else, of every job. So the merge has all options but the array.
submit_merge() {
  is_array=
  for option do
    shift
    case $is_array:$option in
      yes:*) is_array= ;;
      :-a | :--array) is_array=yes ;;
      :-a* | :--array=*) ;;
      *) set -- "$@" "$option" ;;
    esac
  done
  sbatch "$@" --dependency="afterany:${job%%;*}" --output=merge.log --wrap 'sh merge.sh --json > result.json'
}

# Most sites limit the jobs that a user may have, and each of an array counts. Only trying shows the limit.
while :; do
  if job=$(sbatch --parsable --array="1-$jobs" "$@" shards.sbatch "$jobs" 2> submit.log); then
    submit_merge "$@" 2> submit.log && break
    case $job in *\;*) scancel --clusters="${job#*;}" "${job%%;*}" ;; *) scancel "$job" ;; esac
  fi
  jobs=$((jobs * 4 / 5))
  if [ "$jobs" = 0 ] || ! grep -Eq 'Submit|job array spec' submit.log; then
    cat submit.log >&2
    exit 1
  fi
done
cat submit.log >&2
echo "$jobs jobs will each run up to $(((shards + jobs - 1) / jobs)) of the $shards shards."
)sh";

}  // namespace

void add_slurm_scripts(const Campaign& campaign, GpuNeed gpu, Files& files) {
  const unsigned jobs = std::min(campaign.shards, most_array_jobs);
  files["shards.sbatch"] = array_script(campaign, jobs);
  files["submit.sh"] = std::string(script_start) +
                       "# Options go to sbatch, such as --account=NAME --partition=NAME --time=4:00:00. "
                       "Submitting again resumes.\nshards=" +
                       std::to_string(campaign.shards) + "\njobs=" + std::to_string(jobs) +
                       "\nrequest=" + (gpu == GpuNeed::none ? "cpus\n" : "gpu\n") +
                       (gpu == GpuNeed::if_any ? gpu_if_any : "") + submission;
}

}  // namespace cli
