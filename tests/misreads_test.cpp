// Files that could be read in a wrong way: each is read rightly, or refused with the option that decides.
#include "model/grid.hpp"
#include "model/text.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using detail::concat;

/// A line for each piece, of what `line` makes of its index and its colours.
std::string lines_of(const Puzzle& puzzle, const std::function<std::string(int, std::array<int, 4>)>& line) {
  std::string text;
  for (int index = 0; const Piece& piece : puzzle.pieces) {
    std::array<int, 4> colours{};
    std::ranges::transform(piece, colours.begin(), [](Colour colour) { return static_cast<int>(colour); });
    text += line(index++, colours) + "\n";
  }
  return text;
}

std::string sides(std::array<int, 4> colours) {
  return concat(colours[0], " ", colours[1], " ", colours[2], " ", colours[3]);
}

/// A line for each row, of what `word` makes of its squares.
std::string rows_of(const Board& board, const std::function<std::string(const Board::Cell&)>& word) {
  std::string text;
  for (const Square square : detail::all_squares(board.size()))
    text += word(board[square]) + (square.column + 1 == board.size().width ? "\n" : " ");
  return text;
}

/// A solvable TetraVex, with its tiles in a random order.
Puzzle random_tiles(Random& random, int side, int colours) {
  Puzzle puzzle{.size = {side, side}, .has_rim = false, .pieces_turn = false};
  for (int square = 0; square < side * side; ++square) {
    Piece tile{};
    for (Colour& colour : tile) colour = static_cast<Colour>(random.below(colours));
    if (square >= side) tile[detail::up] = puzzle.pieces[square - side][detail::down];
    if (square % side > 0) tile[detail::left] = puzzle.pieces[square - 1][detail::right];
    puzzle.pieces.push_back(tile);
  }
  random.shuffle(puzzle.pieces);
  return puzzle;
}

/// The inner pieces are shuffled and turned, so the board is legal, and poor.
Board spoilt_inside(Board board, Random& random) {
  const Size size = board.size();
  const std::vector<Square> inner = rectangle({1, 1}, {size.height - 2, size.width - 2});
  for (const Square square : inner) {
    std::swap(board[square], board[inner[random.below(inner.size())]]);
    board[square].value().turns = static_cast<Turns>(random.below(4));
  }
  return board;
}

const Generated& made() {
  static const Generated generated = generate({.size = {5, 4}, .seed = Seed{3}});
  return generated;
}

}  // namespace

TEST_CASE("a number that is not its piece's id is refused wherever it names one", "[host]") {
  const auto& [plain, planted] = made();
  const Hint hint{{1, 1}, planted[{1, 1}].value()};
  const Mentions option{"--renumber"};
  const auto tables = [&](const std::function<int(int)>& id) {
    const auto json = [&](int index, auto colours) {
      return concat(index == 0 ? "" : ",", R"({"id": )", id(index), R"(, "up": )", colours[0],
                    R"(, "right": )", colours[1], R"(, "down": )", colours[2], R"(, "left": )", colours[3],
                    "}");
    };
    const auto first = [&](int index, auto colours) { return concat(id(index), " ", sides(colours)); };
    const auto last = [&](int index, auto colours) { return concat(sides(colours), " ", id(index)); };
    return std::vector{lines_of(made().puzzle, first), lines_of(made().puzzle, last),
                       "Piece_ID,Top,Right,Bottom,Left\n" + lines_of(made().puzzle, first),
                       R"({"pieces": [)" + lines_of(made().puzzle, json) + "]}"};
  };
  for (const std::string& text : tables([](int index) { return index + 1; }))
    CHECK(parse_puzzle(text).puzzle.ids.empty());
  for (const auto& id : std::vector<std::function<int(int)>>{[](int index) { return index; },
                                                             [](int index) { return 61 + 2 * index; }}) {
    for (const std::string& text : tables(id)) {
      INFO(text);
      const Puzzle puzzle = parse_puzzle(text).puzzle;
      REQUIRE(puzzle.pieces == plain.pieces);
      CHECK(truth_of(puzzle).solutions == truth_of(plain).solutions);
      Problem problem = puzzle;
      problem.puzzle.hints = {hint};
      CHECK(error_of([&] { return estimate(problem); }) == option);
      problem = puzzle;
      problem.excluded = {PieceNumber{2}};
      CHECK(error_of([&] { return estimate(problem); }) == option);
      CHECK(error_of([&] { check_maximize(puzzle, {.excluded = problem.excluded}); }) == option);
      const auto pair = [](const Board::Cell& cell) {
        return concat(static_cast<int>(cell.value().piece), " ", static_cast<int>(cell.value().turns));
      };
      for (const std::string& board :
           {format_board(plain, planted), rows_of(planted, pair), "B2=" + to_string(hint.placement)}) {
        CHECK(error_of([&] { return parse_board(board, puzzle); }) == option);
        CHECK(parse_board(board, parse_puzzle(text, {.renumber = true}).puzzle)[hint.square] ==
              hint.placement);
      }
      // Colours name no number.
      CHECK(parse_board(format_board(plain, planted, BoardFormat::url), puzzle) == planted);
    }
  }
  const auto pair_from_0 = [](const Board::Cell& cell) {
    return concat(detail::index_of(cell.value().piece), " ", static_cast<int>(cell.value().turns));
  };
  CHECK(parse_board(rows_of(planted, pair_from_0),
                    parse_puzzle(tables([](int index) { return index; })[0]).puzzle) == planted);
}

