// One count or solve. The queue cuts the tree into chunks, each device searches the subtrees of one chunk at
// a time, and a chunk counts only once it is finished as a whole.
#include <iomanip>

#include "dispatch/dispatcher.hpp"
#include "edgematch/errors.hpp"
#include "exact/audit.hpp"
#include "exact/jobs/history.hpp"
#include "exact/jobs/jobs.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "ledger/stored_plan.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

/// Before a ledger is made.
void check_search_options(const SearchOptions& options) {
  static_cast<void>(UnitSelection(options.units, options.shard));
  check_time_limit(options.time_limit);
  if (!(options.audit >= 0 && options.audit <= 1)) throw InputError("the share to audit must be from 0 to 1");
}

/// What the devices of one count share.
class CountSearch {
 public:
  /// `ledger` may be null, and so may `subtrees`, which is as for `run_count_by_subtree`.
  CountSearch(DevicePool& pool, const Plan& plan, const SearchOptions& options,
              std::unique_ptr<LedgerFile> ledger, const BatchCallback& on_boards,
              std::vector<CountedNode>* subtrees)
      : pool_(pool),
        options_(options),
        lists_boards_(on_boards),
        selection_(options.units, options.shard),
        dispatcher_(pool, RunOptions::of(options)),
        ledger_(std::move(ledger)),
        plan_(plan),
        subtrees_(subtrees),
        may_redo_(ledger_ || pool.devices.size() > 1),
        lister_(plan_, on_boards, ledger_.get(), may_redo_,
                selection_.is_everything() ? DistinctFilter::Leaves::all : DistinctFilter::Leaves::some) {
    // A campaign's few solutions are worth keeping even if only a count was asked for.
    const bool keeps_boards = ledger_ && plan_.profile.width.back() < 1000;
    // A ledger that has a tally keeps it, even if this run does not show it.
    tallies_ = options.tally || (ledger_ && read_header(*ledger_).value().tallies);
    const bool tallies_on_host =
        tallies_ && plan_.profile.width.back() < exact::least_tallied_leaf_share * plan_.profile.nodes();
    const bool collects = lists_boards_ || plan_.symmetries.needs_leaves() || keeps_boards || tallies_on_host;
    mode_ = {.collect = collects, .by_depth = options.by_depth, .tally = tallies_ && !collects};
    guessed_rate_ = pool.rate(exact::guessed_rate);
  }

  void leave_out(std::span<const Board> shown) { lister_.leave_out(shown); }

  Result run() {
    run_and_pause(ledger_, [&] {
      try {
        prepare_queue();
      } catch (const Interrupted&) {
        return;
      }
      expected_nodes_ = queue_->expected_nodes();
      warn_if_hopeless();
      if (dispatcher_.should_stop() || queue_->is_drained()) return;
      dispatcher_.run(
          [&](Device& device, DeviceStatistics& statistics) { return make_worker(device, statistics); },
          [&] { report_progress(); });
    });
    return result();
  }

 private:
  class CountWorker;
  std::unique_ptr<Worker> make_worker(Device& device, DeviceStatistics& statistics);

  /// Throws Interrupted.
  void prepare_queue() {
    const FinishedWork finished = ledger_ ? resume_ledger() : FinishedWork(plan_.symmetries);
    const bool by_unit = ledger_ || !selection_.is_everything();
    queue_.emplace(plan_, by_unit ? plan_.split_depth : 0, selection_,
                   parts_where(finished, [](const auto&) { return true; }),
                   [&] { return dispatcher_.should_stop(); });
    const UnitParts repeats =
        parts_where(finished, [&](const auto& part) { return lists_boards_ && !part.has_every_leaf(); });
    if (!repeats.empty()) {
      dispatcher_.warn(concat(path_text(options_.ledger), ": the ledger lacks some boards of ",
                              repeats.size(), " finished units, which are searched again for them"));
    }
    dispatcher_.run_on_the_clock([&] { queue_->locate_units(repeats); });
  }

