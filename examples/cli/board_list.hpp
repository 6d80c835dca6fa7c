#pragma once

#include <fstream>

#include "board_stream.hpp"

namespace cli {

/// Boards one to a line, as they come: in a file, or else on standard output.
class BoardList {
 public:
  /// Under `--json`, boards for standard output are the list of this key. The puzzle must outlive the list.
  BoardList(const Console& console, const edgematch::Puzzle& puzzle, const std::string& file,
            const std::string& key);

  /// Throws StorageError.
  void add(const edgematch::Board& board);
  /// Hands on what is written so far. Throws StorageError.
  void flush();
  /// Prints the verb's object, or ends the one that the boards began.
  void close_json(const Json& rest);
  /// Calls `print` for the verb's text, which goes to standard error if the boards have standard output.
  void close_text(const std::function<void()>& print);
  void fail(const std::exception& error) { printed_.fail(error); }

 private:
  /// A file that was there stays as it is until the search has something to put in its place.
  std::ofstream& file();

  const edgematch::Puzzle& puzzle_;
  edgematch::BoardWriter writer_;
  /// Empty for standard output.
  std::string name_;
  std::optional<std::ofstream> file_;
  BoardStream printed_;
};

}  // namespace cli
