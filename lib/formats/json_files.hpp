#pragma once

#include "formats/raw_puzzle.hpp"

namespace edgematch::detail {

RawPuzzle parse_puzzle_json(const std::string& text, const ReadOptions& options);
std::string puzzle_json(const Puzzle& puzzle);

Board parse_board_json(const std::string& text, Size size);
std::string board_json(const Puzzle& puzzle, const Board& board);

}  // namespace edgematch::detail
