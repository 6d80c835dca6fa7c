#include "guided/jobs/pass_search.hpp"

#include "guided/constants.hpp"
#include "guided/depth_first/cut_search.hpp"
#include "guided/kernel/device_walker.hpp"

namespace edgematch::detail {
namespace {

/// A chunk's counts as the ledger records them. A plan may refill only part of the ledger's problem, and its
/// levels then count as the last depths.
WorkCounts work_counts(const CheckedProblem& whole, const GuidedPlan& plan, const PassCounts& counts) {
  WorkCounts work{.nodes_by_depth = std::vector<Count>(whole.open.size() - plan.problem.open.size())};
  work.nodes_by_depth.insert(work.nodes_by_depth.end(), counts.nodes_by_depth.begin(),
                             counts.nodes_by_depth.end());
  if (plan.goal == Goal::rows) {
    const int hints = plan.faultless - plan.depth();
    for (int depth = plan.widest_level + 1; depth <= plan.depth(); ++depth) {
      if (counts.nodes_by_depth[depth - 1] > 0 && plan.squares_counted(depth) == depth)
        work.boards[hints + depth] = counts.nodes_by_depth[depth - 1];
    }
  } else if (plan.goal) {
    const int best = plan.faultless;
    for (int faults = 0; faults <= std::min(best, plan.most_faults()); ++faults) {
      if (counts.leaves_by_faults[faults] > 0) work.boards[best - faults] = counts.leaves_by_faults[faults];
    }
  }
  return work;
}

}  // namespace

std::size_t workers_on(const Device& device, const GuidedPlan& plan) {
  constexpr std::uint64_t least_bytes = std::uint64_t{1} << 30U;
  return device.traits().is_card() && !plan.side_weights
             ? std::clamp<std::size_t>(device.allowed_bytes() / least_bytes, 1, 4)
             : 1;
}

void check_options(const RunOptions& options, std::optional<Width> width) {
  static_cast<void>(units_of(options.shard));
  check_time_limit(options.time_limit);
  if (width && (*width < Width{1} || *width > max_width))
    throw InputError("the width must be from 1 to 1e18");
}

void check_kernel(const DevicePool& pool) {
  if (pool.tuning.kernel != Kernel::automatic)
    throw InputError(
        concat("a guided search has its own kernel, and cannot use ", to_string(pool.tuning.kernel)));
}

class PassSearch::PassWorker : public Worker {
 public:
  PassWorker(PassSearch& search, const PassHooks& hooks, Device& device, DeviceStatistics& statistics)
      : search_(search),
        dispatcher_(search.dispatcher_),
        hooks_(hooks),
        statistics_(statistics),
        workers_(workers_on(device, search.plan_)),
        queue_(workers_ > 1 ? std::optional(device.with_own_queue()) : std::nullopt),
        device_(queue_ ? *queue_ : device),
        // The first chunk is short, in case the guess is far too high.
        sizer_(guessed_rate_of(search.plan_).on(statistics.device) * guided::first_chunk_time.count()),
        finished_(search.plan_),
        cut_off_(search.plan_) {
    const GuidedPlan& plan = search.plan_;
    if (const auto width = search.only_width_; width && is_depth_first(plan, *width)) {
      cut_search_for(search.cut_tree(*shape_of(plan, dispatcher_.options().seed, *width).order));
    } else {
      staged_walker();
    }
    dispatcher_.start_clock();
  }

  bool take() override {
    if (search_.is_exhausted_) return false;
    // Smaller chunks let several workers finish a pass together.
    const auto workers = static_cast<double>(search_.pool_.devices.size() * workers_);
    const double most_share = workers > 1 ? 0.25 / workers : 1;
    auto chunk = search_.queue_->take(sizer_.size_for(guided::chunk_time), most_share);
    if (!chunk) return false;
    chunk_ = std::move(*chunk);
    return true;
  }

