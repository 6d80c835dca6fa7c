// One count or solve: each device takes batches from the queue, and each finished batch is added up and
// recorded.
#include "solver/search.hpp"

#include <iomanip>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "search/audit.hpp"
#include "solver/history.hpp"

namespace edgematch::detail {
namespace {

// Long enough that a batch's tail costs under 1%; short enough that little is lost with it.
constexpr Seconds batch_target{3};
constexpr Seconds shortest_batch{0.02};
// A batch that takes this long is given up and cut finer, so that a crash never loses more.
constexpr Seconds longest_batch{20};
// The boards of unfinished work stay in memory, so their number is bounded in the same way.
constexpr double batch_leaves_target = 50'000;
constexpr std::uint64_t most_batch_leaves = 200'000;
constexpr double hopeless_days = 365;

class Search {
 public:
  Search(Workshop& workshop, const Problem& problem, const SearchOptions& options,
         const BoardCallback& on_board, const Resumption& resumption)
      : workshop_(workshop),
        options_(options),
        resumption_(resumption),
        lists_boards_(on_board),
        selection_(options.units, options.shard),
        crew_(workshop, options.stop, options.time_limit),
        journal_(open_journal(problem, options)),
        plan_(plan_with_ledger(problem, options, lists_boards_, journal_.get())),
        is_recorded_(journal_ || resumption.on_advance),
        may_redo_(is_recorded_ || workshop.devices.size() > 1),
        gate_(plan_, on_board, journal_.get(), may_redo_,
              selection_.is_everything() ? DistinctFilter::Leaves::all : DistinctFilter::Leaves::some) {
    // A campaign's few solutions are worth keeping even if only a count was asked for.
    const bool keeps_boards = journal_ && plan_.profile.width.back() < 1000;
    mode_ = {.collect = lists_boards_ || plan_.likeness.needs_leaves() || keeps_boards,
             .by_depth = options.by_depth};
    for (const Device& device : workshop.devices) guessed_rate_ += guessed_rate(device.traits().info);
  }

  Result run() {
    run_and_pause(journal_, [&] {
      try {
        prepare_queue();
      } catch (const Interrupted&) {
        return;
      }
      expected_nodes_ = queue_->expected_nodes();
      warn_if_hopeless();
      if (crew_.should_stop() || queue_->all_done()) return;
      crew_.run([&](Device& device, DeviceStatistics& statistics) { work(device, statistics); },
                {[&] { report_progress(); }, options_.progress_interval, options_.on_warning});
    });
    return result();
  }

 private:
  static std::unique_ptr<Journal> open_journal(const Problem& problem, const SearchOptions& options) {
    if (!(options.audit >= 0 && options.audit <= 1))
      throw InputError("the share to audit must be from 0 to 1");
    if (options.ledger.empty()) return nullptr;
    static_cast<void>(Setting(problem));  // so that a bad problem leaves no file behind
    return std::make_unique<Journal>(options.ledger, Journal::Access::append);
  }

  void warn(const std::string& message) const {
    if (options_.on_warning) options_.on_warning(message);
  }

  /// Throws Interrupted.
  void prepare_queue() {
    const FinishedWork finished = journal_ ? resume_ledger() : resume_checkpoint();
    const bool by_unit = journal_ || !selection_.is_everything();
    queue_.emplace(plan_, by_unit ? plan_.split_depth : 0, selection_,
                   parts_where(finished, [](const auto&) { return true; }),
                   [&] { return crew_.should_stop(); });
    const UnitParts repeats =
        parts_where(finished, [&](const auto& part) { return lists_boards_ && !part.has_every_leaf(); });
    if (!repeats.empty()) {
      warn(concat(options_.ledger.string(), ": the ledger lacks some boards of ", repeats.size(),
                  " finished units, which are searched again for them"));
    }
    crew_.run_on_the_clock([&] { queue_->locate_units(repeats); });
  }

  FinishedWork resume_ledger() {
    History history = read_history(*journal_, plan_, selection_);
    if (options_.by_depth && !history.by_depth) {
      throw InputError(journal_->path().string() +
                       ": the ledger does not have nodes by depth for just these units");
    }
    if (journal_->has_torn_tail())
      warn(journal_->path().string() + ": its last record is torn; that work will be redone");
    total_ = history.tally;
    resumed_nodes_ = total_.nodes.to_double();
    by_depth_ = history.by_depth.value_or(by_depth_);
    if (replay_boards(*journal_, plan_, selection_, history.finished, gate_) == Next::stop)
      crew_.enough_found();
    return std::move(history.finished);
  }

