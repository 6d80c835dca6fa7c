// One count or solve: each device takes chunks from the queue, and each finished chunk is added up and
// recorded.
#include "solver/count.hpp"

#include <iomanip>

#include "edgematch/errors.hpp"
#include "exact/audit.hpp"
#include "model/text.hpp"
#include "solver/history.hpp"

namespace edgematch::detail {
namespace {

// Long enough that a chunk's tail costs under 1%; short enough that little is lost with it.
constexpr Seconds chunk_time{3};
constexpr Seconds shortest_chunk{0.02};
// A chunk that takes this long is given up and cut finer, so that a crash never loses more.
constexpr Seconds longest_chunk{20};
// The boards of unfinished work stay in memory, so their number is bounded in the same way.
constexpr double chunk_leaves = 50'000;
constexpr std::uint64_t most_chunk_leaves = 200'000;
constexpr double hopeless_days = 365;

class Search {
 public:
  Search(DevicePool& pool, const Problem& problem, const SearchOptions& options,
         const BoardCallback& on_board, const Resumption& resumption)
      : pool_(pool),
        options_(options),
        resumption_(resumption),
        lists_boards_(on_board),
        selection_(options.units, options.shard),
        dispatcher_(pool, options.stop, options.time_limit),
        ledger_(open_ledger(problem, options)),
        plan_(plan_with_ledger(problem, options, lists_boards_, ledger_.get())),
        is_recorded_(ledger_ || resumption.on_advance),
        may_redo_(is_recorded_ || pool.devices.size() > 1),
        lister_(plan_, on_board, ledger_.get(), may_redo_,
                selection_.is_everything() ? DistinctFilter::Leaves::all : DistinctFilter::Leaves::some) {
    // A campaign's few solutions are worth keeping even if only a count was asked for.
    const bool keeps_boards = ledger_ && plan_.profile.width.back() < 1000;
    mode_ = {.collect = lists_boards_ || plan_.symmetries.needs_leaves() || keeps_boards,
             .by_depth = options.by_depth};
    for (const Device& device : pool.devices) guessed_rate_ += guessed_rate(device.traits().info);
  }

  Result run() {
    run_and_pause(ledger_, [&] {
      try {
        prepare_queue();
      } catch (const Interrupted&) {
        return;
      }
      expected_nodes_ = queue_->expected_nodes();
      warn_if_hopeless();
      if (dispatcher_.should_stop() || queue_->all_done()) return;
      dispatcher_.run([&](Device& device, DeviceStatistics& statistics) { work(device, statistics); },
                      {[&] { report_progress(); }, options_.progress_interval, options_.on_warning});
    });
    return result();
  }

 private:
  static std::unique_ptr<LedgerFile> open_ledger(const Problem& problem, const SearchOptions& options) {
    if (!(options.audit >= 0 && options.audit <= 1))
      throw InputError("the share to audit must be from 0 to 1");
    if (options.ledger.empty()) return nullptr;
    static_cast<void>(CheckedProblem(problem));  // so that a bad problem leaves no file behind
    return std::make_unique<LedgerFile>(options.ledger, LedgerFile::Access::append);
  }

  void warn(const std::string& message) const {
    if (options_.on_warning) options_.on_warning(message);
  }

  /// Throws Interrupted.
  void prepare_queue() {
    const FinishedWork finished = ledger_ ? resume_ledger() : resume_checkpoint();
    const bool by_unit = ledger_ || !selection_.is_everything();
    queue_.emplace(plan_, by_unit ? plan_.split_depth : 0, selection_,
                   parts_where(finished, [](const auto&) { return true; }),
                   [&] { return dispatcher_.should_stop(); });
    const UnitParts repeats =
        parts_where(finished, [&](const auto& part) { return lists_boards_ && !part.has_every_leaf(); });
    if (!repeats.empty()) {
      warn(concat(options_.ledger.string(), ": the ledger lacks some boards of ", repeats.size(),
                  " finished units, which are searched again for them"));
    }
    dispatcher_.run_on_the_clock([&] { queue_->locate_units(repeats); });
  }

  FinishedWork resume_ledger() {
    History history = read_history(*ledger_, plan_, selection_);
    if (options_.by_depth && !history.by_depth) {
      throw InputError(ledger_->path().string() +
                       ": the ledger does not have nodes by depth for just these units");
    }
    if (ledger_->has_torn_tail())
      warn(ledger_->path().string() + ": its last record is torn; that work will be redone");
    total_ = history.totals;
    resumed_nodes_ = total_.nodes.to_double();
    by_depth_ = history.by_depth.value_or(by_depth_);
    if (replay_boards(*ledger_, plan_, selection_, history.finished, lister_) == Next::stop)
      dispatcher_.enough_found();
    return std::move(history.finished);
  }

