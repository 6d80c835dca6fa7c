#include "campaign_scripts.hpp"

#include <algorithm>
#include <random>
#include <sstream>

namespace cli {
namespace {

constexpr const char* script_start = "#!/bin/sh\nset -eu\ncd \"$(dirname \"$0\")\"\n";
constexpr const char* program = "\"${EDGEMATCH:-edgematch}\"";

/// A worker with a broken driver fails every shard that it is given, so a shard may need many tries.
constexpr unsigned makeflow_retries = 20;
/// The last index that Slurm's default MaxArraySize allows.
constexpr unsigned most_array_jobs = 1000;

std::string random_password() {
  std::random_device source;
  std::string password;
  for (int digit = 0; digit < 48; ++digit) password += "0123456789abcdef"[source() % 16];
  return password;
}

std::string makeflow_rules(const Campaign& campaign, const Files& files) {
  std::string inputs;
  for (const auto& [name, text] : files) {
    if (name != "merge.sh" && name != "shard.cmd") inputs += " " + name;
  }
  std::ostringstream rules;
  for (unsigned shard = 1; shard <= campaign.shards; ++shard) {
    // Makeflow deletes a rule's output as it sees fit, so that is never the name of a ledger made by hand.
    const std::string stem = "worker-" + std::to_string(shard);
    rules << "# shard " << shard << '\n'
          << stem << ".ledger:" << inputs << "\n\tsh job.sh " << shard << "\n\n";
    if (campaign.hunts)
      rules << stem << ".unsolved: check.sh " << stem << ".ledger\n\tLOCAL sh check.sh " << shard << "\n\n";
  }
  return rules.str();
}

/// Writes the shards that no ledger covers to `unfinished.txt`, whoever made the ledgers.
std::string unfinished_script(const Campaign& campaign) {
  std::string script = std::string(script_start) + "shards=$(" +
                       (campaign.has_fixed_work ? "sh merge.sh --unfinished-shards " : "seq ") +
                       std::to_string(campaign.shards) + ")\n";
  if (campaign.hunts) script += "if sh merge.sh > /dev/null 2>&1; then shards=; fi\n";
  script += "for shard in $shards; do\n  ";
  if (campaign.is_guided) script += "[ -s \"worker-$shard.ledger\" ] || ";
  if (!campaign.has_fixed_work) script += "[ -s \"shard-$shard.ledger\" ] || ";
  return script + "echo \"$shard\"\ndone > \"unfinished.$$\"\nmv \"unfinished.$$\" unfinished.txt\n";
}

constexpr const char* worker_job = R"sh(# A ledger made by hand may have come since the manager started.
grep -qx "$1" unfinished.txt || exec touch "worker-$1.ledger"
exec sh shard.sh "$1" worker
)sh";

constexpr const char* manager_preparation = R"sh(
# The ledgers alone say what is left to do, so Makeflow gets only those rules, and forgets its last run.
by_hand() { find . -maxdepth 1 -name '*.ledger' ! -name 'worker-*' -exec ls -lL {} + | sort; }
seen=$(by_hand)
sh unfinished.sh
awk 'FILENAME != "Makeflow" { wanted[$1]; next } /^# shard / { keep = $3 in wanted } keep' \
  unfinished.txt Makeflow > unfinished.makeflow
rm -f unfinished.makeflow.makeflowlog

# Each job is sent the list anew, and skips a shard that has been done by hand meanwhile.
while sleep 2 && kill -0 $$; do
  now=$(by_hand)
  [ "$now" = "$seen" ] || sh unfinished.sh || true
  seen=$now
done > /dev/null 2>&1 &

# Makeflow's own status says little: only the merge decides.
[ ! -s unfinished.makeflow ] || )sh";

std::string slurm_array(const Campaign& campaign) {
  const unsigned jobs = std::min(campaign.shards, most_array_jobs);
  std::ostringstream script;
  script << "#!/bin/sh\n#SBATCH --job-name=edgematch\n#SBATCH --array=1-" << jobs
         << "\n#SBATCH --output=shard-%a.log\n#SBATCH --requeue\n"
         << "# Arrays are limited in size, so a job may have several shards.\nstatus=0\n"
         << "for shard in $(seq \"$SLURM_ARRAY_TASK_ID\" " << jobs << ' ' << campaign.shards << "); do\n"
         << "  sh shard.sh \"$shard\" || status=$?\n";
  if (campaign.hunts) {
    script << "  if " << program << " merge \"shard-$shard.ledger\" > /dev/null; then\n"
           << "    exec scancel \"$SLURM_ARRAY_JOB_ID\"\n  fi\n";
  }
  script << "done\nexit \"$status\"\n";
  return script.str();
}

