// Solvers, counting and solving.
#include "call.hpp"
#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

// It views a string literal, so a zero follows.
const char* edgematch_version(void) { return version().data(); }

edgematch_solver* edgematch_solver_new(const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Solver solver(Call(options, "making a solver").read<SolverOptions>());
    std::string json = format_json(solver.devices());
    return edgematch_solver{std::move(solver), std::move(json)};
  });
}

void edgematch_solver_free(edgematch_solver* solver) { delete solver; }
const char* edgematch_solver_json(const edgematch_solver* solver) {
  return solver ? solver->json.c_str() : nullptr;
}

static SearchOptions search_options(Call& call, const Problem& problem) {
  auto own = call.read(SearchOptions{.guidance = call.guidance(problem.puzzle.size)});
  if (call.options().on_progress.function)
    own.on_progress = [&call](const Progress& now) { call.report(now); };
  return own;
}

edgematch_result* edgematch_count(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                  const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "count");
    const Problem problem = call.problem(puzzle);
    return edgematch_result(solver_of(solver).count(problem, search_options(call, problem)));
  });
}

edgematch_result* edgematch_solve(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                  edgematch_board_callback on_board, void* user,
                                  const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    const BoardCallback hand_over = handing_to(on_board, user);
    Call call(options, "solve");
    const Problem problem = call.problem(puzzle);
    return edgematch_result(solver_of(solver).solve(problem, hand_over, search_options(call, problem)));
  });
}

edgematch_result* edgematch_sample(edgematch_solver* solver, const edgematch_puzzle* puzzle, uint64_t size,
                                   edgematch_board_callback on_board, void* user,
                                   const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    const BoardCallback hand_over = handing_to(on_board, user);
    Call call(options, "sample");
    const Problem problem = call.problem(puzzle);
    return edgematch_result(
        solver_of(solver).sample(problem, SampleSize{size}, hand_over, search_options(call, problem)));
  });
}

edgematch_result* edgematch_find_starts(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                        edgematch_board_callback on_board, void* user,
                                        const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    const BoardCallback hand_over = handing_to(on_board, user);
    Call call(options, "starts");
    const Problem problem = call.problem(puzzle);
    const auto own = call.read(StartOptions{.guidance = call.guidance(problem.puzzle.size)});
    return edgematch_result(solver_of(solver).find_starts(problem, hand_over, own));
  });
}

/// In the order of Status.
constexpr std::array statuses{EDGEMATCH_STATUS_COMPLETE, EDGEMATCH_STATUS_TIME_LIMIT,
                              EDGEMATCH_STATUS_CANCELLED, EDGEMATCH_STATUS_ENOUGH_FOUND,
                              EDGEMATCH_STATUS_WIDTH};

edgematch_result::edgematch_result(const Result& result)
    : status(statuses.at(static_cast<std::size_t>(result.status))),
      is_whole(result.whole),
      solutions(result.solutions.to_string()),
      distinct(result.distinct ? std::optional(result.distinct->to_string()) : std::nullopt),
      nodes(result.nodes.to_string()),
      tally(result.tally),
      json(format_json(result)) {}

void edgematch_result_free(edgematch_result* result) { delete result; }

edgematch_status edgematch_result_status(const edgematch_result* result) {
  return result ? result->status : EDGEMATCH_STATUS_NO_RESULT;
}
int edgematch_result_is_whole(const edgematch_result* result) { return result && result->is_whole; }
const char* edgematch_result_solutions(const edgematch_result* result) {
  return result ? result->solutions.c_str() : nullptr;
}
const char* edgematch_result_distinct(const edgematch_result* result) {
  return result && result->distinct ? result->distinct->c_str() : nullptr;
}
const char* edgematch_result_nodes(const edgematch_result* result) {
  return result ? result->nodes.c_str() : nullptr;
}
const char* edgematch_result_json(const edgematch_result* result) {
  return result ? result->json.c_str() : nullptr;
}

edgematch_code edgematch_count_to_uint64(const char* count, uint64_t* value, edgematch_error** error) {
  return attempt(error, [&] {
    const auto narrow = Count::parse(required(count, "count")).to_uint64();
    if (!narrow) throw CodedError(EDGEMATCH_ERROR_OVERFLOW, std::string(count) + " does not fit in 64 bits");
    *required(value, "value") = *narrow;
  });
}
