#pragma once

#include <memory>
#include <string>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

/// Writes boards of one puzzle by the million. Of a region it shows the rectangle around it, and says where
/// that lies, so that `parse_board` reads it back. Throws InputError for a board of another size, or with a
/// piece that does not exist.
class EDGEMATCH_API BoardWriter {
 public:
  explicit BoardWriter(const Puzzle& puzzle, const std::vector<Square>& region = {});

  /// Appends tokens, row by row, and the line's end: `1/0 20/3 34/1 5/0 # E5:F6`.
  void append_line(const Board& board, std::string& text) const;
  /// Appends one element of the JSON key `boards`.
  void append_json(const Board& board, std::string& text) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace edgematch