TEST_CASE("tiles in a table are counted rightly, or not at all", "[host]") {
  int unaided = 0;
  int rims_by_chance = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const int side = between(random, 2, 4);
    const Puzzle puzzle = random_tiles(random, side, between(random, 3, 6));
    const std::string text =
        concat(side, "\n", lines_of(puzzle, [](int, auto colours) { return sides(colours); }),
               seed % 2 == 0 ? "0\n" : "");
    INFO(text);
    // A few tiles can be a framed puzzle too, which then has a solution or is refused.
    if (const std::string error = error_of([&] { return parse_puzzle(text); });
        error == "nothing was thrown") {
      CHECK(side == 2);
    } else {
      CHECK((error == Mentions{"--turning"} || error == Mentions{"--columns"}));
      rims_by_chance += int{error == Mentions{"It was read as"}};
    }
    const std::string error = error_of([&] { return parse_puzzle(text, {.pieces_turn = false}); });
    if (error != "nothing was thrown") {
      CHECK((error == Mentions{"--columns up,right,down,left"} || error == Mentions{"--rim none"}));
    } else if (const Puzzle read = parse_puzzle(text, {.pieces_turn = false}).puzzle; !read.has_rim) {
      CHECK(read == puzzle);
      ++unaided;
    }
  }
  CHECK(unaided > 200);
  CHECK(rims_by_chance > 10);
}

TEST_CASE("tiles that pass for a framed puzzle in every count are still not taken for one", "[host]") {
  const std::string text =
      "3 3\n2 0 1 1\n1 1 1 1\n0 2 0 2\n0 2 0 1\n0 2 0 1\n0 1 1 2\n0 1 0 2\n1 1 0 2\n1 0 2 2\n";
  CHECK(error_of([&] { return parse_puzzle(text); }) == Mentions{"by chance"});
  CHECK(truth_of(parse_puzzle(text, {.rim = "0"}).puzzle).solutions == 0);
  CHECK(truth_of(parse_puzzle(text, {.pieces_turn = false}).puzzle).solutions > 0);
}

TEST_CASE("a format that defines whether pieces turn needs no option", "[host]") {
  CHECK(parse_puzzle(R"({"width": 2, "height": 1, "pieces": [[1,2,3,4],[2,2,1,1]]})").puzzle.pieces_turn);
  CHECK_FALSE(parse_puzzle("2x1\n0123\n4256\n").puzzle.pieces_turn);
  // These fit only if their sides are up, right, down, left.
  const std::string tiles = "1234\n5672\n3891\n7568\n";
  CHECK(error_of([&] { return parse_puzzle(tiles); }) == Mentions{"--columns up,left,right,down"});
  CHECK(truth_of(parse_puzzle(tiles, {.format = PuzzleFormat::tetravex}).puzzle).solutions == 0);
  CHECK(
      truth_of(
          parse_puzzle(tiles, {.columns = parse_columns("up,right,down,left"), .pieces_turn = false}).puzzle)
          .solutions == 1);
}

