// Measures the devices on whole searches, and checks their counts against the native baseline.
#include <iostream>

#include "baseline.hpp"
#include "suite.hpp"
#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

using Clock = std::chrono::steady_clock;

struct BenchArguments : Arguments {
  std::vector<std::string> files;
  [[nodiscard]] Seconds limit() const { return values.read<SearchOptions>().time_limit.value_or(Seconds{5}); }
  bool no_baseline = false;
  bool suite = false;
};

class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::filesystem::path path() const { return path_; }

 private:
  std::filesystem::path path_ = make_temporary_folder("edgematch-bench-");
};

double rate_of(const Result& result) { return result.nodes.to_double() / result.seconds.count(); }

bool has_twins(const Puzzle& puzzle) {
  for (auto piece = puzzle.pieces.begin(); piece != puzzle.pieces.end(); ++piece) {
    for (const Turns turns : {Turns{0}, Turns{1}, Turns{2}, Turns{3}}) {
      if (std::find(puzzle.pieces.begin(), piece, turned(*piece, turns)) != piece) return true;
    }
  }
  return false;
}

void expect_same(const Count& device, const Count& expected, const std::string& what) {
  if (device != expected)
    throw DeviceError("wrong answer for " + what + ": " + device.to_string() + ", not " +
                      expected.to_string());
}

