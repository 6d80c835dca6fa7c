#include "guided/pass.hpp"

#include <bit>
#include <numeric>

#include "model/random.hpp"

namespace edgematch::detail {
namespace {

std::vector<Child> children_of(const Pass& pass, PartialBoard& node) {
  const LevelCuts& cuts = pass.levels[node.path().size()];
  const LevelLimits& limits = pass.plan().limits[node.path().size()];
  std::vector<Child> children;
  node.list_children(Faults::none, cuts.cut, limits, children);
  if (node.merit() >= cuts.fault_floor) node.list_children(Faults::one, cuts.cut, limits, children);
  if (node.merit() >= cuts.any_floor) node.list_children(Faults::several, cuts.cut, limits, children);
  return children;
}

}  // namespace

bool Pass::cuts_nothing() const {
  if (plan().is_proof) return width == guided::proof_width;
  // Even with no cut, most levels would leave out some moves with faults.
  return !plan().allows_faults() && std::all_of(levels.begin(), levels.end(),
                                                [](const LevelCuts& cuts) { return cuts.cut == any_merit; });
}

std::uint64_t PassCounts::nodes() const {
  return std::accumulate(nodes_by_depth.begin(), nodes_by_depth.end(), std::uint64_t{0});
}

PassShape shape_of(const GuidedPlan& plan, Seed seed, Width width) {
  const auto nodes = static_cast<std::uint64_t>(width);
  const auto seed_number = static_cast<std::uint64_t>(seed);
  // The passes of a whole board take the orders in turn. Those of a part keep to the seed's order.
  const std::size_t order =
      (seed_number + (plan.problem.has_fixed_pieces() ? 0 : std::bit_width(nodes))) % plan.orders.size();
  return {&plan, &plan.orders[order], narrow(Random(Random(seed_number).next() + nodes).next()) | 1U};
}

Width next_width(const GuidedPlan& plan, Width last, bool is_fixed_series) {
  const auto nodes = static_cast<std::uint64_t>(last);
  if (nodes == 0) return Width{guided::first_width};
  // Past the widest pass, each further one differs only in its noise, until the time is up.
  if (last >= max_width) return Width{nodes + 1};
  if (!plan.goal || (is_fixed_series && nodes < guided::last_quick_width))
    return Width{nodes * guided::quick_growth};
  // A pass holds most of the last one in the same order, so with one order they must grow faster.
  return Width{nodes * (plan.orders.size() > 1 && !plan.problem.has_fixed_pieces() ? 2 : 4)};
}

PassCounts count_on_host(const Pass& pass, const std::function<void(const PartialBoard&)>& on_leaf) {
  const int depth = pass.plan().depth();
  PassCounts counts{std::vector<std::uint64_t>(depth),
                    std::vector<std::uint64_t>(pass.plan().most_faults() + 1)};
  const GuidedPlan& plan = pass.plan();
  const Tree* tree =
      plan.look_ahead ? &plan.look_ahead->trees()[pass.shape.order - plan.orders.data()] : nullptr;
  struct Node {
    PartialBoard board;
    /// The same node in the exact search's tree, kept only for a look-ahead.
    Path moves{};
    NodeState state{};
  };
  std::vector<Node> waiting{
      {PartialBoard(pass.shape), {}, tree != nullptr ? tree->state_after({}) : NodeState{}}};
  while (!waiting.empty()) {
    Node node = std::move(waiting.back());
    waiting.pop_back();
    const auto level = static_cast<int>(node.board.path().size());
    if (level == depth) ++counts.leaves_by_faults[node.board.faults()];
    if (level == depth && on_leaf) on_leaf(node.board);
    if (level == depth || node.state.ahead.reached == 0) continue;
    for (const Child& child : children_of(pass, node.board)) {
      const Move move = plan.lists.move_laying(child.side, (*pass.shape.order)[level].first_side);
      if (tree != nullptr && !tree->look_ahead().value().admits(node.state.ahead, level, tree->sides(move)))
        continue;
      ++counts.nodes_by_depth[level];
      Node& next = waiting.emplace_back(node);
      next.board.place(child);
      if (tree == nullptr) continue;
      next.moves.push_back(move);
      tree->advance(next.state, next.moves);
    }
  }
  return counts;
}

std::optional<PartialBoard> node_of(const Pass& pass, const SidePath& path) {
  if (path.size() > pass.levels.size()) return std::nullopt;
  PartialBoard node(pass.shape);
  for (const SideNumber side : path) {
    const std::size_t level = node.path().size();
    if (!node.may_place(side)) return std::nullopt;
    const Child child = node.child(side);
    const LevelCuts& cuts = pass.levels[level];
    if (child.merit < cuts.cut || node.merit() < cuts.floor_for(child.faults) ||
        !node.keeps(pass.plan().limits[level], side, child.faults))
      return std::nullopt;
    node.place(child);
  }
  return node;
}

}  // namespace edgematch::detail
