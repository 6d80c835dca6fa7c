#pragma once

#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

/// The solutions that have one turned piece on one square.
struct TallyEntry {
  Square square{};
  Placement placement{};
  Count solutions{};

  friend bool operator==(const TallyEntry&, const TallyEntry&) = default;
};

/// By square, piece and turns, without the zeros. The entries of each square of the region, hinted or not,
/// add up to the solutions.
using Tally = std::vector<TallyEntry>;

}  // namespace edgematch
