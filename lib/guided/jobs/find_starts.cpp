// The best partial boards of one depth. The boards at the end of a beam share their first pieces, since a few
// lucky lineages crowd out the rest. So for boards that differ early, one beam finds the best beginnings, and
// each of those gets a beam of its own.
#include <deque>
#include <numeric>
#include <set>

#include "edgematch/errors.hpp"
#include "guided/jobs/jobs.hpp"
#include "guided/jobs/pass_search.hpp"
#include "guided/kernel/device_walker.hpp"
#include "guided/strategy.hpp"

namespace edgematch::detail {
namespace {

/// A cut goes by ranks, which only estimate merits. So a beam ends with so many times the nodes that are
/// wanted.
constexpr double spare_nodes = 4;
/// Some beams die out, and most do if hints lie ahead. So each round has this many times as many beginnings
/// as the last, and the first as are wanted.
constexpr std::size_t spare_beginnings = 4;
/// If all the beams of a round this big die out, the depth is taken to be out of reach. The best beginnings
/// are relatives, and hundreds may share a flaw.
constexpr std::size_t hopeless_beams = 500;
/// A narrower beam saves little time, and dies out more often.
constexpr std::uint64_t least_own_width = 1024;

struct RankedStart {
  int merit = 0;
  Start start;

  /// The best first.
  friend bool operator<(const RankedStart& a, const RankedStart& b) {
    return std::tie(b.merit, a.start.path) < std::tie(a.merit, b.start.path);
  }
};

using BestStarts = std::set<RankedStart>;

/// Beams that devices take in turn, until enough of them have come to their end.
struct BeamList {
  std::vector<std::span<const Start>> starts;
  Width width{};
  int depth = 0;
  std::size_t boards_each = 0;
  std::size_t enough_beams = 0;
};

class StartSearch {
 public:
  StartSearch(DevicePool& pool, const GuidedPlan& plan, const StartOptions& options)
      : pool_(pool), plan_(plan), options_(options) {}

  BestStarts best_at(int depth, std::size_t boards) {
    const Width width = std::max(options_.width, Width{boards});
    return run({{plan_.outline_of(plan_.orders.front()).starts}, width, depth, boards, 1});
  }

  BestStarts best_that_differ(int fork, int depth) {
    BestStarts best;
    std::set<Path> tried;
    std::size_t wanted = options_.count;
    while (best.size() < options_.count && result_.status == Status::width) {
      wanted = spare_beginnings * std::min<std::size_t>(wanted, max_starts);
      const BestStarts beginnings = best_at(fork, wanted);
      const Width own_width{std::max(static_cast<std::uint64_t>(options_.width) / (wanted / spare_beginnings),
                                     least_own_width)};
      BeamList own{{}, own_width, depth, 1, options_.count - best.size()};
      for (const RankedStart& beginning : beginnings) {
        if (tried.insert(beginning.start.path).second) own.starts.emplace_back(&beginning.start, 1);
      }
      if (own.starts.empty()) break;
      BestStarts found = run(own);
      if (found.empty() && own.starts.size() >= hopeless_beams) break;
      best.merge(found);
    }
    return best;
  }

  [[nodiscard]] Result& result() { return result_; }

 private:
  /// The best boards of the first beams that reach their end.
  BestStarts run(BeamList beams) {
    beams_ = std::move(beams);
    found_.clear();
    waiting_.resize(beams_.starts.size());
    std::iota(waiting_.begin(), waiting_.end(), 0);
    Dispatcher dispatcher(
        pool_, {time_left_after(options_.time_limit, result_.seconds), options_.stop, options_.on_warning});
    dispatcher.run(
        [&](Device& device, DeviceStatistics& statistics) {
          return std::make_unique<BeamWorker>(*this, dispatcher, device, statistics);
        },
        {}, [&](const Device& device) { return workers_on(device); });

    Result part;
    dispatcher.conclude(part, waiting_.empty() || found_.size() >= beams_.enough_beams);
    if (!part.complete()) result_.status = part.status;
    result_.seconds += part.seconds;
    if (result_.devices.empty())
      result_.devices = part.devices;
    else
      add_statistics(result_.devices, part.devices);
    while (found_.size() > beams_.enough_beams) found_.erase(std::prev(found_.end()));
    BestStarts best;
    for (auto& [beam, own] : found_) best.merge(own);
    return best;
  }

  [[nodiscard]] std::size_t workers_on(const Device& device) const {
    return std::min(detail::workers_on(device, plan_), beams_.starts.size());
  }

