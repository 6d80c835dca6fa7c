#pragma once

// A caller's own ideas for a guided search: what a move is worth, and where to start.
#include <cstddef>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/tally.hpp"

namespace edgematch {

inline constexpr std::size_t max_starts = 1'000'000;
/// The most different sets of squares that the starts of one search may fill.
inline constexpr std::size_t max_outlines = 256;
/// A move counts as at most so many nats worse than the best move of its square.
inline constexpr double max_weight_gap = 16;

/// What each turned piece adds to a partial board's merit on each square. Merit is the natural logarithm of a
/// board's promise, so one nat more makes it e times as promising.
struct EDGEMATCH_API Weights {
  Weights() = default;
  /// All 0.
  explicit Weights(const Puzzle& puzzle);

  /// Throws InputError if there is no such square, piece or turn.
  [[nodiscard]] double operator()(Square square, Placement placement) const;
  double& operator()(Square square, Placement placement);

  Size size{};
  /// By row, column, piece and turns, the last changing fastest. Empty for no weights.
  std::vector<double> nats{};

  friend bool operator==(const Weights&, const Weights&) = default;
};

/// A move's weight is the logarithm of its solutions plus one.
[[nodiscard]] EDGEMATCH_API Weights weights_from_tally(const Puzzle& puzzle, const Tally& tally);

struct Guidance {
  Weights weights{};
  /// Multiplies the built-in merit, from 0 to 4. The cost of a fault stays as it is.
  double merit_scale = 1;
  /// Partial boards, of which each board that is found extends one. Those that fill the same squares are one
  /// beam. Several such beams share the width by their numbers of starts.
  std::vector<Board> starts{};

  [[nodiscard]] bool empty() const { return weights.nats.empty() && merit_scale == 1 && starts.empty(); }
};

}  // namespace edgematch
