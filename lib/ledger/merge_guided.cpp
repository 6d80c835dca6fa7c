// Joins the ledgers of guided searches. Work that two of them have counts once.
#include "ledger/merge_guided.hpp"

#include "edgematch/errors.hpp"
#include "ledger/best_boards.hpp"
#include "ledger/finished_passes.hpp"
#include "ledger/found_solutions.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace detail {
namespace {

/// The ledgers of one search that have a record, each once.
class GuidedLedgers {
 public:
  explicit GuidedLedgers(const std::vector<std::filesystem::path>& files) {
    std::set<std::filesystem::path> seen;
    for (const auto& file : files) {
      LedgerFile ledger(file, LedgerFile::Access::read);
      if (!seen.insert(std::filesystem::canonical(file)).second) continue;
      const auto own = read_score_header(ledger);
      if (!own) continue;
      if (!header_) header_ = own;
      if (const auto reason = difference(*own, *header_); !reason.empty()) {
        throw InputError(concat(path_text(file), " does not go with ", path_text(files_.front()),
                                ": it is the ledger of ", reason));
      }
      files_.push_back(file);
    }
    if (files_.empty()) throw InputError("there is nothing to merge: no ledger has a record");
  }

  [[nodiscard]] const ScoreHeader& header() const { return header_.value(); }

  void read(const ScoreRecordVisitor& visitor) const {
    for (const auto& file : files_) {
      LedgerFile ledger(file, LedgerFile::Access::read);
      read_score_records(ledger, header(), visitor);
    }
  }

 private:
  std::vector<std::filesystem::path> files_;
  std::optional<ScoreHeader> header_;
};

}  // namespace

Merged merge_hunt_ledgers(const std::vector<std::filesystem::path>& files, const MergeOptions& options) {
  if (!options.units.empty())
    throw InputError("the units of a guided search cannot be chosen; its shards can");
  const GuidedLedgers ledgers(files);
  const CheckedProblem& problem = ledgers.header().problem;
  Merged merged{.puzzle = problem.puzzle, .region = problem.given_region, .search = Search::guided};
  FinishedPasses finished;
  FoundSolutions found(problem);
  std::map<std::string, Merged::DeviceWork> devices;
  std::vector<Board> boards;
  const auto on_units = [&](const UnitsRecord& record) {
    const bool is_new = finished.add(record);
    auto& device =
        devices.try_emplace(record.counts.device, Merged::DeviceWork{record.counts.device}).first->second;
    device.seconds += record.counts.seconds;
    for (const Count& nodes : record.counts.nodes_by_depth) {
      device.nodes += nodes;
      if (is_new) merged.nodes += nodes;
    }
    if (is_new) add_by_depth(merged.nodes_by_depth, record.counts.nodes_by_depth);
  };
  ledgers.read({.on_units = on_units, .on_board = [&](const Board& board) {
                  if (found.add(board) == FoundSolutions::News::distinct) boards.push_back(board);
                }});

  merged.solutions = found.solutions();
  merged.distinct = found.distinct();
  merged.whole = finished.is_exhaustive();
  merged.width = finished.widest().width;
  merged.done = finished.share_done(finished.widest());
  for (auto& [name, work] : devices) merged.devices.push_back(std::move(work));
  if (!options.on_board) merged.boards.swap(boards);
  for (const Board& board : boards) options.on_board(merged, board);
  return merged;
}

}  // namespace detail

MergedStandings merge_score_ledgers(const std::vector<std::filesystem::path>& files) {
  using namespace detail;
  const GuidedLedgers ledgers(files);
  const auto goal = ledgers.header().goal;
  if (!goal) throw InputError("these are ledgers of a guided solve, not of a best-score search");
  MergedStandings merged;
  merged.puzzle = ledgers.header().problem.puzzle;
  BestBoards best(merged.puzzle, *goal);
  FinishedPasses finished;
  std::set<decltype(StintRecord::id)> stints;
  const auto add = [&](bool is_new, const WorkCounts& counts) {
    if (is_new) best.add(counts);
    merged.repeats += is_new ? 0 : 1;
  };
  ledgers.read({[&](const UnitsRecord& record) { add(finished.add(record), record.counts); },
                [&](const StintRecord& stint) { add(stints.insert(stint.id).second, stint.counts); },
                [&](const Board& board) { best.offer(scored(ledgers.header().problem, *goal, board)); }});
  if (best.empty()) throw InputError("there is nothing to merge: no ledger has a board");
  static_cast<Standings&>(merged) = best.standings();
  merged.width = finished.widest().width;
  merged.done = finished.share_done(finished.widest());
  return merged;
}

}  // namespace edgematch
