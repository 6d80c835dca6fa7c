#include "model/piece_ids.hpp"

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {

std::vector<std::uint64_t> detail::unless_plain(std::vector<std::uint64_t> ids) {
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (ids[index] != index + 1) return ids;
  }
  return {};
}

void detail::expect_own_id(const Puzzle& puzzle, PieceNumber piece, int first_number) {
  const auto& ids = puzzle.ids;
  const int index = index_of(piece);
  const std::uint64_t number = index + first_number;
  if (ids.empty() || (index >= 0 && index < std::ssize(ids) && ids[index] == number)) return;
  const auto with_id = std::ranges::find(ids, number);
  throw InputError(concat(
      "piece ", number, " is ambiguous: pieces are numbered 1 to ", ids.size(),
      ", but their file has other ids. ",
      with_id == ids.end() ? concat("None has the id ", number)
                           : concat("The one with the id ", number, " is piece ", with_id - ids.begin() + 1),
      ". Name pieces by their numbers, and give --renumber"));
}

void detail::expect_own_ids(const Puzzle& puzzle, const Board& board, int first_number) {
  if (puzzle.ids.empty()) return;
  for (const Hint& hint : board.as_hints()) expect_own_id(puzzle, hint.placement.piece, first_number);
}

void detail::expect_own_ids_in_rules(const Puzzle& puzzle) {
  for (const Rule& rule : puzzle.rules) {
    for (const Placement placement : rule.placements) expect_own_id(puzzle, placement.piece);
  }
}

void check_piece_number(const Puzzle& puzzle, PieceNumber piece) {
  detail::expect_own_id(puzzle, piece);
  static_cast<void>(puzzle.shown({piece, Turns{0}}));
}

}  // namespace edgematch