TEST_CASE("what a table does not decide is refused, with its option", "[host]") {
  const Puzzle& puzzle = made().puzzle;
  const auto refusal = [](const std::string& text, const ReadOptions& options = {}) {
    return error_of([&] { return parse_puzzle(text, options); });
  };
  const std::string high_rim = "5 4\n" + lines_of(puzzle, [](int, auto colours) {
                                 std::ranges::replace(colours, 0, 30);
                                 return sides(colours);
                               });
  CHECK(parse_puzzle(high_rim).puzzle == parse_puzzle(high_rim, {.rim = "30"}).puzzle);
  CHECK(parse_puzzle(high_rim, {.rim = "30"}).puzzle.pieces == puzzle.pieces);
  CHECK(refusal(lines_of(puzzle, [](int index, auto colours) {
          return concat(sides(colours), index == 19 ? " 42 42 41" : " 40 40 40");
        })) == Mentions{"--columns up,right,down,left,-,-,-"});
  CHECK(refusal("1 0 5 4\n" + format_puzzle(puzzle, PuzzleFormat::cyclic), {.size = puzzle.size}) ==
        Mentions{"a header or a spare piece"});
  // Every colour is even and the rim closes, but the frame cannot be laid.
  const std::string no_frame = "2 2\n0 0 1 2\n0 0 1 2\n0 0 3 4\n0 0 3 4\n";
  CHECK(refusal(no_frame) == Mentions{"do not pair up"});
  CHECK(truth_of(parse_puzzle(no_frame, {.format = PuzzleFormat::brendan}).puzzle).solutions == 0);
}

TEST_CASE("colours that are halves are refused, unless they are said to be whole", "[host]") {
  using Names = std::array<const char*, 4>;
  for (const Names& names :
       {Names{"A", "a", "B", "b"}, Names{"1", "-1", "2", "-2"}, Names{"+1", "-1", "+2", "-2"},
        Names{"Red", "red", "Green", "green"}, Names{"1H", "1T", "2H", "2T"}, Names{"hA", "tA", "hB", "tB"},
        Names{"fox_head", "fox_tail", "OwlHead", "OwlTail"}, Names{"r+", "r-", "g+", "g-"},
        Names{"R", "R'", "G", "G'"}}) {
    Random random(1);
    const std::string text = "3 3\n" + lines_of(random_tiles(random, 3, 4), [&](int, auto colours) {
                               return concat(names.at(colours[0]), ",", names.at(colours[1]), ",",
                                             names.at(colours[2]), ",", names.at(colours[3]));
                             });
    INFO(text);
    ReadOptions options;
    CHECK(error_of([&] { return parse_puzzle(text); }) == Mentions{"--match halves"});
    options = {.columns = parse_columns("up,right,down,left"), .rim = no_rim, .pieces_turn = true};
    CHECK(error_of([&] { return parse_puzzle(text, options); }) == Mentions{"--match halves"});
    options.match = Match::same;
    CHECK(parse_puzzle(text, options).puzzle.pieces.size() == 9);
  }
  const std::string negative_rim = lines_of(made().puzzle, [](int, auto colours) {
    std::ranges::replace(colours, 0, -1);
    return sides(colours);
  });
  CHECK(parse_puzzle(negative_rim).puzzle.pieces == made().puzzle.pieces);
}

TEST_CASE("JSON pieces may name their sides", "[host]") {
  const Puzzle& puzzle = made().puzzle;
  const auto json_with = [&](const std::string& more, const std::string& keys = "") {
    return "{" + keys + R"("pieces": [)" +
           lines_of(puzzle,
                    [&](int index, auto colours) {
                      std::ranges::replace(colours, 0, 65535);
                      return concat(index == 0 ? "" : ",", R"({"edges": {"West": )", colours[3],
                                    R"(, "North": ")", colours[0], R"(", "South": )", colours[2],
                                    R"(, "East": )", colours[1], "}", more, "}");
                    }) +
           "]}";
  };
  CHECK(parse_puzzle(json_with(R"(, "fixed": false)")).puzzle.pieces == puzzle.pieces);
  CHECK(parse_puzzle(json_with("", R"("width": 4, "height": 5, "rim": true,)")).puzzle.size == Size{4, 5});
  CHECK(error_of([&] { return parse_puzzle(json_with(R"(, "fixed": true)")); }) == Mentions{"'fixed'"});
  CHECK(error_of([&] { return parse_puzzle(json_with(R"(, "top": 1)")); }) == Mentions{"four sides once"});
  const std::string tile = R"({"pieces": [{"id": 1, "n": 1, "e": 2, "s": 3, "w": 4}], "size": 1)";
  CHECK(error_of([&] { return parse_puzzle(tile + "}"); }) == Mentions{"--turning"});
  CHECK(error_of([&] {
          return parse_puzzle(tile + R"(, "turning": true, "hints": [{"pos": 0, "piece": 0, "rot": 1}]})");
        }) == Mentions{"--renumber"});
}