  FinishedWork resume_checkpoint() {
    FinishedWork finished(plan_.symmetries);
    if (!resumption_.on_advance) return finished;
    checkpoint_.plan = fingerprint(header_of(plan_, lists_boards_, options_.by_depth));
    const auto& [plan, next] = resumption_.from;
    if (plan == checkpoint_.plan && (next == end_of_tree() || plan_.tree.contains(next))) {
      checkpoint_.next = next;
      finished.add(Slice{.part = {{}, next}});
    }
    return finished;
  }

  void warn_if_hopeless() const {
    const double leaves = lists_boards_ ? std::max(plan_.profile.width.back(), 1.0) : 1;
    const double days = expected_nodes_ / leaves / guessed_rate_ / 86400;
    if (days < hopeless_days) return;
    warn(concat(std::setprecision(2), "this search looks hopeless: about ", expected_nodes_, " nodes, or ",
                expected_nodes_ / guessed_rate_ / 86400 / 365, " years on these devices"));
  }

  /// Chunks shrink towards the end of a search that devices share, and towards a time limit, which leaves
  /// the last one unrecorded. Each chunk has a tail, so they do not shrink far for that.
  Seconds next_chunk_time() {
    Seconds time = chunk_time;
    if (const auto left = dispatcher_.time_left(); left && is_recorded_)
      time = std::min(time, std::max(*left * 0.8, std::min(*options_.time_limit / 4, chunk_time / 3)));
    if (pool_.devices.size() > 1) {
      const auto guard = dispatcher_.lock();
      if (const auto left = progress().time_left) time = std::min(time, *left / 2);
    }
    return std::max(time, shortest_chunk);
  }

  void work(Device& device, DeviceStatistics& statistics) {
    SubtreeSearch search(device, {pool_.sources, plan_, mode_, pool_.tunings_for(device, plan_.tree)});
    Auditor auditor(plan_, options_.audit, static_cast<std::uint64_t>(options_.seed));
    dispatcher_.start_clock();
    const auto devices = static_cast<double>(pool_.devices.size());
    // A short first chunk, in case the estimates are far too low.
    double weight = guessed_rate(statistics.device) * next_chunk_time().count() / 3;
    if (devices > 1) weight = std::min(weight, expected_nodes_ / (8 * devices));
    try {
      while (const auto chunk = queue_->take(weight)) {
        try {
          weight = std::max(chunk->weight, weight / 64) * run_chunk(*chunk, search, auditor, statistics);
        } catch (...) {
          queue_->give_back(*chunk);
          const auto guard = dispatcher_.lock();
          in_flight_.erase(&statistics);
          throw;
        }
        search.describe(statistics);
        statistics.audited = auditor.audited();
      }
    } catch (const Interrupted&) {
      return;
    }
  }

  /// Returns how much bigger the next chunk should be.
  double run_chunk(const Chunk& chunk, SubtreeSearch& search, Auditor& auditor,
                   DeviceStatistics& statistics) {
    WorkRecord record{.device = statistics.device.name};
    record.slices.reserve(chunk.assignments.size());
    for (std::size_t i = 0; i < chunk.assignments.size(); ++i) {
      record.slices.push_back(
          {chunk.assignments[i].unit, chunk.assignments[i].part(), {.nodes = chunk.host_nodes[i]}});
    }
    const Seconds time_allowed = std::min(longest_chunk, Seconds{1} + 8 * next_chunk_time());
    const bool holds_boards = may_redo_ && lists_boards_;
    std::uint64_t leaves = 0;
    const auto on_leaves = [&](std::vector<Leaf>& found) {
      leaves += found.size();
      accept_leaves(found, chunk, record);
    };
    const auto keep_going = [&](std::uint64_t nodes, Seconds busy) {
      const auto guard = dispatcher_.lock();
      if (!chunk.is_repeat()) in_flight_[&statistics] = nodes;
      const bool overran = (may_redo_ && busy > time_allowed) || (holds_boards && leaves > most_chunk_leaves);
      return !dispatcher_.should_stop() && !overran;
    };
    const RunOutcome outcome = search.run(chunk.roots, {on_leaves, keep_going});
    const bool finished = outcome.finished && auditor.check(search, chunk.roots, outcome.counts.subtrees,
                                                            [&] { return dispatcher_.should_stop(); });

    const Totals totals = add_counts(chunk, outcome, record);
    const Seconds next_time = next_chunk_time();
    const auto guard = dispatcher_.lock();
    in_flight_.erase(&statistics);
    if (finished) {
      commit(chunk, record);
      statistics.units += chunk.roots.size();
    }
    // Work that will be redone must not count twice, but at a stop it belongs to the lower bound.
    if ((finished || dispatcher_.should_stop()) && !chunk.is_repeat()) {
      total_ += totals;
      add_by_depth(by_depth_, record.by_depth);
      statistics.nodes += totals.nodes;
    }
    if (!finished) {
      queue_->give_back(chunk);
      return 1.0 / 16;
    }
    double growth = std::min(next_time / (outcome.busy + Seconds{1e-6}), 16.0);
    if (holds_boards) growth = std::min(growth, chunk_leaves / static_cast<double>(leaves + 1));
    return growth;
  }

