#pragma once

// Boards as `piece/turns` tokens, row by row: of the whole board, or of a block whose place follows it, as
// in `# E5:F6`.
#include "edgematch/puzzle.hpp"
#include "formats/rows.hpp"

namespace edgematch::detail {

bool is_empty_token(std::string_view word);
bool is_token(std::string_view word);

/// `rows` are those of `text`. `region` is as in BoardReadOptions.
Board board_of_tokens(std::string_view text, const std::vector<Row>& rows, Size size,
                      const std::vector<Square>& region);

}  // namespace edgematch::detail
