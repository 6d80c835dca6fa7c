// Counting by merging states.
#include "plan/symmetries.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

const SearchOptions by_states{.merging = Merging::states};

void check_against_reference(Solver& solver, const Problem& problem) {
  const Truth truth = truth_of(problem);
  const Result counted = solver.count(problem, by_states);
  REQUIRE(counted.states);
  CHECK(counted.complete());
  CHECK(counted.solutions == truth.solutions);
  CHECK(counted.distinct == truth.distinct);
  const Result tallied = solver.count(problem, {.tally = true, .merging = Merging::states});
  CHECK(tallied.solutions == truth.solutions);
  CHECK(tallied.tally == true_tally(problem));
}

Problem frame_of(const Puzzle& puzzle) {
  Problem problem(puzzle);
  std::ranges::copy_if(
      detail::all_squares(puzzle.size), std::back_inserter(problem.region),
      [&](Square square) { return detail::rim_sides(detail::rim_pattern(puzzle.size, square)) > 0; });
  return problem;
}

}  // namespace

TEST_CASE("merged states agree with the reference", "[questions]") {
  Solver solver(on_device());
  int wanted = 600;
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed);
    const Problem problem = seed % 3 == 0 ? random_problem_in_lines(random) : random_problem(random).first;
    if (!is_small(problem, {})) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    check_against_reference(solver, problem);
    --wanted;
  }
}

TEST_CASE("merged states count a board that equals its own rotation once", "[questions]") {
  Solver solver(on_device());
  int with_such_boards = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const int side = between(random, 2, 5);
    const Size size{side, seed % 3 == 0 ? between(random, 1, 4) : side};
    Puzzle puzzle = planted(size, seed, between(random, 1, 2), between(random, 1, 2)).puzzle;
    if (seed % 4 == 0) puzzle.pieces.push_back(puzzle.pieces[random.below(puzzle.pieces.size())]);
    if (seed % 5 == 0 && size.squares() < 10) puzzle.has_rim = false;
    INFO("seed " << seed << "\n" << format_puzzle(puzzle));
    // There are too many numberings for the reference, so the backtracker stands in for it.
    if (estimate(puzzle, {.samples = 1600}).nodes.value > 3e5) continue;
    const Result expected = solver.count(puzzle, {.merging = Merging::none});
    const Result merged = solver.count(puzzle, by_states);
    CHECK(merged.solutions == expected.solutions);
    CHECK(merged.distinct == expected.distinct);
    const detail::CheckedProblem checked(puzzle);
    const detail::Symmetries symmetries(checked, {.order = checked.open, .pin = {}, .merge_alike = true});
    if (checked.uses_whole_pool() &&
        *expected.distinct * symmetries.uniform_weight() * symmetries.rotations() != expected.solutions)
      ++with_such_boards;
  }
  CHECK(with_such_boards >= 20);
}

TEST_CASE("merged counts may have any number of words", "[questions]") {
  Count ways = 24;
  for (std::uint64_t edge = 1; edge <= 40; ++edge) ways *= edge;
  for (std::uint64_t inner = 1; inner <= 100; ++inner) ways *= 4 * inner;
  Solver solver(on_device());
  const Result result =
      solver.count(planted({12, 12}, 1, 1, 1).puzzle, {.tally = true, .merging = Merging::states});
  CHECK(result.solutions == ways);
  CHECK(result.distinct == Count(1));
  CHECK(result.tally->front().solutions * 4 == ways);
}

TEST_CASE("the planner merges states where that wins, unless an option asks for a tree", "[questions]") {
  Solver solver(on_device());
  const Problem frame = frame_of(planted({6, 6}, 3, 3, 5).puzzle);
  const Result merged = solver.count(frame, {.tally = true});
  const Result plain = solver.count(frame, {.tally = true, .merging = Merging::none});
  CHECK(merged.states);
  CHECK(estimate(frame).merging);
  CHECK_FALSE(plain.states);
  CHECK(merged.solutions == plain.solutions);
  CHECK(merged.tally == plain.tally);
  CHECK_FALSE(solver.count(frame, {.plan = {.order = Order::rows}, .time_limit = Seconds{}}).states);
  CHECK_FALSE(solver.count(frame, {.time_limit = Seconds{}, .by_depth = true}).states);
  CHECK_FALSE(solver.count(small_puzzle()).states);
  CHECK_FALSE(estimate(generate({.size = {8, 8}}).puzzle, {.samples = 1600}).merging);
  CHECK(error_of([&] { return solver.count(frame, {.ledger = fresh_path(), .merging = Merging::states}); }) ==
        Mentions{"cannot have a ledger"});
  CHECK(error_of([&] {
          return solver.solve(
              frame, [](const Board&) { return Next::stop; }, by_states);
        }) == Mentions{"no list of boards"});
}

TEST_CASE("large tables of states give the same in any order, and draw real frames", "[questions]") {
  Solver solver(on_device());
  const Puzzle puzzle = planted({9, 8}, 1, 4, 9).puzzle;
  const Result frames = solver.count(frame_of(puzzle), {.tally = true});
  REQUIRE(frames.states > Count(100'000));
  // The frames with one piece in a corner are counted with other keys, and from another corner.
  Problem hinted = frame_of(puzzle);
  hinted.puzzle.hints = {{frames.tally->back().square, frames.tally->back().placement}};
  CHECK(solver.count(hinted).solutions == frames.tally->back().solutions);
  int drawn = 0;
  const auto check = [&](const Board& board) {
    const Verdict verdict = verify(puzzle, board);
    drawn += verdict.faults.empty() && verdict.placed == 30 ? 1 : 0;
    return Next::more;
  };
  CHECK(solver.sample(frame_of(puzzle), SampleSize{100}, check).solutions == frames.solutions);
  CHECK(drawn == 100);
}

TEST_CASE("merging that is stopped or short of memory claims no count", "[questions]") {
  const Problem frame = frame_of(planted({9, 8}, 1, 4, 9).puzzle);
  const Result stopped = Solver(on_device()).count(frame, {.time_limit = Seconds{}});
  CHECK(stopped.status == Status::time_limit);
  CHECK_FALSE(stopped.whole);

  SolverOptions small = on_device();
  small.memory = MemorySize{std::uint64_t{1} << 20U};
  CHECK(error_of([&] { return Solver(small).count(frame, by_states); }) == Mentions{"more than the 1 MiB"});

  // The forecast lets this one try, and a backtracker then takes over.
  small.memory = MemorySize{std::uint64_t{48} << 20U};
  Problem row(planted({16, 16}, 1, 5, 17).puzzle);
  row.region = parse_squares("A1:A15");
  std::stop_source stop;
  std::string warnings;
  const auto on_warning = [&](const std::string& warning) {
    warnings += warning;
    stop.request_stop();
  };
  const Result handed_over = Solver(small).count(row, {.stop = stop.get_token(), .on_warning = on_warning});
  CHECK(warnings == Mentions{"a backtracker takes over"});
  CHECK(handed_over.status == Status::cancelled);
  CHECK_FALSE(handed_over.states);
}

}  // namespace test
