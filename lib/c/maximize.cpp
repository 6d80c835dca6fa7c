#include "call.hpp"
#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_best {
  std::vector<std::int16_t> board;
  Score score;
  Placed placed;
  bool is_optimal;
  std::string json;
};

edgematch_best* edgematch_maximize(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                   edgematch_improvement_callback on_improvement, void* user,
                                   const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "maximize");
    const Size size = puzzle_of(puzzle).size;
    auto own = call.read(MaximizeOptions{.from = call.from(size), .guidance = call.guidance(size)});
    own.on_progress = [&call](const MaximizeProgress& now) {
      call.report({.share_done = now.share_done, .nodes = now.nodes, .elapsed = now.elapsed}, now.score);
    };
    const auto telling = [&](Callback<edgematch_improvement_callback> callback) {
      return [&call, callback](const Board& board, Score score) {
        const auto array = array_of(board);
        call.tell(callback, array.data(), array.size(), static_cast<int>(score));
      };
    };
    own.on_improvement = telling({on_improvement, user});
    if (call.options().on_kept.function) own.on_kept = telling(call.options().on_kept);
    const MaximizeResult result = solver_of(solver).maximize(puzzle_of(puzzle), own);
    return edgematch_best{array_of(result.boards.at(0)), result.score, result.placed, result.optimal,
                          format_json(result, puzzle_of(puzzle))};
  });
}

void edgematch_best_free(edgematch_best* best) { delete best; }

const int16_t* edgematch_best_board(const edgematch_best* best) {
  return best ? best->board.data() : nullptr;
}
int edgematch_best_score(const edgematch_best* best) { return best ? static_cast<int>(best->score) : 0; }
int edgematch_best_placed(const edgematch_best* best) { return best ? static_cast<int>(best->placed) : 0; }
int edgematch_best_is_optimal(const edgematch_best* best) { return best && best->is_optimal; }
const char* edgematch_best_json(const edgematch_best* best) { return best ? best->json.c_str() : nullptr; }
