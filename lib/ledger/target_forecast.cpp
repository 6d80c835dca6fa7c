// Each point of score is rarer than the last by about the same factor. So the counts of good boards give the
// rate of better ones. docs/best-score.md has the method.
#include "ledger/target_forecast.hpp"

#include <cmath>

namespace edgematch::detail {
namespace {

/// A score with fewer boards than this may be one lucky family.
constexpr double enough_boards = 30;
/// Boards come in families of near relatives, and the wait is for a family.
constexpr double family_size = 3;
/// Each point is a little steeper than the last.
constexpr double steepening = 1.1;
/// The range is this wide for a score that has enough boards, and widens by the second factor for each point
/// more.
constexpr double least_spread = 2.5;
constexpr double spread_per_point = 1.5;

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
  // The last cut hides some of the boards of the lowest scores, which only ever makes a ratio too small.
  double ratio = boards / (at_least.contains(score + 1) ? at_least.at(score + 1) + family_size : family_size);
  if (at_least.contains(score - 1))
    ratio = std::max(std::sqrt(ratio * at_least.at(score - 1) / boards), at_least.at(score - 1) / boards);
  const int points = target - score;
  const double rarity = std::pow(ratio, points) * std::pow(steepening, points * (points + 1) / 2.0);
  const Seconds value = standings.device_time / devices * family_size * rarity / boards;
  const double spread = least_spread * std::pow(spread_per_point, points);
  if (!std::isfinite(value.count() * spread)) return std::nullopt;
  return TimeForecast{value, value / spread, value * spread};
}

}  // namespace edgematch::detail