  void run() override {
    unrecorded_since_ = dispatcher_.elapsed();
    RunningPass& pass = *chunk_.pass;
    order_ = chunk_.heat_order.value_or(pass.with_race([](OrderRace& race) { return race.leader(); }));
    if (is_depth_first(search_.plan_, pass.id().width)) {
      CutPass& cut_pass = pass.cut_pass(search_.cut_tree(*pass.shape().order));
      CutSearch& search = cut_search_for(cut_pass.tree());
      run_descents({[&] { return cut_pass.units_per_descent(); },
                    [&](UnitRange units, const DescentHooks& hooks) {
                      return search.descend(cut_pass, units, hooks);
                    }});
    } else {
      Beam& beam = pass.beam(order_);
      DeviceWalker& walker = staged_walker();
      const std::uint64_t most_units = units_per_descent(reserve_room(walker, beam), beam);
      run_descents({[&] { return most_units; },
                    [&](UnitRange units, const DescentHooks& hooks) {
                      DescentOutcome outcome = descend_in_parts(walker, beam, units, hooks);
                      // The first outline has the widest beam. Each other has the same units.
                      for (std::size_t more = 1; more < search_.plan_.outlines.size() && outcome.finished;
                           ++more)
                        outcome += descend_in_parts(walker, pass.beam(more), units, hooks);
                      return outcome;
                    }});
    }
  }

  bool record() override {
    search_.unrecorded_.erase(this);
    record_up_to(finished_end_);
    if (cut_off_.nodes() > 0) report_counts(cut_off_);
    const FinishedPasses& passes = search_.ledger_.finished();
    const PassId& id = chunk_.pass->id();
    if (passes.cuts_nothing(id) && passes.gaps_in(id, search_.units_).empty()) search_.is_exhausted_ = true;
    return chunk_.units.size() == 0;
  }

  void give_back() override {
    if (chunk_.units.size() > 0) search_.queue_->give_back(chunk_);
    const auto guard = dispatcher_.lock();
    search_.unrecorded_.erase(this);
  }

 private:
  /// How the chunk's units are taken down the tree.
  struct Way {
    std::function<std::uint64_t()> units_per_descent;
    std::function<DescentOutcome(UnitRange, const DescentHooks&)> descend;
  };

  DeviceWalker& staged_walker() {
    cut_search_.reset();
    const DevicePool& pool = search_.pool_;
    return walker_ ? *walker_ : walker_.emplace(device_, pool.sources, pool.tuning, search_.plan_, workers_);
  }

  CutSearch& cut_search_for(const std::shared_ptr<const CutTree>& tree) {
    walker_.reset();
    return cut_search_ && cut_search_->tree() == tree ? *cut_search_
                                                      : cut_search_.emplace(search_.pool_, device_, tree);
  }

  void run_descents(const Way& way) {
    const Seconds started = dispatcher_.elapsed();
    const UnitRange all = chunk_.units;
    finished_end_ = all.first;
    was_cut_ = false;
    bool goes_on = true;
    while (goes_on && finished_end_ < all.end) {
      const std::uint64_t left = all.end - finished_end_;
      const std::uint64_t descents = (left - 1) / way.units_per_descent() + 1;
      goes_on = run_descent(way, {finished_end_, finished_end_ + (left - 1) / descents + 1}) &&
                dispatcher_.elapsed() - started < 1.25 * guided::chunk_time;
    }
    // The size is an estimate, so that the sizer also corrects for the estimate's error.
    sizer_.finished(PassChunk{chunk_.pass, {all.first, finished_end_}}.nodes(),
                    dispatcher_.elapsed() - started);
  }

