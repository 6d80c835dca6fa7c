#include "plan/unit_selection.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

static std::uint64_t number(UnitNumber unit) { return static_cast<std::uint64_t>(unit); }

UnitSelection::UnitSelection(UnitList list, Shard shard)
    : listed_(!list.empty()), runs_(std::move(list)), shard_(shard) {
  if (shard.index < 1 || shard.index > shard.count) {
    throw InputError(
        concat("there is no shard ", shard.index, "/", shard.count, ": shards are numbered from 1"));
  }
  if (!listed_) runs_.emplace_back();
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    if (runs_[i].step == 0 || runs_[i].last < runs_[i].first)
      throw InputError("a run of units is empty or has no step");
    if (runs_[i].first == runs_[i].last) {
      singles_.try_emplace(number(runs_[i].first), i);
    } else {
      spans_.push_back(i);
    }
  }
}

std::size_t UnitSelection::first_run_with(std::uint64_t unit) const {
  const auto single = singles_.find(unit);
  const std::size_t first = single == singles_.end() ? runs_.size() : single->second;
  for (const std::size_t index : spans_) {
    const UnitRun& run = runs_[index];
    if (unit >= number(run.first) && unit <= number(run.last) && (unit - number(run.first)) % run.step == 0) {
      return std::min(first, index);
    }
  }
  return first;
}

double UnitSelection::size(double all_units) const {
  double units = 0;
  for (const UnitRun& run : runs_) {
    const double last =
        run.last == UnitRun::open_end ? all_units : std::min(static_cast<double>(run.last), all_units);
    units += 1 + std::max(0.0, last - static_cast<double>(run.first)) / static_cast<double>(run.step);
  }
  return std::min(units, all_units) / shard_.count;
}

void UnitSelection::check_against(UnitIndex& index) const {
  std::uint64_t highest = 0;
  for (const UnitRun& run : runs_) highest = std::max(highest, number(run.first));
  if (highest > 0 && !index.path(highest)) {
    throw InputError(concat("there is no unit ", highest, ": at this split depth the units are 0 to ",
                            *index.total() - 1));
  }
}

std::optional<std::uint64_t> UnitSelection::next(UnitIndex& index) {
  for (; run_ < runs_.size(); ++run_, taken_ = 0) {
    const UnitRun& run = runs_[run_];
    while (taken_ <= (number(run.last) - number(run.first)) / run.step) {
      const std::uint64_t unit = number(run.first) + taken_ * run.step;
      if (unit > 0 && !index.path(unit)) break;
      ++taken_;
      if (in_shard(unit) && first_run_with(unit) == run_) return unit;
    }
  }
  return std::nullopt;
}

UnitList as_runs(const std::vector<std::uint64_t>& units) {
  // Missing shards leave a pattern that repeats. If there is one, each unit of its first period starts a run.
  const auto repeats_every = [&](std::size_t strands) {
    for (std::size_t i = strands; i < units.size(); ++i) {
      if (units[i] - units[i - strands] != units[strands] - units[0]) return false;
    }
    return true;
  };
  UnitList runs;
  for (std::size_t strands = 1; strands <= std::min<std::size_t>(units.size() / 3, 1000); ++strands) {
    if (!repeats_every(strands)) continue;
    for (std::size_t i = 0; i < strands; ++i) {
      const std::size_t last = i + (units.size() - 1 - i) / strands * strands;
      runs.push_back({UnitNumber{units[i]}, UnitNumber{units[last]}, units[strands] - units[0]});
    }
    return runs;
  }
  for (std::size_t first = 0; first < units.size();) {
    std::size_t last = first;
    const std::uint64_t step = first + 1 < units.size() ? units[first + 1] - units[first] : 1;
    while (last + 1 < units.size() && units[last + 1] - units[last] == step) ++last;
    if (last == first + 1 && step != 1) last = first;
    runs.push_back({UnitNumber{units[first]}, UnitNumber{units[last]}, last == first ? 1 : step});
    first = last + 1;
  }
  return runs;
}

}  // namespace edgematch::detail
