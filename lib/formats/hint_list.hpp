#pragma once

// Lists of hints such as I8=139/0.
#include "edgematch/puzzle.hpp"
#include "formats/rows.hpp"

namespace edgematch::detail {

/// True if the line has a square and then `=`, which makes its file a list of hints.
bool names_a_hint(const Row& row);

/// Any subset of the lines is a valid list, so a dropped line would go unnoticed. Only words with nothing
/// like a hint in them may be a title or a label. Throws LineError for the rest.
Board board_of_hints(const std::vector<Row>& rows, Size size);

}  // namespace edgematch::detail
