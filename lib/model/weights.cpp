#include <cmath>

#include "edgematch/errors.hpp"
#include "edgematch/guidance.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

static std::size_t place_in(const Weights& weights, Square square, Placement placement) {
  const std::size_t moves = weights.nats.size() / std::max(weights.size.squares(), 1);
  if (!contains(weights.size, square) || placement.piece < PieceNumber{1} || placement.turns > Turns{3} ||
      static_cast<std::size_t>(placement.piece) > moves / 4)
    throw InputError(concat("the weights have no ", to_string(placement), " on ", to_string(square)));
  return index_of(weights.size, square) * moves + move_of(placement);
}

Weights::Weights(const Puzzle& puzzle) : size(puzzle.size) {
  check_puzzle(puzzle);
  nats.resize(4 * puzzle.pieces.size() * size.squares());
}

double Weights::operator()(Square square, Placement placement) const {
  return nats[place_in(*this, square, placement)];
}

double& Weights::operator()(Square square, Placement placement) {
  return nats[place_in(*this, square, placement)];
}

Weights weights_from_tally(const Puzzle& puzzle, const Tally& tally) {
  Weights weights(puzzle);
  for (const TallyEntry& entry : tally)
    weights(entry.square, entry.placement) = std::log1p(std::min(entry.solutions.to_double(), 1e300));
  return weights;
}

}  // namespace edgematch
