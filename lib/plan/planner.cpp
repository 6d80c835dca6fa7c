// The planner. The fill order and the pinned corner change the size of the tree, and never the solutions. So
// it samples the trees of a few candidates, and takes the cheapest.
#include <map>

#include "plan/fill_orders.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

// A node costs this many times more in an order that the fastest kernel cannot run.
constexpr double irregular_order_cost = 2.5;
// Weighing leaves on the host is about this much slower than counting them on a device.
constexpr double host_leaf_cost = 1000;
// The host lists every prefix down to a forced pin, so there must be few.
constexpr double most_forced_prefixes = 1e5;

bool should_merge(const CheckedProblem& problem, const PlanOptions& options) {
  const auto groups = twin_groups(problem);
  // A named order promises the node counts of a plain backtracker, unless there are twins.
  if (options.order != Order::automatic && groups.size() == problem.pool.size()) return false;
  double unique = 0;
  for (const auto& group : groups) unique += 1.0 / alike_turns(problem.puzzle, group.front());
  if (unique == static_cast<double>(problem.pool.size())) return false;
  if (problem.whole_board || problem.uses_whole_pool()) return true;
  double saving = 1;
  for (std::size_t square = 0; square < problem.open.size() && saving < host_leaf_cost; ++square) {
    saving *= static_cast<double>(problem.pool.size()) / unique;
  }
  return saving >= host_leaf_cost;
}

/// Corner pieces without a twin, ascending; none if the board's symmetry cannot be broken.
std::vector<int> pinnable_pieces(const CheckedProblem& problem, Symmetry symmetry) {
  const Puzzle& puzzle = problem.puzzle;
  if (symmetry == Symmetry::none || !problem.whole_board || !problem.uses_whole_pool() ||
      !puzzle.hints.empty() || !puzzle.has_rim || !puzzle.pieces_turn ||
      std::min(puzzle.size.width, puzzle.size.height) < 2) {
    return {};
  }
  std::vector<int> pieces;
  for (const auto& group : twin_groups(problem)) {
    if (group.size() == 1 && rim_sides(puzzle.pieces[group.front()]) == 2) pieces.push_back(group.front());
  }
  return pieces;
}

/// Allows the piece on just one of each set of corners that the board's rotations exchange: the first in the
/// order.
void pin_piece(const CheckedProblem& problem, int piece, TreeSpec& spec) {
  const Size size = problem.puzzle.size;
  Pin pin{.piece = piece, .squares = {}};
  std::size_t last_level = 0;
  for (std::size_t level = 0; level < spec.order.size(); ++level) {
    const Square square = spec.order[level];
    if (rim_sides(rim_pattern(size, square)) != 2) continue;
    const bool second_of_rectangle =
        size.width != size.height && pin.squares.size() == 1 &&
        (square.row == pin.squares[0].row || square.column == pin.squares[0].column);
    if (!pin.squares.empty() && !second_of_rectangle) continue;
    pin.squares.push_back(square);
    last_level = level;
  }
  spec.pin = pin;
  if (pin.squares.size() == 1) return;
  const TreeProfile profile =
      sample_tree(Tree(problem, spec), {.population = 64, .give_up_above = most_forced_prefixes});
  double prefixes = 0;
  for (std::size_t depth = 0; depth <= last_level; ++depth) prefixes += profile.width[depth];
  spec.pin->forced = prefixes <= most_forced_prefixes;
}

std::vector<FillOrder> candidate_orders(const CheckedProblem& problem) {
  const Size size = problem.puzzle.size;
  const bool bare = problem.whole_board && problem.puzzle.hints.empty();
  std::vector<FillOrder> orders;
  const auto add = [&](FillOrder order) {
    if (std::find(orders.begin(), orders.end(), order) == orders.end()) orders.push_back(std::move(order));
  };
  for (unsigned way = 0; way < 8; ++way) {
    const Sweep sweep{
        .by_columns = (way & 1U) != 0, .from_bottom = (way & 2U) != 0, .from_right = (way & 4U) != 0};
    // On a bare board, sweeps that are rotations of each other have the same tree.
    const bool repeats = sweep.from_right || (sweep.from_bottom && size.width == size.height);
    if (!(bare && problem.puzzle.pieces_turn && repeats)) add(sweep_order(problem, sweep));
  }
  if (!bare) {
    add(tightest_first_order(problem, sweep_order(problem, {})));
    add(tightest_first_order(
        problem, sweep_order(problem, {.by_columns = true, .from_bottom = true, .from_right = true})));
  }
  return orders;
}

/// Samples in rounds, each of which drops the clear losers. The bigger the search, the more rounds are worth
/// their time.
TreeSpec cheapest(const CheckedProblem& problem, std::vector<TreeSpec> specs) {
  constexpr double nodes_per_sampled_node = 4e5;
  constexpr double most_sampled_nodes = 4e6;
  std::size_t population = 128;
  for (double margin = 4;; margin = 1 + (margin - 1) / 4) {
    std::multimap<double, TreeSpec> by_cost;
    for (TreeSpec& spec : specs) {
      const Tree tree(problem, spec);
      SampleRequest request{.population = population};
      if (!by_cost.empty()) request.give_up_above = by_cost.begin()->first * margin;
      const double cost =
          sample_tree(tree, request).nodes() * (is_scan_line(tree) ? 1 : irregular_order_cost);
      by_cost.emplace(cost, std::move(spec));
    }
    const double best = by_cost.begin()->first;
    specs.clear();
    for (auto& [cost, spec] : by_cost) {
      if (cost <= best * margin) specs.push_back(std::move(spec));
    }
    population *= 8;
    const auto next_round = static_cast<double>(population * specs.size() * problem.open.size());
    // Small samples of a hinted problem can die out early and make an order look better than it is, so those
    // are sampled again sooner.
    const double worth = problem.puzzle.hints.empty() ? best / nodes_per_sampled_node : best / 10;
    if (specs.size() == 1 || next_round > std::min(worth, most_sampled_nodes)) return specs.front();
  }
}

}  // namespace

TreeSpec choose_tree(const CheckedProblem& problem, const PlanOptions& options) {
  const bool merge = should_merge(problem, options);
  const bool named = options.order != Order::automatic || problem.open.empty();
  auto pieces = pinnable_pieces(problem, options.symmetry);
  while (named && pieces.size() > 1) pieces.pop_back();

  std::vector<TreeSpec> specs;
  for (const FillOrder& order :
       named ? std::vector<FillOrder>{named_order(problem, options)} : candidate_orders(problem)) {
    const TreeSpec unpinned{.order = order, .pin = {}, .merge_alike = merge};
    if (pieces.empty()) specs.push_back(unpinned);
    for (const int piece : pieces) pin_piece(problem, piece, specs.emplace_back(unpinned));
  }
  return specs.size() == 1 ? specs.front() : cheapest(problem, std::move(specs));
}

}  // namespace edgematch::detail
