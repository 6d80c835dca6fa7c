// Writes a folder of scripts that run a search as shards. The inputs are copied into it under fixed names,
// and options are written back from their parsed values, so no text of the user's ever reaches a script.
#include <iostream>

#include "campaign_scripts.hpp"
#include "flags/run_flags.hpp"
#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct CampaignArguments : Console {
  [[nodiscard]] unsigned shard_count() const { return shards.value_or(100); }
  [[nodiscard]] bool hunts() const { return search == "guided"; }

  std::string output;
  std::optional<unsigned> shards;
  std::optional<unsigned> port;
  bool slurm = false;
  bool no_password = false;
  bool all = false;
  bool by_depth = false;
  bool tally = false;
  std::optional<double> audit;
  UnitsFlag units;
  std::string device = "auto";
  ProblemFlags problem;
  bool maximize = false;
  std::string search = "exact";
  WidthFlag width;
  StrategyFlags strategy;
  std::optional<double> time_limit;
  std::optional<std::uint64_t> seed;
};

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

std::string device_option(const CampaignArguments& options) {
  const DeviceSelection devices = DeviceSelection::parse(options.device);
  constexpr std::array kinds{"auto", "gpu", "cpu", "all", ""};
  std::string option = std::string(" --device ") + kinds.at(static_cast<std::size_t>(devices.kind));
  for (const DeviceIndex index : devices.indices)
    option += std::to_string(static_cast<unsigned>(index)) + ",";
  if (!devices.indices.empty()) option.pop_back();
  return option;
}

/// Adds the input files, and returns the arguments that name the problem and its order.
std::string problem_arguments(const Problem& problem, const PlanOptions& plan, Files& files) {
  files["puzzle.json"] = format_puzzle(problem.puzzle);
  std::string order = plan.order == Order::automatic ? "auto"
                      : plan.order == Order::rows    ? "rows"
                                                     : "rows-up";
  if (plan.order == Order::listed) files[order = "order.txt"] = squares_text(plan.squares, '\n') + "\n";
  std::string arguments = " puzzle.json --order " + order;
  if (plan.pruning != Pruning::automatic)
    arguments += plan.pruning == Pruning::none ? " --pruning none" : " --pruning look-ahead";
  if (!problem.region.empty()) arguments += " --region " + squares_text(problem.region, ',');
  for (const PieceNumber piece : problem.excluded)
    arguments +=
        (piece == problem.excluded.front() ? " --exclude " : ",") + std::to_string(static_cast<int>(piece));
  return arguments;
}

/// The arguments that say which passes a guided search makes, and when a shard ends.
std::string pass_arguments(const CampaignArguments& options) {
  const auto width = options.width.read();
  if (!width && !options.time_limit)
    throw InputError("each shard needs an end: give --time-limit or --width");
  if (options.time_limit && !(*options.time_limit >= 0))
    throw InputError("the time limit must not be negative");
  return (options.time_limit ? " --time-limit " + std::to_string(*options.time_limit) : "") +
         (width ? " --width " + std::to_string(static_cast<std::uint64_t>(*width)) : "") + " --seed " +
         std::to_string(options.seed.value_or(0));
}

