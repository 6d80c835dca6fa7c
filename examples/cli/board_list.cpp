#include "board_list.hpp"

#include "file_safety.hpp"
#include "system.hpp"

namespace cli {

using namespace edgematch;

BoardList::BoardList(const Console& console, const Puzzle& puzzle, const std::string& file,
                     const std::string& key)
    : puzzle_(puzzle),
      writer_(puzzle),
      name_(is_standard_output(file) ? "" : file),
      printed_(console, BoardStream::Style::line, key) {}

std::ofstream& BoardList::file() {
  return file_ ? *file_ : file_.emplace(path_from(name_), std::ios::binary);
}

void BoardList::add(const Board& board) {
  if (name_.empty()) return printed_.print(puzzle_, {}, board);
  std::string line;
  writer_.append_line(board, line);
  // Whole lines only, so that a crash leaves a file that can be read.
  file() << line;
  flush();
}

void BoardList::flush() {
  printed_.flush();
  if (printed_.has_failed() || (file_ && !file_->flush()))
    throw StorageError(name_.empty() ? "cannot write to standard output" : name_ + ": cannot write it");
}

void BoardList::close_json(const Json& rest) {
  if (name_.empty()) return printed_.close_json(rest);
  print_json(rest);
  file();
  flush();
}

void BoardList::close_text(const std::function<void()>& print) {
  printed_.flush();
  name_.empty() ? print_to_standard_error(print) : print();
  if (!name_.empty()) file();
  flush();
}

}  // namespace cli
