#include "guided/host_beam.hpp"

#include <climits>

#include "edgematch/errors.hpp"

namespace edgematch::detail {

HostBeam::HostBeam(const ScoreTree& score_tree, const Path& start, std::size_t width, Random& random)
    : score_tree_(score_tree), width_(width), random_(random) {
  Member first{start, score_tree.matching().available_after(start)};
  for (int level = 0; level < std::ssize(start); ++level) {
    first.breaks += score_tree.mismatches(level, start);
    first.weight += score_tree.weight(start[level]);
  }
  for (const auto& moves : score_tree.moves_by_kind()) {
    std::copy_if(moves.begin(), moves.end(), std::back_inserter(moves_by_kind_.emplace_back()),
                 [&](Move move) { return first.available[piece_of(move)]; });
  }
  members_.push_back(std::move(first));
}

void HostBeam::offer(std::size_t parent, Move move, int breaks) {
  const std::uint64_t lack = UINT16_MAX - members_[parent].weight - score_tree_.weight(move);
  const std::uint64_t rank = static_cast<std::uint64_t>(breaks) << 48U | lack << 32U | random_.next() >> 32U;
  children_.push_back({rank, static_cast<std::uint32_t>(parent), move, static_cast<std::uint16_t>(breaks)});
}

void HostBeam::offer_matching_moves() {
  for (std::size_t parent = 0; parent < members_.size(); ++parent) {
    const Member& member = members_[parent];
    score_tree_.matching().for_each_child(member.path, member.available,
                                          [&](Move move) { offer(parent, move, member.breaks); });
  }
}

void HostBeam::offer_all_moves(int level) {
  most_breaks_ = INT_MAX;
  for (std::size_t parent = 0; parent < members_.size(); ++parent) {
    const Member& member = members_[parent];
    const Demand demand = score_tree_.demand(level, member.path);
    for (const Move move : moves_by_kind_[score_tree_.kind_at(level)]) {
      const int breaks = member.breaks + demand.mismatches(score_tree_.matching().sides(move));
      if (breaks <= most_breaks_ && member.available[piece_of(move)]) offer(parent, move, breaks);
    }
    if (children_.size() >= 4 * width_) keep_best_children();
  }
}

void HostBeam::keep_best_children() {
  if (children_.size() <= width_) return;
  const auto last = children_.begin() + static_cast<std::ptrdiff_t>(width_) - 1;
  std::nth_element(children_.begin(), last, children_.end(),
                   [](const Child& a, const Child& b) { return a.rank < b.rank; });
  most_breaks_ = last->breaks;
  children_.resize(width_);
}

void HostBeam::make_members() {
  keep_best_children();
  std::sort(children_.begin(), children_.end(),
            [](const Child& a, const Child& b) { return a.rank < b.rank; });
  spare_.resize(children_.size());
  for (std::size_t i = 0; i < children_.size(); ++i) {
    const Child& child = children_[i];
    Member& member = spare_[i];
    member.path.reserve(score_tree_.depth());
    member = members_[child.parent];
    member.path.push_back(child.move);
    member.available.reset(piece_of(child.move));
    member.breaks = child.breaks;
    member.weight += score_tree_.weight(child.move);
  }
  std::swap(members_, spare_);
}

void HostBeam::grow_to(int depth, Breaks breaks) {
  for (auto level = static_cast<int>(members_.front().path.size()); level < depth; ++level) {
    children_.clear();
    if (breaks == Breaks::if_stuck) offer_matching_moves();
    if (children_.empty()) offer_all_moves(level);
    if (children_.empty()) {
      throw InputError("the pieces cannot fill the board: too few suit the rim at squares like " +
                       to_string(score_tree_.matching().level(level).square));
    }
    make_members();
  }
}

Board finish_board(const ScoreTree& score_tree, const Path& start, std::size_t width, Random& random) {
  HostBeam beam(score_tree, start, width, random);
  beam.grow_to(score_tree.depth(), HostBeam::Breaks::freely);
  return score_tree.board(beam.members().front().path);
}

}  // namespace edgematch::detail
