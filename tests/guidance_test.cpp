// A caller's weights and starts, and the many boards that a guided search can hand over.
#include <set>

#include "best_boards.hpp"
#include "dispatch/device_pool.hpp"
#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/kernel/device_walker.hpp"
#include "ledger/look_set.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

const Generated& guided_puzzle() {
  static const Generated made = generate({.size = {9, 9}, .seed = Seed{5}, .hints = 1});
  return made;
}

Board first_squares(const Board& board, int squares) {
  Board part(board.size());
  for (const Hint& piece : board.as_hints()) {
    if (detail::index_of(board.size(), piece.square) < squares) part[piece.square] = piece.placement;
  }
  return part;
}

bool extends(const Board& board, const Board& start) {
  return std::ranges::all_of(start.as_hints(),
                             [&](const Hint& piece) { return board[piece.square] == piece.placement; });
}

std::vector<Board> found_starts(Solver& solver, const Problem& problem, const StartOptions& options) {
  std::vector<Board> boards;
  const Result result = solver.find_starts(
      problem, [&](const Board& board) { return boards.push_back(board), Next::more; }, options);
  REQUIRE(result.status == Status::width);
  return boards;
}

/// Every legal board, by trying each.
void for_each_filling(const Puzzle& puzzle, Board& board, int index,
                      const std::function<void(const Verdict&)>& visit) {
  const Verdict verdict = verify(puzzle, board);
  if (!verdict.valid) return;
  visit(verdict);
  for (std::size_t move = 0; move < 4 * puzzle.pieces.size() && index < puzzle.size.squares(); ++move) {
    board[detail::square_at(puzzle.size, index)] = detail::placement_of(static_cast<detail::Move>(move));
    for_each_filling(puzzle, board, index + 1, visit);
    board[detail::square_at(puzzle.size, index)].reset();
  }
}

}  // namespace

TEST_CASE("a device counts a pass with weights and starts as the host does", "[guidance]") {
  detail::DevicePool pool(on_device());
  Solver solver(on_device());
  Random random(1);
  for (const Goal goal : {Goal::joins, Goal::pieces, Goal::rows}) {
    const Puzzle puzzle = goal == Goal::joins ? planted({7, 6}, 1, 2, 5).puzzle : guided_puzzle().puzzle;
    Guidance guidance{random_weights(puzzle, random, 2), goal == Goal::rows ? 0.0 : 1.0};
    guidance.starts = found_starts(
        solver, puzzle, {.plan = {Order::rows}, .depth = Depth{13}, .count = 700, .width = Width{1000}});
    REQUIRE(guidance.starts.size() == 700);
    const detail::GuidedPlan plan(detail::CheckedProblem(puzzle), goal, {}, {}, guidance);
    detail::DeviceWalker device(pool.devices.front(), pool.sources, pool.tuning, plan);
    detail::HostWalker host;
    const auto shape = detail::shape_of(plan, Seed{1}, Width{300});
    const detail::PassCounts counts = detail::count_pass(device, shape, Width{300});
    CHECK(counts == detail::count_pass(host, shape, Width{300}));
    CHECK((counts.nodes_by_depth[12] == 0 && counts.nodes_by_depth[13] > 0));
  }
}

TEST_CASE("weights lead a narrow hunt to the board that they favour", "[guidance]") {
  Solver solver(on_device());
  const auto& [puzzle, planted_board] = guided_puzzle();
  for (const auto& [nats, scale] : {std::pair{0.0, 1.0}, {3, 1}, {1, 0}, {1e6, 1}}) {
    Guidance guidance{Weights(puzzle), scale};
    for (const auto& [square, placement] : planted_board.as_hints())
      guidance.weights(square, placement) = nats;
    std::vector<Board> boards;
    solver.solve(puzzle, [&](const Board& board) { return boards.push_back(board), Next::more; },
                 {.search = Search::guided, .width = Width{500}, .guidance = guidance});
    CHECK(boards == (nats == 0 ? std::vector<Board>{} : std::vector{planted_board}));
  }
}

