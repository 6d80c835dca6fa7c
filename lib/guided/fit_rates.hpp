#pragma once

// A model of a tree that allows mismatches: the mean number of moves that fit at each level. From it follow
// the boards that a search will reach for a step of work, and so the best depths at which to allow each
// mismatch.
#include "guided/score_tree.hpp"

namespace edgematch::detail {

/// A number of nodes or steps. Those of large puzzles are beyond the range of a double.
using Amount = long double;
/// The depths from which one more mismatch is allowed, ascending.
using Schedule = std::vector<int>;

/// The part of a tree that one round searches.
struct RoundScope {
  /// The tables leave out the pieces placed before this depth.
  int folded = 0;
  int start = 0;
  /// What a round costs the host, in a lane's steps, for each partial board at `start`.
  Amount overhead = 1;
};

/// What lies below one partial board at a scope's start.
struct Forecast {
  /// The partial boards of each depth, from 0 to the whole board.
  std::vector<Amount> width;
  /// The scope's overhead included.
  Amount steps = 0;

  [[nodiscard]] Amount per_step(int depth) const { return width[depth] / steps; }
  /// The greatest depth that is reached this often in a step, or else `start`.
  [[nodiscard]] int deepest_with(Amount rate, int start) const;
};

/// How many moves match at each level, and how many mismatch once. It starts from the pieces' colours, and
/// learns from the nodes that a device counts.
class FitRates {
 public:
  /// `used_up` are colours that will be gone before mismatches begin.
  FitRates(const CheckedProblem& problem, const FillOrder& order, const std::vector<Colour>& used_up);

  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()); }
  /// `schedule` has the mismatches that are still to come at the scope's start.
  [[nodiscard]] Forecast forecast(const RoundScope& scope, const Schedule& schedule) const;
  /// The schedule with this many breaks that gives the most whole boards for a step.
  [[nodiscard]] Schedule best_schedule(const RoundScope& scope, int breaks) const;
  /// The fewest breaks, up to `at_most`, with which a whole board is expected within `steps`.
  [[nodiscard]] int breaks_within(const RoundScope& scope, Amount steps, int at_most) const;

  /// `arrivals[i]` partial boards of depth `start + i` were seen where `expected` was forecast.
  void learn(int start, const std::vector<std::uint64_t>& arrivals, const Forecast& expected);

 private:
  struct Rates {
    double matching = 0;
    double breaking = 0;
    // Nodes seen, and those that the two rates above would have given.
    double seen = 0;
    double predicted = 0;

    [[nodiscard]] double correction() const;
  };

  [[nodiscard]] Rates corrected(int level) const;
  /// The candidates that a lane tries for each that is free.
  [[nodiscard]] double crowding(const RoundScope& scope, int level) const;
  /// Profit is the whole boards that are reached, less `price` for each step. Returns the highest, and the
  /// schedule that gives it.
  Amount best_profit(const RoundScope& scope, Amount price, Schedule& schedule) const;

  std::vector<Rates> levels_;
};

}  // namespace edgematch::detail
