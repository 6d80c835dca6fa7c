#pragma once

#include <boost/icl/interval_set.hpp>

#include "ledger/unit_ranges.hpp"

namespace edgematch::detail {

using UnitInterval = boost::icl::right_open_interval<std::uint64_t>;
using UnitSet = boost::icl::interval_set<std::uint64_t, std::less, UnitInterval>;

inline UnitInterval interval_of(UnitRange units) { return {units.first, units.end}; }

}  // namespace edgematch::detail