TEST_CASE("weights lead a depth-first pass to the board that they favour", "[guidance]") {
  Solver solver(on_device());
  const auto [puzzle, planted_board] = generate({{10, 10}, Seed{1}, 4, 10});
  Guidance guidance{Weights(puzzle)};
  for (const auto& [square, placement] : planted_board.as_hints()) guidance.weights(square, placement) = 2;
  REQUIRE(detail::GuidedPlan(detail::CheckedProblem(puzzle), {}, {}, {}, guidance).side_weights);
  std::vector<Board> boards;
  solver.solve(puzzle, [&](const Board& board) { return boards.push_back(board), Next::more; },
               {.search = Search::guided, .width = Width{2'000'000}, .guidance = guidance});
  CHECK(boards == std::vector{planted_board});
}

TEST_CASE("a beam keeps to its width when its merits tie", "[guidance]") {
  const MaximizeResult result =
      Solver(on_device()).maximize(hard_puzzle(), {.width = Width{5000}, .guidance = {.merit_scale = 0}});
  CHECK(std::ranges::max(result.nodes_by_depth) < Count(4 * 5000));
}

TEST_CASE("a hunt from starts finds just the solutions that extend them", "[guidance]") {
  Solver solver(on_device());
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Puzzle puzzle = seed % 2 == 0 ? planted({4, 4}, seed, 2, 3).puzzle : small_puzzle();
    const std::vector<Board> solutions = solutions_of(puzzle);
    Guidance guidance{seed == 2 ? random_weights(puzzle, random, 1) : Weights{}};
    for (int start = 0; start < 6; ++start)
      guidance.starts.push_back(first_squares(solutions[random.below(solutions.size())],
                                              seed == 3 && start == 0 ? 25 : 5 + start % 3));
    const auto is_from_a_start = [&](const Board& board) {
      return std::ranges::any_of(guidance.starts, [&](const Board& start) { return extends(board, start); });
    };
    std::set<std::string> due;
    for (const Board& board : solutions) {
      if (is_from_a_start(board)) due.insert(look_of(puzzle, board));
    }
    std::set<std::string> found;
    const auto keep = [&](const Board& board) {
      CHECK(is_from_a_start(board));
      CHECK(found.insert(look_of(puzzle, board)).second);
      return Next::more;
    };
    const SearchOptions options{.ledger = fresh_path(), .search = Search::guided, .guidance = guidance};
    const Result result = solver.solve(puzzle, keep, options);
    CHECK((result.complete() && !result.whole));
    CHECK(found == due);
    CHECK_FALSE(merge_ledgers({options.ledger}).whole);
    CHECK(error_of([&] {
            return solver.solve(puzzle, keep, {.ledger = options.ledger, .search = Search::guided});
          }) == Mentions{"other starts"});
  }
}

