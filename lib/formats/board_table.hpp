#pragma once

#include "edgematch/formats.hpp"

namespace edgematch::detail {

/// A board or a list of hints as bare numbers. Tries every layout that the options leave open, and keeps the
/// one whose board has by far the fewest faults.
Board parse_board_table(std::string_view text, const Puzzle& puzzle, const BoardReadOptions& options);

}  // namespace edgematch::detail