/// Adds the input files, and returns the command that searches them.
std::string search_command(const CampaignArguments& options, Files& files) {
  if (options.time_limit || options.seed || options.width.read())
    throw InputError("--time-limit, --width and --seed need --maximize or --search guided");
  const Problem problem = options.problem.read(options);
  const PlanOptions plan = options.problem.plan();
  const Estimate size = estimate(problem, {.plan = plan, .samples = 16'000});
  const UnitList units = options.units.read();
  std::string command = (options.all ? "solve --all" : "count") + problem_arguments(problem, plan, files);
  const int split_depth = plan.split_depth || !units.empty() ? size.plan.split_depth
                                                             : split_depth_for(size, options.shard_count());
  command += (plan.symmetry == Symmetry::none ? " --symmetry none" : "") +
             (" --split-depth " + std::to_string(split_depth));
  if (!units.empty()) {
    check_units(problem, plan, units);
    files["units.txt"] = to_string(units) + "\n";
    command += " --units @units.txt";
  }
  command += device_option(options);
  if (options.audit && *options.audit > 0) command += " --audit " + three_digits(*options.audit);
  return command + (options.by_depth ? " --by-depth" : "") + (options.tally ? " --tally" : "");
}

std::string hunt_command(const CampaignArguments& options, Files& files) {
  const Problem problem = options.problem.read(options);
  const PlanOptions plan = options.problem.plan();
  if (options.all || options.tally || options.audit ||
      options.units.read().size() + plan.split_depth.has_value() > 0)
    throw InputError("--search guided does not go with --all, --tally, --audit, --units or --split-depth");
  static_cast<void>(
      estimate_hunt(problem, {plan, Width{1}}));  // throws for a problem that no shard could search
  return "solve --search guided" + problem_arguments(problem, plan, files) + pass_arguments(options) +
         device_option(options);
}

std::string maximize_command(const CampaignArguments& options, Files& files) {
  const Puzzle puzzle =
      options.problem.problem_of(options.problem.puzzle.read(options, Fillable::optional)).puzzle;
  const MaximizeOptions search = options.strategy.read(options.problem.order, puzzle.size);
  check_maximize(puzzle, search);
  files["puzzle.json"] = format_puzzle(puzzle);
  std::string command =
      "maximize puzzle.json --goal " + std::string(to_string(search.goal)) + pass_arguments(options);
  if (options.strategy.target) command += " --target " + std::to_string(*options.strategy.target);
  if (search.strategy != Strategy{}) {
    files["strategy.json"] = format_strategy(search.strategy);
    command += " --strategy strategy.json";
  }
  return command + device_option(options);
}

GpuNeed gpu_need(const CampaignArguments& options) {
  using Kind = DeviceSelection::Kind;
  const Kind kind = DeviceSelection::parse(options.device).kind;
  return kind == Kind::cpu ? GpuNeed::none : kind == Kind::gpu ? GpuNeed::always : GpuNeed::if_any;
}

ExitStatus run_campaign(const CampaignArguments& options) {
  namespace fs = std::filesystem;
  const fs::path folder = path_from(options.output);
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    throw InputError(
        folder.string() +
        " exists and is not an empty folder; a campaign's ledgers must not be mixed with another's");
  }
  Files files;
  Waiting waiting(options, "planning the campaign");
  const Campaign campaign{.arguments = options.maximize  ? maximize_command(options, files)
                                       : options.hunts() ? hunt_command(options, files)
                                                         : search_command(options, files),
                          .shards = options.shard_count(),
                          .hunts = options.hunts(),
                          .lists_boards = options.all,
                          .is_guided = options.maximize || options.hunts(),
                          .has_fixed_work = !options.time_limit || options.width.read()};
  waiting.end();
  add_shard_scripts(campaign, files);
  if (options.slurm) {
    add_slurm_scripts(campaign, gpu_need(options), files);
  } else {
    add_makeflow_scripts(campaign, options.port.value_or(9123), !options.no_password, files);
  }

  fs::create_directories(folder);
  Json names = Json::array();
  for (const auto& [name, text] : files) {
    (name == "password" ? write_secret_file : write_text_file)(folder / name, text);
    if (name.ends_with(".sh")) fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
    names.push_back(name);
  }
  if (options.json) {
    print_json({{"folder", folder.string()}, {"files", names}, {"shards", options.shard_count()}});
  } else {
    std::cout << "Wrote " << options.shard_count() << " shards to " << folder.string() << ".\n"
              << (options.slurm
                      ? "Run its submit.sh.\n"
                      : "Run its manager.sh here, and on each worker a copy of its worker.sh and password.\n")
              << "To run a shard by hand, such as 3: shard.sh 3, or on Windows shard.cmd 3.\n";
  }
  return finished;
}

}  // namespace

void add_campaign(CommandLine& line) {
  CampaignArguments& options =
      line.verb("campaign", run_campaign, "Write a Makeflow workflow or a Slurm job array",
                "campaign nine.txt --shards 200 -o nine-census");
  line.text("-o,--output", options.output, "FOLDER", "A new folder for the campaign").required();
  line.number("--shards", options.shards, "The number of jobs (default 100)")
      .between(1, static_cast<int>(max_listed_shards));
  line.number("--port", options.port, "Where workers reach the manager (default 9123)").between(1, 65535);
  line.flag("--slurm", options.slurm, "Write a Slurm job array instead");
  line.flag("--no-password", options.no_password, "Let any worker join");
  line.flag("--all", options.all, "Keep every board, as solve --all does");
  line.flag("--by-depth", options.by_depth, "Also count the nodes at each depth");
  line.flag("--tally", options.tally, "Also count the solutions of each square, piece and turn")
      .excludes("--all");
  line.real("--audit", options.audit, "FRACTION", "Check this share of the work with the reference search")
      .between(0.0, 1.0);
  options.units.add_to(line, "Only these work units");
  line.text("--device", options.device, "gpu|cpu|all|0,2", "The devices that each worker uses");
  options.problem.add_to(line);
  line.group("Guided search");
  Option maximize = line.flag("--maximize", options.maximize, "Run maximize, not count");
  line.text("--search", options.search, "exact|guided",
            "With guided, hunt for a solution, and stop every worker at the first")
      .one_of({"exact", "guided"})
      .excludes("--maximize");
  for (Option part : options.strategy.add_to(line)) part.needs("--maximize");
  line.real("--time-limit", options.time_limit, "SECONDS", "For each shard");
  options.width.add_to(line);
  line.number("--seed", options.seed, "Picks the passes");
  for (const char* exact : {"--all", "--tally", "--audit", "--units", "--region", "--exclude", "--symmetry",
                            "--pruning", "--split-depth"})
    maximize.excludes(exact);
  line.uses_files([&](NamedFiles& files) { files.writes("--output", options.output); });
}

}  // namespace cli
