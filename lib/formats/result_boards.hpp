#pragma once

#include "edgematch/formats.hpp"

namespace edgematch::detail {

/// True for JSON that lists boards as our results do.
bool is_result_json(std::string_view json);

/// The board with the most pieces, and of those the first with the best score. Throws InputError.
Board best_board_of_result(const std::string& json, const Puzzle& puzzle, const std::vector<Square>& region);

}  // namespace edgematch::detail
