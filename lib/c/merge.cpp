#include <algorithm>

#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_merged {
  edgematch_puzzle puzzle;
  std::string nodes;
  std::string json;
  Score score{};
  bool is_whole = false;
  std::optional<std::string> solutions{};
  std::optional<std::string> distinct{};
};

edgematch_merged* edgematch_merge(const char* const* paths, size_t count, edgematch_board_callback on_board,
                                  void* user, const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "merge");
    std::vector<std::filesystem::path> files(count);
    std::ranges::transform(array_at(paths, count, "paths"), files.begin(), path_at);
    BoardCallback wants_more = on_board != nullptr ? handing_to(on_board, user) : BoardCallback{};
    const auto hand_over = [&](const Board& board) {
      if (wants_more && wants_more(board) == Next::stop) wants_more = {};
    };
    if (std::ranges::any_of(files, is_score_ledger)) {
      const auto target = call.take("target");
      call.refuse_the_rest();
      const MergedStandings best = merge_score_ledgers(
          files, target ? std::optional(static_cast<int>(std::get<Score>(*target))) : std::nullopt);
      std::ranges::for_each(best.boards, hand_over);
      return edgematch_merged{edgematch_puzzle(best.puzzle), best.nodes.to_string(), format_json(best),
                              best.score};
    }
    const Merged sum = merge_ledgers(
        files,
        call.read(MergeOptions{.on_board = [&](const Merged&, const Board& board) { hand_over(board); }}));
    return edgematch_merged{edgematch_puzzle(sum.puzzle),
                            sum.nodes.to_string(),
                            format_json(sum),
                            {},
                            sum.whole,
                            sum.solutions.to_string(),
                            sum.distinct ? std::optional(sum.distinct->to_string()) : std::nullopt};
  });
}

void edgematch_merged_free(edgematch_merged* merged) { delete merged; }

const edgematch_puzzle* edgematch_merged_puzzle(const edgematch_merged* merged) {
  return merged ? &merged->puzzle : nullptr;
}
int edgematch_merged_is_whole(const edgematch_merged* merged) { return merged && merged->is_whole; }
const char* edgematch_merged_solutions(const edgematch_merged* merged) {
  return merged && merged->solutions ? merged->solutions->c_str() : nullptr;
}
const char* edgematch_merged_distinct(const edgematch_merged* merged) {
  return merged && merged->distinct ? merged->distinct->c_str() : nullptr;
}
const char* edgematch_merged_nodes(const edgematch_merged* merged) {
  return merged ? merged->nodes.c_str() : nullptr;
}
int edgematch_merged_score(const edgematch_merged* merged) {
  return merged ? static_cast<int>(merged->score) : 0;
}
const char* edgematch_merged_json(const edgematch_merged* merged) {
  return merged ? merged->json.c_str() : nullptr;
}
