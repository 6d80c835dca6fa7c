// Draws solutions by their rank in depth-first order. A count says which subtree has each rank. That subtree
// is counted again in smaller parts, and so on down to a leaf. The ranks alone decide the boards, so it does
// not matter where the devices cut the tree.
#include "dispatch/dispatcher.hpp"
#include "edgematch/errors.hpp"
#include "exact/jobs/board_lister.hpp"
#include "exact/jobs/jobs.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/subtree_search.hpp"
#include "ledger/stored_plan.hpp"

namespace edgematch::detail {
namespace {

/// The host walks a subtree that has at most this many nodes for each draw in it.
constexpr std::uint64_t host_nodes_per_draw = 256;
/// A device counts a subtree again in at least this many parts, if it has them.
constexpr std::size_t least_parts = 32;

struct Draw {
  Count rank{};
  /// Its place in the sample.
  std::size_t index = 0;
  Path leaf{};
};

/// A node, and the draws that lie below it, by rank.
struct Branch {
  CountedNode node;
  Count first_rank;
  std::span<Draw> draws;
};

/// Removes and returns the first draws, those below a rank.
std::span<Draw> take_below(std::span<Draw>& draws, const Count& rank) {
  const std::span taken(draws.begin(), std::ranges::lower_bound(draws, rank, {}, &Draw::rank));
  draws = draws.subspan(taken.size());
  return taken;
}

/// Adds the parts of a branch that have draws. Throws DeviceError if they do not add up to it.
void add_parts(const Branch& whole, std::span<CountedNode> parts, std::vector<Branch>& branches) {
  Count rank = whole.first_rank;
  std::span<Draw> left = whole.draws;
  for (CountedNode& part : parts) {
    const Count first_rank = std::exchange(rank, rank + part.solutions);
    if (const auto draws = take_below(left, rank); !draws.empty())
      branches.push_back({std::move(part), first_rank, draws});
  }
  expect(rank == whole.first_rank + whole.node.solutions, "a subtree is not the sum of its parts");
}

bool is_for_host(const Branch& branch) {
  return branch.node.nodes <= host_nodes_per_draw * branch.draws.size();
}

void find_leaves_on_host(const Plan& plan, const Branch& branch) {
  Count rank = branch.first_rank;
  std::span<Draw> left = branch.draws;
  for (Cursor cursor(plan.tree, branch.node.path); !left.empty(); cursor.step()) {
    expect(!cursor.at_end() && is_prefix(branch.node.path, cursor.path()),
           "a subtree has fewer solutions than it counted");
    if (cursor.depth() < plan.tree.depth()) continue;
    rank += plan.symmetries.weight(cursor.path());
    for (Draw& draw : take_below(left, rank)) draw.leaf = cursor.path();
  }
}

/// The nodes of one depth below a node that is no leaf.
std::vector<Path> parts_of(const Tree& tree, const Path& node) {
  std::vector<Path> parts{node};
  while (!parts.empty() && parts.size() < least_parts && std::ssize(parts.front()) < tree.depth()) {
    std::vector<Path> children;
    for (const Path& parent : parts)
      tree.for_each_child(parent, tree.state_after(parent),
                          [&](Move move) { children.emplace_back(parent).push_back(move); });
    if (children.size() > TaskPool::most_subtrees / 2) break;
    parts = std::move(children);
  }
  return parts;
}

class DescentWorker : public Worker {
 public:
  DescentWorker(DevicePool& pool, Device& device, const Plan& plan, Dispatcher& dispatcher,
                std::vector<Branch>& waiting, DeviceStatistics& statistics)
      : plan_(plan),
        dispatcher_(dispatcher),
        waiting_(waiting),
        statistics_(statistics),
        search_(device, {pool.sources,
                         plan,
                         {.collect = plan.symmetries.needs_leaves()},
                         tunings_for(pool, statistics.device, plan.tree)}) {
    dispatcher.start_clock();
  }

  bool take() override {
    constexpr std::size_t most_branches = 512;
    const auto guard = dispatcher_.lock();
    taken_.clear();
    roots_.clear();
    ends_.clear();
    for (; !waiting_.empty() && taken_.size() < most_branches && roots_.size() <= TaskPool::most_subtrees / 2;
         waiting_.pop_back()) {
      const Branch& branch = taken_.emplace_back(std::move(waiting_.back()));
      if (!is_for_host(branch))
        std::ranges::move(parts_of(plan_.tree, branch.node.path), std::back_inserter(roots_));
      ends_.push_back(roots_.size());
    }
    return !taken_.empty();
  }

