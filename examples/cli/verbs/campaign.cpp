// Writes a folder of scripts that run a search as shards. The inputs are copied into it under fixed names,
// and options are written back from their parsed values, so no text of the user's ever reaches a script.
#include <iostream>
#include <set>

#include "campaign/scripts.hpp"
#include "system.hpp"
#include "target_trial.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct CampaignArguments : PuzzleArguments {
  [[nodiscard]] unsigned shard_count() const { return shards.value_or(100); }
  [[nodiscard]] bool hunts() const { return values.read<SearchOptions>().search == Search::guided; }

  std::string output;
  std::optional<std::uint64_t> shards;
  std::optional<std::uint64_t> port;
  bool slurm = false;
  bool no_password = false;
  bool all = false;
  bool maximize = false;
};

/// Adds the files that hold long values, and returns the arguments that give a shard these options.
std::string arguments_for(const OptionValues& values, Files& files) {
  std::string arguments = " puzzle.json";
  for (const auto& [option, value] : values.given) {
    // The puzzle is stored as it was read.
    if (ReadOptions reading; option->field_in(&reading) || option->name == "board-columns") continue;
    std::string text = format_value(value);
    if (option->form.empty()) {
      if (text == "1") arguments += " --" + option->flag;
      continue;
    }
    if (option->form.ends_with("FILE") && !is_choice(*option, text)) {
      const auto* path = std::get_if<std::filesystem::path>(&value);
      const std::string name = option->name + (std::holds_alternative<Strategy>(value) ? ".json" : ".txt");
      files[name] = path != nullptr ? read_text_file(*path) : text + "\n";
      text = option->form.ends_with("@FILE") ? "@" + name : name;
    }
    arguments += " --" + option->flag + " " + text;
  }
  return arguments;
}

/// The same for the weights and the starts.
std::string arguments_for(const Guidance& guidance, const Puzzle& puzzle, Files& files) {
  std::string arguments;
  if (!guidance.weights.nats.empty()) {
    files["weights.csv"] = format_weights(guidance.weights);
    arguments += " --weights weights.csv";
  }
  const BoardWriter writer(puzzle);
  for (const Board& start : guidance.starts) writer.append_line(start, files["starts.txt"]);
  return arguments + (guidance.starts.empty() ? "" : " --starts starts.txt");
}

void check_shards_end(const SearchOptions& search) {
  if (!search.width && !search.time_limit)
    throw InputError("each shard needs an end: give --time-limit or --width");
  if (search.time_limit && !(*search.time_limit >= Seconds{}))
    throw InputError("the time limit must not be negative");
}

/// These three add the input files, and return the command that searches them.
std::string exact_command(const CampaignArguments& options, Files& files) {
  const auto search = options.values.read<SearchOptions>();
  if (search.search == Search::automatic) throw InputError("a campaign's --search is exact or guided");
  if (search.time_limit || search.width || options.values.has("seed") || options.values.has("recipe"))
    throw InputError("--time-limit, --width, --recipe and --seed need --maximize or --search guided");
  if (!options.weights_file.empty() || !options.starts_file.empty() || options.values.has("merit-scale"))
    throw InputError("--weights, --starts and --merit-scale need --maximize or --search guided");
  if (!(search.audit >= 0 && search.audit <= 1)) throw InputError("the share to audit must be from 0 to 1");
  const Problem problem = options.problem();
  if (!search.units.empty()) check_units(problem, search.plan, search.units);
  // With so many units, shards cost about the same. Units that were chosen keep their numbers.
  const std::uint64_t least_units = search.units.empty() ? std::uint64_t{500} * options.shard_count() : 0;
  files["puzzle.json"] = format_puzzle(problem.puzzle);
  files["campaign.plan"] = format_plan(problem, search.plan, least_units);
  OptionValues values = options.values;
  std::erase_if(values.given, [](const auto& entry) {
    return entry.first->group == "Plan" || entry.first->name == "search";
  });
  return (options.all ? "solve --all" : "count") + arguments_for(values, files) + " --plan campaign.plan";
}

std::string hunt_command(const CampaignArguments& options, Files& files) {
  const auto search = options.values.read<SearchOptions>();
  const Puzzle as_read = options.puzzle(Fillable::required);
  const Problem problem = options.problem_of(as_read);
  const Guidance guidance = options.guidance(as_read);
  if (options.all || search.tally || options.values.has("audit") || !search.units.empty() ||
      search.plan.split_depth)
    throw InputError("--search guided does not go with --all, --tally, --audit, --units or --split-depth");
  // This throws if no shard could search it.
  static_cast<void>(estimate_hunt(problem, {search.plan, Width{1}, search.recipe, guidance}));
  check_shards_end(search);
  files["puzzle.json"] = format_puzzle(problem.puzzle);
  return "solve" + arguments_for(options.values, files) + arguments_for(guidance, problem.puzzle, files);
}

