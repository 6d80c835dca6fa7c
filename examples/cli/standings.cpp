#include "standings.hpp"

#include <iostream>

namespace cli {

using namespace edgematch;

static std::size_t deepest(const Standings& standings) {
  std::size_t depth = standings.nodes_by_depth.size();
  while (depth > 0 && standings.nodes_by_depth[depth - 1] == 0) --depth;
  return depth;
}

Json standings_json(const Puzzle& puzzle, const Standings& standings) {
  Json json{{"score", standings.score},
            {"joins", standings.perfect},
            {"boards", Json::array()},
            {"boards_by_score", Json::object()},
            {"nodes", standings.nodes.to_string()},
            {"nodes_by_depth", Json::array()},
            {"device_seconds", standings.device_time.count()}};
  for (const Board& board : standings.boards) json["boards"].push_back(board_json(puzzle, board));
  for (const auto& [score, boards] : standings.boards_by_score)
    json["boards_by_score"][std::to_string(static_cast<int>(score))] = boards.to_string();
  for (const Count& nodes : standings.nodes_by_depth) json["nodes_by_depth"].push_back(nodes.to_string());
  return json;
}

void print_standings(const Arguments& arguments, const Puzzle& puzzle, const Standings& standings) {
  print_board(puzzle, standings.boards.front());
  std::cout << "score      " << static_cast<int>(standings.score) << " of "
            << static_cast<int>(standings.perfect)
            << (standings.score == standings.perfect ? ": a solution\n" : "; a better board may exist\n");
  constexpr int most_scores = 6;
  auto entry = standings.boards_by_score.rbegin();
  for (int shown = 0; shown < most_scores && entry != standings.boards_by_score.rend(); ++shown, ++entry)
    std::cout << "boards     " << static_cast<int>(entry->first) << ": " << with_commas(entry->second)
              << '\n';
  for (std::size_t level = 0; arguments.by_depth && level < deepest(standings); ++level) {
    if (standings.nodes_by_depth[level] > 0) print_depth(level + 1, standings.nodes_by_depth[level]);
  }
  if (deepest(standings) > 0)
    std::cout << "nodes      " << with_commas(standings.nodes) << ", as deep as " << deepest(standings)
              << '\n';
}

}  // namespace cli
