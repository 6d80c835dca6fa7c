// A campaign under Makeflow. Job N runs shard N. Further jobs are spares: once a worker is idle, each runs a
// shard that is still out, so that a slow worker cannot hold up the end.
#include <algorithm>
#include <random>
#include <sstream>

#include "campaign/scripts.hpp"

namespace cli {
namespace {

/// Enough for every worker to run a few. Where time ends a shard, no worker is slow.
unsigned spare_jobs(const Campaign& campaign) {
  return campaign.has_fixed_work ? std::min(campaign.shards, 1000U) + 50 : 0;
}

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
  for (unsigned job = 1; job <= campaign.shards + spare_jobs(campaign); ++job) {
    // Makeflow deletes a rule's outputs as it sees fit, so they are only parts on their way to a ledger.
    const std::string stem = "jobs/" + std::to_string(job);
    const bool is_spare = job > campaign.shards;
    rules << (is_spare ? "# spare " : "# shard ") << job << '\n'
          << stem << ".part " << stem << ".shard:" << inputs << (is_spare ? " idle" : "") << "\n\tsh job.sh "
          << job << "\n\n"
          << stem << ".taken: " << stem << ".part " << stem << ".shard\n\tLOCAL sh take.sh " << job << "\n\n";
  }
  if (spare_jobs(campaign) > 0) rules << "# spare jobs wait for this\nidle:\n\tLOCAL sh idle.sh\n";
  return rules.str();
}

/// Lists the shards that no ledger covers, whoever made the ledgers.
std::string unfinished_script(const Campaign& campaign) {
  std::string script = std::string(script_start) + "shards=$(" +
                       (campaign.has_fixed_work ? "sh merge.sh --unfinished-shards " : "seq ") +
                       std::to_string(campaign.shards) + ")\n";
  if (campaign.hunts) script += "if sh merge.sh > /dev/null 2>&1; then shards=; fi\n";
  script += "for shard in $shards; do\n  ";
  if (campaign.is_guided) script += "[ -s \"worker-$shard.ledger\" ] || ";
  if (!campaign.has_fixed_work) script += "[ -s \"shard-$shard.ledger\" ] || ";
  return script + "echo \"$shard\"\ndone\n";
}

constexpr const char* job_script = R"sh(
# A worker runs this. worker.sh has given it a folder that outlasts the job.
folder=${EDGEMATCH_WORKER:-.}
# The job is never reported, so the manager gives it to another worker and counts no failure.
leave() {
  [ -n "${EDGEMATCH_WORKER_PID:-}" ] || exit 1
  touch "$folder/$1"
  kill "$EDGEMATCH_WORKER_PID"
  exec sleep 60
}
[ -s unfinished.txt ] || leave finished

shard=$1
if [ "$1" -gt "$shards" ]; then
  # The list may not yet lack the shard that this worker has just sent.
  touch "$folder/last"
  shard=$(grep -vxFf "$folder/last" unfinished.txt | awk -v job="$1" '{ all[n++] = $0 } END { if (n) print all[job % n] }')
  [ -n "$shard" ] || sleep 5
fi
mkdir -p jobs
echo "$shard" > "jobs/$1.shard"
grep -qx "$shard" unfinished.txt || exec touch "jobs/$1.part"

# The second try resumes the first one's ledger.
sh shard.sh "$shard" worker 2> "$folder/log" || sh shard.sh "$shard" worker 2> "$folder/log" || leave failed
echo "$shard" > "$folder/last"
mv "worker-$shard.ledger" "jobs/$1.part"
)sh";

constexpr const char* take_script =
    R"sh(# Makes a job's result a ledger, unless the shard has come from another worker.
shard=$(cat "jobs/$1.shard")
if [ -s "jobs/$1.part" ] && ! grep -qx "$shard" jobs/taken; then
  ln -f "jobs/$1.part" "worker-$shard.ledger"
  echo "$shard" >> jobs/taken
)sh";

constexpr const char* end_of_hunt = R"sh(  # A solution leaves nothing to do.
  if "${EDGEMATCH:-edgematch}" merge "worker-$shard.ledger" > /dev/null; then cat jobs/lacking >> jobs/taken; fi
)sh";

constexpr const char* idle_script =
    R"sh(# Ends once Work Queue's log shows a worker with nothing to do, and no job that waits.
