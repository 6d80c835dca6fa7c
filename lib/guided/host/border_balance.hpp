#pragma once

// Where pieces do not turn, each join takes one side that faces up and one that faces down, or one left and
// one right. So a colour's surplus of up sides must lie on the top border, and likewise for the others. With
// no rim, a merit does not see that, and a beam can spoil its chances in its first line.
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

class BorderBalance {
 public:
  /// Unless a rimless board takes all its pieces unturned, it allows every move.
  explicit BorderBalance(const PassShape& shape);

  /// Drops the children after which the border that is left cannot take the surpluses.
  void prune(const GroupPath& path, std::vector<Child>& children) const;

 private:
  /// By colour, the up or right sides that are not on the border, less the opposite ones.
  using Surplus = std::array<int, max_colours + 1>;

  [[nodiscard]] bool can_balance(const Surplus& surplus, Side side, int level) const;

  const GuidedPlan& plan_;
  /// By side, the levels whose square has that side on the border, ascending.
  std::array<std::vector<int>, 4> border_levels_;
  /// For up and for right, before any move.
  std::array<Surplus, 2> first_surplus_{};
};

}  // namespace edgematch::detail