  FinishedWork resume_checkpoint() {
    FinishedWork finished(plan_.likeness);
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

  /// Batches shrink towards the end of a search that devices share, and towards a time limit, which leaves
  /// the last one unrecorded. Each batch has a tail, so they do not shrink far for that.
  Seconds next_batch_time() {
    Seconds time = batch_target;
    if (const auto left = crew_.time_left(); left && is_recorded_)
      time = std::min(time, std::max(*left * 0.8, std::min(*options_.time_limit / 4, batch_target / 3)));
    if (workshop_.devices.size() > 1) {
      const auto guard = crew_.lock();
      if (const auto left = progress().time_left) time = std::min(time, *left / 2);
    }
    return std::max(time, shortest_batch);
  }

  void work(Device& device, DeviceStatistics& statistics) {
    Engine engine(device, {workshop_.sources, plan_, mode_, workshop_.tunings_for(device, plan_.tree)});
    Auditor auditor(plan_, options_.audit, static_cast<std::uint64_t>(options_.seed));
    crew_.start_clock();
    const auto devices = static_cast<double>(workshop_.devices.size());
    // A short first batch, in case the estimates are far too low.
    double weight = guessed_rate(statistics.device) * next_batch_time().count() / 3;
    if (devices > 1) weight = std::min(weight, expected_nodes_ / (8 * devices));
    try {
      while (const auto batch = queue_->take(weight)) {
        try {
          weight = std::max(batch->weight, weight / 64) * run_batch(*batch, engine, auditor, statistics);
        } catch (...) {
          queue_->give_back(*batch);
          const auto guard = crew_.lock();
          in_flight_.erase(&statistics);
          throw;
        }
        engine.describe(statistics);
        statistics.audited = auditor.audited();
      }
    } catch (const Interrupted&) {
      return;
    }
  }

  /// Returns how much bigger the next batch should be.
  double run_batch(const Batch& batch, Engine& engine, Auditor& auditor, DeviceStatistics& statistics) {
    WorkRecord record{.device = statistics.device.name};
    record.slices.reserve(batch.assignments.size());
    for (std::size_t i = 0; i < batch.assignments.size(); ++i) {
      record.slices.push_back(
          {batch.assignments[i].unit, batch.assignments[i].part(), {.nodes = batch.host_nodes[i]}});
    }
    const Seconds time_allowed = std::min(longest_batch, Seconds{1} + 8 * next_batch_time());
    const bool holds_boards = may_redo_ && lists_boards_;
    std::uint64_t leaves = 0;
    const auto on_leaves = [&](std::vector<Leaf>& found) {
      leaves += found.size();
      accept_leaves(found, batch, record);
    };
    const auto keep_going = [&](std::uint64_t nodes, Seconds busy) {
      const auto guard = crew_.lock();
      if (!batch.is_repeat()) in_flight_[&statistics] = nodes;
      const bool overran = (may_redo_ && busy > time_allowed) || (holds_boards && leaves > most_batch_leaves);
      return !crew_.should_stop() && !overran;
    };
    const RunOutcome outcome = engine.run(batch.seeds, {on_leaves, keep_going});
    const bool finished = outcome.finished && auditor.check(engine, batch.seeds, outcome.counts.seeds,
                                                            [&] { return crew_.should_stop(); });

    const Tally tally = add_counts(batch, outcome, record);
    const Seconds next_time = next_batch_time();
    const auto guard = crew_.lock();
    in_flight_.erase(&statistics);
    if (finished) {
      commit(batch, record);
      statistics.units += batch.seeds.size();
    }
    // Work that will be redone must not count twice, but at a stop it belongs to the lower bound.
    if ((finished || crew_.should_stop()) && !batch.is_repeat()) {
      total_ += tally;
      add_by_depth(by_depth_, record.by_depth);
      statistics.nodes += tally.nodes;
    }
    if (!finished) {
      queue_->give_back(batch);
      return 1.0 / 16;
    }
    double growth = std::min(next_time / (outcome.busy + Seconds{1e-6}), 16.0);
    if (holds_boards) growth = std::min(growth, batch_leaves_target / static_cast<double>(leaves + 1));
    return growth;
  }

  void accept_leaves(std::vector<Leaf>& leaves, const Batch& batch, WorkRecord& record) {
    std::vector<FoundBoard> boards;
    for (Leaf& leaf : leaves) {
      Slice& slice = record.slices[batch.assignment_of_seed[leaf.seed]];
      if (plan_.likeness.needs_leaves()) {
        slice.tally.solutions += plan_.likeness.weight(leaf.path);
        if (plan_.setting.whole_board && plan_.likeness.is_representative(leaf.path))
          slice.tally.representatives += 1;
      }
      boards.push_back({slice.unit, std::move(leaf.path)});
    }
    const auto guard = crew_.lock();
    if (gate_.offer(std::move(boards)) == Next::stop) crew_.enough_found();
  }

  /// Completes the record, and returns its sum.
  Tally add_counts(const Batch& batch, const RunOutcome& outcome, WorkRecord& record) const {
    record.seconds = outcome.busy;
    for (std::size_t seed = 0; seed < batch.seeds.size(); ++seed) {
      Tally& tally = record.slices[batch.assignment_of_seed[seed]].tally;
      const auto [nodes, leaves] = outcome.counts.seeds[seed];
      tally.nodes += nodes;
      if (!plan_.likeness.needs_leaves()) tally.solutions += plan_.likeness.uniform_weight() * leaves;
    }
    if (options_.by_depth) {
      add_by_depth(record.by_depth, batch.host_by_depth);
      add_by_depth(record.by_depth, outcome.counts.by_depth);
    }
    Tally sum;
    for (const Slice& slice : record.slices) sum += slice.tally;
    return sum;
  }

  void commit(const Batch& batch, const WorkRecord& record) {
    if (journal_ && !batch.is_repeat()) {
      gate_.record();
      journal_->append(encode(record));
    }
    if (resumption_.on_advance) advance_checkpoint(batch);
    for (const Assignment& assignment : batch.assignments) gate_.forget(assignment.range);
    queue_->finish();
  }

  void advance_checkpoint(const Batch& batch) {
    for (const Assignment& assignment : batch.assignments)
      finished_ahead_[assignment.range.begin] = assignment.range.end;
    if (!finished_ahead_.contains(checkpoint_.next)) return;
    while (auto range = finished_ahead_.extract(checkpoint_.next))
      checkpoint_.next = std::move(range.mapped());
    resumption_.on_advance(checkpoint_);
  }

  [[nodiscard]] Progress progress() const {
    Progress now{.nodes = total_.nodes, .solutions = total_.solutions, .elapsed = crew_.elapsed()};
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
    crew_.conclude(result, queue_->all_done());
    result.whole = result.whole && queue_->covers_plan();
    result.nodes = total_.nodes;
    result.solutions = total_.solutions;
    result.distinct = plan_.likeness.distinct(total_.solutions, total_.representatives);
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

  Workshop& workshop_;
  const SearchOptions& options_;
  const Resumption& resumption_;
  bool lists_boards_;
  UnitSelection selection_;
  Crew crew_;
  std::unique_ptr<Journal> journal_;
  Plan plan_;
  bool is_recorded_;
  bool may_redo_;
  BoardGate gate_;
  Mode mode_;
  std::optional<WorkQueue> queue_;
  double guessed_rate_ = 0;
  double expected_nodes_ = 0;
  double resumed_nodes_ = 0;

  // Guarded by the crew's lock.
  Tally total_;
  std::vector<Count> by_depth_;
  Checkpoint checkpoint_;
  /// The ends of finished ranges beyond the checkpoint, by their beginnings.
  std::map<Path, Path> finished_ahead_;
  std::map<const DeviceStatistics*, std::uint64_t> in_flight_;
};

}  // namespace

Result run_search(Workshop& workshop, const Problem& problem, const SearchOptions& options,
                  const BoardCallback& on_board, const Resumption& resumption) {
  return Search(workshop, problem, options, on_board, resumption).run();
}

}  // namespace edgematch::detail