  FinishedWork resume_ledger() {
    History history = read_history(*ledger_, plan_, selection_);
    if (options_.by_depth && !history.by_depth) {
      throw InputError(path_text(ledger_->path()) +
                       ": the ledger does not have nodes by depth for just these units");
    }
    if (options_.tally && !history.tally)
      throw InputError(path_text(ledger_->path()) +
                       ": the ledger does not have a tally for just these units");
    if (ledger_->has_torn_tail())
      dispatcher_.warn(path_text(ledger_->path()) + ": its last record is torn; that work will be redone");
    total_ = history.totals;
    resumed_nodes_ = total_.nodes.to_double();
    by_depth_ = history.by_depth.value_or(by_depth_);
    tally_ = history.tally.value_or(tally_);
    if (replay_boards(*ledger_, plan_, selection_, history.finished, lister_) == Next::stop)
      dispatcher_.enough_found();
    return std::move(history.finished);
  }

  void warn_if_hopeless() const {
    const auto years = [&](double nodes) { return nodes / guessed_rate_ / 86400 / 365; };
    if (years(expected_nodes_) < 1) return;
    const double nodes =
        lists_boards_ ? std::min(expected_nodes_, nodes_to_a_solution(plan_)) : expected_nodes_;
    if (years(nodes) < 1) return;
    dispatcher_.warn(concat(std::setprecision(2), "this search looks hopeless: about ", nodes,
                            lists_boards_ ? " nodes to a solution, or " : " nodes, or ", years(nodes),
                            " years on these devices"));
  }

  /// Chunks shrink towards the end of a shared search, so that the devices finish together.
  Seconds next_chunk_time() {
    Seconds time = dispatcher_.chunk_time(exact::chunk_time, ledger_ != nullptr);
    if (pool_.devices.size() > 1) {
      const auto guard = dispatcher_.lock();
      if (const auto left = progress().time_left) time = std::min(time, *left / 2);
    }
    return std::max(time, shortest_chunk);
  }

  void commit(const Chunk& chunk, const WorkRecord& record) {
    if (ledger_ && !chunk.is_repeat()) {
      lister_.record();
      ledger_->append(encode(record));
    }
    for (const Assignment& assignment : chunk.assignments) lister_.forget(assignment.range);
  }

