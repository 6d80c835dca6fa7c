#include "board_stream.hpp"

#include <iostream>

#include "text_results.hpp"

namespace cli {

using namespace edgematch;

void BoardStream::print(const Puzzle& puzzle, const std::vector<Square>& region, const Board& board) {
  constexpr std::size_t most_unprinted_bytes = std::size_t{1} << 18U;
  if (!writer_) writer_.emplace(puzzle, region);
  if (json_) {
    unprinted_ += started_ ? ",\n" : "{\"boards\":[\n";
    writer_->append_json(board, unprinted_);
  } else if (!region.empty()) {
    writer_->append_line(board, unprinted_);
  } else if (style_ == Style::picture) {
    print_board(puzzle, board);
  } else {
    std::cout << viewer_url(puzzle, board).value_or(format_board(puzzle, board)) << '\n';
  }
  started_ = true;
  if (unprinted_.size() >= most_unprinted_bytes) flush();
}

void BoardStream::flush() {
  std::cout << unprinted_ << std::flush;
  unprinted_.clear();
}

void BoardStream::close_json(Json rest) {
  flush();
  rest.erase("boards");
  const std::string text = dumped(rest).substr(1);
  std::cout << (started_ ? "\n]," : "{\"boards\":[],") << text << std::endl;
}

void BoardStream::fail(const std::exception& error) {
  flush();
  if (json_ && started_) close_json({{"status", "stopped"}, {"whole", false}, {"error", reason_of(error)}});
}

}  // namespace cli
