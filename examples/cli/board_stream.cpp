#include "board_stream.hpp"

#include <iostream>
#include <utility>

#include "text_results.hpp"

namespace cli {

using namespace edgematch;

void BoardStream::append(const Board& board, std::string& text) const {
  json_ ? writer_->append_json(board, text += ",\n") : writer_->append_line(board, text);
}

void BoardStream::print_in_background() {
  if (unprinted_.front().empty()) return;
  if (printing_.valid()) printing_.get();
  being_printed_.swap(unprinted_);
  // The first board has no comma before it.
  if (!std::exchange(started_, true) && json_) being_printed_.front().replace(0, 1, "{\"" + key_ + "\":[");
  printing_ = std::async(std::launch::async, [this] {
    for (std::string& part : being_printed_) {
      std::cout << part;
      part.clear();
    }
    has_failed_ = !std::cout.flush();
  });
}

void BoardStream::print(const Puzzle& puzzle, const std::vector<Square>& region, const Board& board) {
  constexpr std::size_t most_unprinted_bytes = std::size_t{1} << 20U;
  if (json_ || !region.empty() || style_ == Style::line) {
    if (!writer_) writer_.emplace(puzzle, region);
    append(board, unprinted_.front());
    if (unprinted_.front().size() >= most_unprinted_bytes) print_in_background();
    return;
  }
  if (style_ == Style::picture) {
    print_board(puzzle, board);
  } else {
    std::cout << viewer_url(puzzle, board).value_or(format_board(puzzle, board)) << '\n';
  }
  has_failed_ = !std::cout;
}

void BoardStream::print(const Problem& problem, const BoardBatch& blocks, std::size_t most) {
  // A ledger hands over its boards one by one, which is not worth a thread each.
  if (blocks.size() == 1) {
    blocks.visit(0, most, [&](const Board& block) {
      return print(problem.puzzle, problem.region, block), Next::more;
    });
    return;
  }
  if (!writer_) writer_.emplace(problem.puzzle, problem.region);
  print_in_background();
  blocks.write(
      most, [&](const Board& block, std::string& text) { append(block, text); }, unprinted_);
  print_in_background();
}

void BoardStream::flush() {
  print_in_background();
  if (printing_.valid()) printing_.get();
  has_failed_ = !std::cout.flush();
}

void BoardStream::close_json(Json rest) {
  flush();
  rest.erase(key_);
  const std::string text = dumped(rest).substr(1);
  std::cout << (started_ ? "\n]," : "{\"" + key_ + "\":[],") << text << std::endl;
}

void BoardStream::fail(const std::exception& error) {
  flush();
  if (json_ && started_) close_json({{"status", "stopped"}, {"whole", false}, {"error", reason_of(error)}});
}

}  // namespace cli
