#include "guided/host/attempt_beam.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "guided/guided_orders.hpp"
#include "platform/parallel.hpp"

namespace edgematch::detail {
namespace {

// These were tuned on twenty boards from 8x8 to 26x26, with 3 to 12 inner colours.

/// Open joins count a little less than in the true merit.
constexpr double open_join_share = 0.85;
/// The most noise in a rank, in parts of a nat.
constexpr std::uint32_t rank_noise = merit_unit / 2;
/// Using up the last of some twins leaves less choice for the end. This share of its logarithm counts.
constexpr double twin_share = 0.5;
/// A beam widens with the square of its depth, from this many members.
constexpr double least_width = 8;
/// The best so many candidates for each place are looked at, since some hold the same pieces.
constexpr std::size_t candidates_per_place = 3;

constexpr std::size_t least_members_for_a_thread = 256;

}  // namespace

AttemptBeam::AttemptBeam(const CheckedProblem& problem, Seed seed)
    : random_(static_cast<std::uint64_t>(seed)),
      plan_(problem, {}, {}, {{{"open-join-share", open_join_share}, {"depth-first", 0}}}),
      twin_merits_(problem.pool.size() + 1),
      group_hashes_(plan_.groups.pieces.size()) {
  for (std::size_t twins = 1; twins < twin_merits_.size(); ++twins)
    twin_merits_[twins] = static_cast<int>(std::lround(twin_share * merit_unit * std::log(twins)));
  std::ranges::generate(group_hashes_, [&] { return random_.next(); });
}

std::uint64_t AttemptBeam::pieces_hash(const Candidate& candidate) const {
  return members_[candidate.parent].pieces_hash + group_hashes_[piece_of(candidate.child.move)];
}

void AttemptBeam::list_candidates() {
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
  for (const std::vector<Candidate>& more : by_run) candidates_.insert(candidates_.end(), more.begin(), more.end());
}

/// A counting sort into bins that are finer than the noise, since sorting exactly takes as long as all else.
void AttemptBeam::sort_candidates() {
  constexpr int bin_size = merit_unit / 16;
  constexpr int bins = 512;
  const int best = std::ranges::max(candidates_, {}, &Candidate::rank).rank;
  const auto bin_of = [&](const Candidate& candidate) { return std::min((best - candidate.rank) / bin_size, bins - 1); };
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

std::optional<Board> AttemptBeam::attempt(double nodes, const std::function<bool()>& should_stop) {
  const GuidedOrder& order = plan_.orders[random_.below(plan_.favoured_orders)];
  const Member root{PartialBoard({&plan_, &order, static_cast<std::uint32_t>(random_.next()) | 1U})};
  if (members_.empty()) members_.push_back(root);
  members_.front() = root;
  count_ = 1;
  const double depth = plan_.depth();
  for (int level = 1; level <= plan_.depth(); ++level) {
    list_candidates();
    if (candidates_.empty() || should_stop()) return std::nullopt;
    const double width = 3 * nodes / depth * (level / depth) * (level / depth);
    choose_candidates(static_cast<std::size_t>(std::max(width, least_width)));
    adopt_candidates();
  }
  return plan_.board(order, members_.front().board.path());
}

}  // namespace edgematch::detail