std::string slurm_gpu_request(GpuNeed gpu) {
  if (gpu == GpuNeed::none) return "";
  return std::string(R"sh(
# Each job gets one GPU, unless an option says otherwise.
gpu=--gres=gpu:1
for option do
  case $option in -G* | --gpus* | --gres | --gres=*) gpu= ;; esac
done
)sh") + (gpu == GpuNeed::always ? "" : R"sh(# A cluster with no GPU would refuse the jobs.
if resources=$(sinfo --all --noheader --format=%G 2> /dev/null) && [ -n "$resources" ]; then
  case $resources in *gpu*) ;; *) gpu= ;; esac
fi
)sh") + "[ -z \"$gpu\" ] || set -- \"$gpu\" \"$@\"\n";
}

constexpr const char* slurm_submission = R"sh(
job=$(sbatch --parsable "$@" shards.sbatch)

# The merge keeps only the options that sites ask of every job.
is_value=
for option do
  shift
  case $is_value:$option in
    yes:*) is_value= ;;
    :-[AMpqt] | :--account | :--clusters | :--partition | :--qos | :--reservation | :--time) is_value=yes ;;
    :-[AMpqt]* | :--account=* | :--clusters=* | :--partition=* | :--qos=* | :--reservation=* | :--time=*) ;;
    *) continue ;;
  esac
  set -- "$@" "$option"
done
sbatch "$@" --dependency="afterany:${job%%;*}" --output=merge.log --wrap 'sh merge.sh --json > result.json'
)sh";

}  // namespace

void add_shard_scripts(const Campaign& campaign, Files& files) {
  const std::string count = std::to_string(campaign.shards);
  files["shard.sh"] = std::string(script_start) +
                      (campaign.hunts ? "# A shard with no solution ends with 3.\n" : "exec ") + program +
                      " " + campaign.arguments + " --shard \"$1/" + count +
                      "\" --ledger \"${2:-shard}-$1.ledger\"" +
                      (campaign.lists_boards ? " > /dev/null\n"
                       : campaign.hunts      ? " || [ $? = 3 ]\n"
                                             : "\n");
  files["shard.cmd"] = "@echo off\r\nsetlocal\r\ncd /d \"%~dp0\"\r\nedgematch " + campaign.arguments +
                       " --shard %1/" + count + " --ledger shard-%1.ledger" +
                       (campaign.lists_boards ? " > NUL\r\n" : "\r\n");
  // It names the folder, since the ledgers of a big campaign would not fit on a command line.
  files["merge.sh"] = std::string(script_start) + "exec " + program + " merge" +
                      (files.contains("units.txt") ? " --units @units.txt" : "") + " \"$@\" .\n";
}

void add_makeflow_scripts(const Campaign& campaign, unsigned port, bool has_password, Files& files) {
  files["job.sh"] = std::string(script_start) + worker_job;
  for (unsigned shard = 1; shard <= campaign.shards; ++shard)
    files["unfinished.txt"] += std::to_string(shard) + "\n";
  files.emplace("Makeflow", makeflow_rules(campaign, files));
  files["unfinished.sh"] = unfinished_script(campaign);
  if (campaign.hunts) {
    files["check.sh"] = std::string(script_start) + "# Workers drop their shards when Makeflow ends.\nif " +
                        program +
                        " merge \"worker-$1.ledger\" > /dev/null; then\n  kill \"$(cat "
                        "makeflow.pid)\"\nelse\n  touch \"worker-$1.unsolved\"\nfi\n";
  }
  const std::string password = has_password ? " --password=password" : "";
  if (has_password) files["password"] = random_password();
  const std::string start =
      std::string(script_start) +
      "# Debian's build starts MPI, which can hang without this.\nexport OMPI_MCA_ess_singleton_isolated=1\n";
  files["manager.sh"] = start + manager_preparation +
                        (campaign.hunts ? "sh -c 'echo $$ > makeflow.pid; exec \"$@\"' sh " : "") +
                        "makeflow -T wq --disable-cache -p " + std::to_string(port) + password +
                        " --retry-count=" + std::to_string(makeflow_retries) +
                        " \"$@\" unfinished.makeflow || true\n"
                        "sh merge.sh --json > result.json || true\nexec sh merge.sh\n";
  files["worker.sh"] = start +
                       "host=${1:?usage: worker.sh MANAGER-HOST [OPTION...]}\nshift\nscratch=$(mktemp -d)\n" +
                       "exec work_queue_worker" + password + " -s \"$scratch\" \"$@\" \"$host\" " +
                       std::to_string(port) + "\n";
}

void add_slurm_scripts(const Campaign& campaign, GpuNeed gpu, Files& files) {
  files["shards.sbatch"] = slurm_array(campaign);
  files["submit.sh"] = std::string(script_start) +
                       "# Options go to sbatch, such as --account=NAME --partition=NAME --time=4:00:00. "
                       "Submitting again resumes.\n" +
                       slurm_gpu_request(gpu) + slurm_submission;
}

}  // namespace cli
