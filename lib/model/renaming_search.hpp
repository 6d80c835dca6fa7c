#pragma once

#include <functional>

#include "model/colour_board.hpp"

namespace edgematch::detail {

/// Calls `wants_more` with each renaming under which the filled squares are different pieces of the puzzle,
/// and those that `colours` names, if it names any. The rim keeps its number. Returns false if it gave up,
/// which takes about a second.
bool for_each_renaming(const Puzzle& puzzle, const ColourBoard& colours,
                       const std::function<bool(const Renaming&)>& wants_more);

}  // namespace edgematch::detail
