// Tells the forms of a board apart, and reads those that need no layout.
#include "edgematch/verify.hpp"
#include "formats/board_table.hpp"
#include "formats/board_tokens.hpp"
#include "formats/board_words.hpp"
#include "formats/hint_list.hpp"
#include "formats/json_files.hpp"
#include "formats/result_boards.hpp"
#include "formats/text_file.hpp"
#include "formats/viewer_url.hpp"
#include "model/board_turns.hpp"
#include "model/grid.hpp"
#include "model/piece_ids.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// Other text may surround a URL, as in what `solve` prints.
void expect_no_hints_beside_url(std::string_view text) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (names_a_hint({number, split(line.substr(0, line.find('#')))}))
      throw LineError(number, "the file has both hints and a viewer URL: remove one of them");
  }
}

Board board_of_text(const std::string& text, const Puzzle& puzzle, const BoardReadOptions& options) {
  const std::string json = json_part(text);
  if (is_result_json(json)) return best_board_of_result(json, puzzle, options.region);
  if (json.find("\"board\"") == std::string::npos && has_viewer_url(text)) {
    if (json.empty()) expect_no_hints_beside_url(text);
    const auto [board, is_renamed] = board_of_url(text, puzzle);
    if (is_renamed && options.on_note) options.on_note(renaming_note);
    return board;
  }
  const auto checked = [&](const Board& board, int first_number) {
    expect_own_ids(puzzle, board, first_number);
    const int offset = rim_offset(puzzle, board);
    if (offset == 0) return board;
    if (options.on_note) options.on_note(offset_note(offset));
    return with_turns_added(board, offset);
  };
  if (!json.empty()) return checked(parse_board_json(json, puzzle.size), 0);
  auto rows = text_rows(text);
  if (std::ranges::any_of(rows, names_a_hint)) return checked(board_of_hints(rows, puzzle.size), 1);
  take_titles(rows, [](std::string_view word) {
    return is_token(word) || is_number(word) || is_piece_with_letter(word);
  });
  // Tables of numbers have -1 for an empty square, too.
  const bool has_tokens = std::ranges::any_of(rows, [](const Row& row) {
    return is_token(row.words[0]) && row.text.find('/') != std::string_view::npos;
  });
  const auto is_empty = [](const Row& row) { return std::ranges::all_of(row.words, is_empty_token); };
  if (has_tokens || (!rows.empty() && std::ranges::all_of(rows, is_empty)))
    return checked(board_of_tokens(text, rows, puzzle.size, options.region), 1);
  return parse_board_table(text, puzzle, options);
}

/// A list of such a board's faults would only mislead.
void expect_most_pieces_to_exist(const Puzzle& puzzle, const Board& board) {
  const Verdict verdict = verify(puzzle, board);
  const auto unknown = std::ranges::count(verdict.faults, Fault::Kind::unknown_piece, &Fault::kind);
  if (verdict.placed >= 4 && 2 * unknown > verdict.placed) {
    throw InputError(concat("only ", verdict.placed - unknown, " of its ", verdict.placed,
                            " pieces exist, however the colours are numbered, so it was misread: it is a "
                            "board of another puzzle, or needs --board-columns"));
  }
}

}  // namespace

Board parse_board(std::string_view bytes, const Puzzle& puzzle, std::string_view source,
                  const BoardReadOptions& options) {
  check_puzzle(puzzle);
  BoardReadOptions naming_source = options;
  if (options.on_note)
    naming_source.on_note = [&](const std::string& note) { options.on_note(concat(source, ": ", note)); };
  return with_source(source, [&] {
    Board board = board_of_text(decoded_text(bytes), puzzle, naming_source);
    expect_most_pieces_to_exist(puzzle, board);
    return board;
  });
}

}  // namespace edgematch
