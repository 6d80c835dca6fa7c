// `maximize` from a board, and its proofs, against a search of every filling.
#include <map>
#include <set>

#include "dispatch/device_pool.hpp"
#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/kernel/device_walker.hpp"
#include "guided/proof.hpp"
#include "model/look.hpp"
#include "model/refill.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using Ending = MaximizeResult::Ending;

/// Swaps and turns pieces wherever that keeps the board legal.
Board scrambled(const Puzzle& puzzle, Board board, Random& random, int attempts) {
  const std::vector<Square> squares = detail::all_squares(puzzle.size);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Board changed = board;
    const std::array two{squares[random.below(squares.size())], squares[random.below(squares.size())]};
    std::swap(changed[two[0]], changed[two[1]]);
    for (const Square square : two) changed[square].value().turns = static_cast<Turns>(random.below(4));
    if (const Verdict verdict = verify(puzzle, changed); verdict.valid && verdict.hints_held) board = changed;
  }
  return board;
}

struct Refill {
  Puzzle puzzle;
  MaximizeOptions options;
};

/// With twins, symmetric pieces, hints, and sometimes no rim, an empty square or a spare piece.
Refill random_refill(Random& random, Goal goal) {
  auto [puzzle, board] = planted({between(random, 3, 5), between(random, 3, 4)}, random.next(),
                                 between(random, 1, 3), between(random, 2, 5));
  puzzle.has_rim = random.below(6) != 0;
  std::vector<Square> squares = detail::all_squares(puzzle.size);
  random.shuffle(squares);
  const bool has_hint = random.below(2) == 0;
  if (has_hint) puzzle.hints = {{squares[0], board[squares[0]].value()}};
  board = scrambled(puzzle, board, random, 300);
  std::vector<Square> region(squares.begin(), squares.begin() + (puzzle.has_rim ? 5 : 3));
  if (random.below(2) == 0) region = puzzle.has_rim ? rectangle({0, 1}, {2, 2}) : rectangle({}, {1, 1});
  if (random.below(3) == 0) board[squares.back()].reset();
  // The other goals allow no mismatch around the region.
  const auto stays = [&](Square square) {
    return std::ranges::count(region, square) == 0 || (has_hint && square == squares[0]);
  };
  for (const Join join : goal == Goal::joins ? std::vector<Join>{} : verify(puzzle, board).mismatches) {
    if (stays(join.first) && stays(join.second) && board[join.first])
      board[join.second == squares[0] ? join.first : join.second].reset();
  }
  return {puzzle, {.goal = goal, .from = board, .region = region}};
}

/// The different looks of all legal fillings, by their joins or pieces.
class Fillings {
 public:
  Fillings(const detail::CheckedProblem& problem, Goal goal)
      : problem_(problem), goal_(goal), board_(problem.hinted) {
    fill_from(0);
  }

  std::map<int, std::set<detail::Look>> looks;

 private:
  void fill_from(std::size_t level) {
    const Verdict verdict = verify(problem_.puzzle, board_);
    if (!verdict.valid || (goal_ != Goal::joins && !verdict.mismatches.empty())) return;
    if (level == problem_.open.size() || goal_ == Goal::rows) {
      looks[goal_ == Goal::joins ? verdict.score : verdict.placed].insert(
          detail::look_of(problem_.puzzle, board_));
    }
    if (level == problem_.open.size()) return;
    for (const int piece : problem_.pool) {
      if (!used_.insert(piece).second) continue;
      for (int turns = 0; turns < 4; ++turns) {
        board_[problem_.open[level]] = detail::placement_of(detail::make_move(piece, turns));
        fill_from(level + 1);
      }
      used_.erase(piece);
    }
    board_[problem_.open[level]].reset();
    if (goal_ == Goal::pieces) fill_from(level + 1);
  }

  const detail::CheckedProblem& problem_;
  Goal goal_;
  Board board_;
  std::set<int> used_;
};

int measure_of(const Standings& standings) {
  return standings.goal == Goal::joins ? static_cast<int>(standings.score)
                                       : static_cast<int>(standings.placed);
}

void check_rest_unchanged(const MaximizeOptions& options, const Puzzle& puzzle, Board board) {
  Board start = options.from.value();
  for (const Hint& hint : puzzle.hints) start[hint.square] = hint.placement;
  for (const Square square : options.region) board[square] = start[square];
  CHECK(board == start);
}

