#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_verdict {
  Verdict verdict;
  std::string json;
};

edgematch_verdict* edgematch_verify(const edgematch_puzzle* puzzle, const int16_t* board, size_t length,
                                    edgematch_error** error) {
  return create(error, [&] {
    const Verdict verdict = verify(puzzle_of(puzzle), board_at(puzzle, board, length));
    return edgematch_verdict{verdict, format_json(verdict)};
  });
}

void edgematch_verdict_free(edgematch_verdict* verdict) { delete verdict; }

int edgematch_verdict_is_valid(const edgematch_verdict* verdict) { return verdict && verdict->verdict.valid; }
int edgematch_verdict_is_solved(const edgematch_verdict* verdict) {
  return verdict && verdict->verdict.solved;
}
int edgematch_verdict_score(const edgematch_verdict* verdict) { return verdict ? verdict->verdict.score : 0; }
const char* edgematch_verdict_json(const edgematch_verdict* verdict) {
  return verdict ? verdict->json.c_str() : nullptr;
}