  /// Returns false if it was stopped.
  bool run_descent(const Way& way, UnitRange units) {
    const bool is_narrow = chunk_.pass->is_narrow();
    const auto report_limits = [&] {
      const auto guard = dispatcher_.lock();
      ReportLimits limits = hooks_.report_limits();
      // Many boards that only equal the best would keep the device waiting. A narrow pass must give them all,
      // so that its shards have the boards of the whole.
      const GuidedPlan& plan = search_.plan_;
      limits.takes_all = !plan.goal || (is_narrow && !plan.has_limits());
      if (plan.keep) limits.kept_faults = plan.faultless - *plan.keep;
      return limits;
    };
    const auto on_boards = [&](std::vector<PartialBoard>& boards) {
      const auto guard = dispatcher_.lock();
      if (hooks_.on_boards(boards) == Next::stop) dispatcher_.enough_found();
    };
    const auto goes_on = [&](DescentOutcome& so_far) {
      const auto guard = dispatcher_.lock();
      if (!is_narrow && so_far.was_cut &&
          dispatcher_.elapsed() - unrecorded_since_ > guided::longest_unrecorded)
        record_early(so_far, units.end);
      note_progress(so_far.counts.nodes(), units);
      return !dispatcher_.should_stop() && !search_.is_exhausted_;
    };
    const DescentOutcome outcome = way.descend(units, {report_limits, on_boards, goes_on});
    (outcome.finished ? finished_ : cut_off_) += outcome.counts;
    if (!outcome.finished) {
      finished_end_ = std::max(finished_end_, chunk_.units.first);
      return false;
    }
    finished_end_ = units.end;
    was_cut_ = was_cut_ || outcome.was_cut;
    return true;
  }

  /// A lucky descent can take many times its share of the time. It then takes nearly all its units at once,
  /// so that no work is done twice after a crash, and keeps a few for the records that follow.
  void record_early(DescentOutcome& so_far, std::uint64_t end) {
    constexpr std::uint64_t kept_units = 1024;
    if (end - chunk_.units.first < 2) return;
    finished_ += std::exchange(so_far.counts, PassCounts(search_.plan_));
    was_cut_ = true;
    record_up_to(std::max(chunk_.units.first + 1, end - std::min(end, kept_units)));
  }

  void note_progress(std::uint64_t nodes, UnitRange descent) {
    if (search_.latest_pass_ != chunk_.pass &&
        (!search_.latest_pass_ || search_.latest_pass_->id() < chunk_.pass->id())) {
      search_.latest_pass_ = chunk_.pass;
      search_.pass_started_ = unrecorded_since_;
      search_.share_at_start_ = search_.ledger_.finished().share_done(chunk_.pass->id(), search_.units_);
    }
    // Each shard of a narrow pass counts its own part of the nodes.
    const double part = std::min(static_cast<double>(nodes) / PassChunk{chunk_.pass, descent}.nodes(), 1.0);
    const double reached = static_cast<double>(descent.first) + part * static_cast<double>(descent.size());
    search_.unrecorded_[this] = {chunk_.pass.get(), finished_.nodes() + nodes,
                                 std::max(reached - static_cast<double>(chunk_.units.first), 0.0)};
  }

  /// Takes the counts, and tells the caller of them.
  WorkCounts report_counts(PassCounts& counts) {
    WorkCounts work = work_counts(search_.ledger_.problem(), search_.plan_, counts);
    work.device = statistics_.device.name;
    const Seconds now = dispatcher_.elapsed();
    work.seconds = (now - std::exchange(unrecorded_since_, now)) / static_cast<double>(workers_);
    const std::uint64_t nodes = std::exchange(counts, PassCounts(search_.plan_)).nodes();
    search_.nodes_ += nodes;
    statistics_.nodes += nodes;
    if (walker_) walker_->describe(statistics_);
    if (cut_search_) cut_search_->describe(statistics_);
    hooks_.on_counts(work);
    return work;
  }

  /// Moves the chunk's first units to the ledger, with the counts that are finished.
  void record_up_to(std::uint64_t end) {
    if (end <= chunk_.units.first) return;
    const auto nodes = static_cast<double>(finished_.nodes());
    const UnitsRecord record{.pass = chunk_.pass->id(),
                             .units = {chunk_.units.first, end},
                             .cuts_nothing = !was_cut_,
                             .counts = report_counts(finished_),
                             .order = order_,
                             .varies = was_cut_ && !chunk_.pass->is_narrow()};
    search_.ledger_.record(record);
    chunk_.units.first = end;
    statistics_.units += record.units.size();
    search_.best_rate_ = std::max(search_.best_rate_, nodes / (record.counts.seconds.count() + 1e-6));
    if (chunk_.heat_order)
      chunk_.pass->with_race([&](OrderRace& race) {
        race.report({order_, record.units.size()}, record.counts.boards);
      });
  }

