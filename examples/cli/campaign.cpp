// Writes a folder of scripts that run a search as shards. The inputs are copied into it under fixed names,
// and options are written back from their parsed values, so no text of the user's ever reaches a script.
#include <sys/stat.h>

#include <iostream>
#include <map>
#include <random>

#include "inputs.hpp"
#include "interrupt.hpp"
#include "output.hpp"

namespace cli {
namespace {

using namespace edgematch;
/// Names and contents.
using Files = std::map<std::string, std::string>;

constexpr const char* script_start = "#!/bin/sh\nset -eu\ncd \"$(dirname \"$0\")\"\n";
constexpr const char* program = "\"${EDGEMATCH:-edgematch}\"";

std::string squares_text(const std::vector<Square>& squares, char separator) {
  std::string text;
  for (const Square square : squares)
    text += (text.empty() ? "" : std::string(1, separator)) + to_string(square);
  return text;
}

/// Deep enough that each shard has many units, and so costs about the same.
int split_depth_for(const Estimate& size, unsigned shards) {
  constexpr double units_per_shard = 500;
  const auto& widths = size.nodes_by_depth;
  const auto widest =
      std::max_element(widths.begin(), widths.end(),
                       [](const Approximate& a, const Approximate& b) { return a.value < b.value; });
  int depth = size.plan.split_depth;
  while (depth > 0 && depth <= widest - widths.begin() && widths[depth - 1].value < units_per_shard * shards)
    ++depth;
  return depth;
}

std::string device_option(const Arguments& arguments) {
  const DeviceSelection devices = DeviceSelection::parse(arguments.device);
  constexpr std::array kinds{"auto", "gpu", "cpu", "all", ""};
  std::string option = std::string(" --device ") + kinds.at(static_cast<std::size_t>(devices.kind));
  for (const DeviceIndex index : devices.indices)
    option += std::to_string(static_cast<unsigned>(index)) + ",";
  if (!devices.indices.empty()) option.pop_back();
  return option;
}

/// Adds the input files, and returns the command that searches them.
std::string search_command(const Arguments& arguments, Files& files) {
  const Problem problem = problem_of(arguments);
  const PlanOptions plan = plan_of(arguments);
  const Estimate size = estimate(problem, {.plan = plan, .samples = 16'000});
  const UnitList units = units_of(arguments);
  files["puzzle.json"] = format_puzzle(problem.puzzle);
  std::string command = std::string(program) + (arguments.all ? " solve --all" : " count") + " puzzle.json";

  std::string order = plan.order == Order::automatic ? "auto"
                      : plan.order == Order::rows    ? "rows"
                                                     : "rows-up";
  if (plan.order == Order::listed) files[order = "order.txt"] = squares_text(plan.squares, '\n') + "\n";
  const int split_depth =
      plan.split_depth || !units.empty() ? size.plan.split_depth : split_depth_for(size, arguments.shards);
  command += " --order " + order + (plan.symmetry == Symmetry::none ? " --symmetry none" : "") +
             " --split-depth " + std::to_string(split_depth);
  if (!problem.region.empty()) command += " --region " + squares_text(problem.region, ',');
  for (const PieceNumber piece : problem.excluded)
    command += " --exclude " + std::to_string(static_cast<int>(piece));
  if (!units.empty()) {
    const Interrupt interrupt;
    check_units(problem, plan, units);
    files["units.txt"] = to_string(units) + "\n";
    command += " --units @units.txt";
  }
  command += device_option(arguments);
  if (arguments.audit > 0) command += " --audit " + three_digits(arguments.audit);
  return command + (arguments.by_depth ? " --by-depth" : "");
}

/// The same for a best-score search. Each worker derives what the strategy leaves open, for its own speed.
std::string maximize_command(const Arguments& arguments, Files& files) {
  const Puzzle puzzle = puzzle_of(arguments, Fillable::optional);
  const MaximizeOptions options = maximize_options_of(arguments, puzzle);
  check_maximize(puzzle, options);
  if (!options.time_limit)
    throw InputError("--maximize needs --time-limit, the seconds that each shard runs for");
  files["puzzle.json"] = format_puzzle(puzzle);
  std::string command = std::string(program) + " maximize puzzle.json --time-limit " +
                        std::to_string(options.time_limit->count()) + " --seed " +
                        std::to_string(arguments.seed);
  if (arguments.target) command += " --target " + std::to_string(*arguments.target);
  if (options.strategy != Strategy{}) {
    files["strategy.json"] = format_strategy(options.strategy);
    command += " --strategy strategy.json";
  }
  return command + device_option(arguments);
}

std::string random_password() {
  std::random_device source;
  std::string password;
  for (int digit = 0; digit < 48; ++digit) password += "0123456789abcdef"[source() % 16];
  return password;
}

void add_makeflow(const Arguments& arguments, const std::string& inputs, Files& files) {
  std::string rules;
  std::string ledgers;
  for (unsigned shard = 1; shard <= arguments.shards; ++shard) {
    const std::string ledger = "shard-" + std::to_string(shard) + ".ledger";
    rules.append(ledger)
        .append(": ")
        .append(inputs)
        .append("\n\tsh shard.sh ")
        .append(std::to_string(shard))
        .append("\n\n");
    ledgers += " " + ledger;
  }
  files["Makeflow"] =
      rules + "result.json: merge.sh" + ledgers + "\n\tLOCAL sh merge.sh --json > result.json\n";
  const std::string password = arguments.no_password ? "" : " --password=password";
  if (!arguments.no_password) files["password"] = random_password();
  const std::string start =
      std::string(script_start) +
      "# Debian's build starts MPI, which can hang without this.\nexport OMPI_MCA_ess_singleton_isolated=1\n";
  const std::string port = std::to_string(arguments.port);
  files["manager.sh"] = start +
                        "# Makeflow's own status says little: only the merge decides.\nmakeflow -T wq -p " +
                        port + password + " \"$@\" Makeflow || true\nexec sh merge.sh\n";
  files["worker.sh"] =
      start + "host=${1:?usage: worker.sh MANAGER-HOST [OPTION...]}\nshift\nscratch=$(mktemp -d)\n" +
      "exec work_queue_worker" + password + " -s \"$scratch\" \"$@\" \"$host\" " + port + "\n";
}

void add_slurm(const Arguments& arguments, Files& files) {
  files["shards.sbatch"] =
      "#!/bin/sh\n#SBATCH --job-name=edgematch\n#SBATCH --array=1-" + std::to_string(arguments.shards) +
      "\n#SBATCH --output=shard-%a.log\n#SBATCH --requeue\nexec sh shard.sh \"$SLURM_ARRAY_TASK_ID\"\n";
  files["submit.sh"] =
      std::string(script_start) +
      "# Options go to the array's sbatch, such as --gpus=1 --time=4:00:00. Submitting again resumes.\n"
      "job=$(sbatch --parsable \"$@\" shards.sbatch)\n"
      "sbatch --dependency=\"afterany:${job%%;*}\" --output=merge.log --wrap 'sh merge.sh --json > "
      "result.json'\n";
}

}  // namespace

ExitStatus run_campaign(const Arguments& arguments) {
  namespace fs = std::filesystem;
  const fs::path folder = arguments.output;
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    throw InputError(
        folder.string() +
        " exists and is not an empty folder; a campaign's ledgers must not be mixed with another's");
  }
  Files files;
  const std::string command =
      arguments.maximize ? maximize_command(arguments, files) : search_command(arguments, files);
  files["shard.sh"] = std::string(script_start) + "exec " + command + " --shard \"$1/" +
                      std::to_string(arguments.shards) + "\" --ledger \"shard-$1.ledger\"" +
                      (arguments.all ? " > /dev/null\n" : "\n");
  std::string inputs;
  for (const auto& [name, text] : files) inputs += (inputs.empty() ? "" : " ") + name;
  files["merge.sh"] = std::string(script_start) + "exec " + program + " merge" +
                      (files.contains("units.txt") ? " --units @units.txt" : "") + " \"$@\" ./*.ledger\n";
  if (arguments.slurm) {
    add_slurm(arguments, files);
  } else {
    add_makeflow(arguments, inputs, files);
  }

  fs::create_directories(folder);
  Json names = Json::array();
  for (const auto& [name, text] : files) {
    const mode_t usual = ::umask(077);
    if (name != "password") ::umask(usual);
    write_text_file(folder / name, text);
    ::umask(usual);
    if (name.ends_with(".sh")) fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
    names.push_back(name);
  }
  if (arguments.json) {
    print_json({{"folder", folder.string()}, {"files", names}, {"shards", arguments.shards}});
  } else {
    std::cout
        << "Wrote " << arguments.shards << " shards to " << folder.string() << ".\n"
        << (arguments.slurm
                ? "Run its submit.sh.\n"
                : "Run its manager.sh here, and on each worker a copy of its worker.sh and password.\n");
  }
  return finished;
}

}  // namespace cli