  [[nodiscard]] Progress progress() const {
    Progress now{.nodes = total_.nodes, .solutions = total_.solutions, .elapsed = dispatcher_.elapsed()};
    for (const auto& [worker, nodes] : in_flight_) now.nodes += nodes;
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

  /// The forms of one solution may lie in several units. So in some of the units, only a list tells how many
  /// solutions differ.
  [[nodiscard]] std::optional<Count> distinct(bool is_whole) const {
    auto by_weights = plan_.symmetries.distinct(total_.solutions, total_.representatives);
    if (!by_weights || is_whole || plan_.symmetries.leaves_are_distinct()) return by_weights;
    if (lists_boards_) return lister_.listed();
    // A stopped search of all units still has a lower bound.
    return selection_.is_everything() ? by_weights : std::nullopt;
  }

  Result result() {
    Result result;
    dispatcher_.conclude(result, queue_->is_drained());
    result.whole = result.whole && queue_->covers_plan();
    result.nodes = total_.nodes;
    result.solutions = total_.solutions;
    result.distinct = distinct(result.whole);
    if (options_.by_depth) {
      result.nodes_by_depth = by_depth_;
      result.nodes_by_depth.resize(plan_.tree.depth());
    }
    if (options_.tally) result.tally = tally_by_square(plan_, tally_, total_.solutions);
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
  bool lists_boards_;
  UnitSelection selection_;
  Dispatcher dispatcher_;
  std::unique_ptr<LedgerFile> ledger_;
  const Plan& plan_;
  std::vector<CountedNode>* subtrees_;
  /// True if a chunk may be searched twice: after a resume, or by another device.
  bool may_redo_;
  BoardLister lister_;
  bool tallies_ = false;
  OutputMode mode_;
  std::optional<WorkQueue> queue_;
  double guessed_rate_ = 0;
  double expected_nodes_ = 0;
  double resumed_nodes_ = 0;

  // Guarded by the dispatcher's lock.
  Totals total_;
  std::vector<Count> by_depth_;
  MoveTally tally_;
  /// The nodes so far of the chunk that each worker is searching, for progress reports.
  std::map<const Worker*, std::uint64_t> in_flight_;
};

class CountSearch::CountWorker : public Worker {
 public:
  CountWorker(CountSearch& count, Device& device, DeviceStatistics& statistics)
      : count_(count),
        dispatcher_(count.dispatcher_),
        plan_(count.plan_),
        statistics_(statistics),
        search_(device, {count.pool_.sources, plan_, count.mode_,
                         tunings_for(count.pool_, statistics.device, plan_.tree)}),
        auditor_(plan_, count.options_.audit, static_cast<std::uint64_t>(count.options_.seed)),
        // The first chunk is short, in case the estimates are far too low.
        sizer_(exact::guessed_rate.on(statistics.device) * count.next_chunk_time().count() / 3) {
    dispatcher_.start_clock();
    const auto devices = static_cast<double>(count.pool_.devices.size());
    if (devices > 1) sizer_.limit_next(count.expected_nodes_ / (8 * devices));
  }

  bool take() override {
    asked_nodes_ = sizer_.size_for(count_.next_chunk_time());
    auto chunk = count_.queue_->take(asked_nodes_);
    if (chunk) chunk_ = std::move(*chunk);
    return chunk.has_value();
  }

  void run() override {
    begin_record();
    const Seconds time_allowed = std::min(exact::longest_chunk, Seconds{1} + 8 * count_.next_chunk_time());
    const bool holds_boards = count_.may_redo_ && count_.lists_boards_;
    std::uint64_t leaves = 0;
    const auto on_leaves = [&](std::vector<Leaf>& found) {
      leaves += found.size();
      accept_leaves(found);
    };
    const auto keep_going = [&](std::uint64_t nodes, Seconds busy) {
      const auto guard = dispatcher_.lock();
      if (!chunk_.is_repeat()) count_.in_flight_[this] = nodes;
      const bool overran =
          (count_.may_redo_ && busy > time_allowed) || (holds_boards && leaves > exact::most_chunk_leaves);
      return !dispatcher_.should_stop() && !overran;
    };
    const RunOutcome outcome = search_.run(chunk_.roots, {on_leaves, keep_going});
    finished_ = outcome.finished && auditor_.check(search_, chunk_.roots, outcome.counts.subtrees,
                                                   [&] { return dispatcher_.should_stop(); });
    add_counts(outcome);
    add_by_depth(record_.by_depth, outcome.counts.by_depth);

    // A chunk can be far lighter than was asked for, and that must not shrink the next one without bound.
    const double size = std::max(chunk_.weight, asked_nodes_ / 64);
    finished_ ? sizer_.finished(size, outcome.busy) : sizer_.gave_up(size);
    if (holds_boards) sizer_.limit_next(size * exact::chunk_leaves / static_cast<double>(leaves + 1));
  }

  bool record() override {
    count_.in_flight_.erase(this);
    search_.describe(statistics_);
    statistics_.audited = auditor_.audited();
    if (finished_) {
      count_.commit(chunk_, record_);
      statistics_.units += chunk_.roots.size();
      for (std::size_t root = 0; count_.subtrees_ != nullptr && root < by_root_.size(); ++root) {
        if (by_root_[root].solutions != 0)
          count_.subtrees_->push_back(
              {chunk_.roots[root], by_root_[root].nodes.to_uint64().value(), by_root_[root].solutions});
      }
    }
    // Work that will be redone must not count twice, but at a stop it belongs to the lower bound. A device
    // has no tally of unfinished work, so then the counts leave that out too.
    if ((finished_ || (dispatcher_.should_stop() && !count_.mode_.tally)) && !chunk_.is_repeat()) {
      for (const Slice& slice : record_.slices) {
        count_.total_ += slice.totals;
        statistics_.nodes += slice.totals.nodes;
      }
      add_by_depth(count_.by_depth_, record_.by_depth);
      if (record_.tally) count_.tally_.add(*record_.tally);
    }
    return finished_;
  }

  void give_back() override {
    count_.queue_->give_back(chunk_);
    const auto guard = dispatcher_.lock();
    count_.in_flight_.erase(this);
  }

 private:
  /// A record starts with the nodes that the host passed while it cut the chunk.
  void begin_record() {
    record_ = {.device = statistics_.device.name};
    by_root_.assign(chunk_.roots.size(), {});
    if (count_.tallies_) record_.tally.emplace();
    record_.slices.reserve(chunk_.assignments.size());
    for (std::size_t i = 0; i < chunk_.assignments.size(); ++i) {
      record_.slices.push_back(
          {chunk_.assignments[i].unit, chunk_.assignments[i].part(), {.nodes = chunk_.host_nodes[i]}});
    }
    if (count_.options_.by_depth) add_by_depth(record_.by_depth, chunk_.host_by_depth);
  }

  /// Adds the device's counts to the record.
  void add_counts(const RunOutcome& outcome) {
    const Symmetries& symmetries = plan_.symmetries;
    record_.seconds = outcome.busy;
    if (record_.tally) record_.tally->add(outcome.counts.tally, symmetries.uniform_weight());
    for (std::size_t root = 0; root < chunk_.roots.size(); ++root) {
      const auto [nodes, leaves] = outcome.counts.subtrees[root];
      by_root_[root].nodes = nodes;
      if (!symmetries.needs_leaves()) by_root_[root].solutions = symmetries.uniform_weight() * leaves;
      record_.slices[chunk_.assignment_of_root[root]].totals += by_root_[root];
    }
  }

  void accept_leaves(const std::vector<Leaf>& leaves) {
    found_.clear();
    for (const Leaf& leaf : leaves) {
      if (plan_.symmetries.needs_leaves()) {
        by_root_[leaf.subtree].solutions += plan_.symmetries.weight(leaf.path);
        if (plan_.problem.whole_board && plan_.symmetries.is_representative(leaf.path))
          by_root_[leaf.subtree].representatives += 1;
      }
      if (record_.tally) record_.tally->add(leaf.path, plan_.symmetries.weight(leaf.path));
      found_.push_back({record_.slices[chunk_.assignment_of_root[leaf.subtree]].unit, leaf.path});
    }
    const auto guard = dispatcher_.lock();
    if (count_.lister_.offer(found_) == Next::stop) dispatcher_.enough_found();
  }

  CountSearch& count_;
  Dispatcher& dispatcher_;
  const Plan& plan_;
  DeviceStatistics& statistics_;
  SubtreeSearch search_;
  Auditor auditor_;
  ChunkSizer sizer_;
  double asked_nodes_ = 0;
  Chunk chunk_;
  WorkRecord record_;
  std::vector<Totals> by_root_;
  std::vector<FoundLeaf> found_;
  bool finished_ = false;
};

std::unique_ptr<Worker> CountSearch::make_worker(Device& device, DeviceStatistics& statistics) {
  return std::make_unique<CountWorker>(*this, device, statistics);
}

}  // namespace

Result run_count(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                 const BatchCallback& on_boards) {
  check_search_options(options);
  auto ledger = options.ledger.empty()
                    ? nullptr
                    : std::make_unique<LedgerFile>(options.ledger, LedgerFile::Access::append);
  const Plan plan = ledger ? plan_with_ledger(problem, options, static_cast<bool>(on_boards), *ledger)
                           : plan_for(problem, options.plan);
  return CountSearch(pool, plan, options, std::move(ledger), on_boards, nullptr).run();
}

Result run_rest_of_list(DevicePool& pool, const Plan& plan, const SearchOptions& options,
                        const BatchCallback& on_boards, std::span<const Board> shown) {
  CountSearch search(pool, plan, options, nullptr, on_boards, nullptr);
  search.leave_out(shown);
  return search.run();
}

Result run_count_by_subtree(DevicePool& pool, const Plan& plan, const SearchOptions& options,
                            std::vector<CountedNode>& subtrees) {
  check_search_options(options);
  return CountSearch(pool, plan, options, nullptr, {}, &subtrees).run();
}

}  // namespace edgematch::detail
