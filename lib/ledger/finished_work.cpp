#include "ledger/finished_work.hpp"

namespace edgematch::detail {
namespace {

template <class Parts>
auto first_part_after(Parts& parts, const Path& node) {
  return std::partition_point(parts.begin(), parts.end(),
                              [&](const auto& part) { return part.range.begin <= node; });
}

/// Null if there is none.
template <class Units>
auto part_with(Units& units, const FoundBoard& board) -> decltype(units.begin()->second.data()) {
  const auto unit = units.find(board.unit);
  if (unit == units.end()) return nullptr;
  const auto after = first_part_after(unit->second, board.leaf);
  return after != unit->second.begin() && board.leaf < after[-1].range.end ? &after[-1] : nullptr;
}

}  // namespace

void FinishedWork::add(Slice slice) {
  Part part{std::move(slice.part), std::move(slice.totals)};
  auto board = unclaimed_.lower_bound({slice.unit, part.range.begin});
  while (board != unclaimed_.end() && board->first == slice.unit && board->second < part.range.end) {
    part.listed += symmetries_.weight(board->second);
    board = unclaimed_.erase(board);
  }
  auto& parts = units_[slice.unit];
  const auto place = first_part_after(parts, part.range.begin);
  parts.insert(place, std::move(part));
}

void FinishedWork::add(FoundBoard board) {
  if (Part* part = part_with(units_, board)) {
    part->listed += symmetries_.weight(board.leaf);
  } else {
    unclaimed_.emplace(board.unit, std::move(board.leaf));
  }
}

bool FinishedWork::lists_all_around(const FoundBoard& board) const {
  const Part* part = part_with(units_, board);
  return part != nullptr && part->has_every_leaf();
}

}  // namespace edgematch::detail