  void accept_leaves(std::vector<Leaf>& leaves, const Chunk& chunk, WorkRecord& record) {
    std::vector<FoundBoard> boards;
    for (Leaf& leaf : leaves) {
      Slice& slice = record.slices[chunk.assignment_of_root[leaf.subtree]];
      if (plan_.symmetries.needs_leaves()) {
        slice.totals.solutions += plan_.symmetries.weight(leaf.path);
        if (plan_.problem.whole_board && plan_.symmetries.is_representative(leaf.path))
          slice.totals.representatives += 1;
      }
      boards.push_back({slice.unit, std::move(leaf.path)});
    }
    const auto guard = dispatcher_.lock();
    if (lister_.offer(std::move(boards)) == Next::stop) dispatcher_.enough_found();
  }

  /// Completes the record, and returns its sum.
  Totals add_counts(const Chunk& chunk, const RunOutcome& outcome, WorkRecord& record) const {
    record.seconds = outcome.busy;
    for (std::size_t root = 0; root < chunk.roots.size(); ++root) {
      Totals& totals = record.slices[chunk.assignment_of_root[root]].totals;
      const auto [nodes, leaves] = outcome.counts.subtrees[root];
      totals.nodes += nodes;
      if (!plan_.symmetries.needs_leaves()) totals.solutions += plan_.symmetries.uniform_weight() * leaves;
    }
    if (options_.by_depth) {
      add_by_depth(record.by_depth, chunk.host_by_depth);
      add_by_depth(record.by_depth, outcome.counts.by_depth);
    }
    Totals sum;
    for (const Slice& slice : record.slices) sum += slice.totals;
    return sum;
  }

  void commit(const Chunk& chunk, const WorkRecord& record) {
    if (ledger_ && !chunk.is_repeat()) {
      lister_.record();
      ledger_->append(encode(record));
    }
    if (resumption_.on_advance) advance_checkpoint(chunk);
    for (const Assignment& assignment : chunk.assignments) lister_.forget(assignment.range);
    queue_->finish();
  }

  void advance_checkpoint(const Chunk& chunk) {
    for (const Assignment& assignment : chunk.assignments)
      finished_ahead_[assignment.range.begin] = assignment.range.end;
    if (!finished_ahead_.contains(checkpoint_.next)) return;
    while (auto range = finished_ahead_.extract(checkpoint_.next))
      checkpoint_.next = std::move(range.mapped());
    resumption_.on_advance(checkpoint_);
  }

  [[nodiscard]] Progress progress() const {
    Progress now{.nodes = total_.nodes, .solutions = total_.solutions, .elapsed = dispatcher_.elapsed()};
    for (const auto& [device, nodes] : in_flight_) now.nodes += nodes;
    const double done = now.nodes.to_double();
    // The estimate can be too low, and there is always some work left.
    const double all = std::max({expected_nodes_, done * 1.01, 1.0});
    now.share_done = done / all;
    if (done > resumed_nodes_ && now.elapsed > Seconds{}) {
      now.nodes_per_second = (done - resumed_nodes_) / now.elapsed.count();
      now.time_left = Seconds{(all - done) / now.nodes_per_second};
    }
    return now;
  }

  void report_progress() const {
    if (options_.on_progress) options_.on_progress(progress());
  }

  Result result() {
    Result result;
    dispatcher_.conclude(result, queue_->all_done());
    result.whole = result.whole && queue_->covers_plan();
    result.nodes = total_.nodes;
    result.solutions = total_.solutions;
    result.distinct = plan_.symmetries.distinct(total_.solutions, total_.representatives);
    if (options_.by_depth) {
      result.nodes_by_depth = by_depth_;
      result.nodes_by_depth.resize(plan_.tree.depth());
    }
    if (options_.on_progress && result.complete()) {
      Progress last = progress();
      last.share_done = 1;
      last.time_left = Seconds{};
      options_.on_progress(last);
    }
    return result;
  }

  DevicePool& pool_;
  const SearchOptions& options_;
  const Resumption& resumption_;
  bool lists_boards_;
  UnitSelection selection_;
  Dispatcher dispatcher_;
  std::unique_ptr<LedgerFile> ledger_;
  Plan plan_;
  bool is_recorded_;
  bool may_redo_;
  BoardLister lister_;
  OutputMode mode_;
  std::optional<WorkQueue> queue_;
  double guessed_rate_ = 0;
  double expected_nodes_ = 0;
  double resumed_nodes_ = 0;

  // Guarded by the dispatcher's lock.
  Totals total_;
  std::vector<Count> by_depth_;
  Checkpoint checkpoint_;
  /// The ends of finished ranges beyond the checkpoint, by their beginnings.
  std::map<Path, Path> finished_ahead_;
  std::map<const DeviceStatistics*, std::uint64_t> in_flight_;
};

}  // namespace

Result run_search(DevicePool& pool, const Problem& problem, const SearchOptions& options,
                  const BoardCallback& on_board, const Resumption& resumption) {
  return Search(pool, problem, options, on_board, resumption).run();
}

}  // namespace edgematch::detail
