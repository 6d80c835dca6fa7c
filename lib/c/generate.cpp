#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

static edgematch_puzzle with_planted(Generated made, int16_t* planted, size_t length) {
  if (length != 0) board_to_array(made.planted, array_at(planted, length, "planted"));
  return edgematch_puzzle(std::move(made.puzzle));
}

static GenerateOptions generate_options(Call& call, Size size) {
  if (call.take("size")) throw InputError("the size to generate is an argument, and no option");
  return call.read(GenerateOptions{.size = size});
}

edgematch_puzzle* edgematch_generate(int width, int height, int16_t* planted, size_t length,
                                     const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "generate");
    return with_planted(generate(generate_options(call, {width, height})), planted, length);
  });
}

edgematch_puzzle* edgematch_generate_unique(edgematch_solver* solver, int width, int height, int16_t* planted,
                                            size_t length, const edgematch_options* options,
                                            edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "generate");
    UniqueOptions own{.stop = call.stop(),
                      .on_progress = [&](int, const Progress& now) { call.report(now); }};
    if (const auto limit = call.take("time-limit")) own.time_limit = std::get<Seconds>(*limit);
    auto made = solver_of(solver).generate_unique(generate_options(call, {width, height}), own);
    if (!made) throw CodedError(EDGEMATCH_ERROR_STOPPED, "it was stopped before a puzzle was proved unique");
    return with_planted(*std::move(made), planted, length);
  });
}
