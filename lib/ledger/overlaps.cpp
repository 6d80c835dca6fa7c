#include "ledger/overlaps.hpp"

#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>
#include <numeric>
#include <tuple>
#include <utility>

#include "ledger/unit_set.hpp"

namespace edgematch::detail {
namespace {

/// A unit at which some record starts or ends.
struct Boundary {
  std::uint64_t unit = 0;
  std::vector<std::size_t> records{};
  /// The first of the boundaries that records link it to, and the nodes from there to here.
  const Boundary* origin = nullptr;
  std::uint64_t nodes = 0;
  /// The last record of its chain from the origin, and that record's other end.
  std::size_t link = 0;
  Boundary* parent = nullptr;
  /// Of the ranges that do not overlap and end by here, those with the most: their nodes, and their units.
  std::pair<std::uint64_t, std::uint64_t> best{};
  /// The start of the last of those ranges, if it ends here.
  Boundary* best_start = nullptr;
  /// How often the sum adds the chain from the origin.
  int times = 0;
};

class Chains {
 public:
  /// Records that touch the units in `left_out` are not used.
  Chains(std::span<const CountedRange> records, const UnitSet& left_out) : records_(records) {
    for (std::size_t index = 0; index < records.size(); ++index) {
      const UnitRange units = records[index].units;
      if (intersects(left_out, interval_of(units))) continue;
      for (const std::uint64_t unit : {units.first, units.end})
        boundaries_.try_emplace(unit, Boundary{unit}).first->second.records.push_back(index);
    }
    for (auto& [unit, boundary] : boundaries_) {
      if (boundary.origin == nullptr) link_from(boundary);
    }
  }

  [[nodiscard]] const std::vector<UnitRange>& conflicts() const { return conflicts_; }

  /// Fills in `times`, and returns the number of units that they add up.
  std::uint64_t choose(std::vector<int>& times) {
    if (boundaries_.empty()) return 0;
    find_best_ranges();
    std::uint64_t limit = pass_units;
    for (auto& [unit, end] : boost::adaptors::reverse(boundaries_)) {
      if (unit > limit || end.best_start == nullptr) continue;
      ++end.times;
      --end.best_start->times;
      limit = end.best_start->unit;
    }
    for (const Boundary* end : boost::adaptors::reverse(linked_)) {
      if (end->parent == nullptr) continue;
      times[end->link] = end->parent->unit < end->unit ? end->times : -end->times;
      end->parent->times += end->times;
    }
    return boundaries_.rbegin()->second.best.second;
  }

 private:
  void link_from(Boundary& origin) {
    origin.origin = &origin;
    linked_.push_back(&origin);
    for (std::size_t next = linked_.size() - 1; next < linked_.size(); ++next) {
      Boundary& from = *linked_[next];
      for (const std::size_t index : from.records) {
        const auto [units, nodes] = records_[index];
        const bool is_forwards = units.first == from.unit;
        Boundary& to = boundaries_.at(is_forwards ? units.end : units.first);
        const std::uint64_t total = is_forwards ? from.nodes + nodes : from.nodes - nodes;
        if (to.origin == nullptr) {
          to = {to.unit, std::move(to.records), &origin, total, index, &from};
          linked_.push_back(&to);
        } else if (is_forwards && to.nodes != total) {
          conflicts_.push_back(units);
        }
      }
    }
  }

  /// The candidates are the ranges between neighbouring boundaries of one origin.
  void find_best_ranges() {
    std::map<const Boundary*, Boundary*> latest_by_origin;
    decltype(Boundary::best) best{};
    for (auto& [unit, end] : boundaries_) {
      if (Boundary* start = std::exchange(latest_by_origin[end.origin], &end)) {
        const std::pair with_range{start->best.first + (end.nodes - start->nodes),
                                   start->best.second + (unit - start->unit)};
        if (with_range > best) std::tie(best, end.best_start) = std::pair(with_range, start);
      }
      end.best = best;
    }
  }

  std::span<const CountedRange> records_;
  std::map<std::uint64_t, Boundary> boundaries_;
  /// Each comes after its parent.
  std::vector<Boundary*> linked_;
  std::vector<UnitRange> conflicts_;
};

}  // namespace

OverlapSum sum_disjoint(std::span<const CountedRange> records) {
  std::vector<std::size_t> by_end(records.size());
  std::iota(by_end.begin(), by_end.end(), 0);
  const auto end_of = [&](std::size_t index) { return records[index].units.end; };
  std::ranges::sort(by_end, {}, [&](std::size_t index) {
    return std::tuple(end_of(index), records[index].units.first, records[index].nodes);
  });
  const auto ended_before = [&](std::size_t index) {
    return static_cast<std::size_t>(std::ranges::upper_bound(by_end, records[index].units.first, {}, end_of) -
                                    by_end.begin());
  };
  // The most units that records can have together, of the first so many by their ends.
  std::vector<std::uint64_t> most{0};
  UnitSet recorded;
  for (const std::size_t index : by_end) {
    recorded += interval_of(records[index].units);
    most.push_back(std::max(most.back(), most[ended_before(index)] + records[index].units.size()));
  }
  OverlapSum sum{std::vector<int>(records.size()), most.back() == recorded.size()};
  for (std::size_t count = by_end.size(); count > 0;) {
    const std::size_t index = by_end[count - 1];
    sum.times[index] = most[count] > most[count - 1] ? 1 : 0;
    count = sum.times[index] == 1 ? ended_before(index) : count - 1;
  }
  return sum;
}

OverlapSum sum_once(std::span<const CountedRange> records) {
  UnitSet recorded;
  for (const CountedRange& record : records) recorded += interval_of(record.units);
  OverlapSum sum{std::vector<int>(records.size())};
  for (UnitSet in_conflict;;) {
    Chains chains(records, in_conflict);
    if (chains.conflicts().empty()) {
      sum.is_exact = chains.choose(sum.times) == recorded.size();
      return sum;
    }
    for (const UnitRange units : chains.conflicts()) {
      if (!intersects(in_conflict, interval_of(units))) sum.conflicts.push_back(units);
      in_conflict += interval_of(units);
    }
  }
}

}  // namespace edgematch::detail
