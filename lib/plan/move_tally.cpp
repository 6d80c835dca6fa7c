#include "plan/move_tally.hpp"

namespace edgematch::detail {

void MoveTally::add(std::span<const Move> leaf, const Count& weight) {
  for (int level = 0; level < std::ssize(leaf); ++level) add(level, leaf[level], weight);
}

void MoveTally::add(const MoveTally& other, const Count& weight) {
  for (const auto& [key, count] : other.counts_) counts_[key] += count * weight;
}

bool MoveTally::adds_up_to(const Count& total, int levels) const {
  std::vector<Count> sums(levels);
  for (const auto& [key, count] : counts_) {
    if (key.first < 0 || key.first >= levels) return false;
    sums[key.first] += count;
  }
  return sums == std::vector(levels, total);
}

Tally tally_by_square(const Plan& plan, const MoveTally& moves, const Count& solutions) {
  const CheckedProblem& problem = plan.problem;
  const Symmetries& symmetries = plan.symmetries;
  const std::vector<Turns> rotations = symmetries.rotations_left_out();
  std::map<std::pair<Square, Placement>, Count> counts;
  for (const auto& [key, count] : moves.counts()) {
    const std::vector<Move> alike = symmetries.moves_merged_with(key.second);
    const Count share = count.divided_up(rotations.size() * alike.size());
    for (const Turns turns : rotations) {
      for (const Move move : alike) {
        const auto [square, placement] =
            rotated({plan.spec.order[key.first], placement_of(move)}, problem.puzzle.size, turns);
        counts[{square, placement}] += share;
      }
    }
  }
  Tally tally;
  tally.reserve(counts.size());
  for (auto& [key, count] : counts) tally.push_back({key.first, key.second, std::move(count)});
  return with_hints(problem, std::move(tally), solutions);
}

Tally with_hints(const CheckedProblem& problem, Tally tally, const Count& solutions) {
  const std::vector<Square>& region = problem.given_region;
  for (const auto& [square, placement] : problem.puzzle.hints) {
    if (solutions != 0 && (region.empty() || std::ranges::count(region, square) > 0))
      tally.push_back({square, placement, solutions});
  }
  std::ranges::sort(tally, {},
                    [](const TallyEntry& entry) { return std::pair(entry.square, entry.placement); });
  return tally;
}

}  // namespace edgematch::detail
