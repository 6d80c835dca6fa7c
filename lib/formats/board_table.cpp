#include "formats/board_table.hpp"

#include "edgematch/verify.hpp"
#include "formats/board_layout.hpp"
#include "formats/raw_puzzle.hpp"
#include "model/board_turns.hpp"
#include "model/grid.hpp"
#include "model/piece_ids.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

struct BoardReading {
  Columns columns;
  std::vector<Row> records;
  TableBoard read;
  /// Whether it is one of the named formats, which hold unless another reading is far better.
  bool is_format = false;
  int turns_added = 0;
  int faults = 0;
  int placed = 0;
  /// Squares whose piece does not exist, or is on another too.
  int misfits = 0;

  [[nodiscard]] const Board& board() const { return read.matched.board; }
  /// A misread board has about two faults a piece.
  [[nodiscard]] bool is_plausible() const { return faults <= placed; }
};

/// Searches leave mismatches, but hardly ever another fault, so those weigh more.
BoardReading with_faults(BoardReading reading, const Puzzle& puzzle) {
  const Verdict verdict = verify(puzzle, reading.board());
  reading.placed = verdict.placed;
  reading.faults = reading.misfits = 0;
  for (const Fault& fault : verdict.faults) {
    using enum Fault::Kind;
    reading.faults += fault.kind == hint ? 0 : fault.kind == mismatch ? 1 : 3;
    reading.misfits += int{fault.kind == unknown_piece || fault.kind == repeated_piece};
  }
  return reading;
}

/// A lost hint would go unnoticed, so above a partial list only its length and the size are header.
void check_header(const TextTable& table, std::size_t records, Size size) {
  for (const Row& row : table.header) {
    for (std::size_t i = 0; i < row.size(); ++i) static_cast<void>(row.number(i));
    if (row.size() == 2) {
      expect_board_size(checked_size(row.number(0), row.number(1)), size);
    } else if (table.is_header_in_doubt || std::cmp_not_equal(records, size.squares())) {
      if (row.size() != 1 || (row.number(0) != records && std::cmp_not_equal(row.number(0), size.width)))
        throw LineError(
            row.line, concat("this is neither the board's size nor the number of entries below, ", records));
    }
  }
}

bool is_format(const TextTable& table, const Columns& columns) {
  const std::string layout = to_string(columns);
  if (table.is_packed) return layout == "up,left,right,down";
  return layout == "column0,row0,turns,rows-up" || (layout == "up,right,down,left" && table.header.empty());
}

/// For programs that list a piece from another side than the puzzle does. Either the rim shows that, or the
/// board becomes nearly right.
std::vector<BoardReading> with_offsets(const std::vector<BoardReading>& readings, const Puzzle& puzzle) {
  std::vector<BoardReading> better;
  for (const BoardReading& reading : readings) {
    if (!gives_turns(reading.columns) || has_all_sides(reading.columns)) continue;
    const int by_rim = rim_offset(puzzle, reading.board());
    for (int turns = 1; turns < 4; ++turns) {
      if (turns != by_rim && 2 * reading.placed <= puzzle.size.squares()) continue;
      BoardReading other = reading;
      other.turns_added = turns;
      other.read.matched.board = with_turns_added(reading.board(), turns);
      other = with_faults(other, puzzle);
      if (turns == by_rim || 2 * other.faults <= other.placed) better.push_back(other);
    }
  }
  return better;
}

/// However poor a board of colours is, its pieces exist only if their sides are read in the right order. So
/// if the order of a named format gives fewer of them, the one that gives them all takes its place.
void prefer_existing_pieces(std::vector<BoardReading>& readings) {
  const auto is_whole = [](const BoardReading& reading) {
    return has_all_sides(reading.columns) && !reading.columns.rows_up && reading.misfits == 0;
  };
  const auto format = std::ranges::find_if(readings, [](const BoardReading& reading) {
    return reading.is_format && has_all_sides(reading.columns);
  });
  if (format == readings.end() || 4 * format->misfits <= format->placed) return;
  if (std::ranges::count_if(readings, is_whole) != 1) return;
  std::ranges::find_if(readings, is_whole)->is_format = true;
  readings.erase(format);
}

