// Results as JSON, as a user's program gets them. The scripts check the same keys through the program.
#include "support.hpp"

namespace test {

TEST_CASE("a result is JSON with exact counts, and says if it is incomplete", "[host]") {
  Result result{
      .solutions = Count::parse("18446744073709551617"), .distinct = 2, .nodes = 7, .seconds = Seconds{1.5}};
  CHECK(format_json(result) ==
        R"({"status":"complete","whole":true,"solutions":"18446744073709551617","distinct":"2","nodes":"7",)"
        R"("seconds":1.5,"search":"exact","devices":[]})");
  result = {.status = Status::time_limit, .nodes = 3, .nodes_by_depth = {1, 2}, .whole = false};
  CHECK(
      format_json(result) ==
      R"({"status":"stopped","whole":false,"solutions":"0","distinct":null,"nodes":"3",)"
      R"("nodes_by_depth":["1","2"],"seconds":0.0,"search":"exact","stopped_by":"time limit","devices":[]})");
}

TEST_CASE("a forecast has a time only with a rate", "[host]") {
  const HuntEstimate hunt{.nodes_per_solution = 600, .passes = {{Width{8}, 50, 0.25}}};
  CHECK(format_json(hunt, 200) ==
        R"({"search":"guided","nodes_per_second":200.0,"seconds_per_solution":3.0,)"
        R"("nodes_per_solution":600.0,"passes":[{"width":"8","nodes":50.0,"chance":0.25}]})");
  CHECK(format_json(hunt) == Mentions{R"("seconds_per_solution":null)"});
}

TEST_CASE("boards in JSON are cropped to their region", "[host]") {
  const Generated made = generate({.size = {3, 3}, .seed = Seed{1}});
  Problem problem = made.puzzle;
  Board board = made.planted;
  board[parse_square("C2")].reset();
  problem.region = parse_squares("B2 B3 C3");
  const std::string block = format_json(problem.puzzle, board, problem.region);
  const auto token = [&](const char* square) {
    return '"' + to_string(board[parse_square(square)].value()) + '"';
  };
  CHECK(block ==
        Mentions{R"({"cells":[)" + token("B2") + "," + token("B3") + R"(,"---/-",)" + token("C3") + "]"});
  CHECK(block == Mentions{"board_w=2&board_h=2"});
  CHECK(format_json(Result{}, problem, {board, board}) ==
        Mentions{R"({"boards":[)" + block + "," + block + R"(],"status":"complete")"});
  CHECK(format_json(Merged{.puzzle = problem.puzzle, .boards = {board}, .region = problem.region}) ==
        Mentions{R"({"boards":[)" + block + "],"});
  CHECK(crop_to_region(board, {}) == board);
  CHECK(error_of([&] { return crop_to_region(board, parse_squares("A1 D1")); }) ==
        Mentions{"D1 is not on a 3x3"});
}

TEST_CASE("a driver's text cannot break the JSON", "[host]") {
  CHECK(format_json(std::vector<DeviceInfo>{{.name = "a\"b\xFF"}}) ==
        Mentions{"\"name\":\"a\\\"b\xEF\xBF\xBD\""});
}

}  // namespace test