TEST_CASE("a board without turns gets the only ones that match, or is refused", "[host]") {
  int read = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    auto [puzzle, board] =
        generate({.size = {between(random, 4, 8), between(random, 4, 8)}, .seed = Seed{seed}});
    if (seed % 3 == 1) board = spoilt_inside(board, random);
    for (const Square square : detail::all_squares(puzzle.size)) {
      if (seed % 3 == 2 && random.below(3) == 0) board[square].reset();
    }
    const std::string text = rows_of(board, [](const Board::Cell& cell) {
      return cell ? std::to_string(static_cast<int>(cell->piece)) : "--";
    });
    INFO(text);
    const BoardReadOptions options{.columns = parse_columns("piece")};
    const Puzzle& own = puzzle;
    if (error_of([&] { return parse_board(text, own, "", options); }) == Mentions{"it has no turns"}) {
      CHECK(seed % 3 != 0);
      continue;
    }
    const Board turned = parse_board(text, puzzle, "", options);
    CHECK(verify(puzzle, turned).faults.empty());
    CHECK((seed % 3 == 1 || turned == board));
    ++read;
  }
  CHECK(read > 25);
  CHECK(error_of([] {
          return parse_board("B2 17\n", made().puzzle, "", {.columns = parse_columns("square,piece")});
        }) == Mentions{"B2 may be 17/0 or 17/1"});
}

TEST_CASE("turns may be compass letters, and holes dashes or dots", "[host]") {
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    Random random(seed);
    auto [puzzle, board] =
        generate({.size = {between(random, 4, 12), between(random, 4, 12)}, .seed = Seed{seed}});
    for (const Square square : detail::all_squares(puzzle.size)) {
      if (random.below(8) == 0 || (seed % 5 == 0 && square.row == 0)) board[square].reset();
    }
    const std::array gaps{"", "/", " ", ","};
    const std::string gap = gaps.at(seed % 4);
    const std::string hole = std::array{"--", ".", "-1"}.at(seed % 3);
    const std::string letters = seed % 8 < 4 ? "NESW" : "nesw";
    std::string text = rows_of(board, [&](const Board::Cell& cell) {
      const std::string end = gap == "," ? "\n" : "";
      if (!cell) return gap == " " ? concat(hole, " ", hole) : hole + end;
      return concat(static_cast<int>(cell->piece), gap, letters.at(static_cast<std::size_t>(cell->turns)),
                    end);
    });
    INFO(text);
    CHECK(parse_board(text, puzzle) == board);
  }
}

TEST_CASE("a poor board is read as it is meant", "[host]") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const auto [puzzle, planted] = generate(
        {.size = {6, between(random, 5, 6)}, .seed = Seed{seed}, .frame_colours = 3, .inner_colours = 6});
    const Board board = spoilt_inside(planted, random);
    for (const char* gap : {" ", "/"}) {
      const std::string text = rows_of(board, [&](const Board::Cell& cell) {
        return concat(static_cast<int>(cell.value().piece), gap,
                      (static_cast<int>(cell.value().turns) + 1 + seed % 3) % 4);
      });
      CHECK(parse_board(text, puzzle, "", {.columns = parse_columns("piece,turns")}) == board);
    }
    // No side of these need suit the rim.
    std::vector<Board::Cell> cells = board.cells();
    random.shuffle(cells);
    Board mixed(puzzle.size);
    for (const Square square : detail::all_squares(puzzle.size))
      mixed[square] = cells[detail::index_of(puzzle.size, square)];
    const Puzzle& own = puzzle;
    const std::string words = rows_of(mixed, [&](const Board::Cell& cell) {
      std::string word;
      for (const Colour colour : own.shown(cell.value())) word += std::to_string(static_cast<int>(colour));
      return word;
    });
    CHECK(parse_board(words, puzzle) == mixed);
  }
}

}  // namespace test
