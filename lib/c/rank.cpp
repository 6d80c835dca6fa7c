#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_ranking {
  std::string json;
  std::vector<std::uint64_t> units{};
  std::vector<std::int16_t> boards{};
  std::vector<double> solutions{};
  std::vector<double> nodes{};
};

edgematch_ranking* edgematch_rank(const edgematch_puzzle* puzzle, const edgematch_options* options,
                                  edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "rank");
    const Problem problem = call.problem(puzzle);
    auto own = call.read<RankOptions>();
    own.on_progress = [&](double share) { call.report_share(share); };
    const std::vector<RankedUnit> units = rank_units(problem, own);
    edgematch_ranking ranking{format_json(units)};
    for (const RankedUnit& unit : units) {
      ranking.units.push_back(static_cast<std::uint64_t>(unit.unit));
      append_to_array(unit.board, ranking.boards);
      ranking.solutions.push_back(unit.solutions);
      ranking.nodes.push_back(unit.nodes);
    }
    return ranking;
  });
}

void edgematch_ranking_free(edgematch_ranking* ranking) { delete ranking; }

size_t edgematch_ranking_count(const edgematch_ranking* ranking) {
  return ranking ? ranking->units.size() : 0;
}
const uint64_t* edgematch_ranking_units(const edgematch_ranking* ranking) {
  return ranking ? ranking->units.data() : nullptr;
}
const int16_t* edgematch_ranking_boards(const edgematch_ranking* ranking) {
  return ranking ? ranking->boards.data() : nullptr;
}
const double* edgematch_ranking_solutions(const edgematch_ranking* ranking) {
  return ranking ? ranking->solutions.data() : nullptr;
}
const double* edgematch_ranking_nodes(const edgematch_ranking* ranking) {
  return ranking ? ranking->nodes.data() : nullptr;
}
const char* edgematch_ranking_json(const edgematch_ranking* ranking) {
  return ranking ? ranking->json.c_str() : nullptr;
}
