#include "guided/jobs/order_race.hpp"

#include <bit>
#include <cmath>

#include "guided/constants.hpp"

namespace edgematch::detail {

/// The score of the board of this rank. Between whole scores it follows the logarithm of the counts.
static double score_at_rank(const std::map<int, double>& boards, double rank) {
  double better = 0;
  double score = -HUGE_VAL;
  for (auto entry = boards.rbegin(); entry != boards.rend() && better < rank; ++entry) {
    const double least = std::log(better + 1);
    better += entry->second;
    score = entry->first + 1 - (std::log(rank + 1) - least) / (std::log(better + 1) - least);
  }
  return score;
}

OrderRace::OrderRace(std::size_t orders, std::size_t favourite, std::uint64_t units, double unit_width)
    : runners_{{favourite}}, unit_width_(unit_width) {
  if (orders < 2) return;
  const double per_round = static_cast<double>(units) / std::bit_width(orders - 1);
  round_units_ = static_cast<std::uint64_t>(std::min(per_round, 2 * guided::widest_heat / unit_width));
  if (round_units_ < orders ||
      static_cast<double>(round_units_) * unit_width < guided::narrowest_heat * static_cast<double>(orders))
    return;
  for (std::size_t order = 0; order < orders; ++order) {
    if (order != favourite) runners_.push_back({order});
  }
}

std::optional<OrderRace::Heat> OrderRace::next_heat() {
  if (runners_.size() == 1 || heats_started_ == runners_.size()) return std::nullopt;
  return Heat{runners_[heats_started_++].order, heat_units()};
}

void OrderRace::report(const Heat& part, const std::map<int, Count>& boards) {
  Runner& runner = *std::ranges::find(runners_, part.order, &Runner::order);
  for (const auto& [score, count] : boards) runner.boards[score] += count.to_double();
  units_reported_ += part.units;
  if (units_reported_ == heat_units() * runners_.size()) end_round();
}

void OrderRace::end_round() {
  width_run_ += static_cast<double>(heat_units()) * unit_width_;
  const double rank = std::max(guided::judged_share * width_run_, guided::least_judged_rank);
  std::ranges::stable_sort(runners_, std::greater{},
                           [&](const Runner& runner) { return score_at_rank(runner.boards, rank); });
  runners_.resize((runners_.size() + 1) / 2);
  heats_started_ = 0;
  units_reported_ = 0;
}

}  // namespace edgematch::detail
