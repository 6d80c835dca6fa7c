#include "exact/jobs/history.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

History read_history(LedgerFile& ledger, const Plan& plan, const UnitSelection& selection) {
  History history{FinishedWork(plan.symmetries)};
  const auto on_work = [&](WorkRecord& work) {
    std::size_t selected = 0;
    for (Slice& slice : work.slices) {
      if (!selection.contains(slice.unit)) continue;
      ++selected;
      history.totals += slice.totals;
      history.finished.add(std::move(slice));
    }
    if (selected == 0) return;
    if (selected < work.slices.size() || !work.tally) history.tally.reset();
    if (history.tally) history.tally->add(*work.tally);
    if (!history.by_depth) return;
    add_by_depth(*history.by_depth, work.by_depth);
    if (selected < work.slices.size() || std::ssize(work.by_depth) != plan.tree.depth())
      history.by_depth.reset();
  };
  const auto on_board = [&](FoundBoard& board) {
    if (selection.contains(board.unit)) history.finished.add(std::move(board));
  };
  read_records(ledger, plan.tree, {on_work, on_board});
  for (const auto& [unit, parts] : history.finished.units()) {
    for (std::size_t i = 1; i < parts.size(); ++i) {
      if (parts[i].range.begin < parts[i - 1].range.end)
        throw InputError(
            concat(path_text(ledger.path()), ": the ledger records part of unit ", unit, " twice"));
    }
  }
  return history;
}

UnitParts parts_where(const FinishedWork& finished,
                      const std::function<bool(const FinishedWork::Part&)>& test) {
  UnitParts chosen;
  for (const auto& [unit, parts] : finished.units()) {
    for (const auto& part : parts) {
      if (test(part)) chosen[unit].push_back(part.range);
    }
  }
  return chosen;
}

Next replay_boards(LedgerFile& ledger, const Plan& plan, const UnitSelection& selection,
                   const FinishedWork& finished, BoardLister& lister) {
  Next next = Next::more;
  read_records(ledger, plan.tree, {.on_board = [&](FoundBoard& board) {
                 if (next == Next::more && selection.contains(board.unit))
                   next = lister.replay(board, !finished.lists_all_around(board));
               }});
  return next;
}

}  // namespace edgematch::detail
