#include "formats/result_boards.hpp"

#include "edgematch/verify.hpp"
#include "formats/board_tokens.hpp"
#include "formats/json_values.hpp"
#include "formats/viewer_url.hpp"

namespace edgematch::detail {

static Board board_of_element(const nlohmann::json& element, const Puzzle& puzzle,
                              const std::vector<Square>& region) {
  const auto cells = element.at("cells").get<std::vector<std::string>>();
  // Only a block's URL says where it lies.
  if (const auto url = element.value("url", nlohmann::json());
      url.is_string() && std::ssize(cells) != puzzle.size.squares())
    return board_of_url(url.get<std::string>(), puzzle).board;
  return board_of_tokens("-", {{1, {cells.begin(), cells.end()}}}, puzzle.size, region);
}

bool is_result_json(std::string_view json) {
  return json.find(R"("board")") == std::string_view::npos &&
         (json.find(R"("cells")") != std::string_view::npos ||
          json.find(R"("boards")") != std::string_view::npos);
}

Board best_board_of_result(const std::string& json, const Puzzle& puzzle, const std::vector<Square>& region) {
  using Event = nlohmann::json::parse_event_t;
  std::optional<Board> best;
  std::pair<int, int> best_rank{-1, 0};
  // Each board is dropped once it is judged, since a list may have thousands.
  const auto judge = [&](int depth, Event event, nlohmann::json& value) {
    if (event != Event::object_end || !value.contains("cells")) return limit_nesting(depth, event, value);
    Board board = board_of_element(value, puzzle, region);
    if (const Verdict verdict = verify(puzzle, board); std::pair(verdict.placed, verdict.score) > best_rank) {
      best_rank = {verdict.placed, verdict.score};
      best = std::move(board);
    }
    return false;
  };
  try {
    [[maybe_unused]] const auto rest = nlohmann::json::parse(json, judge);
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        concat("it is not the JSON of one result: ", std::string_view(error.what()).substr(0, 160)));
  }
  if (!best) throw InputError("this result holds no board");
  return *best;
}

}  // namespace edgematch::detail
