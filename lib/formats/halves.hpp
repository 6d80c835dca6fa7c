#pragma once

#include "formats/table.hpp"

namespace edgematch::detail {

/// Throws LineError if two colours other than the rim differ only by a mark, as `A` and `a`, 2 and -2, or
/// `1H` and `1T`. Those usually join each other, and a search that joins like with like would find nothing.
void expect_no_halves(const std::vector<Row>& records, const Columns& columns, const std::string& rim);

}  // namespace edgematch::detail
