#include "guided/depth_first/cut_tree.hpp"

#include <cmath>

#include "guided/constants.hpp"
#include "plan/square_kinds.hpp"

namespace edgematch::detail {
namespace {

/// Fills the squares with random pieces that suit them, whether or not they match.
MeritCuts usual_merits(const Tree& tree, const SideMerit& merit, const std::vector<int>& pool) {
  constexpr std::uint64_t boards = 16;
  std::vector<std::uint64_t> sums(tree.depth());
  Random random(0);
  for (std::uint64_t board = 0; board < boards; ++board) {
    std::vector<int> free = pool;
    random.shuffle(free);
    Path path;
    // The last level is never cut, since its nodes are solutions.
    for (int level = 0; level + 1 < tree.depth(); ++level) {
      Move move = 0;
      const auto suits = [&](int piece) {
        return std::ranges::any_of(all_sides, [&](int turns) {
          move = make_move(piece, (turns + board) % 4);
          return tree.table_at(level).has(move);
        });
      };
      const auto piece = std::ranges::find_if(free, suits);
      if (piece == free.end()) break;
      path.push_back(move);
      free.erase(piece);
      sums[level] += merit.of(path);
    }
  }
  MeritCuts means;
  for (const std::uint64_t sum : sums) means.push_back(narrow(sum / boards));
  return means;
}

constexpr int weights_per_nat = 32;
static_assert(guided::most_depth_first_levels * max_weight_gap * weights_per_nat <= UINT16_MAX);

/// Counted from the lowest weight that a move can have.
std::uint16_t cut_weight(const GuidedPlan& plan, Square square, GroupMove move) {
  const double nats = static_cast<double>(plan.weights.of(plan.weights.row_of(square), move)) / merit_unit;
  return static_cast<std::uint16_t>(std::lround((max_weight_gap + nats) * weights_per_nat));
}

SideMerit side_merit_of(const GuidedPlan& plan, const Tree& tree, std::span<const GroupMove> group_moves) {
  const std::vector<int>& weights = plan.side_weights.value().by_colour;
  SideMerit merit{.by_piece = std::vector<SideMerit::Sides>(tree.pieces())};
  for (const std::vector<int>& twins : plan.groups.pieces) {
    for (const int piece : twins) {
      for (const Colour side : plan.problem.puzzle.pieces[piece]) {
        const int colour = plan.groups.index_of(side);
        if (colour == 0) continue;
        merit.by_piece[piece][colour - 1] += weights[colour];
        merit.root[colour - 1] += weights[colour];
      }
    }
  }
  if (!plan.weights.empty()) {
    merit.per_weight = static_cast<int>(std::ceil(plan.side_weights.value().per_nat / weights_per_nat));
    for (int level = 0; level < tree.depth(); ++level) {
      std::ranges::transform(group_moves, std::back_inserter(merit.weights), [&](GroupMove move) {
        return cut_weight(plan, tree.level(level).square, move);
      });
    }
  }
  merit.usual = usual_merits(tree, merit, plan.problem.pool);
  return merit;
}

}  // namespace

TreeSpec cut_tree_spec(const GuidedPlan& plan, const GuidedOrder& order) {
  TreeSpec plain{.order = squares_of(order), .pin = {}, .merge_alike = true};
  if (plan.recipe.look_ahead == 0 || plan.has_given_order) return plain;
  for (const Sweep sweep : all_sweeps()) {
    if (sweep_order(plan.problem, sweep) != plain.order) continue;
    TreeSpec pruned = plain;
    pruned.order = back_and_forth_order(plan.problem, sweep);
    pruned.look_ahead = sweep.direction();
    if (SquareKinds::of(Tree(plan.problem, pruned))) return pruned;
  }
  return plain;
}

CutTree::CutTree(const GuidedPlan& plan, const GuidedOrder& order)
    : exact_(plan.problem, cut_tree_spec(plan, order), {}),
      group_moves_(4 * plan.problem.puzzle.pieces.size()),
      levels_(plan.problem.puzzle.size.squares()) {
  for (const Table& table : tree().tables()) {
    for (const Move move : table.moves)
      group_moves_[move] = plan.groups.move_by_role.at(plan.problem.moves.role_of(move));
  }
  exact_.tree.set_merit(side_merit_of(plan, tree(), group_moves_));
  for (int level = 0; level < tree().depth(); ++level)
    levels_[index_of(plan.problem.puzzle.size, tree().level(level).square)] = level;
}

std::uint32_t CutTree::merit_of(const PassShape& shape, const GroupPath& path) const {
  const GuidedPlan& plan = *shape.plan;
  const SideMerit& merit = tree().merit().value();
  Path moves;
  std::uint32_t weight = 0;
  for (const GroupMove move : path) {
    weight += cut_weight(plan, (*shape.order)[moves.size()].square, move);
    moves.push_back(plan.groups.first_piece_in(move));
  }
  return merit.of(moves, weight);
}

PartialBoard CutTree::checked_leaf(const PassShape& shape, std::span<const Move> path) const {
  GroupPath moves;
  for (const GuidedSquare& square : *shape.order)
    moves.push_back(group_moves_[path[levels_[index_of(exact_.problem.puzzle.size, square.square)]]]);
  auto node = node_of(shape, moves);
  expect(node.has_value(), "a board that is no solution");
  return std::move(node).value();
}

}  // namespace edgematch::detail
