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

static SearchOptions search_options(Call& call) {
  auto own = call.read<SearchOptions>();
  if (call.options().on_progress.function)
    own.on_progress = [&call](const Progress& now) { call.report(now); };
  return own;
}

edgematch_result* edgematch_count(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                  const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "count");
    const Problem problem = call.problem(puzzle);
    return edgematch_result(solver_of(solver).count(problem, search_options(call)));
  });
}

edgematch_result* edgematch_solve(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                  edgematch_board_callback on_board, void* user,
                                  const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    required(on_board, "on_board");
    Call call(options, "solve");
    const Problem problem = call.problem(puzzle);
    std::vector<std::int16_t> array(array_length(problem.puzzle.size));
    const auto hand_over = [&](const Board& board) {
      board_to_array(board, array);
      return Call::next_after(on_board(user, array.data(), array.size()));
    };
    return edgematch_result(solver_of(solver).solve(problem, hand_over, search_options(call)));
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