std::string maximize_command(const CampaignArguments& options, Files& files) {
  const Puzzle as_read = options.puzzle(Fillable::optional);
  const Puzzle puzzle = options.problem_of(as_read).puzzle;
  const MaximizeOptions search = options.maximize_options(as_read);
  check_maximize(puzzle, search);
  check_shards_end(options.values.read<SearchOptions>());
  files["puzzle.json"] = format_puzzle(puzzle);
  return "maximize" + arguments_for(options.values, files) + arguments_for(search.guidance, puzzle, files);
}

/// Tells how long the campaign's target should take, if it has one and this machine can search.
Json forecast_target(const CampaignArguments& options, const Files& files, Waiting& waiting) try {
  if (!options.values.has("target")) return {};
  waiting.set_text("searching for a trial");
  const Puzzle puzzle = parse_puzzle(files.at("puzzle.json")).puzzle;
  const Seconds time = std::min(options.values.read<MaximizeOptions>().time_limit.value_or(target_trial_time),
                                target_trial_time);
  // `--device` is for the workers, whose machines may be unlike this one.
  const MaximizeResult trial = run_target_trial(options, Solver(), puzzle, time);
  waiting.end();
  if (trial.time_to_target)
    options.note("this machine alone would reach " + forecast_text(trial.target, *trial.time_to_target));
  return Json::parse(format_json(trial, puzzle))["seconds_to_target"];
} catch (const NoDeviceError&) {
  return {};
}

std::string device_option(const CampaignArguments& options) {
  for (const auto& [option, value] : options.values.given) {
    if (option->flag == "device") return " --device " + format_value(value);
  }
  return "";
}

GpuNeed gpu_need(const CampaignArguments& options) {
  using Kind = DeviceSelection::Kind;
  const Kind kind = options.values.read<SolverOptions>().devices.kind;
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
                                                         : exact_command(options, files),
                          .device = device_option(options),
                          .shards = options.shard_count(),
                          .hunts = options.hunts(),
                          .lists_boards = options.all,
                          .is_guided = options.maximize || options.hunts(),
                          .has_fixed_work = !options.values.has("time-limit") || options.values.has("width")};
  const Json forecast = forecast_target(options, files, waiting);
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
    print_json({{"folder", folder.string()},
                {"files", names},
                {"shards", options.shard_count()},
                {"seconds_to_target", forecast}});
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
  line.output_file("-o,--output", options.output, "FOLDER", "A new folder for the campaign").required();
  line.number("--shards", options.shards, max_listed_shards, "The number of jobs (default 100)");
  line.number("--port", options.port, 65535, "Where workers reach the manager (default 9123)");
  line.flag("--slurm", options.slurm, "Write a Slurm job array instead");
  line.flag("--no-password", options.no_password, "Let any worker join");
  line.flag("--all", options.all, "Keep every board, as solve --all does");
  Option maximize = line.flag("--maximize", options.maximize, "Run maximize, not count");
  options.add_puzzle_to(line);
  line.offer<Problem>();
  line.offer<SearchOptions>({"shard", "ledger"});
  line.offer<MaximizeOptions>({"shard", "ledger"});
  options.add_guidance_to(line);
  line.offer("device").remark("For each worker");
  line.option("--time-limit").remark("For each shard");
  line.option("--search").remark("Not auto. With guided, every worker stops at the first solution");
  line.option("--tally").excludes("--all");
  maximize.excludes("--all").excludes("--region").excludes("--exclude");
  // The verb maximize takes these two beside its own struct's.
  const std::set<std::string> for_both{"order", "by-depth"};
  SearchOptions search;
  MaximizeOptions best;
  for (const NamedOption& named : option_table()) {
    const bool is_for_search = named.field_in(&search).has_value();
    if (named.flag.empty() || named.not_for == "campaign" || named.group == "Problem" ||
        for_both.contains(named.name) || is_for_search == named.field_in(&best).has_value())
      continue;
    Option own = line.option(("--" + named.flag).c_str());
    is_for_search ? own.excludes("--maximize") : own.needs("--maximize");
  }
}

}  // namespace cli
