// Joins the ledgers of guided searches. Work that two of them have counts once.
#include "ledger/merge_guided.hpp"

#include "edgematch/errors.hpp"
#include "ledger/best_boards.hpp"
#include "ledger/finished_passes.hpp"
#include "ledger/found_solutions.hpp"
#include "ledger/merge_inputs.hpp"
#include "ledger/overlaps.hpp"
#include "ledger/target_forecast.hpp"
#include "model/refill.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace detail {
namespace {

void add_counts(WorkCounts& sum, const WorkCounts& more) {
  sum.seconds += more.seconds;
  add_by_depth(sum.nodes_by_depth, more.nodes_by_depth);
  for (const auto& [measure, boards] : more.boards) sum.boards[measure] += boards;
}

/// Time is left as it is, since it was spent all the same.
void subtract_counts(WorkCounts& sum, const WorkCounts& less) {
  const auto subtract = [](Count& from, const Count& part) { from -= std::min(from, part); };
  for (std::size_t level = 0; level < std::min(sum.nodes_by_depth.size(), less.nodes_by_depth.size());
       ++level)
    subtract(sum.nodes_by_depth[level], less.nodes_by_depth[level]);
  for (const auto& [measure, boards] : less.boards) subtract(sum.boards[measure], boards);
  std::erase_if(sum.boards, [](const auto& entry) { return entry.second == 0; });
}

/// The counts of all passes, with no unit twice.
struct CountedWork {
  WorkCounts counts{};
  /// The records that were not needed, or could not be used.
  std::uint64_t repeats = 0;
  bool is_exact = true;
  std::vector<Conflict> conflicts{};
};

/// Reads the ledgers of one search twice: for what each record covers, and then for the counts of those that
/// are needed. So it never holds the counts of many records.
class GuidedLedgers {
 public:
  explicit GuidedLedgers(const std::vector<std::filesystem::path>& files)
      : inputs_(files, read_score_header, [](ScoreHeader& first, const ScoreHeader& later) {
          if (first.rows_order.empty()) first.rows_order = later.rows_order;
        }) {}

  [[nodiscard]] const ScoreHeader& header() const { return inputs_.header.value(); }
  [[nodiscard]] const std::vector<std::filesystem::path>& torn() const { return inputs_.torn; }
  [[nodiscard]] const FinishedPasses& finished() const { return finished_; }

  /// The first reading.
  void survey(const ScoreRecordVisitor& visitor) {
    ScoreRecordVisitor noting = visitor;
    noting.on_units = [&](const UnitsRecord& record) {
      finished_.add(record);
      auto& pass = passes_[record.pass];
      pass.ranges.push_back({record.units, record.counts.nodes().to_uint64().value_or(UINT64_MAX)});
      pass.varies = pass.varies || record.varies;
      pass.places.emplace_back(times_.size() - 1, times_.back().size());
      times_.back().push_back(0);
      if (visitor.on_units) visitor.on_units(record);
    };
    if (visitor.on_board) {
      noting.on_board = [&](const Board& board) {
        ++boards_.back();
        visitor.on_board(board);
      };
    }
    for (const auto& file : inputs_.files) {
      times_.emplace_back();
      boards_.push_back(0);
      read(file, noting);
    }
  }

  /// The second reading.
  CountedWork add_up() {
    CountedWork work;
    for (const auto& [id, pass] : passes_) {
      const OverlapSum sum = pass.varies ? sum_disjoint(pass.ranges) : sum_once(pass.ranges);
      work.is_exact = work.is_exact && sum.is_exact;
      for (std::size_t i = 0; i < sum.times.size(); ++i)
        times_[pass.places[i].first][pass.places[i].second] = sum.times[i];
      work.repeats += std::ranges::count(sum.times, 0);
      for (const UnitRange units : sum.conflicts) {
        work.conflicts.push_back(
            {UnitNumber{units.first},
             concat("units ", units.first, " to ", units.end - 1, " of the pass of width ",
                    static_cast<std::uint64_t>(id.width), ": the ledgers' nodes differ")});
      }
    }
    WorkCounts surplus;
    for (std::size_t file = 0; file < times_.size(); ++file) {
      std::size_t index = 0;
      read(inputs_.files[file], {[&](const UnitsRecord& record) {
             // A search may have added to its ledger since the first reading.
             const int times = index < times_[file].size() ? times_[file][index++] : 0;
             for (int i = 0; i < std::abs(times); ++i)
               add_counts(times > 0 ? work.counts : surplus, record.counts);
           }});
    }
    subtract_counts(work.counts, surplus);
    return work;
  }

  /// Visits again just the boards that `survey` did.
  void reread_boards(const std::function<void(const Board&)>& visit) const {
    for (std::size_t file = 0; file < boards_.size(); ++file) {
      std::size_t index = 0;
      read(inputs_.files[file], {.on_board = [&](const Board& board) {
             if (index++ < boards_[file]) visit(board);
           }});
    }
  }