/// A descent reports only its best boards, but asks for a tally of them all.
class LeafLister : public detail::HostWalker {
 public:
  std::vector<std::uint64_t> tally(const detail::Members& members) override {
    trace(members, {}, [&](const auto& traced) {
      return leaves.insert(leaves.end(), traced.begin(), traced.end()), true;
    });
    return HostWalker::tally(members);
  }

  std::vector<detail::TracedMember> leaves;
};

const Generated& twelve() {
  static const Generated made = generate({.size = {12, 12}, .hints = 2});
  return made;
}

}  // namespace

TEST_CASE("a proof holds every filling within its limit", "[host]") {
  int in_halves = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Goal goal = seed % 3 == 0 ? Goal::pieces : Goal::joins;
    const auto [puzzle, options] = random_refill(random, goal);
    INFO("seed " << seed);
    const detail::CheckedProblem problem = detail::best_board_problem(puzzle, options);
    Fillings fillings(problem, goal);
    const int faultless = detail::faultless_measure(problem, goal);
    const int most_faults = faultless - fillings.looks.rbegin()->first + between(random, 0, 2);
    const detail::Proof proof = detail::plan_proof(problem, goal, most_faults, seed % 4 == 0 ? 1e9 : 0);
    in_halves += proof.plans.size() == 2 ? 1 : 0;
    std::map<int, std::set<detail::Look>> held;
    for (const detail::GuidedPlan& plan : proof.plans) {
      const detail::PassShape shape = detail::shape_of(plan, {}, detail::guided::proof_width);
      detail::Beam beam(shape, detail::guided::proof_width);
      LeafLister lister;
      const detail::BeamRoom room = detail::reserve_room(lister, beam);
      detail::descend(lister, beam, room, {0, detail::pass_units},
                      {[&] {
                         return detail::ReportLimits{plan.depth(), -1};
                       },
                       {},
                       {}});
      for (const detail::TracedMember& leaf : lister.leaves)
        held[faultless - leaf.faults].insert(
            detail::look_of(problem.puzzle, plan.board(*shape.order, leaf.path)));
    }
    std::erase_if(fillings.looks, [&](const auto& entry) { return entry.first < faultless - most_faults; });
    CHECK(held == fillings.looks);
  }
  CHECK(in_halves >= 3);
}

TEST_CASE("a region's best filling is found and proved", "[questions]") {
  Solver solver(on_device());
  int proofs_on_device = 0;
  for (std::uint64_t seed = 100; seed < 118; ++seed) {
    Random random(seed);
    const auto [puzzle, options] =
        random_refill(random, std::array{Goal::joins, Goal::pieces, Goal::rows}[seed % 3]);
    INFO("seed " << seed);
    const MaximizeResult result = solver.maximize(puzzle, options);
    CHECK(result.optimal);
    CHECK(measure_of(result) ==
          Fillings(detail::best_board_problem(puzzle, options), options.goal).looks.rbegin()->first);
    for (const Board& board : result.boards) check_rest_unchanged(options, puzzle, board);
    proofs_on_device += result.devices.front().launches > 0 ? 1 : 0;
  }
  CHECK(proofs_on_device >= 8);
}

