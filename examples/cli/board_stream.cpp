#include "board_stream.hpp"

#include <iostream>

#include "text_results.hpp"

namespace cli {

using namespace edgematch;

void BoardStream::print(const Puzzle& puzzle, const std::vector<Square>& region, const Board& board) {
  if (json_) {
    const std::string text = format_json(puzzle, board, region);
    std::cout << (started_ ? ",\n" : "{\"boards\":[\n") << text;
  } else if (!region.empty()) {
    std::string line;
    const Board block = crop_to_region(board, region);
    for (const Board::Cell& cell : block.cells()) line += (cell ? to_string(*cell) : "---/-") + ' ';
    line.back() = '\n';
    std::cout << line;
  } else if (style_ == Style::picture) {
    print_board(puzzle, board);
  } else {
    std::cout << viewer_url(puzzle, board).value_or(format_board(puzzle, board)) << '\n';
  }
  started_ = true;
}

void BoardStream::close_json(Json rest) const {
  rest.erase("boards");
  const std::string text = dumped(rest).substr(1);
  std::cout << (started_ ? "\n]," : "{\"boards\":[],") << text << std::endl;
}

void BoardStream::fail(const std::exception& error) const {
  if (json_ && started_) close_json({{"status", "stopped"}, {"whole", false}, {"error", reason_of(error)}});
}

}  // namespace cli