TEST_CASE("the shards of a wide pass from starts share its nodes, and its boards extend them", "[guidance]") {
  Solver solver(on_device());
  const Puzzle& puzzle = hard_puzzle();
  MaximizeOptions options{.width = Width{1'100'000}};
  options.guidance.starts = found_starts(
      solver, puzzle,
      {.plan = {Order::rows}, .depth = Depth{128}, .count = 50, .width = Width{500}, .goal = Goal::joins});
  for (const std::uint32_t index : {1, 40}) {
    options.shard = {index, 40};
    const MaximizeResult result = solver.maximize(puzzle, options);
    check_standings(puzzle, result);
    CHECK((result.nodes > Count(10'000) && result.nodes < Count(3'000'000) && !result.optimal));
    CHECK(std::ranges::any_of(options.guidance.starts,
                              [&](const Board& start) { return extends(result.boards.at(0), start); }));
  }
}

TEST_CASE("guidance that does not suit is refused", "[host]") {
  const auto& [puzzle, board] = guided_puzzle();
  const auto refusal = [&puzzle = puzzle](const MaximizeOptions& options) {
    return error_of([&] { return check_maximize(puzzle, options), 0; });
  };
  Board mismatched = first_squares(board, 20);
  std::swap(mismatched[{1, 2}], mismatched[{1, 5}]);
  CHECK(refusal({.guidance = {.starts = {board, mismatched}}}) == "nothing was thrown");
  CHECK(refusal({.goal = Goal::rows, .guidance = {.starts = {board, mismatched}}}) == Mentions{"start 2: "});
  CHECK(refusal({.guidance = {.starts = {Board({3, 3})}}}) == Mentions{"start 1: the board is 3x3"});
  CHECK(refusal({.region = rectangle({}, {1, 1}), .guidance = {.starts = {board}}}) ==
        Mentions{"outside the region"});
  CHECK(refusal({.from = board, .guidance = {.starts = {board}}}) == Mentions{"a board to improve"});
  CHECK(refusal({.guidance = {.merit_scale = -1}}) == Mentions{"from 0 to 4"});
  CHECK(refusal({.guidance = {Weights(small_puzzle())}}) == Mentions{"need one for each"});
  Weights weights(puzzle);
  weights({1, 2}, {PieceNumber{3}, Turns{1}}) = NAN;
  CHECK(refusal({.guidance = {weights}}) == Mentions{"the weight of 3/1 on B3"});
}

TEST_CASE("every row of a weights file that fits a move adds to it", "[host]") {
  const Puzzle& puzzle = small_puzzle();
  const Weights weights = parse_weights(
      "square,piece,turns,weight\r\n*,7,*,1.5\r\nB2:B3,*,2,-0.25 # a comment\r\n\"b3\",7,2,+1e1\r\n", puzzle);
  const auto at = [&](const char* hint) {
    return weights(parse_hint(hint).square, parse_hint(hint).placement);
  };
  CHECK(std::array{at("A1=7/0"), at("B2=7/2"), at("B3=7/2"), at("B3=8/2"), at("B3=8/1")} ==
        std::array{1.5, 1.25, 11.25, -0.25, 0.0});
  CHECK(parse_weights(format_weights(weights), puzzle) == weights);
  for (const char* text : {"Weight;Piece;Square;Turns\n2;3;A1;0", ",square,piece,turns,weight\n0,A1,3.0,0,2",
                           "\"\",\"square\",\"piece\",\"turns\",\"weight\"\n\"1\",\"A1\",3,0,2",
                           "square,piece,turns,uses,weight\nA1,3,0,9,2"})
    CHECK(parse_weights(text, puzzle) == parse_weights("A1 3 0 2", puzzle));
  for (const auto& [text, cause] : {std::pair{"A1,1,0,1\nA1,1,0", "weights:2: a row has"},
                                    {"A1,26,0,1", "no piece 26"},
                                    {"F1,1,0,1", "F1 is not on"},
                                    {"A1,1,4,1", "not turns"},
                                    {"A1,1,0,nan", "not a weight"},
                                    {"A1;1;0;1,5", "5 fields"},
                                    {"# nothing", "no weights"}})
    CHECK(error_of([&, text = text] { return parse_weights(text, puzzle); }) == Mentions{cause});
  const Hint piece = parse_hint("A1=2/1");
  CHECK(weights_from_tally(puzzle, {{piece.square, piece.placement, 99}})(piece.square, piece.placement) ==
        std::log1p(99.0));
}

TEST_CASE("a search that cuts nothing keeps every different board from a score up, once", "[guidance]") {
  Solver solver(on_device());
  const Puzzle puzzle = planted({3, 3}, 4, 3, 3).puzzle;
  for (const auto& [goal, least] : {std::pair{Goal::joins, 7}, {Goal::rows, 4}}) {
    std::set<std::string> due;
    Board board(puzzle.size);
    for_each_filling(puzzle, board, 0, [&, goal = goal, least = least](const Verdict& verdict) {
      if (goal == Goal::joins ? verdict.placed == 9 && verdict.score >= least
                              : verdict.mismatches.empty() && verdict.placed >= least)
        due.insert(look_of(puzzle, board));
    });
    REQUIRE(due.size() > 10);
    const auto ledger = fresh_path();
    // The second time, the boards come from the ledger.
    for (int run = 0; run < 2; ++run) {
      std::multiset<std::string> kept;
      const MaximizeResult result = solver.maximize(
          puzzle,
          {.ledger = ledger, .goal = goal, .keep = least, .on_kept = [&](const Board& own, Score score) {
             CHECK(Score{verify(puzzle, own).score} == score);
             kept.insert(look_of(puzzle, own));
           }});
      CHECK(kept == std::multiset(due.begin(), due.end()));
      CHECK(result.kept == due.size());
      CHECK(result.ending == MaximizeResult::Ending::proof);
    }
  }
}

TEST_CASE("the memory of kept boards is bounded", "[host]") {
  detail::RecentLooks looks(2);
  for (const char* look : {"a", "b", "c"}) CHECK(looks.insert(look));
  CHECK_FALSE(looks.insert("a"));
  CHECK(looks.insert("d"));
  CHECK_FALSE(looks.insert("c"));
  CHECK(looks.insert("a"));
}

TEST_CASE("starts can be made to differ early", "[guidance]") {
  Solver solver(on_device());
  const Puzzle puzzle = generate({.size = {12, 12}}).puzzle;
  StartOptions options{.plan = {Order::rows}, .depth = Depth{60}, .count = 12, .width = Width{3000}};
  for (const bool differs : {false, true}) {
    if (differs) options.differ_within = Depth{12};
    const std::vector<Board> boards = found_starts(solver, puzzle, options);
    std::set<std::vector<Board::Cell>> first_rows;
    for (const Board& board : boards) {
      CHECK((board == first_squares(board, 60) && board.as_hints().size() == 60 &&
             verify(puzzle, board).faults.empty()));
      first_rows.insert(first_squares(board, 12).cells());
    }
    CHECK(boards.size() == 12);
    CHECK((first_rows.size() == 12) == differs);
    CHECK(found_starts(solver, puzzle, options) == boards);
  }
}

TEST_CASE("as many different starts come as are wanted, even if hints doom most beginnings", "[guidance]") {
  Solver solver(on_device());
  auto [puzzle, solution] = generate({.size = {12, 12}, .frame_colours = 5, .inner_colours = 14});
  for (const Square square : {Square{2, 2}, Square{2, 9}})
    puzzle.hints.push_back({square, solution[square].value()});
  const StartOptions options{.plan = {Order::rows},
                             .depth = Depth{48},
                             .count = 6,
                             .differ_within = Depth{12},
                             .width = Width{1000}};
  std::set<std::vector<Board::Cell>> first_rows;
  for (const Board& board : found_starts(solver, puzzle, options))
    first_rows.insert(first_squares(board, 12).cells());
  CHECK(first_rows.size() == 6);
  // No narrow beam solves this, and it has far too many beginnings to try.
  const Puzzle hard = generate({.size = {10, 10}}).puzzle;
  CHECK(
      found_starts(solver, hard, {.plan = {Order::rows}, .count = 130, .differ_within = Depth{10}}).empty());
}

TEST_CASE("a ledger or the JSON of a result stands for its best board", "[guidance]") {
  Solver solver(on_device());
  const Puzzle& puzzle = hard_puzzle();
  const auto ledger = fresh_path();
  const MaximizeResult result = solver.maximize(puzzle, {.ledger = ledger, .width = Width{200}});
  CHECK(load_board(ledger, puzzle) == result.boards.front());
  CHECK(load_boards(ledger, puzzle) == std::vector{result.boards.front()});
  CHECK(error_of([&] { return load_board(ledger, spoilt(puzzle)); }) == Mentions{"another puzzle"});
  const Board part = first_squares(result.boards.front(), 30);
  CHECK(parse_board(format_json(Result{}, puzzle, {part, result.boards.front(), part}), puzzle) ==
        result.boards.front());
  CHECK(error_of([&] { return parse_board(format_json(Result{}, puzzle, {}), puzzle); }) ==
        Mentions{"holds no board"});

  Problem corner = small_puzzle();
  corner.region = rectangle({3, 3}, {4, 4});
  const auto blocks = fresh_path();
  Board block;
  solver.solve(corner, [&](const Board& board) { return block = board, Next::stop; }, {.ledger = blocks});
  CHECK(parse_board(format_json(Result{}, corner, {block}), corner.puzzle) == block);
  CHECK(verify(corner.puzzle, load_board(blocks, corner.puzzle)).score == 4);
}

}  // namespace test
