#include "call.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_estimation {
  Estimate estimate;
  std::string json;
};

edgematch_estimation* edgematch_estimate(const edgematch_puzzle* puzzle, const edgematch_options* options,
                                         edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "estimate");
    const Problem problem = call.problem(puzzle);
    auto own = call.read<EstimateOptions>();
    own.on_progress = [&](double share) {
      call.report_share(share);
      if (call.stop().stop_requested()) throw CodedError(EDGEMATCH_ERROR_STOPPED, "the estimate was stopped");
    };
    const Estimate size = estimate(problem, own);
    return edgematch_estimation{size, format_json(size)};
  });
}

void edgematch_estimation_free(edgematch_estimation* estimation) { delete estimation; }

double edgematch_estimation_nodes(const edgematch_estimation* estimation) {
  return estimation ? estimation->estimate.nodes.value : 0;
}
double edgematch_estimation_nodes_error(const edgematch_estimation* estimation) {
  return estimation ? estimation->estimate.nodes.error : 0;
}
double edgematch_estimation_solutions(const edgematch_estimation* estimation) {
  return estimation ? estimation->estimate.solutions.value : 0;
}
double edgematch_estimation_theory_solutions(const edgematch_estimation* estimation) {
  return estimation ? estimation->estimate.theory.solutions : 0;
}
const char* edgematch_estimation_json(const edgematch_estimation* estimation) {
  return estimation ? estimation->json.c_str() : nullptr;
}
