// Boards in other people's layouts and colour numbers.
#include <numeric>

#include "model/random.hpp"
#include "support.hpp"

namespace test {
namespace {

std::string field_of(Column field, const Hint& hint, Size size, const Piece& shown) {
  const int piece = static_cast<int>(hint.placement.piece);
  const int turns = static_cast<int>(hint.placement.turns);
  const auto [row, column] = hint.square;
  const int square = row * size.width + column;
  const auto side = [&](int index) { return static_cast<int>(shown.at(index)); };
  // In the order of `Column`.
  const std::array values{0,          0,      side(0), side(1), side(2),    side(3), piece, piece - 1,
                          square + 1, square, row + 1, row,     column + 1, column,  turns, (4 - turns) % 4};
  return std::to_string(values.at(static_cast<std::size_t>(field)));
}

std::string table_of(const Puzzle& puzzle, const Board& board, const Columns& columns) {
  auto hints = board.as_hints();
  if (columns.rows_up) {
    for (Hint& hint : hints) hint.square.row = puzzle.size.height - 1 - hint.square.row;
    std::ranges::sort(hints, {}, &Hint::square);
  }
  std::string text;
  for (const Hint& hint : hints) {
    for (const Column field : columns.fields)
      text += field_of(field, hint, puzzle.size, puzzle.shown(hint.placement)) + " ";
    text += '\n';
  }
  return text;
}

Puzzle with_colours_shuffled(Puzzle puzzle, detail::Random& random) {
  std::vector<int> numbers(22);
  std::iota(numbers.begin(), numbers.end(), 1);
  random.shuffle(numbers);
  for (Piece& piece : puzzle.pieces) {
    for (Colour& colour : piece) {
      if (colour != Colour::rim) colour = static_cast<Colour>(numbers.at(static_cast<int>(colour) - 1));
    }
  }
  return puzzle;
}

Board first_squares(const Board& board, std::size_t count) {
  Board part(board.size());
  auto hints = board.as_hints();
  hints.resize(count);
  for (const Hint& hint : hints) part[hint.square] = hint.placement;
  return part;
}

std::string url_of_edges(const Puzzle& puzzle, const Board& board) {
  const std::string url = format_board(puzzle, board, BoardFormat::url);
  return url.substr(0, url.find("&board_pieces"));
}

/// Returns whether the text was read with no option. If it was not, the message must mention `advice`.
bool is_read_unaided(const std::string& text, const Puzzle& puzzle, const Board& right,
                     const std::string& advice) {
  Board board;
  try {
    board = parse_board(text, puzzle);
  } catch (const InputError& error) {
    CHECK(error.what() == Mentions{advice});
    return false;
  }
  CHECK(board == right);
  return true;
}

}  // namespace

TEST_CASE("a board is read rightly, or the right option is named", "[host]") {
  const std::array layouts{"piece,turns",
                           "piece0,turns-ccw",
                           "piece,turns,rows-up",
                           "piece0,column0,row0,turns-ccw",
                           "piece,row,column,turns",
                           "row0,column0,piece,turns",
                           "square0,piece,turns",
                           "up,down,left,right,rows-up",
                           "up,right,down,left"};
  constexpr int boards = 180;
  int unaided = 0;
  for (std::uint64_t seed = 0; seed < boards; ++seed) {
    detail::Random random(seed);
    const Size size{4 + static_cast<int>(random.below(4)), 4 + static_cast<int>(random.below(4))};
    const auto [puzzle, board] = generate({.size = size, .seed = Seed{seed}});
    const Columns columns = parse_columns(layouts.at(seed % layouts.size()));
    const std::string text = table_of(puzzle, board, columns);
    INFO(to_string(columns) << "\n" << text);
    CHECK(parse_board(text, puzzle, "board", {.columns = columns}) == board);
    unaided += is_read_unaided(text, puzzle, board, "--board-columns " + to_string(columns)) ? 1 : 0;
  }
  CHECK(unaided > boards * 9 / 10);
}

TEST_CASE("a few hints as bare numbers are never misread", "[host]") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Generated made =
        generate({.size = {6, 6}, .seed = Seed{seed}, .hints = 1 + static_cast<int>(seed % 5)});
    Puzzle puzzle = made.puzzle;
    Board hints(puzzle.size);
    for (const Hint& hint : std::exchange(puzzle.hints, {})) hints[hint.square] = hint.placement;
    const Columns columns = parse_columns(seed % 2 == 0 ? "piece,column,row,turns" : "square0,piece0,turns");
    const std::string text = table_of(puzzle, hints, columns);
    INFO(text);
    CHECK(parse_board(text, puzzle, "hints", {.columns = columns}) == hints);
    is_read_unaided(text, puzzle, hints, "--board-columns");
  }
}

TEST_CASE("a board's colours are renamed to the puzzle's, or it is refused", "[host]") {
  int partial_boards_read = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    detail::Random random(seed);
    const int side = 6 + static_cast<int>(random.below(5));
    const Generated made = generate({.size = {side, side}, .seed = Seed{seed}});
    const Puzzle other = with_colours_shuffled(made.puzzle, random);
    std::vector<std::string> notes;
    const BoardReadOptions options{.on_note = [&](const std::string& note) { notes.push_back(note); }};
    CHECK(parse_board(url_of_edges(other, made.planted), made.puzzle, "URL", options) == made.planted);
    REQUIRE(notes.size() == 1);
    CHECK(notes[0] == Mentions{"renamed"});
    CHECK(parse_board(url_of_edges(made.puzzle, made.planted), made.puzzle, "URL", options) == made.planted);
    CHECK(notes.size() == 1);
    CHECK(parse_board(format_board(other, made.planted, BoardFormat::editor), made.puzzle) == made.planted);

    const Board part = first_squares(made.planted, 4 + random.below(side * side - 4));
    CHECK(parse_board(format_board(other, part, BoardFormat::url), made.puzzle) == part);
    partial_boards_read +=
        is_read_unaided(url_of_edges(other, part), made.puzzle, part, "several numberings") ? 1 : 0;
  }
  CHECK(partial_boards_read >= 20);
  CHECK(partial_boards_read < 40);
}

TEST_CASE("a board of another puzzle is called misread", "[host]") {
  const Puzzle puzzle = generate({.size = {8, 8}, .seed = Seed{1}}).puzzle;
  const Generated other = generate({.size = {8, 8}, .seed = Seed{2}});
  CHECK(error_of([&] { return parse_board(url_of_edges(other.puzzle, other.planted), puzzle); }) ==
        Mentions{"misread"});
}

}  // namespace test