TEST_CASE("a device walks a proof as the host does", "[maximize]") {
  Random random(1);
  const Board board = scrambled(twelve().puzzle, twelve().planted, random, 30);
  const auto problem =
      detail::best_board_problem(twelve().puzzle, {.from = board, .region = parse_squares("A1:D4")});
  const detail::Proof proof = detail::plan_proof(problem, Goal::joins, 4);
  const detail::PassShape shape = detail::shape_of(proof.plans.front(), {}, detail::guided::proof_width);
  detail::HostWalker host;
  const detail::PassCounts known = count_pass(host, shape, detail::guided::proof_width);
  CHECK(known.nodes() > 10'000);
  // With little memory, batches are sliced, and a member may have to take a shorter stage.
  for (const std::uint64_t bytes : {1U << 28U, 1U << 19U}) {
    SolverOptions options = on_device();
    options.memory = MemorySize{bytes};
    detail::DevicePool pool(options);
    detail::DeviceWalker walker(pool.devices.front(), pool.sources, pool.tuning, *shape.plan);
    CHECK(count_pass(walker, shape, detail::guided::proof_width) == known);
  }
}

TEST_CASE("a board is never made worse, and is not called optimal without a proof", "[questions]") {
  Solver solver(on_device());
  const auto& [puzzle, solution] = twelve();
  Random random(2);
  const Board poor = scrambled(puzzle, solution, random, 3000);
  for (const Goal goal : {Goal::joins, Goal::pieces, Goal::rows}) {
    const MaximizeResult unsearched =
        solver.maximize(puzzle, {.time_limit = Seconds{}, .goal = goal, .from = poor});
    CHECK_FALSE(unsearched.optimal);
    CHECK(unsearched.ending == Ending::time_limit);
    if (goal == Goal::joins) CHECK(unsearched.boards == std::vector{poor});
    const int target = measure_of(unsearched) + 10;
    MaximizeOptions options{.time_limit = Seconds{40}, .goal = goal, .from = poor};
    if (goal == Goal::joins) options.target = Score{target};
    if (goal != Goal::joins) options.target_placed = Placed{target};
    const MaximizeResult better = solver.maximize(puzzle, options);
    CHECK(better.ending == Ending::target);
    CHECK_FALSE(better.optimal);
  }
  // No search from scratch finds this one.
  const MaximizeResult repaired = solver.maximize(puzzle, {.from = scrambled(puzzle, solution, random, 12)});
  CHECK((repaired.ending == Ending::perfect && repaired.optimal));
  CHECK_FALSE(
      solver.maximize(puzzle, {.width = Width{50}, .from = poor, .region = parse_squares("A1:C3")}).optimal);
}

TEST_CASE("excluded pieces stay off the board", "[questions]") {
  Solver solver(on_device());
  const Puzzle& puzzle = small_puzzle();
  const std::vector excluded{PieceNumber{1}, PieceNumber{25}};
  for (const auto& options :
       {MaximizeOptions{.region = parse_squares("A1:C3"), .excluded = excluded},
        MaximizeOptions{.goal = Goal::pieces, .width = Width{500}, .excluded = excluded}}) {
    const MaximizeResult result = solver.maximize(puzzle, options);
    CHECK(result.placed == Placed{options.region.empty() ? 23 : 9});
    for (const Hint& hint : result.boards.front().as_hints())
      CHECK(std::ranges::count(excluded, hint.placement.piece) == 0);
  }
  const auto refusal = [&](const MaximizeOptions& options) {
    return error_of([&] { return solver.maximize(puzzle, options); });
  };
  CHECK(refusal({.excluded = excluded}) == Mentions{"23 pieces are left for 25"});
  CHECK(refusal({.region = parse_squares("A1:E1,A5,E5"), .excluded = excluded}) ==
        Mentions{"too few corner"});
  Board board = solutions_of(puzzle).front();
  CHECK(refusal({.from = board, .excluded = excluded}) == Mentions{"piece 1 is excluded"});
  board[{0, 0}] = board[{2, 2}];
  CHECK(refusal({.from = board}) == Mentions{"is not legal"});
}

TEST_CASE("a region's ledger keeps its board and its proof", "[questions]") {
  const auto file = fresh_path();
  std::filesystem::copy_file(EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-3.score-ledger", file);
  const MergedStandings stored = merge_score_ledgers({file});
  MaximizeOptions options{.ledger = file, .from = stored.boards.front(), .region = parse_squares("A1:C3")};
  for (const Square square : options.region) options.from.value()[square].reset();
  Solver solver(on_device());
  const MaximizeResult first = solver.maximize(stored.puzzle, options);
  CHECK((first.optimal && first.ending == Ending::proof && first.score == stored.score));
  const MaximizeResult again = solver.maximize(stored.puzzle, options);
  CHECK((again.optimal && again.devices.front().launches == 0));

  std::swap(options.from.value()[{4, 4}], options.from.value()[{3, 3}]);
  CHECK(error_of([&] { return solver.maximize(stored.puzzle, options); }) ==
        Mentions{"this region of another board"});
  CHECK(error_of([&] { return solver.maximize(stored.puzzle, {.ledger = file}); }) ==
        Mentions{"another region"});
}

}  // namespace test