/// The time for a count with the planner's choice of tree. If the limit cuts it short, the time is projected
/// from its rate and the tree's estimated size.
Json time_to_answer(Solver& solver, const Puzzle& puzzle, Seconds limit, const Result& in_rows) {
  const auto started = Clock::now();
  const Result result = solver.count(puzzle, {.time_limit = limit});
  const Seconds whole_call = Clock::now() - started;
  if (result.complete() && in_rows.complete())
    expect_same(result.solutions, in_rows.solutions, "the solutions in the planner's order");
  const Estimate size = estimate(puzzle, {.samples = 32'000});
  const double nodes_left =
      result.complete() ? 0 : std::max(size.nodes.value - result.nodes.to_double(), 0.0);
  return {{"seconds", whole_call.count() + (nodes_left > 0 ? nodes_left / rate_of(result) : 0)},
          {"projected", !result.complete()},
          {"nodes_per_second", rate_of(result)},
          {"pruning", size.plan.looks_ahead ? "look-ahead" : "none"}};
}

Json measure(Solver& solver, const Puzzle& puzzle, const BenchArguments& options) {
  const Baseline baseline(puzzle);
  const Seconds limit = options.limit();
  const bool is_square = puzzle.size.width == puzzle.size.height;
  SearchOptions search{
      .plan = {.order = Order::rows, .symmetry = is_square ? Symmetry::automatic : Symmetry::none},
      .time_limit = limit};

  const auto started = Clock::now();
  const Result plain = solver.count(puzzle, search);
  const Seconds whole_call = Clock::now() - started;
  const TemporaryFolder folder;
  search.ledger = folder.path() / "ledger";
  const Result recorded = solver.count(puzzle, search);
  if (plain.complete() && recorded.complete())
    expect_same(recorded.nodes, plain.nodes, "the nodes with a ledger");

  // Twins are searched once, so then only the solutions can be compared.
  const bool plain_nodes = !has_twins(puzzle);
  const Baseline::Sample sample = baseline.sample();
  Puzzle hinted = puzzle;
  hinted.hints = sample.hints;
  const Result below = solver.count(hinted, {.plan = {.order = Order::rows}});
  expect_same(below.solutions, sample.solutions, "the solutions of a subtree");
  if (plain_nodes) expect_same(below.nodes, sample.nodes, "the nodes of a subtree");

  double utilisation = 0;
  for (const DeviceStatistics& device : plain.devices)
    utilisation += device.lane_utilisation / static_cast<double>(plain.devices.size());
  Json json = Json::parse(format_json(plain));
  json.erase("stopped_by");  // a run that is not complete has always met the time limit
  json.update({{"puzzle", puzzle.name},
               {"nodes_per_second", rate_of(plain)},
               {"lane_utilisation", utilisation},
               {"call_seconds", whole_call.count()},
               {"ledger_cost", 1 - rate_of(recorded) / rate_of(plain)},
               {"answer", time_to_answer(solver, puzzle, limit, plain)},
               {"checked_nodes", below.nodes.to_string()}});
  if (options.no_baseline) return json;

  const Baseline::Run native = baseline.run(limit);
  if (plain_nodes && plain.complete() && native.complete) {
    expect_same(plain.nodes, native.nodes, "the nodes of the whole search");
    json["checked_nodes"] = plain.nodes.to_string();
  }
  const double native_rate = static_cast<double>(native.nodes) / native.seconds.count();
  json.update({{"baseline_nodes_per_second", native_rate},
               {"baseline_threads", native.threads},
               {"speedup", rate_of(plain) / native_rate}});
  return json;
}

void print_workload(const Json& json) {
  std::cout << json["puzzle"].get<std::string>() << ": " << with_prefix(json["nodes_per_second"])
            << "nodes/s, lanes " << percent(json["lane_utilisation"]) << ", "
            << (json["status"] == "complete" ? "complete in " : "stopped after ")
            << duration_text(Seconds{json["call_seconds"].get<double>()}) << "; a ledger costs "
            << percent(json["ledger_cost"]) << "; "
            << with_commas(Count::parse(json["checked_nodes"].get<std::string>())) << " nodes checked\n";
  const Json& answer = json["answer"];
  std::cout << "  the answer with --order auto " << (answer["projected"] ? "is projected to take " : "took ")
            << duration_text(Seconds{answer["seconds"].get<double>()}) << ", at "
            << with_prefix(answer["nodes_per_second"]) << "nodes/s"
            << (answer["pruning"] == "none" ? "" : " with a look-ahead") << std::endl;
  if (!json.contains("speedup")) return;
  std::cout << "  " << three_digits(json["speedup"]) << " times the baseline's "
            << with_prefix(json["baseline_nodes_per_second"])
            << "nodes/s (a depth-unrolled native backtracker on " << json["baseline_threads"] << " threads)"
            << std::endl;
}

ExitStatus bench_suite(const BenchArguments& options) {
  Waiting waiting(options, "starting");
  Solver solver = options.solver();
  const Json suite = run_suite(solver, options.values.read<SearchOptions>().seed, options.limit(), waiting);
  waiting.end();
  options.json ? print_json(suite) : print_suite(suite);
  return finished;
}

ExitStatus run_bench(const BenchArguments& options) {
  const auto started = Clock::now();
  if (!(options.limit() > Seconds{})) throw InputError("the time limit must be above zero");
  if (options.suite) return bench_suite(options);
  std::vector<Puzzle> puzzles;
  for (const std::string& file : options.files) {
    Puzzle& puzzle = puzzles.emplace_back(load_puzzle(path_from(file), {.on_warning = Console::warn}));
    puzzle.hints.clear();
    puzzle.name = file;
  }
  if (options.files.empty()) {
    // The puzzles of data/, made afresh so that the program needs no files.
    for (const auto& [side, frame, inner] : {std::array{7, 3, 6}, {8, 3, 8}, {9, 3, 10}, {16, 5, 17}}) {
      puzzles.push_back(generate({{side, side}, Seed{1}, frame, inner}).puzzle);
    }
  }

  Waiting waiting(options, "starting");
  Solver solver = options.solver();
  for (const DeviceInfo& device : solver.devices())
    options.note("on " + device.name + ", order rows, no hints");
  Json workloads = Json::array();
  for (const Puzzle& puzzle : puzzles) {
    waiting.set_text("measuring " + puzzle.name);
    workloads.push_back(measure(solver, puzzle, options));
    const auto paused = waiting.pause();
    if (!options.json) print_workload(workloads.back());
  }
  waiting.end();
  const Seconds whole = Clock::now() - started;
  if (options.json) {
    print_json({{"workloads", workloads},
                {"process_seconds", whole.count()},
                {"peak_memory_bytes", peak_memory_bytes()}});
  } else {
    std::cout << "whole process: " << duration_text(whole) << ", peak memory " << (peak_memory_bytes() >> 20U)
              << " MiB with the driver's\n";
  }
  return finished;
}

}  // namespace

void add_bench(CommandLine& line) {
  BenchArguments& options =
      line.verb("bench", run_bench, "Measure speed, beside a native backtracker on every core",
                "bench\n  edgematch bench seven.txt --time-limit 20\n  edgematch bench --suite");
  line.texts("puzzles", options.files, "FILE", "Default: the generated puzzles of data/");
  line.offer("time-limit").remark("For each run (default 5)");
  line.flag("--no-baseline", options.no_baseline, "Skip timing the native backtracker");
  line.flag("--suite", options.suite, "Time solve, count and maximize on 48 easy puzzles, the worst first")
      .excludes("puzzles")
      .excludes("--no-baseline");
  line.offer("seed").needs("--suite");
  line.offer<SolverOptions>();
  line.uses_files([&](NamedFiles& files) {
    for (const std::string& file : options.files) files.reads("an input", file);
  });
}

}  // namespace cli
