// Joins ledgers in two passes: the first adds up their counts, and the second hands over their boards.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "ledger/coverage.hpp"
#include "ledger/disjoint_records.hpp"
#include "ledger/finished_work.hpp"
#include "ledger/merge_guided.hpp"
#include "ledger/merge_inputs.hpp"
#include "ledger/score_records.hpp"
#include "model/text.hpp"
#include "plan/distinct_filter.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// A merge lists every board only if all its ledgers do, and looks for a tally if any has one.
void combine_headers(Header& first, const Header& later) {
  first.lists_boards &= later.lists_boards;
  first.tallies |= later.tallies;
}

class Merger {
 public:
  Merger(const std::vector<std::filesystem::path>& files, const MergeOptions& options)
      : ledgers_(files, read_header, combine_headers),
        options_(options),
        wanted_(options.units, {}),
        plan_(header().problem, header().spec, header().split_depth) {}

  Merged run() {
    for (std::size_t file = 0; file < ledgers_.files.size(); ++file) read_work(file);
    add_up();
    if (header().tallies || has_depths_) add_up_whole_records();
    list_boards();
    merged_.torn = ledgers_.torn;
    return std::move(merged_);
  }

 private:
  /// The work from a unit's start up to some node.
  struct Chain {
    Totals totals{};
    std::size_t file = 0;
    bool has_every_leaf = true;
  };

  [[nodiscard]] const Header& header() const { return ledgers_.header.value(); }

  void read(std::size_t file, const RecordVisitor& visitor) const {
    LedgerFile ledger(ledgers_.files[file], LedgerFile::Access::read);
    read_records(ledger, plan_.tree, visitor);
  }

  void read_work(std::size_t file) {
    FinishedWork& finished = finished_.emplace_back(plan_.symmetries);
    read(file, {[&](WorkRecord& work) { add_work(work, finished); },
                [&](FoundBoard& board) {
                  if (!wanted_.contains(board.unit)) return;
                  files_with_boards_.insert(file);
                  finished.add(std::move(board));
                }});
    for (const auto& [unit, parts] : finished.units()) files_with_[unit].push_back(file);
  }

  void add_work(WorkRecord& work, FinishedWork& finished) {
    std::erase_if(work.slices, [&](const Slice& slice) { return !wanted_.contains(slice.unit); });
    if (work.slices.empty()) return;
    auto& device = devices_[work.device];
    device.name = work.device;
    device.seconds += work.seconds;
    has_depths_ |= !work.by_depth.empty();
    for (Slice& slice : work.slices) {
      device.nodes += slice.totals.nodes;
      finished.add(std::move(slice));
    }
  }

  void add_up() {
    // A ledger of version 1 may hold only one leaf for each solution. If every unit is merged, that still
    // lists every solution. If only some are, the leaf that it kept may lie in another unit.
    const bool needs_every_leaf =
        header().lists_boards && (plan_.symmetries.leaves_are_distinct() || !wanted_.is_everything());
    Totals total;
    std::vector<std::uint64_t> covered;
    for (const auto& [unit, files] : files_with_) {
      const auto chains = chains_of(unit, files);
      if (chains.empty()) continue;
      const auto& [end, longest] = *chains.rbegin();
      total += longest.totals;
      has_every_leaf_ &= longest.has_every_leaf;
      if (end == end_of_tree() && (longest.has_every_leaf || !needs_every_leaf)) covered.push_back(unit);
    }
    Coverage coverage = coverage_of(plan_, wanted_, covered);
    merged_.units = coverage.units;
    merged_.missing = std::move(coverage.missing);
    merged_.done = coverage.done;
    merged_.whole = coverage.units == covered.size();

    merged_.puzzle = plan_.problem.puzzle;
    merged_.region = plan_.problem.given_region;
    if (merged_.region.empty() && !plan_.problem.whole_board) merged_.region = plan_.problem.open;
    merged_.nodes = total.nodes;
    merged_.solutions = total.solutions;
    if (merged_.whole || plan_.symmetries.leaves_are_distinct())
      merged_.distinct = plan_.symmetries.distinct(total.solutions, total.representatives);
    for (auto& [name, work] : devices_) merged_.devices.push_back(std::move(work));
  }

  /// Ledgers with more work go first, since a record that repeats only some of another's work cannot be used.
  void add_up_whole_records() {
    std::vector<std::size_t> files(ledgers_.files.size());
    std::iota(files.begin(), files.end(), 0);
    std::ranges::stable_sort(files, std::greater{}, [&](std::size_t file) { return nodes_in(file); });
    MoveTally tally;
    std::vector<Count> by_depth;
    DisjointRecords tallied;
    DisjointRecords with_depths;
    const auto is_wanted = [&](const Slice& slice) { return wanted_.contains(slice.unit); };
    for (const std::size_t file : files) {
      read(file, {[&](const WorkRecord& work) {
             if (!std::ranges::all_of(work.slices, is_wanted)) return;
             if (work.tally && tallied.take(work)) tally.add(*work.tally);
             if (!work.by_depth.empty() && with_depths.take(work)) add_by_depth(by_depth, work.by_depth);
           }});
    }
    const auto is_all_work = [&](const DisjointRecords& records) {
      return records.totals().nodes == merged_.nodes && records.totals().solutions == merged_.solutions;
    };
    if (is_all_work(with_depths)) merged_.nodes_by_depth = std::move(by_depth);
    if (!header().tallies) return;
    if (is_all_work(tallied)) {
      merged_.tally = tally_by_square(plan_, tally, merged_.solutions);
    } else if (options_.on_warning) {
      options_.on_warning(
          "there is no tally, since those of the ledgers do not cover just the work that is counted. Merge "
          "whole ledgers that were each made with --tally, and leave out any that overlap others in part");
    }
  }

