#include <algorithm>

#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

static void copy_weights(const Weights& own, double* weights, size_t length) {
  if (length != own.nats.size())
    throw InputError("this puzzle has " + std::to_string(own.nats.size()) + " weights, not " +
                     std::to_string(length));
  std::ranges::copy(own.nats, required(weights, "weights"));
}

size_t edgematch_puzzle_weights_length(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->colours.size() * puzzle->puzzle.size.squares() : 0;
}

edgematch_code edgematch_weights_load(const edgematch_puzzle* puzzle, const char* path, double* weights,
                                      size_t length, edgematch_error** error) {
  return attempt(error,
                 [&] { copy_weights(load_weights(path_at(path), puzzle_of(puzzle)), weights, length); });
}

edgematch_code edgematch_result_weights(const edgematch_result* result, const edgematch_puzzle* puzzle,
                                        double* weights, size_t length, edgematch_error** error) {
  return attempt(error, [&] {
    const std::optional<Tally>& tally = required(result, "result")->tally;
    if (!tally) throw InputError("this result has no tally: count with the option 'tally'");
    copy_weights(weights_from_tally(puzzle_of(puzzle), *tally), weights, length);
  });
}
