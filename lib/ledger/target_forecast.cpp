// Each point of score is rarer than the last by a factor that grows slowly. So the counts of good boards give
// the rate of better ones. docs/best-score.md has the method.
#include "ledger/target_forecast.hpp"

#include <algorithm>
#include <cmath>

namespace edgematch::detail {
namespace {

/// A score with fewer boards than this may be one lucky family.
constexpr double enough_boards = 30;
/// Boards come in families of near relatives, and the wait is for a family.
constexpr double family_size = 3;
/// Each point's factor is this power of the last one's.
constexpr double steepening = 1.08;
/// The range is this wide for a score that has enough boards, and widens by the second factor for each point
/// more.
constexpr double least_spread = 2.5;
constexpr double spread_per_point = 1.5;
/// If the counts give only the least that the factor can be, it may be this many times more.
constexpr double unseen_spread = 10;

/// By score, the boards that have at least that.
template <class Measure>
std::map<int, double> boards_from(const std::map<Measure, Count>& counts) {
  std::map<int, double> at_least;
  if (counts.empty()) return at_least;
  double sum = 0;
  for (auto score = static_cast<int>(counts.rbegin()->first);
       score >= static_cast<int>(counts.begin()->first); --score) {
    if (const auto found = counts.find(Measure{score}); found != counts.end())
      sum += found->second.to_double();
    at_least[score] = sum;
  }
  return at_least;
}

/// How many times as long a search must be to find so many times its boards. A longer search is wider, and
/// until it has about a GPU's second of nodes, each node then yields more.
double length_for(double times_boards, double nodes) {
  constexpr double gain_power = 0.4;
  constexpr double nodes_of_best_yield = 1e10;
  const double most_gain = std::pow(std::max(nodes_of_best_yield / std::max(nodes, 1.0), 1.0), gain_power);
  return times_boards / std::clamp(std::pow(times_boards, gain_power / (1 + gain_power)), 1.0, most_gain);
}

}  // namespace

TimeForecast time_like(Seconds taken) {
  // Nine waits of ten are between a twentieth of their mean and three times it.
  return {taken, taken / 3, taken * 20};
}

std::optional<TimeForecast> time_to_reach(const Standings& standings, int target, double devices) {
  const std::map<int, double> at_least = standings.goal == Goal::joins
                                             ? boards_from(standings.boards_by_score)
                                             : boards_from(standings.boards_by_placed);
  const auto known = std::find_if(at_least.rbegin(), at_least.rend(), [&](const auto& entry) {
    return entry.first <= target && entry.second >= enough_boards;
  });
  if (known == at_least.rend() || standings.device_time <= Seconds{}) return std::nullopt;
  const auto& [score, boards] = *known;
  // Both factors err on the low side: the first allows for one family more, and the last cut hides some of
  // the boards of the lowest scores.
  const double better = at_least.contains(score + 1) ? at_least.at(score + 1) : 0;
  const double to_next = boards / (better + family_size);
  const double from_last =
      at_least.contains(score - 1) ? std::pow(at_least.at(score - 1) / boards, steepening) : 0;
  const double factor = std::max(to_next, from_last);
  const int points = target - score;
  const double rarity = std::pow(factor, (std::pow(steepening, points) - 1) / (steepening - 1));
  const Seconds value = standings.device_time / devices *
                        length_for(family_size * rarity / boards, standings.nodes.to_double());
  const double spread = least_spread * std::pow(spread_per_point, points);
  const Seconds high =
      value * spread * (better == 0 && factor == to_next ? std::pow(unseen_spread, points) : 1);
  if (!std::isfinite(high.count())) return std::nullopt;
  return TimeForecast{value, value / spread, high};
}

}  // namespace edgematch::detail