  [[nodiscard]] Count nodes_in(std::size_t file) const {
    Count nodes;
    for (const auto& [unit, parts] : finished_[file].units()) {
      for (const auto& part : parts) nodes += part.totals.nodes;
    }
    return nodes;
  }

  /// Two searches may cut a unit in different places. Wherever two chains of slices from its start meet,
  /// their sums must agree. Returns the chains by their ends, or none if there is a conflict.
  std::map<Path, Chain> chains_of(std::uint64_t unit, const std::vector<std::size_t>& files) {
    std::vector<std::pair<const FinishedWork::Part*, std::size_t>> parts;
    for (const std::size_t file : files) {
      for (const auto& part : finished_[file].units().at(unit)) parts.emplace_back(&part, file);
    }
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) {
      return a.first->range.begin < b.first->range.begin;
    });
    std::map<Path, Chain> chains{{Path{}, {}}};
    for (const auto& [part, file] : parts) {
      const auto from = chains.find(part->range.begin);
      if (from == chains.end()) continue;
      Chain chain{from->second.totals, file, from->second.has_every_leaf && part->has_every_leaf()};
      chain.totals += part->totals;
      const auto [to, is_first] = chains.try_emplace(part->range.end, chain);
      if (is_first) continue;
      Chain& earlier = to->second;
      if (earlier.totals != chain.totals) {
        merged_.conflicts.push_back(
            {UnitNumber{unit}, concat("unit ", unit, ": ", claim_of(earlier), ", but ", claim_of(chain))});
        return {};
      }
      earlier.has_every_leaf |= chain.has_every_leaf;
      ++merged_.confirmations;
    }
    return chains;
  }

  [[nodiscard]] std::string claim_of(const Chain& chain) const {
    return concat(ledgers_.files[chain.file].string(), " has ", chain.totals.solutions, " solutions in ",
                  chain.totals.nodes, " nodes");
  }

  /// The first ledger that is sure to hold this board.
  [[nodiscard]] std::optional<std::size_t> first_holder(const FoundBoard& board) const {
    const auto files = files_with_.find(board.unit);
    // Conflicts are listed in the order of their units.
    const bool in_conflict =
        std::ranges::binary_search(merged_.conflicts, UnitNumber{board.unit}, {}, &Conflict::unit);
    if (files == files_with_.end() || in_conflict) return std::nullopt;
    for (const std::size_t file : files->second) {
      if (finished_[file].lists_all_around(board)) return file;
    }
    return std::nullopt;
  }

  void list_boards() {
    using Leaves = DistinctFilter::Leaves;
    DistinctFilter distinct(plan_.symmetries, merged_.whole && has_every_leaf_ ? Leaves::all : Leaves::some);
    // Ledgers may overlap. Only the few boards of unfinished work must be remembered to list each leaf once.
    std::set<Path> without_holder;
    Count listed;
    for (const std::size_t file : files_with_boards_) {
      read(file, {.on_board = [&](FoundBoard& found) {
             if (!wanted_.contains(found.unit)) return;
             const auto holder = first_holder(found);
             const bool is_repeat = holder ? holder != file : !without_holder.insert(found.leaf).second;
             if (is_repeat || !distinct.is_new(found.leaf)) return;
             listed += 1;
             Board board = plan_.symmetries.board(found.leaf);
             if (options_.on_board) {
               options_.on_board(merged_, board);
             } else {
               merged_.boards.push_back(std::move(board));
             }
           }});
    }
    if (!merged_.distinct && plan_.problem.whole_board && header().lists_boards) merged_.distinct = listed;
  }

  MergeInputs<Header> ledgers_;
  const MergeOptions& options_;
  UnitSelection wanted_;
  Plan plan_;
  /// For each ledger.
  std::vector<FinishedWork> finished_;
  std::map<std::uint64_t, std::vector<std::size_t>> files_with_;
  std::set<std::size_t> files_with_boards_;
  std::map<std::string, Merged::DeviceWork> devices_;
  bool has_depths_ = false;
  bool has_every_leaf_ = true;
  Merged merged_;
};

}  // namespace

Merged merge_ledgers(const std::vector<std::filesystem::path>& files, const MergeOptions& options) {
  if (std::any_of(files.begin(), files.end(), is_hunt_ledger)) return merge_hunt_ledgers(files, options);
  return Merger(files, options).run();
}

std::vector<Shard> unfinished_shards(const std::vector<std::filesystem::path>& files, std::uint32_t count,
                                     const UnitList& units) {
  if (count < 1 || count > max_listed_shards)
    throw InputError(concat("the number of shards must be from 1 to ", max_listed_shards));
  UnitList missing{UnitRun{}};
  // Either merge refuses a ledger of another kind than the first.
  if (const auto first = std::ranges::find_if(files, has_header); first != files.end()) {
    if (is_hunt_ledger(*first) || is_score_ledger(*first)) return unfinished_guided_shards(files, count);
    missing = merge_ledgers(files, {units, [](const Merged&, const Board&) {}}).missing;
  }
  std::set<std::uint32_t> indices;
  for (const UnitRun& run : missing) {
    const auto first = static_cast<std::uint64_t>(run.first);
    // After `count` steps a run meets the same shards again.
    const auto steps =
        std::min<std::uint64_t>((static_cast<std::uint64_t>(run.last) - first) / run.step, count);
    for (std::uint64_t step = 0; step <= steps; ++step) indices.insert((first + step * run.step) % count + 1);
  }
  std::vector<Shard> shards;
  shards.reserve(indices.size());
  for (const std::uint32_t index : indices) shards.push_back({index, count});
  return shards;
}

}  // namespace edgematch