  PassSearch& search_;
  Dispatcher& dispatcher_;
  const PassHooks& hooks_;
  DeviceStatistics& statistics_;
  /// Those that share its device, itself included.
  std::size_t workers_;
  std::optional<Device> queue_;
  Device& device_;
  /// Only the one in use is kept, since each may take most of the memory.
  std::optional<DeviceWalker> walker_;
  std::optional<CutSearch> cut_search_;
  ChunkSizer sizer_;
  /// It loses its first units as they are recorded.
  PassChunk chunk_;
  std::size_t order_ = 0;
  /// The chunk's units up to here are finished, with these counts.
  std::uint64_t finished_end_ = 0;
  PassCounts finished_;
  bool was_cut_ = false;
  Seconds unrecorded_since_{};
  /// The counts of a descent that a stop ended.
  PassCounts cut_off_;
};

PassSearch::PassSearch(DevicePool& pool, const GuidedPlan& plan, PassLedger& ledger, RunOptions options,
                       std::optional<Width> only_width)
    : pool_(pool),
      plan_(plan),
      only_width_(only_width),
      units_(units_of(options.shard)),
      dispatcher_(pool, std::move(options)),
      ledger_(ledger) {
  check_options(dispatcher_.options(), only_width);
  check_kernel(pool);
}

NodeBudget PassSearch::node_budget() {
  const auto guard = dispatcher_.lock();
  return {best_rate_ * static_cast<double>(pool_.devices.size()), pool_.rate(guessed_rate_of(plan_)),
          std::max(dispatcher_.time_left().value_or(guided::open_ended_pass), Seconds{})};
}

std::shared_ptr<const CutTree> PassSearch::cut_tree(const GuidedOrder& order) {
  const std::lock_guard lock(cut_trees_mutex_);
  std::shared_ptr<const CutTree>& tree = cut_trees_[&order];
  if (!tree) tree = std::make_shared<CutTree>(plan_, order);
  return tree;
}

PassProgress PassSearch::progress() const {
  PassProgress now{.nodes = nodes_, .elapsed = dispatcher_.elapsed()};
  if (!latest_pass_) return now;
  now.width = latest_pass_->id().width;
  now.share_done = ledger_.finished().share_done(latest_pass_->id(), units_);
  for (const auto& [worker, work] : unrecorded_) {
    now.nodes += work.nodes;
    if (work.pass == latest_pass_.get()) now.share_done += work.units / static_cast<double>(units_.size());
  }
  if (now.share_done > share_at_start_)
    now.time_left = (now.elapsed - pass_started_) * std::max(1 - now.share_done, 0.0) /
                    (now.share_done - share_at_start_);
  return now;
}

Result PassSearch::run(const PassHooks& hooks) {
  PassSelection selection{dispatcher_.options().seed, units_, only_width_};
  // A hunt keeps to the series that its forecast is for.
  selection.follows_clock = plan_.goal && !only_width_ && units_.size() == pass_units;
  selection.has_time_limit = dispatcher_.options().time_limit.has_value();
  selection.budget = [this] { return node_budget(); };
  queue_.emplace(plan_, selection, ledger_.finished());
  if (!dispatcher_.should_stop() && !queue_->is_drained()) {
    dispatcher_.run(
        [&](Device& device, DeviceStatistics& statistics) {
          return std::make_unique<PassWorker>(*this, hooks, device, statistics);
        },
        [&] { hooks.on_progress(progress()); },
        [&](const Device& device) { return workers_on(device, plan_); });
  }
  Result result{.search = Search::guided};
  dispatcher_.conclude(result, queue_->is_drained() || is_exhausted_);
  if (result.complete() && !is_exhausted_ && !queue_->was_exhausted()) result.status = Status::width;
  result.whole = result.complete() && units_.size() == pass_units && !plan_.has_starts();
  queue_.reset();
  return result;
}

}  // namespace edgematch::detail
