// Strategies: how they are read and printed, and how they bind a best-score search.
#include <set>

#include "best_boards.hpp"
#include "model/checked_problem.hpp"

namespace test {
namespace {

/// The mismatches of each square with those that the order fills before it, and with the hints.
std::vector<int> mismatches_by_depth(const Puzzle& puzzle, const std::vector<Square>& order,
                                     const Board& board) {
  std::vector<int> counts(order.size());
  for (const Join join : verify(puzzle, board).mismatches) {
    const auto depth_of = [&](Square square) {
      return (std::find(order.begin(), order.end(), square) - order.begin() + 1) % (std::ssize(order) + 1);
    };
    ++counts.at(std::max(depth_of(join.first), depth_of(join.second)) - 1);
  }
  return counts;
}

}  // namespace

TEST_CASE("a strategy is derived, printed and read back", "[maximize]") {
  Solver solver(on_device());
  Strategy strategy =
      solver.derive_strategy(hard_puzzle(), {.target = Score{255}, .time_limit = Seconds{0.1}});
  CHECK(strategy.order.value().size() == 142);
  CHECK(strategy.breaks.value().size() == 9);
  CHECK((strategy.quota && strategy.colours));
  CHECK(parse_strategy(format_strategy(strategy)) == strategy);
  const Strategy searched = solver.derive_strategy(hard_puzzle());
  CHECK(searched == solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{1e6}}));
  CHECK(searched.breaks.value().size() <
        solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{0}}).breaks.value().size());
}

TEST_CASE("a strategy's order, breaks and quota bind the search", "[maximize]") {
  Solver solver(on_device());
  const auto search_with = [&](const Strategy& strategy) {
    MaximizeResult result = solver.maximize(hard_puzzle(), {.strategy = strategy, .width = Width{2000}});
    CHECK(result.strategy == strategy);
    check_standings(hard_puzzle(), result);
    return result;
  };
  const auto deepest = [](const MaximizeResult& result) {
    return std::ranges::count_if(result.nodes_by_depth, [](const Count& count) { return count > 0; });
  };
  const std::vector<Square> order = detail::CheckedProblem(hard_puzzle()).open;
  Strategy strategy{order, std::vector<Colour>{}, std::vector<Strategy::QuotaPoint>{}, std::vector<Depth>{}};
  // With no mismatch, the tree of this puzzle dies out long before its 142 squares are filled.
  const auto strict = deepest(search_with(strategy));
  CHECK((strict > 70 && strict < 135));

  for (int depth = 100; depth < 142; ++depth) strategy.breaks.value().push_back(Depth{depth});
  const MaximizeResult late = search_with(strategy);
  CHECK(deepest(late) == 142);
  for (const Board& board : late.boards) {
    int so_far = 0;
    const std::vector<int> counts = mismatches_by_depth(hard_puzzle(), order, board);
    for (int depth = 0; depth < 142; ++depth) REQUIRE((so_far += counts[depth]) <= std::max(depth - 99, 0));
  }

  // Pieces on the rim have fewer than four sides that count, so no board meets this quota.
  std::set<Colour> colours;
  for (const Piece& piece : hard_puzzle().pieces) colours.insert(piece.begin(), piece.end());
  strategy.colours.emplace(std::next(colours.begin()), colours.end());
  strategy.quota = {{Depth{100}, 400}};
  CHECK(deepest(search_with(strategy)) == 0);
}

TEST_CASE("a strategy as people type it, and one that cannot be used", "[host]") {
  const Strategy typed =
      parse_strategy("\xEF\xBB\xBF{ // mine\r\n \"colors\": [4.0, \"5\",], \"order\": \"a1:b2\",\r\n}");
  CHECK(typed == Strategy{rectangle({}, {1, 1}), {{Colour{4}, Colour{5}}}});
  CHECK(parse_strategy(R"({"breaks": [7, 7.0, "7", "7.00"]})").breaks == std::vector(4, Depth{7}));
  const auto refusal = [](const char* text) {
    return error_of([&] { check_maximize(small_puzzle(), {.strategy = parse_strategy(text, "s.json")}); });
  };
  CHECK(refusal("{\n\"breaks\": [1 2]}") == Mentions{"s.json: it is not JSON: parse error at line 2"});
  CHECK(refusal(R"({"version": 2})") == Mentions{"later release"});
  CHECK(refusal(R"({"brakes": []})") == Mentions{"is no part of a strategy"});
  CHECK(refusal(R"({"breaks": [-1]})") == Mentions{"whole numbers"});
  CHECK(refusal(R"({"breaks": ["7.5"]})") == Mentions{"whole numbers"});
  CHECK(refusal(R"({"breaks": [26]})") == Mentions{"25 empty squares"});
  CHECK(refusal(R"({"colours": [77]})") == Mentions{"colour 77"});
  CHECK(refusal(R"({"quota": [[5, 1]]})") == Mentions{"no colours"});
  CHECK(refusal(R"({"colours": [4], "quota": [[5, 2], [4, 3]]})") == Mentions{"must go up"});
  CHECK(refusal(R"({"colours": [4], "quota": [[25, 90]]})") == Mentions{"cannot be met"});
  CHECK(refusal(R"({"order": ["A1:E4"]})") == Mentions{"leaves out A5"});
  CHECK(error_of([] { check_maximize(small_puzzle(), {.target = Score{41}}); }) == Mentions{"from 0 to 40"});
}

}  // namespace test
