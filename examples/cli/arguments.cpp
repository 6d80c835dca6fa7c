#include "arguments.hpp"

#include <CLI/CLI.hpp>

namespace cli {
namespace {

/// CLI11 would wrap a negative number into an unsigned one.
CLI::Validator whole_number() {
  return {[](const std::string& text) {
            const bool digits = !text.empty() && text.size() < 20 &&
                                text.find_first_not_of("0123456789") == std::string::npos;
            return digits && (text == "0" || text[0] != '0')
                       ? ""
                       : "must be a whole number of 0 or more, with no leading zero";
          },
          ""};
}

/// An unset shell variable leaves an empty argument, or `--option=`. CLI11 would take the first for no
/// option, and give the second the next argument as its value.
void refuse_empty_values(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw edgematch::InputError(word.substr(0, word.size() - 1) + " has an empty value");
    if (word.empty())
      throw edgematch::InputError(i == 0 ? "the verb is empty"
                                         : "the argument after " + words[i - 1] + " is empty");
  }
}

/// Without quotes, an unset variable leaves no argument at all, and CLI11 takes the next option as the value.
CLI::Validator not_an_option() {
  return {[](const std::string& text) {
            return text.starts_with("--") || text == "-q" ? "has no value before " + text : "";
          },
          ""};
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "edgematch " + std::string(edgematch::version()));
    app_.require_subcommand(0, 1);
    app_.footer(
        "Examples:\n"
        "  edgematch generate --size 6x6 -o six.json\n"
        "  edgematch solve six.json\n"
        "  edgematch count six.json --order rows --json\n"
        "  edgematch count --help\n\n"
        "Exit status: 0 finished; 1 verify or merge found a fault or a gap; 2 bad input or usage;\n"
        "3 stopped early by a signal or time limit (maximize ends with 0); 4 device, disk or memory "
        "failure.");
    add_search_verbs();
    add_maximize_verb();
    add_campaign_verbs();
    add_file_verbs();
    add_speed_verbs();
  }

  std::variant<Arguments, ExitStatus> parse(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? finished : bad_input;
    }
    if (to_.verb != nullptr) return to_;
    std::cerr << app_.help();
    return bad_input;
  }

 private:
  void verb(const char* name, ExitStatus (*run)(const Arguments&), const char* summary,
            const std::string& examples) {
    verb_ = app_.add_subcommand(name, summary);
    verb_->footer("Examples:\n  edgematch " + examples);
    verb_->callback([this, run] { to_.verb = run; });
    group_ = "Options";
    flag("--json", to_.json, "Print one JSON object");
    flag("-q,--quiet", to_.quiet, "No progress and no notes");
  }

  template <class Value>
  CLI::Option* option(const char* name, Value& value, const char* type, const char* help) {
    auto* added = verb_->add_option(name, value, help)->type_name(type)->group(group_);
    return added->get_positional() ? added : added->check(not_an_option());
  }
  template <class Value>
  CLI::Option* number(const char* name, Value& value, const char* help) {
    return option(name, value, "N", help)->check(whole_number());
  }
  CLI::Option* flag(const char* name, bool& value, const char* help) {
    return verb_->add_flag(name, value, help)->group(group_);
  }

  CLI::Option* puzzle_options() {
    auto* puzzle =
        option("puzzle", to_.puzzle, "FILE", "A puzzle in any known format; - is standard input")->required();
    group_ = "Problem";
    option("--format", to_.format, "NAME",
           "json, brendan, cyclic, nswe, julia, inf6102, csv, editor, tetravex or url");
    option("--size", to_.size, "WxH", "The board's size, if the file does not give it");
    option("--hint", to_.hints, "I8=139/0", "Fix a turned piece on a square; may be repeated")
        ->allow_extra_args(false);
    option("--hints", to_.hints_file, "BOARD", "Fix every piece of a partial board (a file or a viewer URL)");
    flag("--no-hints", to_.no_hints, "Drop the hints in the puzzle file");
    return puzzle;
  }

  void order_option() {
    option("--order", to_.order, "auto|rows|rows-up|FILE", "The fill order; a file lists the squares");
  }

  CLI::Option* problem_options() {
    auto* puzzle = puzzle_options();
    option("--region", to_.region, "A1:C3", "Fill only these squares and rectangles");
    option("--exclude", to_.exclude, "139,208", "Leave these pieces out")->allow_extra_args(false);
    group_ = "Plan";
    order_option();
    option("--symmetry", to_.symmetry, "auto|none", "Whether to search one rotation and multiply")
        ->check(CLI::IsMember({"auto", "none"}).description(""));
    number("--split-depth", to_.split_depth, "The pieces in a work unit");
    return puzzle;
  }

  void unit_options() {
    group_ = "Run";
    option("--units", to_.units, "5,10-20|@FILE", "Only these work units, in this order");
    option("--shard", to_.shard, "3/100", "Only this part of the units, from 1");
  }

  void device_options() {
    group_ = "Device";
    option("--device", to_.device, "gpu|cpu|all|0,2", "Default: every GPU, or else the CPU");
    option("--kernels", to_.kernel_folder, "FOLDER", ".cl files that replace the built-in ones");
  }

  void tuning_options() {
    device_options();
    option("--kernel", to_.kernel, "auto|mask|walk|batch", "The kernel to use");
    number("--group-size", to_.tuning.group_size, "Lanes in a work-group");
    number("--window", to_.tuning.window, "Choice points that a lane keeps on chip");
    number("--table-copies", to_.tuning.table_copies, "1, 8 or 32");
    number("--stretch", to_.tuning.stretch, "Steps between looks at the work queue");
    number("--step-budget", to_.tuning.step_budget, "Steps of each lane in a launch");
    number("--local-memory", to_.tuning.local_memory_bytes, "The most bytes that a work-group may use");
  }

  void search_options() {
    problem_options();
    unit_options();
    option("--ledger", to_.ledger, "FILE", "Record finished work here; the same command resumes it");
    option("--time-limit", to_.time_limit, "SECONDS", "Stop after searching for this long");
    option("--audit", to_.audit, "FRACTION", "Check this share of the work with the reference search");
    number("--seed", to_.seed, "Picks the work to audit");
    flag("--by-depth", to_.by_depth, "Also count the nodes at each depth");
    option("--plot", to_.plot, "FILE.svg", "Plot nodes by depth, estimated beside measured");
    tuning_options();
  }

  void add_search_verbs() {
    verb("devices", run_devices, "List the OpenCL devices", "devices");
    verb("count", run_count, "Count every solution",
         "count six.json\n  edgematch count e2.json --region A1:C3 --no-hints");
    search_options();
    verb("solve", run_solve, "Find one board, several, or all",
         "solve six.json --all\n  edgematch solve e2.json --region E5:F6 --all > blocks.txt");
    auto* limit = number("--limit", to_.limit, "Stop after this many boards (default 1)");
    flag("--all", to_.all, "One board for each distinct solution")->excludes(limit);
    search_options();
    verb("estimate", run_estimate, "Size and time of a search, without searching",
         "estimate e2.json --plot depths.svg");
    number("--samples", to_.samples, "Partial boards kept at each depth");
    number("--seed", to_.seed, "Picks the samples");
    flag("--by-depth", to_.by_depth, "Also print the nodes at each depth");
    option("--plot", to_.plot, "FILE.svg", "Plot nodes by depth");
    problem_options();
    tuning_options();
  }

  std::array<CLI::Option*, 2> strategy_options() {
    return {number("--target", to_.target, "Stop at this score, and shape the search for it"),
            option("--strategy", to_.strategy, "FILE", "The order, colours, quota or breaks to use")};
  }

  void add_maximize_verb() {
    verb("maximize", run_maximize, "Find a board with as many matched joins as time allows",
         "maximize e2.json --time-limit 600 --ledger best.ledger\n  edgematch maximize e2.json --target 466 "
         "--print-strategy > strategy.json");
    strategy_options();
    flag("--print-strategy", to_.print_strategy, "Print the strategy, to edit and pass back, and stop");
    order_option();
    puzzle_options();
    group_ = "Run";
    option("--time-limit", to_.time_limit, "SECONDS", "Default: 60, or none if there is a target");
    number("--seed", to_.seed, "Picks the random numbers");
    option("--shard", to_.shard, "3/100", "Only this part of the seed's random numbers, from 1");
    option("--ledger", to_.ledger, "FILE", "Record each better board here; the same command goes on from it");
    flag("--by-depth", to_.by_depth, "Also print the nodes at each depth");
    tuning_options();
  }

  void add_campaign_verbs() {
    verb("rank", run_rank, "List work units, the most solutions per node first",
         "rank ten.txt --order rows --split-depth 10 > best.txt\n  edgematch solve ten.txt --order rows "
         "--split-depth 10 --units @best.txt");
    number("--limit", to_.limit, "How many to list (default 1000)");
    problem_options();
    unit_options();
    verb("campaign", run_campaign, "Write a Makeflow workflow or a Slurm job array",
         "campaign nine.txt --shards 200 -o nine-census");
    option("-o,--output", to_.output, "FOLDER", "A new folder for the campaign")->required();
    number("--shards", to_.shards, "The number of jobs (default 100)")
        ->check(CLI::Range(1, 100000).description(""));
    number("--port", to_.port, "Where workers reach the manager (default 9123)")
        ->check(CLI::Range(1, 65535).description(""));
    flag("--slurm", to_.slurm, "Write a Slurm job array instead");
    flag("--no-password", to_.no_password, "Let any worker join");
    flag("--all", to_.all, "Keep every board, as solve --all does");
    flag("--by-depth", to_.by_depth, "Also count the nodes at each depth");
    option("--audit", to_.audit, "FRACTION", "Check this share of the work with the reference search")
        ->check(CLI::Range(0.0, 1.0).description(""));
    option("--units", to_.units, "5,10-20|@FILE", "Only these work units");
    option("--device", to_.device, "gpu|cpu|all|0,2", "The devices that each worker uses");
    problem_options();
    group_ = "Best-score search";
    auto* maximize = flag("--maximize", to_.maximize, "Run maximize, not count");
    for (auto* part : strategy_options()) part->needs(maximize);
    option("--time-limit", to_.time_limit, "SECONDS", "For each shard")->needs(maximize);
    number("--seed", to_.seed, "Picks the random numbers")->needs(maximize);
    for (const char* exact :
         {"--all", "--audit", "--units", "--region", "--exclude", "--symmetry", "--split-depth"})
      maximize->excludes(exact);
    verb("merge", run_merge, "Join the ledgers of shards", "merge shard-*.ledger");
    option("ledgers", to_.files, "FILE", "Ledgers of one plan, or best-score ledgers of one puzzle")
        ->required();
    option("--units", to_.units, "5,10-20|@FILE", "Only these work units, and complete when they are");
    flag("--by-depth", to_.by_depth, "Also print the nodes at each depth, if they were recorded");
  }

  void add_file_verbs() {
    verb("verify", run_verify, "Check a board",
         "verify six.json board.txt\n  edgematch verify e2.json 'https://e2.bucas.name/#...'");
    puzzle_options();
    option("board", to_.board, "BOARD", "A board file or a viewer URL")->required();
    verb("render", run_render, "Draw a board, in the terminal or as SVG",
         "render six.json board.txt -o board.svg");
    option("-o,--output", to_.output, "FILE.svg", "Write SVG; - is standard output");
    puzzle_options();
    option("board", to_.board, "BOARD", "A board file or a viewer URL; default: the hints");
    verb("convert", run_convert, "Write a puzzle, or a board of it, in another format",
         "convert e2pieces.txt -o e2.json\n  edgematch convert e2.json board.txt --to url");
    option("--to", to_.to, "NAME",
           "For a puzzle, as --format (default json); for a board, tokens (default), url, json, brendan or "
           "editor");
    option("-o,--output", to_.output, "FILE", "Default: standard output");
    puzzle_options();
    option("board", to_.board, "BOARD", "A board file or a viewer URL");
    verb("generate", run_generate, "Make a puzzle that has a solution",
         "generate --size 8x8 --seed 3 -o eight.json --planted board.txt");
    option("--size", to_.size, "WxH", "Up to 26x26")->required();
    number("--seed", to_.seed, "The same seed gives the same puzzle everywhere");
    number("--frame-colours", to_.generate.frame_colours, "Default: the hardest for the size");
    number("--inner-colours", to_.generate.inner_colours, "Default: the hardest for the size");
    flag("--twins", to_.generate.allow_twins, "Allow twins and symmetric pieces");
    number("--hints", to_.generate.hints, "Squares of the planted board to give away");
    option("--to", to_.to, "NAME", "The puzzle's format (default json)");
    option("-o,--output", to_.output, "FILE", "Default: standard output");
    option("--planted", to_.planted, "FILE", "Where to write the planted board (default: beside the output)");
  }

  void add_speed_verbs() {
    verb("bench", run_bench, "Measure speed, beside a native backtracker on every core",
         "bench\n  edgematch bench seven.txt --time-limit 20");
    option("puzzles", to_.files, "FILE", "Default: the generated puzzles of data/");
    option("--time-limit", to_.time_limit, "SECONDS", "For each run (default 5)");
    flag("--no-baseline", to_.no_baseline, "Skip timing the native backtracker");
    tuning_options();
    verb("tune", run_tune, "Find and store the fastest tuning for each device",
         "tune\n  edgematch tune nine.txt");
    option("--time-limit", to_.time_limit, "SECONDS", "For each trial (default 0.4)");
    problem_options()->required(false)->description(
        "A puzzle like those to be searched; default: a generated 9x9");
    device_options();
  }

  Arguments to_;
  CLI::App app_{"Searches edge-matching puzzles of the Eternity II family on OpenCL devices.", "edgematch"};
  CLI::App* verb_ = nullptr;
  std::string group_;
};

}  // namespace

std::variant<Arguments, ExitStatus> parse_arguments(int argc, char** argv) {
  refuse_empty_values({argv + std::min(argc, 1), argv + argc});
  return Parser().parse(argc, argv);
}

}  // namespace cli
