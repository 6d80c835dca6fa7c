#include "guided/jobs/pass_search.hpp"

#include "guided/cuts/pilot.hpp"

namespace edgematch::detail {
namespace {

/// A chunk's counts as the ledger records them. A plan may refill only part of the ledger's problem, and its
/// levels then count as the last depths.
WorkCounts work_counts(const CheckedProblem& whole, const Pass& pass, const PassCounts& counts) {
  const GuidedPlan& plan = pass.plan();
  WorkCounts work{.nodes_by_depth = std::vector<Count>(whole.open.size() - plan.problem.open.size())};
  work.nodes_by_depth.insert(work.nodes_by_depth.end(), counts.nodes_by_depth.begin(),
                             counts.nodes_by_depth.end());
  if (plan.goal == Goal::rows) {
    const int hints = plan.faultless - plan.depth();
    for (int depth = std::max(pass.depth_reached, 1); depth <= plan.depth(); ++depth) {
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
        walker_(device, search.pool_.sources, search.pool_.tuning, search.plan_),
        // The first chunk is short, in case the guess is far too high.
        sizer_(guided::guessed_rate.on(statistics.device) *
               std::min(guided::first_chunk_time, chunk_time()).count()) {
    dispatcher_.start_clock();
  }

  bool take() override {
    // Smaller chunks let several devices finish a single pass together.
    const std::size_t devices = search_.pool_.devices.size();
    const double most_share = devices > 1 && search_.only_width_ ? 0.25 / static_cast<double>(devices) : 1;
    auto chunk = search_.queue_->take(sizer_.size_for(chunk_time()), most_share, [&](Width width) {
      return pilot_pass(
          search_.plan_, dispatcher_.options().seed, width,
          {&walker_, [&] { return dispatcher_.should_stop(); }, search_.queue_->has_brief_pilot(width)});
    });
    if (!chunk) return false;
    chunk_ = std::move(*chunk);
    return true;
  }

  void run() override {
    const Pass& pass = *chunk_.pass;
    const Seconds started = dispatcher_.elapsed();
    const auto report_limits = [&] {
      const auto guard = dispatcher_.lock();
      return hooks_.report_limits(pass);
    };
    const auto on_launch = [&](const std::vector<ReportedNode>& reported, std::uint64_t nodes) {
      std::vector<PartialBoard> boards;
      boards.reserve(reported.size());
      for (const ReportedNode& node : reported) boards.push_back(checked_node(pass, node));
      const auto guard = dispatcher_.lock();
      search_.in_flight_[this] = {chunk_, nodes};
      search_.latest_pass_ = chunk_.pass;
      if (!boards.empty() && hooks_.on_boards(pass, boards) == Next::stop) dispatcher_.enough_found();
      return !dispatcher_.should_stop();
    };
    outcome_ = walker_.walk(pass, chunk_.units, {report_limits, on_launch});
    took_ = dispatcher_.elapsed() - started;

    // The size is the pilot's estimate, so that the sizer also corrects for the pilot's error.
    sizer_.finished(chunk_.nodes(), took_);
  }

  bool record() override {
    search_.in_flight_.erase(this);
    walker_.describe(statistics_);
    const Pass& pass = *chunk_.pass;
    UnitsRecord record{search_.queue_->id_of(pass.width), chunk_.units, pass.cuts_nothing(),
                       work_counts(search_.ledger_.problem(), pass, outcome_.counts)};
    record.counts.device = statistics_.device.name;
    record.counts.seconds = took_;
    if (outcome_.finished) {
      search_.ledger_.record(record);
      statistics_.units += chunk_.units.size();
    }
    search_.nodes_ += outcome_.counts.nodes();
    search_.best_rate_ =
        std::max(search_.best_rate_, static_cast<double>(outcome_.counts.nodes()) / (took_.count() + 1e-6));
    statistics_.nodes += outcome_.counts.nodes();
    hooks_.on_counts(record.counts);
    return outcome_.finished;
  }

  void give_back() override {
    search_.queue_->give_back(chunk_);
    const auto guard = dispatcher_.lock();
    search_.in_flight_.erase(this);
  }

 private:
  [[nodiscard]] Seconds chunk_time() const {
    return dispatcher_.chunk_time(guided::chunk_time, search_.ledger_.has_file());
  }

  PassSearch& search_;
  Dispatcher& dispatcher_;
  const PassHooks& hooks_;
  DeviceStatistics& statistics_;
  PassWalker walker_;
  ChunkSizer sizer_;
  PassChunk chunk_;
  WalkOutcome outcome_;
  Seconds took_{};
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

double PassSearch::affordable_nodes() {
  const auto guard = dispatcher_.lock();
  return best_rate_ * static_cast<double>(pool_.devices.size()) *
         dispatcher_.time_left().value_or(guided::open_ended_pass).count();
}

PassProgress PassSearch::progress() const {
  PassProgress now{.nodes = nodes_, .elapsed = dispatcher_.elapsed()};
  if (!latest_pass_) return now;
  now.width = latest_pass_->width;
  now.pass_nodes = PassChunk{latest_pass_, units_}.nodes();
  now.share_done = ledger_.finished().share_done(queue_->id_of(now.width), units_);
  for (const auto& [worker, flight] : in_flight_) {
    const auto& [chunk, nodes] = flight;
    now.nodes += nodes;
    if (chunk.pass == latest_pass_)
      now.share_done += std::min<double>(nodes, chunk.nodes()) / (now.pass_nodes + 1);
  }
  return now;
}

Result PassSearch::run(const PassHooks& hooks) {
  PassSelection selection{dispatcher_.options().seed, units_, only_width_};
  // A hunt keeps to the series that its forecast is for.
  if (plan_.goal && !only_width_ && units_.size() == pass_units)
    selection.affordable_nodes = [this] { return affordable_nodes(); };
  queue_.emplace(plan_, selection, ledger_.finished());
  if (!dispatcher_.should_stop() && !queue_->is_drained()) {
    dispatcher_.run(
        [&](Device& device, DeviceStatistics& statistics) {
          return std::make_unique<PassWorker>(*this, hooks, device, statistics);
        },
        [&] { hooks.on_progress(progress()); });
  }
  Result result{.search = Search::guided};
  dispatcher_.conclude(result, queue_->is_drained());
  if (result.complete() && !queue_->cuts_nothing()) result.status = Status::width;
  result.whole = result.complete() && units_.size() == pass_units;
  queue_.reset();
  return result;
}

}  // namespace edgematch::detail
