// Makes puzzles until a count finds only the planted solution.
#include <iomanip>

#include "dispatch/dispatcher.hpp"
#include "edgematch/errors.hpp"
#include "edgematch/solver.hpp"
#include "exact/constants.hpp"
#include "model/random.hpp"
#include "model/text.hpp"
#include "opencl/exchange.hpp"
#include "plan/plan.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr int most_attempts = 200;
/// Each colour more makes other solutions rarer, and the puzzle easier.
constexpr int attempts_per_palette = 8;

/// Counts the colours of a generated puzzle, in which the frame's have the lowest numbers.
std::pair<int, int> frame_and_inner_colours(const Puzzle& puzzle) {
  Colour frame{};
  Colour all{};
  for (const Piece& piece : puzzle.pieces) {
    for (const Side side : all_sides) {
      all = std::max(all, piece[side]);
      if (piece[(side + 1) % 4] == Colour::rim) frame = std::max(frame, piece[side]);
    }
  }
  return {static_cast<int>(frame), static_cast<int>(all) - static_cast<int>(frame)};
}

/// Adds a colour to a palette that the user left open.
void add_colour(const GenerateOptions& given, const Puzzle& last, int round, GenerateOptions& next) {
  const auto [frame, inner] = frame_and_inner_colours(last);
  const bool is_frames_turn = given.inner_colours || inner == 0 || round % 2 == 0;
  if (!given.frame_colours && is_frames_turn) {
    next.frame_colours = std::max(frame, next.frame_colours.value_or(0)) + 1;
  } else if (!given.inner_colours) {
    next.inner_colours = std::max(inner, next.inner_colours.value_or(0)) + 1;
  }
}

void check_reach(const Solver& solver, const Puzzle& puzzle, Seconds limit) {
  double rate = 0;
  for (const DeviceInfo& device : solver.devices()) rate += exact::guessed_rate.on(device);
  const double nodes = make_plan(Problem(puzzle), {}).profile.nodes();
  if (Seconds{nodes / rate} <= limit) return;
  throw InputError(concat(std::setprecision(2), "a unique ", to_string(puzzle.size),
                          " puzzle is out of reach: its count has about ", nodes,
                          " nodes, which would take these devices about ", nodes / rate,
                          " s, and the time limit is ", std::setprecision(6), limit.count(),
                          " s. More colours or hints make the count shorter"));
}

}  // namespace

std::optional<Generated> Solver::generate_unique(const GenerateOptions& puzzle,
                                                 const UniqueOptions& options) {
  check_time_limit(options.time_limit);
  Random seeds(static_cast<std::uint64_t>(puzzle.seed));
  GenerateOptions next = puzzle;
  Seconds time_left = options.time_limit;
  for (int attempt = 1; attempt <= most_attempts; ++attempt) {
    Generated made = generate(next);
    if (attempt == 1) check_reach(*this, made.puzzle, options.time_limit);
    const auto report = [&](const Progress& now) {
      if (options.on_progress) options.on_progress(attempt, now);
    };
    report({});
    int found = 0;
    const Result result = solve(
        made.puzzle, [&](const Board&) { return ++found < 2 ? Next::more : Next::stop; },
        {.time_limit = time_left, .stop = options.stop, .on_progress = report, .search = Search::exact});
    if (result.complete()) {
      expect(result.distinct == 1, "it missed the planted board");
      made.puzzle.name =
          concat(to_string(puzzle.size), " seed ", static_cast<std::uint64_t>(puzzle.seed), " unique");
      return made;
    }
    if (result.status != Status::enough_found) return std::nullopt;
    time_left = std::max(time_left - result.seconds, Seconds{});
    next.seed = Seed{seeds.next()};
    if (attempt % attempts_per_palette == 0)
      add_colour(puzzle, made.puzzle, attempt / attempts_per_palette, next);
  }
  throw InputError(concat("a unique ", to_string(puzzle.size),
                          " puzzle is out of reach with these colours: all ", most_attempts,
                          " that were tried have several solutions. Add colours or hints"));
}

}  // namespace edgematch
