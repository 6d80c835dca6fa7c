#include "edgematch/errors.hpp"
#include "ledger/best_boards.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

MergedStandings merge_score_ledgers(const std::vector<std::filesystem::path>& files) {
  MergedStandings merged;
  std::optional<BestBoards> best;
  std::filesystem::path first;
  std::set<std::filesystem::path> seen;
  std::set<StintId> stints;
  const auto on_stint = [&](const StintRecord& stint) {
    if (stints.insert(stint.id).second) {
      best->add(stint);
    } else {
      ++merged.repeats;
    }
  };
  const auto on_board = [&](const Board& board) { best->offer(scored(merged.puzzle, board)); };

  for (const auto& file : files) {
    LedgerFile ledger(file, LedgerFile::Access::read);
    if (!seen.insert(std::filesystem::canonical(file)).second) continue;
    const auto puzzle = read_score_header(ledger);
    if (!puzzle) continue;
    if (!best) {
      best.emplace(merged.puzzle = *puzzle);
      first = file;
    }
    if (const auto reason = difference(*puzzle, merged.puzzle); !reason.empty())
      throw InputError(
          concat(file.string(), " does not go with ", first.string(), ": it is the ledger of ", reason));
    read_score_records(ledger, merged.puzzle, {{}, on_stint, on_board});
  }
  if (!best || best->standings().boards.empty())
    throw InputError("there is nothing to merge: no ledger has a board");
  static_cast<Standings&>(merged) = best->standings();
  return merged;
}

}  // namespace edgematch
