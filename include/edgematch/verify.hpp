#pragma once

#include <string>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

/// Two adjacent squares: `second` is to the right of `first`, or below it.
struct Join {
  Square first{};
  Square second{};

  friend bool operator==(const Join&, const Join&) = default;
};

struct Fault {
  enum class Kind { unknown_piece, repeated_piece, turned_piece, rim, mismatch, hint, rule };

  Kind kind = Kind::mismatch;
  std::vector<Square> squares{};
  std::string description{};
};

struct Verdict {
  /// Real pieces, each at most once, with the rim right and every rule kept.
  bool valid = true;
  /// Valid and full, with every join matched and every hint held.
  bool solved = false;
  /// Matched joins.
  int score = 0;
  /// The joins of a full board.
  int joins = 0;
  int placed = 0;
  bool hints_held = true;
  std::vector<Join> mismatches{};
  std::vector<Fault> faults{};
};

/// Checks a whole or partial board. It shares no code with the search. Throws InputError if the sizes differ.
[[nodiscard]] EDGEMATCH_API Verdict verify(const Puzzle& puzzle, const Board& board);

}  // namespace edgematch
