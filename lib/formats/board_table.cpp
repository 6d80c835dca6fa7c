#include "formats/board_table.hpp"

#include "edgematch/verify.hpp"
#include "formats/board_layout.hpp"
#include "formats/raw_puzzle.hpp"
#include "model/grid.hpp"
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

  [[nodiscard]] const Board& board() const { return read.matched.board; }
  /// A misread board has about two faults a piece.
  [[nodiscard]] bool is_plausible() const { return faults <= placed; }
};

/// Searches leave mismatches, but hardly ever another fault, so those weigh more.
BoardReading with_faults(BoardReading reading, const Puzzle& puzzle) {
  const Verdict verdict = verify(puzzle, reading.board());
  reading.placed = verdict.placed;
  reading.faults = 0;
  for (const Fault& fault : verdict.faults)
    reading.faults += fault.kind == Fault::Kind::hint ? 0 : fault.kind == Fault::Kind::mismatch ? 1 : 3;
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

/// For programs that list a piece from another side than the puzzle does. It takes a nearly right board.
std::vector<BoardReading> with_turns_added(const std::vector<BoardReading>& readings, const Puzzle& puzzle) {
  std::vector<BoardReading> better;
  for (BoardReading reading : readings) {
    if (has_all_sides(reading.columns) || 2 * reading.placed <= puzzle.size.squares()) continue;
    while (++reading.turns_added < 4) {
      for (auto [square, placement] : reading.board().as_hints()) {
        placement.turns = static_cast<Turns>((static_cast<int>(placement.turns) + 1) % 4);
        reading.read.matched.board[square] = placement;
      }
      reading = with_faults(reading, puzzle);
      if (2 * reading.faults <= reading.placed) better.push_back(reading);
    }
  }
  return better;
}

/// The readings that make different boards and are about as good as the best.
std::vector<BoardReading> survivors(std::vector<BoardReading> readings, const Puzzle& puzzle) {
  if (std::ranges::none_of(readings, &BoardReading::is_plausible)) {
    for (BoardReading& reading : with_turns_added(readings, puzzle)) readings.push_back(std::move(reading));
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

}  // namespace

Board parse_board_table(std::string_view text, const Puzzle& puzzle, const BoardReadOptions& options) {
  if (options.columns) check_board_layout(*options.columns);
  const auto tables = tables_in(text);
  if (tables.empty()) throw InputError("there is no board in it");
  FirstError first_error;
  std::vector<BoardReading> readings;
  for (const TextTable& table : tables) {
    if (options.columns && !readings.empty()) break;
    for (const Columns& columns :
         options.columns ? std::vector{*options.columns} : board_layouts(table, puzzle.size)) {
      first_error.attempt([&] {
        const auto records = table.records(columns, "an entry");
        check_header(table, records.size(), puzzle.size);
        readings.push_back(with_faults({columns, records, read_board(records, columns, puzzle),
                                        options.columns || is_format(table, columns)},
                                       puzzle));
      });
    }
  }
  const auto kept = survivors(readings, puzzle);
  if (kept.empty()) {
    if (readings.empty())
      first_error.rethrow(
          options.columns ? "" : "; if the fields are in a layout of their own, give --board-columns");
    throw InputError(
        "no usual layout makes a board of this puzzle out of it: if it is one, give --board-columns");
  }
  if (kept.size() > 1) refuse_all(kept);
  const BoardReading& reading = kept[0];
  if (options.on_note && !reading.is_format)
    options.on_note("read as --board-columns " + to_string(reading.columns));
  if (options.on_note && reading.turns_added != 0)
    options.on_note(concat("every turn is off by ", reading.turns_added,
                           ", as if its pieces were listed from another side; that is corrected"));
  if (options.on_note && reading.read.matched.is_renamed) options.on_note(renaming_note);
  return reading.board();
}

}  // namespace edgematch::detail
