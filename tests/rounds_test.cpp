// The parts of the best-score search: the tolerant kernel, and the model that shapes its tree.
#include <cmath>

#include "guided/score_plan.hpp"
#include "solver/tolerant/round.hpp"
#include "solver/tolerant/round_runner.hpp"
#include "support.hpp"

namespace test {
namespace {

using namespace detail;

/// The tolerant tree, searched on a Board from the rules alone.
class Reference {
 public:
  Reference(const CheckedProblem& problem, const Strategy& strategy, const std::vector<int>& quota,
            int hand_over)
      : by_depth(hand_over),
        puzzle_(problem.puzzle),
        strategy_(strategy),
        quota_(quota),
        board_(problem.hinted) {}

  void search_below(const Path& start) {
    const Board hinted = board_;
    int weight = 0;
    for (std::size_t level = 0; level < start.size(); ++level) {
      board_[strategy_.order->at(level)] = placement_of(start[level]);
      weight += weight_of(placement_of(start[level]));
    }
    visit(static_cast<int>(start.size()), static_cast<int>(verify(puzzle_, board_).mismatches.size()),
          weight);
    board_ = hinted;
  }

  std::vector<std::uint64_t> by_depth;

 private:
  [[nodiscard]] int weight_of(Placement placement) const {
    int weight = 0;
    for (const Colour colour : puzzle_.shown(placement))
      weight += static_cast<int>(std::count(strategy_.colours->begin(), strategy_.colours->end(), colour));
    return weight;
  }

  /// A frame join or a wrong rim counts as two, which no move may have.
  [[nodiscard]] int breaks_of(Square square, const Piece& piece) const {
    const auto [width, height] = puzzle_.size;
    int breaks = 0;
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle_.size, square, side);
      if (next.has_value() == (piece[side] == Colour::rim)) return 2;
      if (!next || !board_[*next] || puzzle_.shown(*board_[*next])[opposite(side)] == piece[side]) continue;
      const bool on_frame =
          next->row == square.row ? square.row % (height - 1) == 0 : square.column % (width - 1) == 0;
      breaks += on_frame ? 2 : 1;
    }
    return breaks;
  }

  void visit(int depth, int breaks, int weight) {
    if (depth == std::ssize(by_depth) || weight < quota_[depth]) return;
    const auto allowed = std::count_if(strategy_.breaks->begin(), strategy_.breaks->end(),
                                       [&](Depth from) { return from <= Depth{depth}; });
    const Square square = strategy_.order->at(depth);
    std::vector<bool> used(puzzle_.pieces.size());
    for (const Hint& placed : board_.as_hints()) used[index_of(placed.placement.piece)] = true;
    for (std::size_t move = 0; move < 4 * used.size(); ++move) {
      const Placement placement = placement_of(static_cast<Move>(move));
      const int more = used[move / 4] ? 2 : breaks_of(square, puzzle_.shown(placement));
      if (more > (breaks < allowed ? 1 : 0)) continue;
      ++by_depth[depth];
      board_[square] = placement;
      visit(depth + 1, breaks + more, weight + weight_of(placement));
      board_[square].reset();
    }
  }

  const Puzzle& puzzle_;
  const Strategy& strategy_;
  const std::vector<int>& quota_;
  Board board_;
};

struct Searched {
  std::vector<std::uint64_t> by_depth;
  std::uint64_t leaves = 0;
};

Searched search_round(RoundRunner& runner, const Round& round) {
  runner.load(round.tables(), {}, round.roots());
  Searched searched;
  while (!runner.pool().finished()) {
    for (const Leaf& leaf : runner.advance()) searched.leaves += round.path_of(leaf.path).empty() ? 0 : 1;
  }
  searched.by_depth = runner.pool().read_counts().by_depth;
  return searched;
}

Strategy by_rows(Size size, std::vector<Depth> breaks) {
  return {rectangle({}, {size.height - 1, size.width - 1}),
          {{Colour{4}, Colour{5}}},
          {{{Depth{8}, 1}, {Depth{16}, 9}}},
          std::move(breaks)};
}

}  // namespace

