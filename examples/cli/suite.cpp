#include "suite.hpp"

#include <cmath>
#include <iomanip>
#include <iostream>
#include <random>

#include "text_results.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct Rules {
  const char* name;
  bool has_rim = true;
  bool pieces_turn = true;
  double share_hinted = 0;
};

constexpr std::array<Rules, 5> all_rules{{{"framed"},
                                          {"no rim", false},
                                          {"no turning", true, false},
                                          {"no rim or turning", false, false},
                                          {"hinted", true, true, 0.06}}};
constexpr std::array<Size, 12> sizes{{{4, 4},
                                      {6, 6},
                                      {8, 8},
                                      {10, 10},
                                      {12, 12},
                                      {16, 16},
                                      {20, 20},
                                      {26, 26},
                                      {26, 1},
                                      {20, 2},
                                      {26, 3},
                                      {24, 6}}};
/// Colours, as multiples of the hardest number. The smallest leaves many twins.
constexpr std::array colour_factors{0.2, 0.4, 2.5, 4.0};

struct SuitePuzzle {
  Puzzle puzzle;
  /// With few colours no count of the whole board could end, so only its first row is counted.
  std::vector<Square> counted_region;
};

void remove_rim(Puzzle& puzzle, int colours, std::mt19937_64& random) {
  puzzle.has_rim = false;
  for (Piece& piece : puzzle.pieces) {
    for (Colour& colour : piece) {
      const std::uint64_t number = colour == Colour::rim ? random() : static_cast<std::uint64_t>(colour);
      colour = static_cast<Colour>(1 + number % colours);
    }
  }
}

SuitePuzzle make_puzzle(Size size, double colour_factor, const Rules& rules, std::mt19937_64& random) {
  // Each rule multiplies the moves for a square, and the hardest number of colours is about their root.
  const double moves = size.squares() * (rules.pieces_turn ? 4 : 1);
  const double hardest = std::sqrt(moves) / 2 + 1;
  const double factor = colour_factor > 1 && !rules.has_rim ? 1.5 * colour_factor : colour_factor;
  const int inner = std::clamp(static_cast<int>(std::lround(factor * hardest)), 2, 127);
  const int frame = rules.has_rim ? std::max(inner / 3, 2) : inner;
  auto [puzzle, planted] =
      generate({.size = size,
                .seed = Seed{random()},
                .frame_colours = frame,
                .inner_colours = inner,
                .allow_twins = true,
                .hints = static_cast<int>(std::lround(rules.share_hinted * size.squares()))});
  if (!rules.pieces_turn) {
    for (const Hint& laid : planted.as_hints())
      puzzle.pieces[static_cast<int>(laid.placement.piece) - 1] = puzzle.shown(laid.placement);
    puzzle.pieces_turn = false;
  }
  if (!rules.has_rim) remove_rim(puzzle, inner, random);
  puzzle.name = to_string(size) + ", " + std::to_string(inner) + " colours, " + rules.name;
  const bool counts_a_row = colour_factor < 1 && size.squares() > 16;
  const int row_length = rules.has_rim ? size.width : std::min(size.width, 4);
  return {puzzle, counts_a_row ? rectangle({}, {0, row_length - 1}) : std::vector<Square>{}};
}

std::vector<SuitePuzzle> make_puzzles(Seed seed) {
  std::mt19937_64 random(static_cast<std::uint64_t>(seed));
  std::vector<SuitePuzzle> puzzles;
  // The rules take turns, so that five seeds in a row cover every combination.
  std::size_t turn = static_cast<std::uint64_t>(seed) % all_rules.size();
  for (const Size size : sizes) {
    for (const double factor : colour_factors)
      puzzles.push_back(make_puzzle(size, factor, all_rules[turn++ % all_rules.size()], random));
  }
  return puzzles;
}

/// Each returns true if it had its answer within the limit.
bool solves(Solver& solver, const SuitePuzzle& one, Seconds limit) {
  const auto check = [&](const Board& board) {
    if (!verify(one.puzzle, board).solved) throw DeviceError("wrong board for " + one.puzzle.name);
    return Next::stop;
  };
  return solver.solve(one.puzzle, check, {.time_limit = limit, .search = Search::automatic}).status ==
         Status::enough_found;
}

bool counts(Solver& solver, const SuitePuzzle& one, Seconds limit) {
  Problem problem(one.puzzle);
  problem.region = one.counted_region;
  const Result result = solver.count(problem, {.time_limit = limit});
  if (result.complete() && result.solutions == 0) throw DeviceError("no solution for " + one.puzzle.name);
  return result.complete();
}

bool maximizes(Solver& solver, const SuitePuzzle& one, Seconds limit) {
  return solver.maximize(one.puzzle, {.time_limit = limit}).ending == MaximizeResult::Ending::perfect;
}

}  // namespace

Json run_suite(Solver& solver, Seed seed, Seconds limit, Waiting& waiting) {
  Json puzzles = Json::object();
  std::vector<Json> workloads;
  for (const SuitePuzzle& one : make_puzzles(seed)) {
    const std::string& name = one.puzzle.name;
    // Two factors can round to the same colours.
    if (!puzzles.emplace(name, Json::parse(format_puzzle(one.puzzle))).second) continue;
    waiting.set_text("measuring " + name);
    for (const auto& [verb, call] :
         {std::pair("solve", &solves), std::pair("count", &counts), std::pair("maximize", &maximizes)}) {
      const auto started = std::chrono::steady_clock::now();
      const bool finished = call(solver, one, limit);
      const Seconds took = std::chrono::steady_clock::now() - started;
      const bool has_region = call == &counts && !one.counted_region.empty();
      workloads.push_back(
          {{"verb", verb},
           {"puzzle", name},
           {"region", has_region ? Json("A1:" + to_string(one.counted_region.back())) : Json()},
           {"finished", finished},
           {"seconds", took.count()}});
    }
  }
  std::ranges::stable_sort(workloads, std::greater{}, [](const Json& workload) {
    return std::pair(!workload["finished"].get<bool>(), workload["seconds"].get<double>());
  });
  return {{"workloads", workloads}, {"puzzles", puzzles}};
}

void print_suite(const Json& suite) {
  std::size_t finished = 0;
  for (const Json& workload : suite["workloads"]) {
    finished += workload["finished"].get<bool>() ? 1 : 0;
    std::cout << std::left << std::setw(11) << duration_text(Seconds{workload["seconds"].get<double>()})
              << std::setw(9) << workload["verb"].get<std::string>() << workload["puzzle"].get<std::string>()
              << (workload["region"].is_null() ? "" : ", " + workload["region"].get<std::string>())
              << (workload["finished"] ? "\n" : ": not finished\n");
  }
  std::cout << finished << " of " << suite["workloads"].size() << " finished\n";
}

}  // namespace cli