  class BeamWorker : public Worker {
   public:
    BeamWorker(StartSearch& search, Dispatcher& dispatcher, Device& device, DeviceStatistics& statistics)
        : search_(search),
          dispatcher_(dispatcher),
          statistics_(statistics),
          device_(device.with_own_queue()),
          walker_(device_, search.pool_.sources, search.pool_.tuning, search.plan_,
                  search.workers_on(device)) {
      dispatcher.start_clock();
    }

    bool take() override {
      const auto guard = dispatcher_.lock();
      if (search_.waiting_.empty() || search_.found_.size() >= search_.beams_.enough_beams) return false;
      index_ = search_.waiting_.front();
      search_.waiting_.pop_front();
      return true;
    }

    void run() override {
      const GuidedPlan& plan = search_.plan_;
      const BeamList& beams = search_.beams_;
      PassShape shape = shape_of(plan, search_.options_.seed, beams.width).in_order(0);
      shape.starts = beams.starts[index_];
      Beam beam(shape, beams.width,
                BeamEnd{beams.depth, spare_nodes * static_cast<double>(beams.boards_each + 1)});
      best_.clear();
      const auto keep_best = [&](const std::vector<PartialBoard>& nodes) {
        for (const PartialBoard& node : nodes)
          best_.insert({node.exact_merit(), {node.path(), node.faults(), hash_of(node.path())}});
        while (best_.size() > beams.boards_each) best_.erase(std::prev(best_.end()));
      };
      const DescentOutcome outcome = descend_in_parts(
          walker_, beam, {0, pass_units},
          {[&] { return ReportLimits{.least_depth = beams.depth, .kept_faults = plan.most_faults()}; },
           keep_best, [&](const DescentOutcome&) { return !dispatcher_.should_stop(); }});
      nodes_ = outcome.counts.nodes();
      is_finished_ = outcome.finished;
    }

    bool record() override {
      if (!best_.empty()) search_.found_[index_] = std::move(best_);
      search_.result_.nodes += nodes_;
      statistics_.nodes += nodes_;
      walker_.describe(statistics_);
      return is_finished_;
    }

    void give_back() override {
      const auto guard = dispatcher_.lock();
      search_.waiting_.push_front(index_);
    }

   private:
    StartSearch& search_;
    Dispatcher& dispatcher_;
    DeviceStatistics& statistics_;
    Device device_;
    DeviceWalker walker_;
    std::size_t index_ = 0;
    BestStarts best_;
    std::uint64_t nodes_ = 0;
    bool is_finished_ = false;
  };

  DevicePool& pool_;
  const GuidedPlan& plan_;
  const StartOptions& options_;
  BeamList beams_;
  // Guarded by the dispatcher's lock.
  std::deque<std::size_t> waiting_;
  std::map<std::size_t, BestStarts> found_;
  Result result_{.status = Status::width, .whole = false, .search = Search::guided};
};

int checked_depth(const GuidedPlan& plan, Depth depth, const char* name) {
  const int least = std::max(static_cast<int>(plan.outline_of(plan.orders.front()).squares.size()), 1);
  if (depth < Depth{least} || depth > Depth{plan.depth()})
    throw InputError(concat(name, " is ", static_cast<int>(depth), ", but must be from ", least, " to ",
                            plan.depth(), ", the number of squares to fill"));
  return static_cast<int>(depth);
}

}  // namespace

Result run_find_starts(DevicePool& pool, const Problem& problem, const StartOptions& options,
                       const BoardCallback& on_board) {
  check_options({.time_limit = options.time_limit}, options.width);
  check_kernel(pool);
  if (options.count < 1 || options.count > max_starts)
    throw InputError("from 1 to 1,000,000 starts can be found");
  const CheckedProblem checked(problem, options.goal ? Purpose::best_board : Purpose::solution);
  const GuidedPlan plan(checked, options.goal, strategy_of(checked, options.plan), options.recipe,
                        options.guidance);
  if (plan.outlines.size() > 1)
    throw InputError("to find starts from others, those must all fill the same squares");
  const int depth = checked_depth(plan, options.depth.value_or(Depth{plan.depth()}), "the depth");
  const int fork = std::min(
      checked_depth(plan, options.differ_within.value_or(Depth{depth}), "the depth to differ within"), depth);

  StartSearch search(pool, plan, options);
  const BestStarts best =
      fork < depth ? search.best_that_differ(fork, depth) : search.best_at(depth, options.count);
  Result& result = search.result();
  result.busy = busy_share(result.devices, result.seconds);
  for (const RankedStart& found : best) {
    if (on_board(plan.board(plan.orders.front(), found.start.path)) == Next::more) continue;
    result.status = Status::enough_found;
    break;
  }
  return result;
}

}  // namespace edgematch::detail
