#pragma once

// The URLs of the community's board viewer, e2.bucas.name. They give each side of each square as a letter.
#include "formats/raw_puzzle.hpp"
#include "model/colour_board.hpp"
#include "model/rectangle.hpp"

namespace edgematch::detail {

/// False for a URL in a comment beside other data, where it only says where that data came from.
bool has_viewer_url(std::string_view text);

MatchedBoard board_of_url(std::string_view text, const Puzzle& puzzle);
/// The board must be full.
RawPuzzle pieces_of_url(std::string_view text);

/// For each colour, a letter from 0.
using Letters = std::array<Colour, max_colours + 1>;

/// Writes the URLs of one part of a puzzle's boards. It refers to the puzzle.
class UrlWriter {
 public:
  UrlWriter(const Puzzle& puzzle, Size board, Rectangle part);

  /// Empty if the viewer cannot show it.
  [[nodiscard]] std::optional<std::string> url_of(const Board& board) const;

 private:
  const Puzzle& puzzle_;
  Letters letters_;
  std::vector<Square> squares_;
  std::string start_;
  std::string end_;
};

}  // namespace edgematch::detail