  void run() override {
    found_.clear();
    std::vector<CountedNode> parts = count_roots();
    std::size_t first = 0;
    for (std::size_t i = 0; finished_ && i < taken_.size(); first = ends_[i++]) {
      if (is_for_host(taken_[i])) {
        find_leaves_on_host(plan_, taken_[i]);
      } else {
        add_parts(taken_[i], std::span(parts).subspan(first, ends_[i] - first), found_);
      }
      finished_ = !dispatcher_.should_stop();
    }
  }

  bool record() override {
    search_.describe(statistics_);
    if (finished_) std::ranges::move(found_, std::back_inserter(waiting_));
    return finished_;
  }

  void give_back() override {
    const auto guard = dispatcher_.lock();
    std::ranges::move(taken_, std::back_inserter(waiting_));
  }

 private:
  std::vector<CountedNode> count_roots() {
    const Symmetries& symmetries = plan_.symmetries;
    std::vector<CountedNode> parts(roots_.size());
    const auto weigh = [&](const std::vector<Leaf>& leaves) {
      for (const Leaf& leaf : leaves) parts[leaf.subtree].solutions += symmetries.weight(leaf.path);
    };
    const RunOutcome outcome =
        search_.run(roots_, {weigh, [&](std::uint64_t, Seconds) { return !dispatcher_.should_stop(); }});
    finished_ = outcome.finished;
    for (std::size_t root = 0; root < parts.size(); ++root) {
      const auto [nodes, leaves] = outcome.counts.subtrees[root];
      parts[root].path = std::move(roots_[root]);
      parts[root].nodes = nodes;
      if (!symmetries.needs_leaves()) parts[root].solutions = symmetries.uniform_weight() * leaves;
    }
    return parts;
  }

  const Plan& plan_;
  Dispatcher& dispatcher_;
  /// Guarded by the dispatcher's lock.
  std::vector<Branch>& waiting_;
  DeviceStatistics& statistics_;
  SubtreeSearch search_;
  std::vector<Branch> taken_;
  /// The parts of the branches that were taken, and where those of each end.
  std::vector<Path> roots_;
  std::vector<std::size_t> ends_;
  std::vector<Branch> found_;
  bool finished_ = false;
};

/// Gives every draw its leaf, unless it is stopped.
Result descend(DevicePool& pool, const Plan& plan, std::vector<Branch> waiting, const SearchOptions& options,
               const Result& counted) {
  RunOptions run = RunOptions::of(options);
  run.time_limit = time_left_after(run.time_limit, counted.seconds);
  Dispatcher dispatcher(pool, std::move(run));
  const auto report_progress = [&] {
    if (options.on_progress)
      options.on_progress({1, counted.nodes, counted.solutions, 0, counted.seconds + dispatcher.elapsed()});
  };
  dispatcher.run(
      [&](Device& device, DeviceStatistics& statistics) {
        return std::make_unique<DescentWorker>(pool, device, plan, dispatcher, waiting, statistics);
      },
      report_progress);
  Result result;
  dispatcher.conclude(result, waiting.empty());
  return result;
}

}  // namespace

Result run_sample(DevicePool& pool, const CheckedProblem& problem, SampleSize size,
                  const SearchOptions& options, const BoardCallback& on_board) {
  if (!options.units.empty() || options.shard.count != 1 || !options.ledger.empty())
    throw InputError("a sample is drawn from all solutions, so it takes no units, shard or ledger");
  const Plan plan = plan_for(problem, options.plan);
  std::vector<CountedNode> subtrees;
  Result result = run_count_by_subtree(pool, plan, options, subtrees);
  if (!result.complete() || result.solutions == 0) return result;

  Random random(static_cast<std::uint64_t>(options.seed));
  std::vector<Draw> draws(static_cast<std::size_t>(size));
  const auto next_rank = random.counts_below(result.solutions);
  for (std::size_t index = 0; index < draws.size(); ++index) draws[index] = {next_rank(), index};
  std::ranges::sort(draws, {}, &Draw::rank);
  std::ranges::sort(subtrees, {}, &CountedNode::path);
  std::vector<Branch> branches;
  add_parts({{.path = {}, .solutions = result.solutions}, 0, draws}, subtrees, branches);
  const Result descent = descend(pool, plan, std::move(branches), options, result);
  result.seconds += descent.seconds;
  add_statistics(result.devices, descent.devices);
  result.status = descent.status;

  std::ranges::sort(draws, {}, &Draw::index);
  for (auto draw = draws.begin(); draw != draws.end() && result.complete(); ++draw) {
    const Board board = plan.symmetries.random_board(draw->leaf, random);
    check_board(problem, board);
    if (on_board(board) == Next::stop) result.status = Status::enough_found;
    if (options.stop.stop_requested()) result.status = Status::cancelled;
  }
  result.whole = result.complete();
  return result;
}

}  // namespace edgematch::detail
