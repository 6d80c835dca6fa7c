#pragma once

// Boards that give only colours, which their writers may have numbered in another way than the puzzle does.
#include <span>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

struct ColourBoard {
  /// Row by row, in the writer's numbers. Four zeros are an empty square.
  std::vector<Piece> squares;
  /// The pieces that the writer names, from 1. It may be empty.
  std::vector<int> piece_numbers{};
};

/// For each of the writer's numbers, the puzzle's colour.
using Renaming = std::array<std::optional<Colour>, max_colours + 1>;

Renaming no_renaming();

struct MatchedBoard {
  Board board;
  bool is_renamed = false;
};

inline constexpr const char* renaming_note =
    "its colours are numbered in another way than the puzzle's, and were renamed";

/// Tries the puzzle's `own` numberings and `other` known ones, and then searches for a renaming under which
/// the squares are different pieces. Throws InputError if several fit and differ in meaning.
MatchedBoard match_in_any_numbering(const Puzzle& puzzle, const ColourBoard& colours,
                                    std::span<const Renaming> own, std::span<const Renaming> other = {});

}  // namespace edgematch::detail
