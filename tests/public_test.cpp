// Published answers for other people's puzzles, found through EDGEMATCH_PUZZLES. docs/testing.md has the
// layout.
#include <cmath>
#include <cstdlib>
#include <set>
#include <sstream>

#include "support.hpp"

namespace test {
namespace {

std::filesystem::path in_collection(const std::string& name) {
  const char* folder = std::getenv("EDGEMATCH_PUZZLES");
  REQUIRE(folder != nullptr);
  return std::filesystem::path(folder) / name;
}

Puzzle set_1(const std::string& size) {
  return load_puzzle(in_collection("brendan/set1/pieces_" + size + ".txt"));
}
Puzzle eternity_2() { return load_puzzle(in_collection("eternity2/official.json")); }

Count blocks(Solver& solver, Problem problem, const char* region, bool keep_hints) {
  problem.region = parse_squares(region);
  if (!keep_hints) problem.puzzle.hints.clear();
  return solver.count(problem).solutions;
}

bool is_near(double value, double published, double tolerance) {
  return std::abs(value / published - 1) < tolerance;
}

Board quarter_turned(const Board& board) {
  Board result(board.size());
  for (const auto& [square, placement] : board.as_hints()) {
    result[{square.column, board.size().height - 1 - square.row}] =
        Placement{placement.piece, static_cast<Turns>((static_cast<int>(placement.turns) + 1) % 4)};
  }
  return result;
}

}  // namespace

TEST_CASE("Brendan Owen's small boards", "[.public]") {
  for (const Kernel kernel : all_kernels()) {
    Solver solver(on_device({.kernel = kernel}));
    const Result six = solver.count(set_1("06x06"), {.plan = {.order = Order::rows}});
    CHECK(six.solutions == 260);
    CHECK(six.distinct == Count(65));
    CHECK(six.nodes == 14'518'615);
    const SearchOptions plain{.plan = {.order = Order::rows, .symmetry = Symmetry::none}};
    CHECK(solver.count(set_1("06x06"), plain).nodes == 69'284'103);
    CHECK(solver.count(set_1("04x03"), plain).nodes == 918);
    CHECK(solver.count(set_1("04x03")).solutions == 32);
    CHECK(solver.count(set_1("04x03")).distinct == Count(16));
  }
  Solver solver(on_device());
  CHECK(solver.count(set_1("06x06"), {.plan = {.pruning = Pruning::look_ahead}}).solutions == 260);
  CHECK(solver.count(set_1("04x03"), {.plan = {.pruning = Pruning::look_ahead}}).solutions == 32);
}

TEST_CASE("frames and top rows, by merging states", "[.public]") {
  Solver solver(on_device());
  CHECK(blocks(solver, set_1("08x08"), "A1:A8 H1:H8 B1:G1 B8:G8", false) == 15'170'510'684'160);
  CHECK(blocks(solver, set_1("09x09"), "A1:A9 I1:I9 B1:H1 B9:H9", false) == 35'428'046'561'280);
  CHECK(blocks(solver, eternity_2(), "A1:A16", false) == 215'828'878'068'560);
}

TEST_CASE("first rows of the 10x10", "[.public]") {
  Solver solver(on_device());
  Puzzle puzzle = set_1("10x10");
  CHECK(blocks(solver, puzzle, "A1:A10", false) == 19'864'204);
  const auto unit = rank_units(
      puzzle, {.plan = {.order = Order::rows, .split_depth = 10}, .units = parse_units("1407888")});
  std::vector<int> row;
  for (const Hint& hint : unit.at(0).board.as_hints()) row.push_back(static_cast<int>(hint.placement.piece));
  CHECK(row == std::vector{1, 20, 34, 5, 19, 11, 22, 6, 26, 2});
  puzzle.hints = {unit[0].board.as_hints()[0]};
  CHECK(blocks(solver, puzzle, "A1:A10", true) == 4'318'956);
}

TEST_CASE("blocks of Eternity II", "[.public][long]") {
  struct Published {
    const char* region;
    std::uint64_t bare;
    std::uint64_t clued;
  };
  Solver solver(on_device());
  for (const Published& block : {Published{"A1:B2", 1312, 1291},
                                 {"A6:B7", 73'003, 69'531},
                                 {"E5:F6", 4'059'952, 3'649'320},
                                 {"A1:C3", 2'633'221, 3084},
                                 {"A6:C8", 595'003'203, 508'672'842}}) {
    CHECK(blocks(solver, eternity_2(), block.region, false) == block.bare);
    CHECK(blocks(solver, eternity_2(), block.region, true) == block.clued);
  }
  CHECK(blocks(solver, eternity_2(), "A1:D4", true) == 33'845'721);
  for (const char* list : {"e2pieces-cyclic.txt", "e2pieces-nswe.txt", "wiki-official.csv"}) {
    const Puzzle puzzle = load_puzzle(in_collection("formats") / list);
    CHECK(blocks(solver, puzzle, "A1:C3", false) == 2'633'221);
    CHECK(blocks(solver, puzzle, "E5:F6", false) == 4'059'952);
  }
  CHECK(load_puzzle(in_collection("formats/wiki-official.csv")).hints == eternity_2().hints);
}

TEST_CASE("hints lead to the planted 16x16, in each rotation", "[.public]") {
  Solver solver(on_device());
  Puzzle puzzle = set_1("16x16");
  Board board = load_board(in_collection("brendan/set1-planted/solutions_16x16.txt"), puzzle);
  std::vector<std::vector<Square>> givens{parse_squares("A1:J16"), parse_squares("G1:P16"),
                                          parse_squares("A1:P10"), parse_squares("A7:P16")};
  for (int parity = 0; parity < 4; ++parity) {
    auto& squares = givens.emplace_back(parse_squares("A1:P16"));
    std::erase_if(squares, [&](Square square) {
      return square.row % 2 != parity / 2 || square.column % 2 != parity % 2;
    });
  }
  for (int rotation = 0; rotation < 4; ++rotation, board = quarter_turned(board)) {
    for (const auto& squares : givens) {
      puzzle.hints.clear();
      for (const Square square : squares) puzzle.hints.push_back({square, *board[square]});
      bool found = false;
      CHECK(solver.solve(puzzle, [&](const Board& other) { return found |= other == board, Next::more; })
                .complete());
      CHECK(found);
    }
  }
}

TEST_CASE("estimates match the published figures", "[.public]") {
  Puzzle starter = eternity_2();
  starter.hints = {parse_hint("I8=139/0")};
  const auto theory = estimate(starter, {.plan = {.order = Order::rows_up}, .samples = 16}).theory;
  CHECK(std::lround(theory.solutions) == 14702);
  CHECK(is_near(theory.nodes, 1.365e47, 0.001));
  const auto nine = estimate(set_1("09x09"), {.plan = {.order = Order::rows}, .samples = 16}).theory;
  CHECK(is_near(nine.solutions, 3.2, 0.02));
  CHECK(is_near(nine.nodes, 1.84e14, 0.005));

  const Estimate eight =
      estimate(set_1("08x08"), {.plan = {.order = Order::rows_up, .symmetry = Symmetry::none}});
  std::istringstream table(read_text_file(in_collection("brendan/set1-8x8-nodes-by-depth.tsv")));
  table.ignore(100, '\n');
  double total = 0;
  std::size_t depth = 0;
  for (double model = 0, exact = 0; table >> depth >> model >> exact; total += exact)
    CHECK(is_near(eight.theory.nodes_by_depth.at(depth - 1), model, 1e-4));
  CHECK(is_near(eight.nodes.value, total, 0.1));
}

TEST_CASE("published boards verify, with their scores", "[.public]") {
  int planted_boards = 0;
  for (const auto& file : std::filesystem::directory_iterator(in_collection("brendan/set1-planted"))) {
    const Puzzle puzzle = set_1(file.path().stem().string().substr(std::string("solutions_").size()));
    planted_boards += verify(puzzle, load_board(file.path(), puzzle)).solved ? 1 : 0;
  }
  CHECK(planted_boards == 171);
  std::istringstream records(read_text_file(in_collection("eternity2/record-boards.tsv")));
  int scored_boards = 0;
  for (std::string name, score, url; records >> name >> score >> url;) {
    INFO(name);
    const Verdict verdict = verify(eternity_2(), parse_board(url, eternity_2()));
    CHECK(verdict.valid);
    if (score == "null") continue;
    CHECK(verdict.score == std::stoi(score));
    ++scored_boards;
  }
  CHECK(scored_boards >= 21);
  std::istringstream eights(read_text_file(in_collection("brendan/set1-8x8-all-boards.txt")));
  const Puzzle eight = set_1("08x08");
  std::set<std::string> solutions;
  for (std::string url; eights >> url;) {
    const Board board = parse_board(url, eight);
    CHECK(verify(eight, board).solved);
    solutions.insert(format_board(eight, board));
  }
  CHECK(solutions.size() == 52);
  CHECK(verify(eternity_2(), load_board(in_collection("formats/wiki-board.json"), eternity_2())).score ==
        453);
}

TEST_CASE("the bundled record boards are what their names say", "[.public]") {
  const Puzzle puzzle = eternity_2();
  const auto record = [&](const std::string& name) {
    return load_board(EDGEMATCH_SOURCE_DIR "/data/records/" + name, puzzle);
  };
  const Verdict clued = verify(puzzle, record("five-clues-248-pieces.txt"));
  CHECK((clued.valid && clued.hints_held && clued.placed == 248 && clued.mismatches.empty()));

  const Verdict whole = verify(puzzle, record("five-clues-466-joins.txt"));
  CHECK((whole.valid && whole.hints_held && whole.placed == 256 && whole.score == 466));

  Puzzle with_one_clue = puzzle;
  std::erase_if(with_one_clue.hints, [](const Hint& hint) { return hint.square != parse_square("I8"); });
  REQUIRE(with_one_clue.hints.size() == 1);
  const Verdict most = verify(with_one_clue, record("one-clue-250-pieces.txt"));
  CHECK((most.valid && most.hints_held && most.placed == 250 && most.mismatches.empty()));

  const auto interior_verdict = [&](const std::string& name) {
    const Board board = record(name);
    Verdict verdict = verify(with_one_clue, board);
    CHECK((verdict.valid && verdict.hints_held));
    CHECK(std::ranges::count_if(parse_squares("B2:O15"),
                                [&](Square square) { return board[square].has_value(); }) == verdict.placed);
    return verdict;
  };
  const Verdict joins = interior_verdict("interior-361-joins.txt");
  CHECK((joins.placed == 196 && joins.score == 361));
  const Verdict pieces = interior_verdict("interior-194-pieces.txt");
  CHECK((pieces.placed == 194 && pieces.mismatches.empty()));
}

TEST_CASE("record boards and their URLs are the same in every numbering of Eternity II", "[.public]") {
  const Puzzle official = eternity_2();
  const auto edges_of = [](const Puzzle& puzzle, const Board& board) {
    const std::string url = format_board(puzzle, board, BoardFormat::url);
    return url.substr(url.find("board_edges="), 1036);
  };
  for (const char* list : {"e2pieces-cyclic.txt", "e2pieces-nswe.txt", "wiki-official.csv"}) {
    const Puzzle puzzle = load_puzzle(in_collection("formats") / list);
    std::istringstream records(read_text_file(in_collection("eternity2/record-boards.tsv")));
    int with_official_letters = 0;
    for (std::string name, score, url; records >> name >> score >> url;) {
      INFO(list << ": " << name);
      const Board board = parse_board(url, puzzle);
      const Board official_board = parse_board(url, official);
      CHECK(verify(puzzle, board).valid);
      CHECK(verify(puzzle, board).score == verify(official, official_board).score);
      CHECK(edges_of(puzzle, board) == edges_of(official, official_board));
      with_official_letters += url == Mentions{edges_of(puzzle, board)} ? 1 : 0;
    }
    CHECK(with_official_letters >= 10);
  }
}

TEST_CASE("every public piece list loads", "[.public]") {
  for (const char* folder : {"brendan/set1", "brendan/set2", "clue", "formats"}) {
    CHECK_FALSE(std::filesystem::is_empty(in_collection(folder)));
    for (const auto& file : std::filesystem::directory_iterator(in_collection(folder))) {
      const bool has_typo = file.path().filename() == "one-typo-16x16.txt";
      CHECK(error_of([&] { return load_puzzle(file.path()); }) ==
            Mentions{has_typo ? "colours 1 and 13" : "nothing was thrown"});
    }
  }
  Solver solver(on_device());
  for (const char* name : {"eternity_A.txt", "eternity_trivial_B.txt"})
    CHECK(solver.count(load_puzzle(in_collection("formats") / name)).solutions == 4);
  const Puzzle tiles = load_puzzle(in_collection("formats/tetravex-3x3.txt"));
  CHECK(verify(tiles, load_board(in_collection("formats/tetravex-3x3-solved.txt"), tiles)).solved);
  CHECK(solver.count(load_puzzle(in_collection("formats/tetravex-6x6.txt"))).solutions > 0);
}

}  // namespace test