/// The readings that make different boards and are about as good as the best.
std::vector<BoardReading> survivors(std::vector<BoardReading> readings, const Puzzle& puzzle) {
  prefer_existing_pieces(readings);
  if (std::ranges::none_of(readings, &BoardReading::is_plausible)) {
    for (BoardReading& reading : with_offsets(readings, puzzle)) readings.push_back(std::move(reading));
  }
  std::erase_if(readings,
                [](const BoardReading& reading) { return !reading.is_format && !reading.is_plausible(); });
  std::ranges::stable_sort(readings, {}, &BoardReading::faults);
  std::vector<BoardReading> kept;
  for (const BoardReading& reading : readings) {
    if (reading.faults > 2 * readings[0].faults) break;
    if (reading.is_format) return {reading};
    if (std::ranges::count(kept, reading.board(), &BoardReading::board) == 0) kept.push_back(reading);
  }
  return kept;
}

[[noreturn]] void refuse_all(const std::vector<BoardReading>& readings) {
  std::vector<Alternative> alternatives;
  for (const BoardReading& reading : readings) {
    auto& meanings =
        alternatives.emplace_back(Alternative{"--board-columns " + to_string(reading.columns)}).meanings;
    for (const Square square : reading.read.squares) {
      const auto& cell = reading.board()[square];
      meanings.push_back(to_string(square) + (cell ? "=" + to_string(*cell) : " as empty"));
    }
  }
  refuse_as_ambiguous(readings[0].records, alternatives, "give the option that is right");
}

/// A layout that is detected may take any field for the piece, so then every piece's id must be its number.
void expect_plain_numbers(const Puzzle& puzzle, const Columns& columns) {
  const bool is_from_0 = place_of(columns, Column::piece0).has_value();
  if (has_all_sides(columns) || !(is_from_0 || place_of(columns, Column::piece))) return;
  for (std::size_t number = 1; number <= puzzle.ids.size(); ++number)
    expect_own_id(puzzle, static_cast<PieceNumber>(number), is_from_0 ? 0 : 1);
}

}  // namespace

Board parse_board_table(std::string_view text, const Puzzle& puzzle, const BoardReadOptions& options) {
  if (options.columns) check_board_layout(*options.columns);
  const auto tables = tables_in(text, TableOf::board);
  if (tables.empty()) throw InputError("there is no board in it");
  FirstError first_error;
  std::vector<BoardReading> readings;
  std::optional<MissingTurns> missing_turns;
  for (const TextTable& table : tables) {
    if (options.columns && !readings.empty()) break;
    for (const Columns& columns :
         options.columns ? std::vector{*options.columns} : board_layouts(table, puzzle.size)) {
      first_error.attempt([&] {
        const auto records = table.records(columns, "an entry");
        check_header(table, records.size(), puzzle.size);
        try {
          readings.push_back(with_faults({columns, records, read_board(records, columns, puzzle),
                                          options.columns || is_format(table, columns)},
                                         puzzle));
        } catch (const MissingTurns& error) {
          if (!missing_turns) missing_turns = error;
        }
      });
    }
  }
  const auto kept = survivors(readings, puzzle);
  if (kept.empty()) {
    expect_plain_numbers(puzzle, options.columns.value_or(Columns{{Column::piece}}));
    if (missing_turns) {
      throw InputError(
          concat(missing_turns->what(), options.columns ? "" : ", or give --board-columns if it has them"));
    }
    if (readings.empty())
      first_error.rethrow(
          options.columns ? "" : "; if the fields are in a layout of their own, give --board-columns");
    throw InputError(
        "no usual layout makes a board of this puzzle out of it: if it is one, give --board-columns");
  }
  if (kept.size() > 1) refuse_all(kept);
  const BoardReading& reading = kept[0];
  expect_plain_numbers(puzzle, reading.columns);
  if (options.on_note && !reading.is_format)
    options.on_note("read as --board-columns " + to_string(reading.columns));
  if (options.on_note && reading.read.has_forced_turns)
    options.on_note("it has no turns, so each piece has the only ones that match");
  if (options.on_note && reading.turns_added != 0) options.on_note(offset_note(reading.turns_added));
  if (options.on_note && reading.read.matched.is_renamed) options.on_note(renaming_note);
  return reading.board();
}

}  // namespace edgematch::detail