TEST_CASE("the tolerant kernel searches exactly the tree that the rules give", "[maximize]") {
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  for (const Tuning& tuning : {Tuning{}, Tuning{.group_size = 32, .stretch = 7, .step_budget = 50}}) {
    RoundRunner runner(devices.front(), sources, tuning, 25);
    std::uint64_t leaves = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      INFO("seed " << seed);
      const Puzzle puzzle = generate({.size = {5, 5},
                                      .seed = Seed{seed},
                                      .frame_colours = 3,
                                      .inner_colours = 6,
                                      .hints = static_cast<int>(seed % 3)})
                                .puzzle;
      const CheckedProblem problem(puzzle);
      const ScorePlan plan(problem,
                           by_rows(puzzle.size, {Depth{12}, Depth{16}, Depth{17}, Depth{18}, Depth{21}}), {});
      const RoundScope scope{.folded = static_cast<int>(seed),
                             .start = static_cast<int>(seed + seed % 2 * 3)};
      const int hand_over = plan.score_tree.depth() - static_cast<int>(seed % 4);
      Random random(seed);
      Opening opening = make_opening(plan.score_tree, scope, random);
      opening.boards.resize(std::min<std::size_t>(opening.boards.size(), 5));
      const DepthLimits depth_limits = plan.depth_limits(plan.strategy);
      Searched searched =
          search_round(runner, Round(plan.score_tree, opening, depth_limits, hand_over, random));

      Reference reference(problem, plan.strategy, depth_limits.quota, hand_over);
      for (const Path& board : opening.boards) reference.search_below(board);
      searched.by_depth.insert(searched.by_depth.begin(), scope.folded, 0);
      REQUIRE(searched.by_depth == reference.by_depth);
      REQUIRE(searched.leaves == reference.by_depth.back());
      leaves += searched.leaves;
    }
    CHECK(leaves > 100);
  }
}

TEST_CASE("a lane drops a task that gets nowhere, and no other", "[maximize]") {
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  const CheckedProblem problem(small_puzzle());
  const ScorePlan plan(problem, by_rows({5, 5}, {}), {});
  Random random(0);
  const Opening opening{{}, {{}}};
  const Round round(plan.score_tree, opening, plan.depth_limits(plan.strategy), 25, random);
  // A short stretch often places nothing, however deep the lane stands.
  for (const unsigned stretch : {1U, 7U, 64U}) {
    INFO("stretch " << stretch);
    RoundRunner runner(devices.front(), sources, {.group_size = 1, .stretch = stretch}, 25);
    // With no splitting, which on a GPU would reach the leaves of this tree and leave the lanes nothing.
    const auto widths_with = [&](StallLimit stall_limit) {
      runner.load(round.tables(), stall_limit, round.roots());
      while (!runner.pool().finished()) runner.pool().search(5000);
      return runner.pool().read_counts().by_depth;
    };
    const auto patient = widths_with({});
    CHECK(widths_with({.least_depth = 1, .steps = 1}) == patient);
    CHECK(widths_with({.least_depth = 25, .steps = 1})[15] < patient[15]);
  }
}

TEST_CASE("no nearby schedule is forecast to beat the best one", "[host]") {
  const CheckedProblem problem(generate({.size = {12, 12}}).puzzle);
  const FitRates rates(problem, problem.open, {});
  const RoundScope scope{40, 60, 1000};
  const Schedule best = rates.best_schedule(scope, 8);
  const Amount yield = rates.forecast(scope, best).per_step(144);
  REQUIRE(yield > 100 * rates.forecast(scope, Schedule(8, 60)).per_step(144));
  for (std::size_t which = 0; which < best.size(); ++which) {
    for (const int shift : {-6, -2, 2, 6}) {
      Schedule other = best;
      other[which] += shift;
      std::sort(other.begin(), other.end());
      CHECK(rates.forecast(scope, other).per_step(144) < 1.1L * yield);
    }
  }
  CHECK(rates.breaks_within(scope, 1e12L, 100) < rates.breaks_within(scope, 1e8L, 100));
}

TEST_CASE("fit rates follow what a device counts", "[host]") {
  const CheckedProblem problem(small_puzzle());
  FitRates rates(problem, problem.open, {});
  const std::vector<std::uint64_t> arrivals{1'000'000, 7'000'000, 2'000'000, 50'000'000};
  rates.learn(5, arrivals, rates.forecast({0, 5}, {}));
  const Forecast learnt = rates.forecast({0, 5}, {});
  CHECK(std::abs(learnt.width[6] - 7) < 0.01L);
  CHECK(std::abs(learnt.width[8] - 50) < 0.1L);
}

}  // namespace test
