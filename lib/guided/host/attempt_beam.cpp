#include "guided/host/attempt_beam.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "guided/guided_orders.hpp"
#include "platform/parallel.hpp"

namespace edgematch::detail {
namespace {

// These were tuned on 25 boards from 8x8 to 26x26, with 3 to 12 inner colours.

/// The most noise in a rank, in parts of a nat.
constexpr std::uint32_t rank_noise = merit_unit / 2;
/// Using up the last of some twins leaves less choice for the end. This share of its logarithm counts.
constexpr double twin_share = 0.5;
/// A beam widens with the square of its depth, from this many members.
constexpr double least_width = 8;
/// The best so many candidates for each place are looked at, since some hold the same pieces.
constexpr std::size_t candidates_per_place = 3;

/// A beam that dies goes back two lines along its best path, and on from there. If it gets no further, it
/// goes back by the first factor more, and is wider by the second. That may take so many times its own nodes.
constexpr double retreat_growth = 1.3;
constexpr double retry_widening = 1.5;
constexpr double retry_nodes = 2;

constexpr std::size_t least_members_for_a_thread = 256;

/// Each suits other puzzles. One has the usual orders, and open joins that count in full only at the end. In
/// the other, L-shapes shrink from the start, and open joins always count in full.
std::array<GuidedPlan, 2> plans_for(const CheckedProblem& problem) {
  const Recipe rising{
      {{"open-join-share", 0.75}, {"open-join-rise", 0.25}, {"rise-from", 0.6}, {"depth-first", 0}}};
  const Recipe level{{{"open-join-share", 1}, {"depth-first", 0}}};
  return {GuidedPlan(problem, {}, {}, rising),
          GuidedPlan(problem, {}, {.order = best_shrinking_order(problem)}, level)};
}

}  // namespace

AttemptBeam::AttemptBeam(const CheckedProblem& problem, Seed seed)
    : random_(static_cast<std::uint64_t>(seed)),
      plans_(plans_for(problem)),
      twin_merits_(problem.pool.size() + 1),
      group_hashes_(plans_.front().groups.pieces.size()) {
  for (std::size_t twins = 1; twins < twin_merits_.size(); ++twins)
    twin_merits_[twins] = static_cast<int>(std::lround(twin_share * merit_unit * std::log(twins)));
  std::ranges::generate(group_hashes_, [&] { return random_.next(); });
}

std::uint64_t AttemptBeam::pieces_hash(const Candidate& candidate) const {
  return members_[candidate.parent].pieces_hash + group_hashes_[piece_of(candidate.child.move)];
}

void AttemptBeam::list_candidates(const BorderBalance& balance) {
  const auto salt = static_cast<std::uint32_t>(random_.next());
  std::array<std::vector<Candidate>, most_parallel_runs> by_run;
  by_run.front().swap(candidates_);
  by_run.front().clear();
  const auto list = [&](std::size_t run, std::size_t first, std::size_t end) {
    std::vector<Candidate> own = std::move(by_run[run]);
    std::vector<Child> children;
    for (auto parent = static_cast<std::uint32_t>(first); parent < end; ++parent) {
      PartialBoard& board = members_[parent].board;
      children.clear();
      board.list_children(Faults::none, any_merit, {}, children);
      balance.prune(board.path(), children);
      for (Child child : children) {
        child.merit += twin_merits_[board.free_pieces(child.move)];
        const std::uint32_t noise = mixed(mixed(parent + salt) + child.move) % rank_noise;
        own.push_back({child.merit + static_cast<int>(noise), parent, child});
      }
    }
    by_run[run] = std::move(own);
  };
  in_parallel(count_, list, least_members_for_a_thread);
  candidates_.swap(by_run.front());
  for (const std::vector<Candidate>& more : by_run)
    candidates_.insert(candidates_.end(), more.begin(), more.end());
}

/// A counting sort into bins that are finer than the noise, since sorting exactly takes as long as all else.
void AttemptBeam::sort_candidates() {
  constexpr int bin_size = merit_unit / 16;
  constexpr int bins = 512;
  const int best = std::ranges::max(candidates_, {}, &Candidate::rank).rank;
  const auto bin_of = [&](const Candidate& candidate) {
    return std::min((best - candidate.rank) / bin_size, bins - 1);
  };
  std::array<std::uint32_t, bins> starts{};
  for (const Candidate& candidate : candidates_) ++starts[bin_of(candidate)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  unsorted_.swap(candidates_);
  candidates_.resize(unsorted_.size());
  for (const Candidate& candidate : unsorted_) candidates_[starts[bin_of(candidate)]++] = candidate;
}

void AttemptBeam::choose_candidates(std::size_t width) {
  sort_candidates();
  if (candidates_.size() <= width) return;
  const std::size_t looked_at = std::min(candidates_.size(), candidates_per_place * width);
  // A collision only lets a repeat through.
  std::vector<std::uint64_t> seen(std::bit_ceil(4 * width));
  std::size_t kept = 0;
  for (std::size_t i = 0; i < looked_at && kept < width; ++i) {
    const std::uint64_t hash = pieces_hash(candidates_[i]);
    if (std::exchange(seen[hash & (seen.size() - 1)], hash) != hash) candidates_[kept++] = candidates_[i];
  }
  candidates_.resize(kept);
}

void AttemptBeam::adopt_candidates() {
  count_ = candidates_.size();
  if (next_.size() < count_) next_.resize(count_, members_.front());
  const auto adopt = [&](std::size_t, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      next_[i].board = members_[candidates_[i].parent].board;
      next_[i].board.place(candidates_[i].child);
      next_[i].pieces_hash = pieces_hash(candidates_[i]);
    }
  };
  in_parallel(count_, adopt, least_members_for_a_thread);
  members_.swap(next_);
  nodes_ += count_;
}

GroupPath AttemptBeam::deepest_path(const PassShape& shape, const GroupPath& start, double last_width,
                                    const std::function<bool()>& should_stop) {
  members_.resize(std::max<std::size_t>(members_.size(), 1), {PartialBoard(shape)});
  members_.front() = {node_of(shape, start).value()};
  count_ = 1;
  const BorderBalance balance(shape);
  const std::size_t depth = shape.order->size();
  for (std::size_t level = start.size(); level < depth && !should_stop(); ++level) {
    list_candidates(balance);
    if (candidates_.empty()) break;
    const double share = static_cast<double>(level + 1) / static_cast<double>(depth);
    choose_candidates(static_cast<std::size_t>(std::max(last_width * share * share, least_width)));
    adopt_candidates();
  }
  return members_.front().board.path();
}

std::optional<Board> AttemptBeam::attempt(double nodes, const std::function<bool()>& should_stop) {
  const GuidedPlan& plan = plans_[attempts_++ % plans_.size()];
  const PassShape shape{&plan, &plan.orders[random_.below(plan.favoured_orders)]};
  const double depth = plan.depth();
  const double line = std::sqrt(depth);
  const double last_width = 3 * nodes / (1 + retry_nodes) / depth;
  GroupPath best = deepest_path(shape, {}, last_width, should_stop);

  const std::uint64_t first_nodes = nodes_;
  double retreat = 2 * line;
  double width = last_width;
  // A retry that is very wide could only be a part of the next attempt.
  while (std::ssize(best) < plan.depth() && !should_stop() && width * line < nodes &&
         static_cast<double>(nodes_ - first_nodes) < nodes * retry_nodes / (1 + retry_nodes)) {
    const auto kept = static_cast<std::ptrdiff_t>(std::max(static_cast<double>(best.size()) - retreat, 0.0));
    GroupPath path = deepest_path(shape, {best.begin(), best.begin() + kept}, width, should_stop);
    const bool got_further = static_cast<double>(path.size()) > static_cast<double>(best.size()) + line / 2;
    retreat = got_further ? 2 * line : retreat * retreat_growth;
    width = got_further ? last_width : width * retry_widening;
    if (path.size() >= best.size()) best = std::move(path);
  }
  return std::ssize(best) == plan.depth() ? std::optional(plan.board(*shape.order, best)) : std::nullopt;
}

}  // namespace edgematch::detail