 private:
  struct PassRecords {
    std::vector<CountedRange> ranges;
    /// The file of each, and its number there.
    std::vector<std::pair<std::size_t, std::size_t>> places;
    bool varies = false;
  };

  void read(const std::filesystem::path& file, const ScoreRecordVisitor& visitor) const {
    LedgerFile ledger(file, LedgerFile::Access::read);
    read_score_records(ledger, header(), visitor);
  }

  MergeInputs<ScoreHeader> inputs_;
  FinishedPasses finished_;
  std::map<PassId, PassRecords> passes_;
  /// For each record of each file, as in OverlapSum.
  std::vector<std::vector<int>> times_;
  /// How many each file had in the first reading.
  std::vector<std::size_t> boards_;
};

}  // namespace

Merged merge_hunt_ledgers(const std::vector<std::filesystem::path>& files, const MergeOptions& options) {
  if (!options.units.empty())
    throw InputError("the units of a guided search cannot be chosen; its shards can");
  GuidedLedgers ledgers(files);
  const CheckedProblem& problem = ledgers.header().problem;
  Merged merged{.puzzle = problem.puzzle,
                .region = problem.given_region,
                .search = Search::guided,
                .torn = ledgers.torn()};
  std::map<std::string, Merged::DeviceWork> devices;
  const auto on_units = [&](const UnitsRecord& record) {
    auto& device = devices[record.counts.device];
    device.name = record.counts.device;
    device.nodes += record.counts.nodes();
    device.seconds += record.counts.seconds;
  };
  FoundSolutions found(problem);
  std::vector<bool> is_distinct;
  ledgers.survey({.on_units = on_units, .on_board = [&](const Board& board) {
                    is_distinct.push_back(found.add(board) == FoundSolutions::News::distinct);
                  }});
  merged.solutions = found.solutions();
  merged.distinct = found.distinct();
  for (auto& [name, work] : devices) merged.devices.push_back(std::move(work));

  CountedWork work = ledgers.add_up();
  merged.nodes = work.counts.nodes();
  merged.nodes_by_depth = std::move(work.counts.nodes_by_depth);
  merged.conflicts = std::move(work.conflicts);
  const FinishedPasses& finished = ledgers.finished();
  merged.whole = finished.is_exhaustive() && work.is_exact && ledgers.header().starts.empty();
  merged.width = finished.widest().width;
  merged.done = finished.share_done(finished.widest());
  if (!work.is_exact && options.on_warning) {
    options.on_warning(
        "the ledgers disagree, or overlap in parts that cannot be told apart, so the counts are lower "
        "bounds");
  }

  // The callback gets the counts too, so the boards are read again once those are known.
  std::size_t index = 0;
  ledgers.reread_boards([&](const Board& board) {
    if (!is_distinct.at(index++)) return;
    if (options.on_board) {
      options.on_board(merged, board);
    } else {
      merged.boards.push_back(board);
    }
  });
  return merged;
}

std::vector<Shard> unfinished_guided_shards(const std::vector<std::filesystem::path>& files,
                                            std::uint32_t count) {
  GuidedLedgers ledgers(files);
  ledgers.survey({});
  const PassId widest = ledgers.finished().widest();
  std::vector<Shard> shards;
  for (Shard shard{1, count}; shard.index <= count; ++shard.index) {
    if (!ledgers.finished().gaps_in(widest, units_of(shard)).empty()) shards.push_back(shard);
  }
  return shards;
}

}  // namespace detail

MergedStandings merge_score_ledgers(const std::vector<std::filesystem::path>& files,
                                    std::optional<int> target) {
  using namespace detail;
  GuidedLedgers ledgers(files);
  const auto goal = ledgers.header().goal;
  if (!goal) throw InputError("these are ledgers of a guided solve, not of a best-score search");
  MergedStandings merged;
  merged.puzzle = ledgers.header().problem.puzzle;
  merged.torn = ledgers.torn();
  BestBoards best(ledgers.header().problem, *goal);
  std::set<decltype(StintRecord::id)> stints;
  const auto on_stint = [&](const StintRecord& stint) {
    if (stints.insert(stint.id).second) {
      best.add(stint.counts);
    } else {
      ++merged.repeats;
    }
  };
  ledgers.survey({.on_stint = on_stint, .on_board = [&](const Board& board) {
                    best.offer(scored(ledgers.header().problem, *goal, board));
                  }});
  if (best.empty()) throw InputError("there is nothing to merge: no ledger has a board");
  const CountedWork work = ledgers.add_up();
  best.add(work.counts);
  static_cast<Standings&>(merged) = best.standings();
  merged.target = target.value_or(merged.measure() + 1);
  if (merged.target <= faultless_measure(ledgers.header().problem, *goal))
    merged.time_to_target = time_to_reach(merged, merged.target);
  merged.repeats += work.repeats;
  merged.lower_bounds = !work.is_exact;
  merged.width = ledgers.finished().widest().width;
  merged.done = ledgers.finished().share_done(ledgers.finished().widest());
  return merged;
}

}  // namespace edgematch
