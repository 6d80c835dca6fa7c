#pragma once

// What tables of boards have beside numbers: marks for empty squares, and turns as compass letters.
#include "formats/rows.hpp"

namespace edgematch::detail {

/// Such as `--`, `.` or `-1`.
bool is_hole(std::string_view word);
/// Such as `4W`.
bool is_piece_with_letter(std::string_view word);

/// Gives each square all its fields: `4W` becomes two words, and so does an empty square among such. A lone
/// mark on a line stands for the whole line.
void spell_out_squares(std::vector<Row>& rows);

/// Also takes marks of empty squares for data, and compass letters if these rows have them after numbers.
WordTest with_board_words(WordTest is_data, const std::vector<Row>& rows);

}  // namespace edgematch::detail
