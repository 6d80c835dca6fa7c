#pragma once

// The layouts of tables that hold a board, or some hints.
#include "formats/table.hpp"
#include "model/colour_board.hpp"

namespace edgematch::detail {

/// The usual layouts that suit the table's width, or its column names. The plainest come first.
std::vector<Columns> board_layouts(const TextTable& table, Size size);
/// Throws InputError unless the layout gives each square once, and what lies on it.
void check_board_layout(const Columns& columns);

bool gives_turns(const Columns& columns);

struct TableBoard {
  MatchedBoard matched;
  /// For each record, the square that it is about.
  std::vector<Square> squares;
  /// True if the table has no turns, and they follow from the board.
  bool has_forced_turns = false;
};

/// Throws InputError if the records make no board of the puzzle's size.
TableBoard read_board(const std::vector<Row>& records, const Columns& columns, const Puzzle& puzzle);

}  // namespace edgematch::detail
