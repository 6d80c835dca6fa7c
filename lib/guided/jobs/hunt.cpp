#include <future>
#include <iomanip>

#include "guided/guided_orders.hpp"
#include "guided/host/hunt_forecast.hpp"
#include "guided/jobs/jobs.hpp"
#include "guided/jobs/pass_search.hpp"
#include "guided/strategy.hpp"
#include "ledger/found_solutions.hpp"
#include "plan/sampling.hpp"

namespace edgematch::detail {
namespace {

class Hunt {
 public:
  Hunt(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
       const BoardCallback& on_board)
      : options_(options),
        on_board_(on_board),
        plan_(problem, {}, strategy_of(problem, options.plan), options.recipe, options.guidance),
        ledger_({problem, std::nullopt, {}, plan_.starts_fingerprint()}, options.ledger),
        search_(pool, plan_, ledger_, RunOptions::of(options), options.width),
        found_(problem),
        guessed_rate_(pool.rate(guessed_rate_of(plan_))),
        has_one_device_(pool.devices.size() == 1) {
    if ((options.on_progress || options.on_warning) && !plan_.has_starts()) {
      coming_forecast_ = std::async(std::launch::async, [this] {
        return HuntForecast(plan_, options_.width, stop_forecast_.get_token());
      });
    }
  }
  Hunt(const Hunt&) = delete;
  Hunt& operator=(const Hunt&) = delete;
  ~Hunt() { stop_forecast_.request_stop(); }

  Result run(std::span<const Board> shown) {
    for (const Board& board : shown) found_.add(board);
    const auto on_recorded = [&](const Board& board) {
      if (found_.add(board) == FoundSolutions::News::distinct) show(board);
    };
    Result result;
    ledger_.keep_during(
        {[&](const WorkCounts& counts) { add(counts); }, on_recorded, options_.on_warning}, [&] {
          resumed_nodes_ = nodes_;
          if (plan_.depth() == 0 && options_.shard.index == 1) keep({plan_.problem.hinted}, Comes::again);
          if (has_enough_) search_.enough_found();
          result = search_.run({[&] {
                                  return ReportLimits{plan_.depth(), 0};
                                },
                                [&](const std::vector<PartialBoard>& nodes) { return accept(nodes); },
                                [&](const WorkCounts& counts) { add(counts); },
                                [&](const PassProgress& now) { report_progress(now); }});
        });
    result.solutions = found_.solutions();
    result.distinct = found_.distinct();
    result.nodes = nodes_;
    result.busy = busy_share(result.devices, result.seconds);
    if (options_.by_depth) result.nodes_by_depth = by_depth_;
    return result;
  }

 private:
  using Comes = FoundSolutions::Comes;

  void add(const WorkCounts& counts) {
    nodes_ += counts.nodes();
    add_by_depth(by_depth_, counts.nodes_by_depth);
  }

  Next accept(const std::vector<PartialBoard>& nodes) {
    std::vector<Board> boards;
    boards.reserve(nodes.size());
    for (const PartialBoard& node : nodes) boards.push_back(node.board());
    // A pass has each board once, unless one device redoes another's work, or weights or starts tell twins
    // apart.
    keep(boards, options_.width && has_one_device_ && options_.guidance.empty() ? Comes::once : Comes::again);
    return has_enough_ ? Next::stop : Next::more;
  }

  /// The ledger has each board before the callback does.
  void keep(const std::vector<Board>& boards, Comes comes) {
    std::vector<Board> fresh;
    std::vector<Board> distinct;
    for (const Board& board : boards) {
      const FoundSolutions::News news = found_.add(board, comes);
      if (news != FoundSolutions::News::none) fresh.push_back(board);
      if (news == FoundSolutions::News::distinct) distinct.push_back(board);
    }
    ledger_.record(fresh);
    for (const Board& board : distinct) show(board);
  }

  void show(const Board& board) { has_enough_ = has_enough_ || on_board_(board) == Next::stop; }

  void warn_if_hopeless(const HuntForecast& forecast) const {
    constexpr double year = 365 * 86400;
    const auto nodes = forecast.nodes_to_solution({}, 0, 1);
    if (!options_.on_warning || options_.width || (nodes && *nodes < guessed_rate_ * year)) return;
    // Beyond the range of its numbers, the forecast knows nothing.
    if (!nodes && solutions_by_theory(plan_.problem) >= largest_estimate) return;
    options_.on_warning("this search looks hopeless: " +
                        (nodes ? concat(std::setprecision(2), "about ", *nodes, " nodes, or ",
                                        *nodes / guessed_rate_ / year, " years on these devices")
                               : "no pass is expected to find a solution"));
  }

  void report_progress(const PassProgress& now) {
    if (coming_forecast_.valid() && coming_forecast_.wait_for(Seconds{}) == std::future_status::ready)
      warn_if_hopeless(forecast_.emplace(coming_forecast_.get()));
    if (!options_.on_progress) return;
    Progress progress{.share_done = now.share_done,
                      .nodes = resumed_nodes_ + now.nodes,
                      .solutions = found_.solutions(),
                      .elapsed = now.elapsed};
    Progress::Hunt& hunt = progress.hunt.emplace(Progress::Hunt{now.width});
    const double shard = 1.0 / options_.shard.count;
    if (forecast_) hunt.chance = forecast_->chance_by(now.width, now.share_done, shard);
    if (now.nodes > 0) {
      progress.nodes_per_second = static_cast<double>(now.nodes) / now.elapsed.count();
      progress.time_left = now.time_left;
      if (const auto nodes =
              forecast_ ? forecast_->nodes_to_solution(now.width, now.share_done, shard) : std::nullopt)
        hunt.time_to_solution = Seconds{*nodes / progress.nodes_per_second};
    }
    options_.on_progress(progress);
  }

  const SearchOptions& options_;
  const BoardCallback& on_board_;
  GuidedPlan plan_;
  PassLedger ledger_;
  PassSearch search_;
  FoundSolutions found_;
  double guessed_rate_;
  bool has_one_device_;
  bool has_enough_ = false;
  Count nodes_;
  Count resumed_nodes_;
  std::vector<Count> by_depth_ = std::vector<Count>(plan_.depth());
  std::optional<HuntForecast> forecast_;
  std::stop_source stop_forecast_;
  std::future<HuntForecast> coming_forecast_;
};

}  // namespace

Result run_hunt(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                const BoardCallback& on_board, std::span<const Board> shown) {
  return Hunt(pool, problem, options, on_board).run(shown);
}

}  // namespace edgematch::detail

edgematch::HuntEstimate edgematch::estimate_hunt(const Problem& problem, const HuntEstimateOptions& options) {
  using namespace detail;
  check_options({}, options.width);
  const CheckedProblem checked(problem);
  const Strategy strategy = strategy_of(checked, options.plan);
  GuidedPlan plan(checked, {}, strategy, options.recipe, options.guidance);
  if (plan.has_starts())
    plan = {checked, {}, strategy, options.recipe, {options.guidance.weights, options.guidance.merit_scale}};
  return HuntForecast(plan, options.width).estimate();
}
