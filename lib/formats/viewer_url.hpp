#pragma once

// The URLs of the community's board viewer, e2.bucas.name. They give each side of each square as a letter.
#include "formats/raw_puzzle.hpp"
#include "model/colour_board.hpp"

namespace edgematch::detail {

/// False for a URL in a comment beside other data, where it only says where that data came from.
bool has_viewer_url(std::string_view text);

MatchedBoard board_of_url(std::string_view text, const Puzzle& puzzle);
/// The board must be full.
RawPuzzle pieces_of_url(std::string_view text);

}  // namespace edgematch::detail