is_idle() {
  { head -n 1 jobs/queue.log && tail -n 1 jobs/queue.log; } | awk '
    NR == 1 { sub(/^# */, ""); for (i = 1; i <= NF; i++) column[$i] = i }
    NR == 2 { exit !($column["workers_idle"] > 0 && $column["tasks_waiting"] == 0) }'
}
until is_idle && sleep 2 && is_idle; do
  kill -0 "$(cat jobs/makeflow.pid)"
  sleep 1
done
touch idle
)sh";

constexpr const char* manager_script = R"sh(
if grep -qs unfinished.makeflow "/proc/$(cat jobs/makeflow.pid 2> /dev/null)/cmdline"; then
  echo "This campaign's manager is already running." >&2
  exit 2
fi

# The ledgers alone say what is left to do, so Makeflow gets only those rules, and forgets its last run.
rm -rf jobs idle
mkdir jobs
touch jobs/taken
by_hand() { find . -maxdepth 1 -name '*.ledger' ! -name 'worker-*' -exec ls -lL {} + | sort; }
seen=$(by_hand)
sh unfinished.sh > jobs/lacking
cp jobs/lacking unfinished.txt
awk 'FILENAME != "Makeflow" { wanted[$1]; next } /^# / { keep = $2 == "spare" || $3 in wanted } keep' \
  unfinished.txt Makeflow > jobs/unfinished.makeflow

# Each job is sent the list anew, and skips a shard that has been done meanwhile, perhaps by hand.
# Makeflow is ended with the list, or with this script.
keep_list() {
  while [ -s unfinished.txt ] && sleep 1 && kill -0 $$; do
    makeflow=$(cat jobs/makeflow.pid || true)
    now=$(by_hand)
    if [ "$now" != "$seen" ] && sh unfinished.sh > jobs/list; then mv jobs/list jobs/lacking; fi
    seen=$now
    grep -vxFf jobs/taken jobs/lacking > jobs/list || true
    mv jobs/list unfinished.txt
  done
  kill "$makeflow"
}

if [ -s unfinished.txt ]; then
  set -- makeflow -T wq --disable-cache -p "$port" ${password:+"$password"} "$@"
  keep_list > /dev/null 2>&1 &
  # Makeflow's own status says little: only the merge decides.
  sh -c 'echo $$ > jobs/makeflow.pid; exec "$@"' sh "$@" --retry-count=20 --max-local=100 --local-cores=100 \
    --batch-log=jobs/queue.log jobs/unfinished.makeflow || true
  kill $! 2> /dev/null || true

  # With an empty list, a job sends its worker home.
  if sh unfinished.sh > unfinished.txt && [ ! -s unfinished.txt ]; then
    seq 100 | awk '{ print "jobs/end-" $1 ": job.sh unfinished.txt\n\tsh job.sh\n" }' > jobs/end.makeflow
    timeout 5 "$@" jobs/end.makeflow > /dev/null 2>&1 || true
  fi
fi
sh merge.sh --json > result.json || true
exec sh merge.sh
)sh";

std::string worker_script(const Campaign& campaign) {
  return std::string("host=${1:?usage: worker.sh MANAGER-HOST [OPTION...]}\nshift\n") + insistence_on_gpu +
         R"sh(EDGEMATCH_WORKER=$(mktemp -d)
export EDGEMATCH_WORKER
trap 'rm -rf "$EDGEMATCH_WORKER"' EXIT

# Each device builds a kernel, and tests it on known answers.
"${EDGEMATCH:-edgematch}" generate --size 5x5 --seed 1 --quiet -o "$EDGEMATCH_WORKER/test.json" > /dev/null
"${EDGEMATCH:-edgematch}" count "$EDGEMATCH_WORKER/test.json" --order rows --quiet)sh" +
         campaign.device + R"sh( > /dev/null || {
  echo "This machine cannot search, so it does not join. To join with its CPU, set EDGEMATCH_DEVICE=cpu." >&2
  exit 4
}

# It waits for a week, since the manager may be started again.
status=0
sh -c 'export EDGEMATCH_WORKER_PID=$$; exec "$@"' sh work_queue_worker ${password:+"$password"} \
  -s "$EDGEMATCH_WORKER" --parent-death --timeout=604800 --max-backoff=10 "$@" "$host" "$port" || status=$?
if [ -e "$EDGEMATCH_WORKER/failed" ]; then
  tail -n 20 "$EDGEMATCH_WORKER/log" >&2
  echo "A shard failed twice, so this worker has left the campaign." >&2
  exit 4
fi
[ -e "$EDGEMATCH_WORKER/finished" ] || exit "$status"
echo "The campaign is finished."
)sh";
}

}  // namespace

void add_makeflow_scripts(const Campaign& campaign, unsigned port, bool has_password, Files& files) {
  files["job.sh"] =
      std::string(script_start) + "shards=" + std::to_string(campaign.shards) + "\n" + job_script;
  for (unsigned shard = 1; shard <= campaign.shards; ++shard)
    files["unfinished.txt"] += std::to_string(shard) + "\n";
  files.emplace("Makeflow", makeflow_rules(campaign, files));
  files["unfinished.sh"] = unfinished_script(campaign);
  files["take.sh"] = std::string(script_start) + take_script + (campaign.hunts ? end_of_hunt : "") +
                     "fi\ntouch \"jobs/$1.taken\"\n";
  if (spare_jobs(campaign) > 0) files["idle.sh"] = std::string(script_start) + idle_script;
  if (has_password) files["password"] = random_password();
  const std::string start = std::string(script_start) + "port=" + std::to_string(port) +
                            "\npassword=" + (has_password ? "--password=password" : "") +
                            "\n# Debian's build starts MPI, which can hang without this.\nexport "
                            "OMPI_MCA_ess_singleton_isolated=1\n";
  files["manager.sh"] = start + manager_script;
  files["worker.sh"] = start + worker_script(campaign);
}

}  // namespace cli
