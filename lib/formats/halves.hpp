#pragma once

// Colours that differ only by a mark, as `A` and `a`, 2 and -2, or `1H` and `1T`, are the halves of one.
#include "formats/raw_puzzle.hpp"
#include "formats/table.hpp"

namespace edgematch::detail {

/// Throws LineError if two colours other than the rim look like halves. Those usually join each other, and a
/// search that joins like with like would find nothing.
void expect_no_halves(const std::vector<Row>& records, const Columns& columns, const std::string& rim);

/// As `numbered`, with each half the negative of the other. Throws InputError if the names do not pair up.
NumberedPieces numbered_halves(const std::vector<RawPiece>& pieces, const std::string& rim);

}  // namespace edgematch::detail
