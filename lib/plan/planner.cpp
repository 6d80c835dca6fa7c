// The planner. The fill order, the pinned corner and pruning change the size of the tree, and never the
// solutions. So it samples the trees of a few candidates, and takes the one that should need the least time.
// Its costs are constants, so that the choice does not depend on the machine.
#include <map>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "plan/fill_orders.hpp"
#include "plan/order_search.hpp"
#include "plan/plan.hpp"
#include "plan/square_kinds.hpp"

namespace edgematch::detail {
namespace {

using Specs = std::vector<TreeSpec>;

// A node costs this many times more in an order that the fastest kernel cannot run.
constexpr double irregular_order_cost = 2.5;
// Likewise with a look-ahead on a GPU, and with one that only the walk kernel can run.
constexpr double look_ahead_cost = 1.8;
constexpr double slow_look_ahead_cost = 50;
// An order is sampled unless the theory gives its tree so many times the nodes of the best.
constexpr double theory_margin = 100;
// A smaller search is over before pruning has paid for the sampling.
constexpr double least_pruned_nodes = 5e7;
constexpr double big_search_nodes = 1e10;
// The first round of sampling keeps so many nodes a level, and drops trees that look so many times as slow.
constexpr std::size_t first_population = 128;
constexpr double first_margin = 4;
// A search of minutes on a GPU is worth a second or two, which tells trees apart that differ by a twentieth.
constexpr double long_search_nodes = 4e13;
// One that nobody could finish is not.
constexpr double hopeless_search_nodes = 1e21;
constexpr std::size_t long_search_population = 32768;
// Weighing leaves on the host is about this much slower than counting them on a device.
constexpr double host_leaf_cost = 1000;
// The host lists every prefix down to a forced pin, so there must be few.
constexpr double most_forced_prefixes = 1e5;

bool is_bare(const CheckedProblem& problem) {
  return problem.whole_board && problem.puzzle.hints.empty() &&
         problem.moves.rotations() == board_rotations(problem.puzzle);
}

/// Corner pieces that look like no other, ascending; none if the board's symmetry cannot be broken.
std::vector<int> pinnable_pieces(const CheckedProblem& problem, Symmetry symmetry) {
  const Puzzle& puzzle = problem.puzzle;
  if (symmetry == Symmetry::none || !is_bare(problem) || !problem.uses_whole_pool() || !puzzle.has_rim ||
      !puzzle.pieces_turn || std::min(puzzle.size.width, puzzle.size.height) < 2) {
    return {};
  }
  std::vector<int> pieces;
  for (const int piece : problem.pool) {
    const auto looks_alike = [&](int other) { return look_key(puzzle, other) == look_key(puzzle, piece); };
    if (rim_sides(puzzle.pieces[piece]) == 2 && std::ranges::count_if(problem.pool, looks_alike) == 1)
      pieces.push_back(piece);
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

std::vector<Sweep> candidate_sweeps(const CheckedProblem& problem) {
  const Size size = problem.puzzle.size;
  std::vector<Sweep> sweeps;
  for (const Sweep sweep : all_sweeps()) {
    // On a bare board, sweeps that are rotations of each other have the same tree.
    const bool repeats = sweep.from_right || (sweep.from_bottom && size.width == size.height);
    if (!(is_bare(problem) && problem.puzzle.pieces_turn && repeats)) sweeps.push_back(sweep);
  }
  return sweeps;
}

/// The trees to choose from.
class Candidates {
 public:
  Candidates(const CheckedProblem& problem, const PlanOptions& options)
      : problem_(problem),
        merge_(should_merge_alike(problem, options)),
        pieces_(pinnable_pieces(problem, options.symmetry)) {
    if (options.order == Order::automatic && options.pruning != Pruning::look_ahead) find_plain_orders();
  }

  [[nodiscard]] TreeSpec with_order(const FillOrder& order) const {
    TreeSpec spec{.order = order, .pin = {}, .merge_alike = merge_};
    if (!pieces_.empty()) pin_piece(problem_, pieces_.front(), spec);
    return spec;
  }

  [[nodiscard]] Specs plain() const {
    Specs specs;
    for (const FillOrder& order : plain_orders_) add(specs, order, {});
    return specs;
  }

  [[nodiscard]] Specs pruned() const {
    Specs specs;
    for (const Sweep sweep : candidate_sweeps(problem_))
      add(specs, back_and_forth_order(problem_, sweep), sweep.direction());
    return specs;
  }

 private:
  /// The sweeps, which the fastest kernel runs, and the orders that the theory likes best. Those that it
  /// rules out are not worth a sample.
  void find_plain_orders() {
    const OrderSearch search(problem_);
    const std::vector<FillOrder> best = search.best_orders();
    const WideReal least_nodes = search.nodes(best.front());
    WideReal worth_sampling = least_nodes * theory_margin;
    for (const Sweep sweep : candidate_sweeps(problem_)) {
      const FillOrder order = sweep_order(problem_, sweep);
      const WideReal nodes = search.nodes(order);
      if (nodes < least_nodes * theory_margin) plain_orders_.push_back(order);
      // On a bare board the theory is good enough to say that no other order makes up for a slower kernel.
      if (is_bare(problem_)) worth_sampling = std::min(worth_sampling, nodes * (1.25 / irregular_order_cost));
    }
    for (const FillOrder& order : best) {
      if (search.nodes(order) < worth_sampling) plain_orders_.push_back(order);
    }
  }

  void add(Specs& specs, const FillOrder& order, std::optional<Side> look_ahead) const {
    if (std::any_of(specs.begin(), specs.end(), [&](const TreeSpec& spec) { return spec.order == order; }))
      return;
    const TreeSpec unpinned{.order = order, .pin = {}, .merge_alike = merge_, .look_ahead = look_ahead};
    if (pieces_.empty()) specs.push_back(unpinned);
    for (const int piece : pieces_) pin_piece(problem_, piece, specs.emplace_back(unpinned));
  }

  const CheckedProblem& problem_;
  bool merge_;
  std::vector<int> pieces_;
  std::vector<FillOrder> plain_orders_;
};

/// The time for a node, as a multiple of the least.
double node_cost(const Tree& tree) {
  if (tree.look_ahead()) return SquareKinds::of(tree) ? look_ahead_cost : slow_look_ahead_cost;
  return is_scan_line(tree) ? 1 : irregular_order_cost;
}

/// By expected time. Sampling stops early for a tree that takes `margin` times as long as an earlier one.
std::multimap<double, TreeSpec> rank(const CheckedProblem& problem, Specs specs, std::size_t population,
                                     double margin) {
  std::multimap<double, TreeSpec> by_cost;
  for (TreeSpec& spec : specs) {
    const Tree tree(problem, spec);
    SampleRequest request{.population = population};
    if (!by_cost.empty()) request.give_up_above = by_cost.begin()->first * margin;
    by_cost.emplace(sample_tree(tree, request).nodes() * node_cost(tree), std::move(spec));
  }
  return by_cost;
}

/// Samples in rounds, each of which drops the clear losers. The bigger the search, the more rounds are worth
/// their time.
TreeSpec cheapest(const CheckedProblem& problem, Specs specs, Planning planning) {
  constexpr double nodes_per_sampled_node = 4e5;
  constexpr double most_sampled_nodes = 4e6;
  std::size_t population = first_population;
  for (double margin = first_margin; specs.size() > 1; margin = 1 + (margin - 1) / 4) {
    auto by_cost = rank(problem, std::exchange(specs, {}), population, margin);
    const double best = by_cost.begin()->first;
    for (auto& [cost, spec] : by_cost) {
      if (cost <= best * margin) specs.push_back(std::move(spec));
    }
    // No larger sample tells apart trees whose estimates are cut off.
    if (best >= largest_estimate) break;
    const bool is_long = best > long_search_nodes && best < hopeless_search_nodes;
    if (is_long && planning == Planning::thorough && population > first_population)
      return rank(problem, std::move(specs), long_search_population, margin).begin()->second;
    population *= 8;
    const auto next_round = static_cast<double>(population * specs.size() * problem.open.size());
    // Small samples of a hinted problem can die out early and make an order look better than it is, so those
    // are sampled again sooner.
    const double worth = problem.puzzle.hints.empty() && problem.puzzle.rules.empty()
                             ? best / nodes_per_sampled_node
                             : best / 10;
    if (next_round > std::min(worth, most_sampled_nodes)) break;
  }
  return specs.front();
}

/// Compares the most promising tree of each sort. They are sampled afresh, since luck made them winners.
bool pruning_pays(const CheckedProblem& problem, const Candidates& candidates) {
  const auto best_of = [&](Specs specs) {
    return *rank(problem, std::move(specs), first_population, first_margin).begin();
  };
  Specs pruned = std::ssize(problem.open) > SquareKinds::most_levels ? Specs{} : candidates.pruned();
  std::erase_if(pruned, [&](const TreeSpec& spec) { return !SquareKinds::of(Tree(problem, spec)); });
  if (pruned.empty()) return false;
  const auto [plain_cost, plain] = best_of(candidates.plain());
  if (plain_cost < least_pruned_nodes) return false;
  const Specs both{plain, best_of(std::move(pruned)).second};
  const auto wins = [&](std::size_t population) {
    return rank(problem, both, population, 1).begin()->second.look_ahead.has_value();
  };
  // It nearly always pays on a big search, so a sample that says otherwise is checked with a larger one.
  return wins(8 * first_population) || (plain_cost > big_search_nodes && wins(64 * first_population));
}

}  // namespace

bool should_merge_alike(const CheckedProblem& problem, const PlanOptions& options) {
  const auto groups = twin_groups(problem);
  // A named order promises the node counts of a plain backtracker, unless there are twins.
  if (options.order != Order::automatic && groups.size() == problem.pool.size()) return false;
  double unique = 0;
  for (const auto& group : groups) unique += 1.0 / problem.moves.alike_turns(group.front());
  if (unique == static_cast<double>(problem.pool.size())) return false;
  if (problem.whole_board || problem.uses_whole_pool()) return true;
  double saving = 1;
  for (std::size_t square = 0; square < problem.open.size() && saving < host_leaf_cost; ++square) {
    saving *= static_cast<double>(problem.pool.size()) / unique;
  }
  return saving >= host_leaf_cost;
}

TreeSpec choose_tree(const CheckedProblem& problem, const PlanOptions& options, Planning planning) {
  const bool can_prune = count_colours(problem.puzzle) <= most_colours_in_set;
  if (options.pruning == Pruning::look_ahead) {
    if (options.order != Order::automatic) throw InputError("a look-ahead needs the automatic order");
    if (!can_prune)
      throw InputError(
          concat("a look-ahead takes at most ", most_colours_in_set - 1, " colours beside the rim"));
  }
  const Candidates candidates(problem, options);
  if (options.order != Order::automatic || problem.open.empty())
    return candidates.with_order(named_order(problem, options));
  const bool prunes =
      options.pruning == Pruning::look_ahead ||
      (options.pruning == Pruning::automatic && can_prune && pruning_pays(problem, candidates));
  return cheapest(problem, prunes ? candidates.pruned() : candidates.plain(), planning);
}

}  // namespace edgematch::detail
