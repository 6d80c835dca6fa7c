#pragma once

#include "plan/plan.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch::detail {

/// How far some finished units go towards those that are wanted.
struct Coverage {
  /// All the plan's units. Empty if there are too many to count.
  std::optional<std::uint64_t> units{};
  UnitList missing{};
  /// From 0 to 1.
  double done = 0;
};

/// `finished` is ascending, and all wanted. Throws InputError if either names a unit that the plan lacks.
Coverage coverage_of(const Plan& plan, const UnitSelection& wanted,
                     const std::vector<std::uint64_t>& finished);

}  // namespace edgematch::detail
