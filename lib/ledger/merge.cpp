#include <map>
#include <set>

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "ledger/records.hpp"
#include "model/text.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch {
namespace {

using namespace detail;

// Counting more units than this would take the host too long.
constexpr double most_units_to_count = 2e7;

struct Claim {
  Range part;
  Tally tally;
  std::size_t file;
};

class Merger {
 public:
  Merger(const std::vector<std::filesystem::path>& files, const Header& header)
      : files_(files), plan_(Setting(header.problem), header.recipe, header.split_depth) {}

  void read(std::size_t file) {
    Journal journal(files_[file], Journal::Access::read);
    read_records(journal, plan_.tree,
                 {[&](WorkRecord& work) { add_work(work, file); },
                  [&](FoundBoard& board) {
                    if (looks_.insert(plan_.likeness.least_look(board.leaf)).second) {
                      merged_.boards.push_back(plan_.likeness.board(board.leaf));
                    }
                  }});
  }

  Merged finish() {
    std::vector<std::uint64_t> covered;
    for (auto& [unit, claims] : claims_) {
      if (settle(unit, claims)) covered.push_back(unit);
    }
    list_missing(covered);
    merged_.puzzle = plan_.setting.puzzle;
    merged_.nodes = total_.nodes;
    merged_.solutions = total_.solutions;
    merged_.distinct = plan_.likeness.distinct(total_.solutions, total_.representatives);
    Count by_depth_total;
    for (const Count& nodes : merged_.nodes_by_depth) by_depth_total += nodes;
    if (lacks_by_depth_ || by_depth_total != total_.nodes) merged_.nodes_by_depth.clear();
    for (auto& [name, work] : devices_) merged_.devices.push_back(std::move(work));
    return std::move(merged_);
  }

 private:
  void add_work(WorkRecord& work, std::size_t file) {
    auto& device = devices_[work.device];
    device.name = work.device;
    device.seconds += work.seconds;
    lacks_by_depth_ |= work.by_depth.empty();
    add_by_depth(merged_.nodes_by_depth, work.by_depth);
    for (Slice& slice : work.slices) {
      device.nodes += slice.tally.nodes;
      claims_[slice.unit].push_back({std::move(slice.part), std::move(slice.tally), file});
    }
  }

  /// Runs cut a unit in different places. Wherever two chains of slices from its start meet, their sums must
  /// agree. Returns true if a chain reaches the unit's end.
  bool settle(std::uint64_t unit, std::vector<Claim>& claims) {
    std::stable_sort(claims.begin(), claims.end(),
                     [](const Claim& a, const Claim& b) { return a.part.begin < b.part.begin; });
    std::map<Path, std::pair<Tally, std::size_t>> reached{{Path{}, {}}};
    for (const Claim& claim : claims) {
      const auto from = reached.find(claim.part.begin);
      if (from == reached.end()) continue;
      Tally sum = from->second.first;
      sum += claim.tally;
      const auto [to, is_first] = reached.try_emplace(claim.part.end, sum, claim.file);
      if (is_first) continue;
      const auto& [earlier, earlier_file] = to->second;
      if (earlier != sum) {
        const auto says = [&](std::size_t file, const Tally& tally) {
          return concat(files_[file].string(), " has ", tally.solutions, " solutions in ", tally.nodes,
                        " nodes");
        };
        merged_.conflicts.push_back(
            {UnitNumber{unit},
             concat("unit ", unit, ": ", says(earlier_file, earlier), ", but ", says(claim.file, sum))});
        return false;
      }
      ++merged_.confirmations;
    }
    total_ += reached.rbegin()->second.first;
    return reached.contains(end_of_tree());
  }

  void list_missing(const std::vector<std::uint64_t>& covered) {
    UnitIndex index(plan_.tree, plan_.split_depth);
    const std::uint64_t after_last = covered.empty() ? 0 : covered.back() + 1;
    // The estimate may be far too low, so the walk has its own bound.
    const bool countable = plan_.profile.width[plan_.split_depth] <= most_units_to_count;
    index.path(std::max(after_last, countable ? static_cast<std::uint64_t>(2 * most_units_to_count) : 0));
    merged_.units = index.total();
    if (merged_.units && after_last > *merged_.units)
      throw InputError("a ledger records a unit that its plan does not have");

    // Long gaps are runs as they stand. The short ones may form a pattern.
    constexpr std::uint64_t long_gap = 1000;
    std::vector<std::uint64_t> scattered;
    std::uint64_t next = 0;
    const auto add_gap_before = [&](std::uint64_t end) {
      if (end - next >= long_gap) merged_.missing.push_back({UnitNumber{next}, UnitNumber{end - 1}});
      for (std::uint64_t unit = next; end - next < long_gap && unit < end; ++unit) scattered.push_back(unit);
      next = end + 1;
    };
    for (const std::uint64_t unit : covered) add_gap_before(unit);
    if (merged_.units) {
      add_gap_before(*merged_.units);
    } else {
      merged_.missing.push_back({.first = UnitNumber{after_last}});
    }
    for (const UnitRun& run : as_runs(scattered)) merged_.missing.push_back(run);
    std::sort(merged_.missing.begin(), merged_.missing.end(),
              [](const UnitRun& a, const UnitRun& b) { return a.first < b.first; });
  }

  const std::vector<std::filesystem::path>& files_;
  Plan plan_;
  std::map<std::uint64_t, std::vector<Claim>> claims_;
  std::map<std::string, Merged::DeviceWork> devices_;
  std::set<Look> looks_;
  Tally total_;
  bool lacks_by_depth_ = false;
  Merged merged_;
};

}  // namespace

Merged merge_ledgers(const std::vector<std::filesystem::path>& files) {
  std::optional<Header> first;
  std::vector<std::filesystem::path> started;
  std::set<std::filesystem::path> seen;
  for (const auto& file : files) {
    Journal journal(file, Journal::Access::read);
    // A file that is named twice does not confirm itself.
    if (!seen.insert(std::filesystem::canonical(file)).second) continue;
    const auto header = read_header(journal);
    if (!header) continue;
    if (!first) first = header;
    if (const auto reason = difference(*header, *first); !reason.empty()) {
      throw InputError(concat(file.string(), " does not go with ", started.front().string(),
                              ": it is the ledger of ", reason));
    }
    started.push_back(file);
  }
  if (!first) throw InputError("there is nothing to merge: no ledger has a record");
  Merger merger(started, *first);
  for (std::size_t file = 0; file < started.size(); ++file) merger.read(file);
  return merger.finish();
}

}  // namespace edgematch
