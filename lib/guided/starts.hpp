#pragma once

// The nodes that a pass starts from: the empty board, or a caller's partial boards. An order begins with the
// squares that its starts fill, so each start is a node of that order's tree.
#include "edgematch/maximize.hpp"
#include "guided/piece_groups.hpp"
#include "plan/fill_orders.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// A node, as its moves.
using GroupPath = std::vector<GroupMove>;

struct Start {
  GroupPath path{};
  int faults = 0;
  /// As a kernel gives it to the node.
  std::uint32_t hash = 0;
  /// The caller's own pieces and turns, of which `path` may have twins.
  Path moves{};
};

std::uint32_t hash_of(std::span<const GroupMove> path);

/// The starts that fill the same squares.
struct Outline {
  FillOrder squares{};
  /// In no order that has to do with their pieces, so that any run of them is a fair sample.
  std::vector<Start> starts{};

  /// The one that this path begins with.
  [[nodiscard]] const Start& start_of(const GroupPath& path) const;
};

/// The empty board alone.
const Outline& empty_outline();

/// The outline with the most starts comes first. Each has its squares in `order`, which has every open
/// square. It leaves out repeats, and starts that the rules leave no way to finish. Throws InputError for a
/// start that is not legal, or that the goal does not allow.
std::vector<Outline> outlines_of(const CheckedProblem& problem, std::optional<Goal> goal,
                                 const PieceGroups& groups, const FillOrder& order,
                                 std::span<const Board> starts);

}  // namespace edgematch::detail
