#include "exact/jobs/history.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

Plan plan_with_ledger(const CheckedProblem& problem, const SearchOptions& options, bool lists_boards,
                      LedgerFile* ledger) {
  Plan plan = make_plan(problem, options.plan);
  if (ledger == nullptr) return plan;
  const auto recorded = read_header(*ledger);
  Header wanted = header_of(plan, lists_boards, options.by_depth);
  wanted.tallies = options.tally;
  if (!recorded) {
    write_header(*ledger, wanted);
    return plan;
  }

  const bool pruning_agrees = options.plan.pruning == Pruning::automatic ||
                              wanted.spec.look_ahead.has_value() == recorded->spec.look_ahead.has_value();
  if (options.plan.order == Order::automatic && pruning_agrees &&
      wanted.spec.pin.has_value() == recorded->spec.pin.has_value()) {
    wanted.spec = recorded->spec;
  }
  if (!options.plan.split_depth) wanted.split_depth = recorded->split_depth;
  std::string reason = difference(*recorded, wanted);
  if (reason.empty() && lists_boards != recorded->lists_boards) {
    reason =
        lists_boards ? "a count, which does not keep every board" : "a search for boards, not of a count";
  }
  if (reason.empty() && options.by_depth && !recorded->by_depth)
    reason = "a search that did not count nodes by depth";
  if (reason.empty() && options.tally && !recorded->tallies) reason = "a count with no tally";
  if (!reason.empty())
    throw InputError(concat(path_text(ledger->path()), ": this is the ledger of ", reason));
  if (wanted.spec == plan.spec && wanted.split_depth == plan.split_depth) return plan;
  return {std::move(plan.problem), wanted.spec, wanted.split_depth};
}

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
