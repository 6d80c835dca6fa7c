#include "solver/pass_search.hpp"

#include "guided/pilot.hpp"
#include "plan/unit_index.hpp"

namespace edgematch::detail {
namespace {

/// Depths count from the start of the ledger's problem, of which the plan's may be the last part.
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

void check_options(const PassSearchOptions& options) {
  static_cast<void>(units_of(options.shard));
  check_time_limit(options.time_limit);
  if (options.width && (*options.width < Width{1} || *options.width > max_width))
    throw InputError("the width must be from 1 to 1e18");
}

void check_kernel(const DevicePool& pool) {
  // The first release ran best-score searches with the walk kernel, and took that name.
  if (pool.tuning.kernel != Kernel::automatic && pool.tuning.kernel != Kernel::walk)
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
        rate_(guessed_guided_rate(statistics.device)),
        // The first chunk is short, in case the guess is far too high.
        most_nodes_(rate_ * guided::first_chunk_time.count()) {
    dispatcher_.start_clock();
  }

  bool take() override {
    // Smaller chunks let several devices finish a single pass together.
    const std::size_t devices = search_.pool_.devices.size();
    auto chunk =
        search_.queue_->take(std::min(rate_ * search_.chunk_time().count(), most_nodes_),
                             devices > 1 && search_.options_.width ? 0.25 / static_cast<double>(devices) : 1,
                             [&](Width width) { return make_pass(width); });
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

    // The rate is in estimated nodes, so it also corrects the pilot. Chunks differ by chance, hence the mean.
    recent_nodes_ = recent_nodes_ / 2 + chunk_.nodes();
    recent_time_ = recent_time_ / 2 + took_;
    rate_ = recent_nodes_ / (recent_time_.count() + 1e-6);
    most_nodes_ = std::max(most_nodes_, guided::most_chunk_growth * chunk_.nodes());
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
  Pass make_pass(Width width) {
    try {
      return pilot_pass(
          search_.plan_, search_.options_.seed, width,
          {&walker_, [&] { return dispatcher_.should_stop(); }, search_.queue_->has_brief_pilot(width)});
    } catch (const PilotStopped&) {
      throw Interrupted{};
    }
  }

  PassSearch& search_;
  Dispatcher& dispatcher_;
  const PassHooks& hooks_;
  DeviceStatistics& statistics_;
  PassWalker walker_;
  double rate_;
  double most_nodes_;
  double recent_nodes_ = 0;
  Seconds recent_time_{};
  PassChunk chunk_;
  WalkOutcome outcome_;
  Seconds took_{};
};

PassSearch::PassSearch(DevicePool& pool, const GuidedPlan& plan, PassLedger& ledger,
                       PassSearchOptions options)
    : pool_(pool),
      plan_(plan),
      options_(std::move(options)),
      units_(units_of(options_.shard)),
      dispatcher_(pool, options_.stop, options_.time_limit),
      ledger_(ledger) {
  check_options(options_);
  check_kernel(pool);
}

/// Chunks shrink a little before a time limit, because the one that the limit cuts off is not recorded.
Seconds PassSearch::chunk_time() const {
  const auto left = dispatcher_.time_left();
  if (!left || !ledger_.has_file()) return guided::chunk_time;
  const Seconds least =
      std::clamp(options_.time_limit.value() / 8, guided::shortest_chunk, guided::chunk_time / 4);
  return std::clamp(*left / 2, least, guided::chunk_time);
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
  PassSelection selection{options_.seed, units_, options_.width};
  // A hunt keeps to the series that its forecast is for.
  if (plan_.goal && !options_.width && options_.shard.count == 1)
    selection.affordable_nodes = [this] { return affordable_nodes(); };
  queue_.emplace(plan_, selection, ledger_.finished());
  if (!dispatcher_.should_stop() && !queue_->is_drained()) {
    dispatcher_.run(
        [&](Device& device, DeviceStatistics& statistics) {
          return std::make_unique<PassWorker>(*this, hooks, device, statistics);
        },
        {[&] { hooks.on_progress(progress()); }, options_.progress_interval, options_.on_warning});
  }
  Result result{.search = Search::guided};
  dispatcher_.conclude(result, queue_->is_drained());
  if (result.complete() && !queue_->cuts_nothing()) result.status = Status::width;
  result.whole = result.complete() && units_.size() == pass_units;
  queue_.reset();
  return result;
}

}  // namespace edgematch::detail
