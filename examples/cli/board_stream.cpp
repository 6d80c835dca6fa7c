#include "board_stream.hpp"

#include <algorithm>
#include <iostream>

namespace cli {

using namespace edgematch;

static Board cropped(const Board& board, const std::vector<Square>& region) {
  const auto [top, bottom] = std::ranges::minmax(region, {}, &Square::row);
  const auto [left, right] = std::ranges::minmax(region, {}, &Square::column);
  Board part({right.column - left.column + 1, bottom.row - top.row + 1});
  for (int row = top.row; row <= bottom.row; ++row) {
    for (int column = left.column; column <= right.column; ++column)
      part[{row - top.row, column - left.column}] = board[{row, column}];
  }
  return part;
}

void BoardStream::print(const Puzzle& puzzle, const std::vector<Square>& region, const Board& board) {
  if (json_) {
    const std::string text = dumped(board_json(puzzle, region.empty() ? board : cropped(board, region)));
    std::cout << (started_ ? ",\n" : "{\"boards\":[\n") << text;
  } else if (!region.empty()) {
    std::string line;
    for (const std::string& cell : cells_of(cropped(board, region))) line += cell + ' ';
    line.back() = '\n';
    std::cout << line;
  } else if (style_ == Style::picture) {
    print_board(puzzle, board);
  } else {
    std::cout << viewer_url(puzzle, board).value_or(format_board(puzzle, board)) << '\n';
  }
  started_ = true;
}

void BoardStream::close_json(const Json& rest) const {
  const std::string text = dumped(rest).substr(1);
  std::cout << (started_ ? "\n]," : "{\"boards\":[],") << text << std::endl;
}

void BoardStream::fail(const std::exception& error) const {
  if (json_ && started_) close_json({{"status", "stopped"}, {"whole", false}, {"error", reason_of(error)}});
}

}  // namespace cli
