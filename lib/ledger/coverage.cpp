#include "ledger/coverage.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"

namespace edgematch::detail {
namespace {

// Counting more units than this would take the host too long.
constexpr double most_units_to_count = 2e7;

/// Adds the wanted units below `end` that are not finished. Returns how many there are.
std::uint64_t add_gaps(const UnitSelection& wanted, const std::vector<std::uint64_t>& finished,
                       std::uint64_t end, UnitList& missing) {
  // A long gap is one run. Short gaps are collected, since together they may form a pattern that is shorter
  // to write.
  constexpr std::uint64_t long_gap = 1000;
  std::vector<std::uint64_t> scattered;
  std::uint64_t count = 0;
  auto next_finished = finished.begin();
  for (std::uint64_t unit = 0, gap_start = 0; unit <= end; ++unit) {
    const bool is_finished = next_finished != finished.end() && *next_finished == unit;
    if (is_finished) ++next_finished;
    if (unit < end && !is_finished && wanted.contains(unit)) continue;
    count += unit - gap_start;
    if (unit - gap_start >= long_gap) {
      missing.push_back({UnitNumber{gap_start}, UnitNumber{unit - 1}});
    } else {
      while (gap_start < unit) scattered.push_back(gap_start++);
    }
    gap_start = unit + 1;
  }
  for (const UnitRun& run : as_runs(scattered)) missing.push_back(run);
  return count;
}

/// What is left of the run from unit `start` on.
std::optional<UnitRun> rest_of(UnitRun run, std::uint64_t start) {
  const auto first = static_cast<std::uint64_t>(run.first);
  if (first >= start) return run;
  const std::uint64_t steps = (start - first - 1) / run.step + 1;
  if (steps > (static_cast<std::uint64_t>(run.last) - first) / run.step) return std::nullopt;
  run.first = UnitNumber{first + steps * run.step};
  return run;
}

}  // namespace

Coverage coverage_of(const Plan& plan, const UnitSelection& wanted,
                     const std::vector<std::uint64_t>& finished) {
  UnitIndex index(plan.tree, plan.split_depth);
  wanted.check_against(index);
  const double estimated_units = plan.profile.width[plan.split_depth];
  const std::uint64_t after_last = finished.empty() ? 0 : finished.back() + 1;
  // The estimate may be far too low, so the walk has its own bound.
  const bool countable = estimated_units <= most_units_to_count;
  // It goes far enough to find the end of the units behind any finished shard.
  index.path(std::max(after_last + max_listed_shards,
                      countable ? static_cast<std::uint64_t>(2 * most_units_to_count) : 0));
  Coverage coverage{.units = index.total()};
  if (coverage.units && after_last > *coverage.units)
    throw InputError("a ledger records a unit that its plan does not have");

  auto missing =
      static_cast<double>(add_gaps(wanted, finished, coverage.units.value_or(after_last), coverage.missing));
  for (const UnitRun& run : coverage.units ? UnitList{} : wanted.runs()) {
    const auto rest = rest_of(run, after_last);
    if (!rest) continue;
    coverage.missing.push_back(*rest);
    missing += UnitSelection({*rest}, {}).size(estimated_units);
  }
  std::sort(coverage.missing.begin(), coverage.missing.end(),
            [](const UnitRun& a, const UnitRun& b) { return a.first < b.first; });
  coverage.done = static_cast<double>(finished.size()) / (static_cast<double>(finished.size()) + missing);
  return coverage;
}

}  // namespace edgematch::detail
