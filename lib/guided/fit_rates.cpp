#include "guided/fit_rates.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace edgematch::detail {
namespace {

// The pieces' colours count for as much as this many nodes that a device has seen.
constexpr double prior_nodes = 30;
// Each round multiplies the weight of earlier ones by this, since their schedules and openings were
// different.
constexpr double memory = 0.9;

/// The chances that two sides match, away from the frame and along it.
std::array<double, 2> match_chances(const CheckedProblem& problem, const std::vector<Colour>& used_up) {
  const Puzzle& puzzle = problem.puzzle;
  std::array<std::map<Colour, double>, 2> times;
  for (const int index : problem.pool) {
    const Piece& piece = puzzle.pieces[index];
    for (const Side side : all_sides) {
      if (is_rim_side(puzzle, piece, side) ||
          std::find(used_up.begin(), used_up.end(), piece[side]) != used_up.end())
        continue;
      times[is_frame_side(puzzle, piece, side) ? 1 : 0][piece[side]] += 1;
    }
  }
  std::array<double, 2> chances{};
  for (std::size_t kind = 0; kind < chances.size(); ++kind) {
    double sides = 0;
    for (const auto& [colour, count] : times[kind]) {
      sides += count;
      chances[kind] += count * count;
    }
    chances[kind] = sides > 0 ? chances[kind] / (sides * sides) : 1;
  }
  return chances;
}

}  // namespace

int Forecast::deepest_with(Amount rate, int start) const {
  int depth = static_cast<int>(width.size()) - 1;
  while (depth > start && per_step(depth) < rate) --depth;
  return depth;
}

FitRates::FitRates(const CheckedProblem& problem, const FillOrder& order,
                   const std::vector<Colour>& used_up) {
  const Puzzle& puzzle = problem.puzzle;
  const auto chances = match_chances(problem, used_up);
  // For each shape of rim: the pieces that are left, and the turns in which one suits a square.
  std::map<Piece, std::pair<double, double>> stocks;
  Board filled = problem.hinted;
  for (const Square square : order) {
    const Piece rim = puzzle.has_rim ? rim_pattern(puzzle.size, square) : Piece{};
    const auto [stock, is_new] = stocks.try_emplace(puzzle.pieces_turn ? least_turn(rim) : rim);
    auto& [pieces, turns] = stock->second;
    if (is_new) {
      PieceSet suitable;
      const auto moves = legal_moves(problem, square);
      for (const Move move : moves) suitable.set(piece_of(move));
      pieces = static_cast<double>(suitable.count());
      turns = static_cast<double>(moves.size()) / std::max(pieces, 1.0);
    }
    double matching = std::max(pieces--, 0.0) * turns;
    double odds_of_one_break = 0;
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle.size, square, side);
      if (!next || !filled[*next]) continue;
      const bool on_frame = is_frame_join(puzzle, square, side);
      matching *= chances[on_frame ? 1 : 0];
      if (!on_frame) odds_of_one_break += 1 / chances[0] - 1;
    }
    levels_.push_back({matching, matching * odds_of_one_break});
    filled[square] = Placement{};
  }
}

double FitRates::Rates::correction() const { return (seen + prior_nodes) / (predicted + prior_nodes); }

FitRates::Rates FitRates::corrected(int level) const {
  const Rates& rates = levels_[level];
  return {rates.matching * rates.correction(), rates.breaking * rates.correction()};
}

double FitRates::crowding(const RoundScope& scope, int level) const {
  return static_cast<double>(depth() - scope.folded) / (depth() - level);
}

Forecast FitRates::forecast(const RoundScope& scope, const Schedule& schedule) const {
  Forecast forecast{std::vector<Amount>(depth() + 1), scope.overhead};
  std::vector<Amount> by_breaks(schedule.size() + 1);
  forecast.width[scope.start] = by_breaks[0] = 1;
  for (int level = scope.start; level < depth(); ++level) {
    const Rates rates = corrected(level);
    for (auto breaks = by_breaks.size(); breaks-- > 0;) {
      const Amount parents = by_breaks[breaks];
      const bool may_break = breaks < schedule.size() && schedule[breaks] <= level;
      const double tried = levels_[level].matching + (may_break ? levels_[level].breaking : 0);
      forecast.steps += parents * (1 + tried * crowding(scope, level));
      if (may_break) by_breaks[breaks + 1] += parents * rates.breaking;
      by_breaks[breaks] = parents * rates.matching;
    }
    forecast.width[level + 1] = std::accumulate(by_breaks.begin(), by_breaks.end(), Amount{});
  }
  return forecast;
}

Amount FitRates::best_profit(const RoundScope& scope, Amount price, Schedule& schedule) const {
  // The worth of a partial board at the level below, by its breaks.
  std::vector<Amount> worth(schedule.size() + 1, 1);
  std::fill(schedule.begin(), schedule.end(), depth() - 1);
  for (int level = depth() - 1; level >= scope.start; --level) {
    const Rates rates = corrected(level);
    const Amount matching_cost = price * (1 + levels_[level].matching * crowding(scope, level));
    const Amount breaking_cost = price * levels_[level].breaking * crowding(scope, level);
    for (std::size_t breaks = 0; breaks < worth.size(); ++breaks) {
      const Amount gain = breaks < schedule.size() ? rates.breaking * worth[breaks + 1] - breaking_cost : 0;
      if (gain > 0) schedule[breaks] = level;
      worth[breaks] = rates.matching * worth[breaks] - matching_cost + std::max<Amount>(gain, 0);
    }
  }
  return worth[0] - price * scope.overhead;
}

Schedule FitRates::best_schedule(const RoundScope& scope, int breaks) const {
  // The best ratio of boards to steps is the price of a step at which the best profit is zero.
  Schedule schedule(breaks);
  Amount low = -2000;
  Amount high = 0;
  while (high - low > 0.05L) {
    const Amount middle = (low + high) / 2;
    (best_profit(scope, std::exp(middle), schedule) > 0 ? low : high) = middle;
  }
  best_profit(scope, std::exp(low), schedule);
  std::sort(schedule.begin(), schedule.end());
  return schedule;
}

int FitRates::breaks_within(const RoundScope& scope, Amount steps, int at_most) const {
  Schedule schedule;
  const auto is_enough = [&](int breaks) {
    schedule.resize(breaks);
    return best_profit(scope, 1 / std::max<Amount>(steps, 1), schedule) > 0;
  };
  int low = 0;
  int high = at_most;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (is_enough(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

void FitRates::learn(int start, const std::vector<std::uint64_t>& arrivals, const Forecast& expected) {
  for (int i = 0; i + 1 < std::ssize(arrivals) && expected.width[start + i] > 0; ++i) {
    Rates& rates = levels_[start + i];
    const auto growth = static_cast<double>(expected.width[start + i + 1] / expected.width[start + i]);
    rates.predicted =
        memory * rates.predicted + static_cast<double>(arrivals[i]) * growth / rates.correction();
    rates.seen = memory * rates.seen + static_cast<double>(arrivals[i + 1]);
  }
}

}  // namespace edgematch::detail
