#include "guided/beam/host_walker.hpp"

#include <bit>

namespace edgematch::detail {
namespace {

struct HostMember {
  PartialBoard board;
  uint hash = 0;
};

using HostMembers = std::vector<HostMember>;

const HostMembers& host_members(const Members& members) {
  return *static_cast<const HostMembers*>(members.storage.get());
}

/// One call of `walk`.
class HostWalk {
 public:
  HostWalk(const WalkRequest& request, const BeamRoom& room)
      : request_(request), room_(room), stage_(*request.stage), plan_(*stage_.shape().plan) {
    walked_.histograms.resize(std::size_t{MOST_STAGE_LEVELS} * BINS);
  }

  Walked run(const Members& members) {
    for (HostMember member : host_members(members)) {
      in_sample_ = sample_hash(member.hash) <= request_.sample_limit;
      const bool in_slice =
          slice_hash(member.hash, members.depth) - request_.slice.start <= request_.slice.size;
      if (!in_slice || (!in_sample_ && request_.leaf_room == 0)) continue;
      const int merit = member.board.exact_merit() - stage_.origin() + USUAL_RANK;
      member_ = &member.board;
      expand(member, 0, member_rank(merit, member.hash, stage_.shuffle(), stage_.shape().salt));
    }
    const std::uint32_t count = narrow(leaves_.size());
    walked_.leaves = {std::make_shared<HostMembers>(std::move(leaves_)), count,
                      members.first_link + members.count, members.depth + request_.levels};
    return std::move(walked_);
  }

 private:
  [[nodiscard]] int least_rank(int index) const {
    return in_sample_ ? request_.cuts[index].floor : request_.cuts[index].cut;
  }

  void expand(HostMember& node, int index, int rank) {
    const GuidedSquare& square = stage_.square(index);
    const Stage::Level& level = stage_.level(index);
    KeyColours keys{};
    for (std::size_t key = 0; key < std::min<std::size_t>(square.closing.size(), 2); ++key)
      keys[key] = node.board.wanted(square.closing[key]);
    const int faults_left = plan_.limits[stage_.first_level() + index].most_faults - node.board.faults();
    const int blank = (keys[0] == 0 && !square.closing.empty() ? FIRST_DIFFERS : 0) |
                      (keys[1] == 0 && square.closing.size() > 1 ? SECOND_DIFFERS : 0);
    for (const int phase : {BOTH_MATCH, SECOND_DIFFERS, FIRST_DIFFERS, BOTH_DIFFER}) {
      const std::array differs{(phase & FIRST_DIFFERS) != 0, (phase & SECOND_DIFFERS) != 0};
      const int base = rank - (differs[0] ? stage_.fault_loss(keys[0]) : 0) -
                       (differs[1] ? stage_.fault_loss(keys[1]) : 0);
      if (phase != BOTH_MATCH && (!plan_.allows_mismatches() || std::popcount(narrow(phase)) > faults_left ||
                                  base - level.least_loss[phase - 1] < least_rank(index)))
        continue;
      const KeyColours listed{differs[0] ? ColourIndex{} : keys[0], differs[1] ? ColourIndex{} : keys[1]};
      for (const GroupMove move : plan_.lists[square.lists].moves_for(listed)) {
        const auto matches = [&](int key) {
          return differs[key] && plan_.groups.colour(move, square.closing[key]) == keys[key];
        };
        const auto loss = stage_.loss_of(index, move, phase | blank);
        if (loss && is_child(index, move, base - *loss) && !matches(0) && !matches(1))
          check_child(node, index, move, base - *loss);
      }
    }
    if (plan_.groups.hole && level.allows_faults() && faults_left > 0) {
      const GroupMove hole = *plan_.groups.hole;
      rank -= stage_.loss_of(index, hole, BOTH_MATCH).value() + stage_.fault_loss(keys[0]) +
              stage_.fault_loss(keys[1]);
      if (is_child(index, hole, rank)) check_child(node, index, hole, rank);
    }
  }

  /// The kernel's first two tests, after which a child takes up room.
  bool is_child(int index, GroupMove move, int rank) {
    if (rank < least_rank(index) || !(plan_.groups.is_hole(move) || member_->has_free(move))) return false;
    walked_.fits = walked_.fits && ++children_[index] <= room_.children;
    return walked_.fits;
  }

  void check_child(HostMember& parent, int index, GroupMove move, int rank) {
    if (!parent.board.may_place(move)) return;
    const std::vector<Side>& closing = stage_.square(index).closing;
    for (std::size_t extra = 2; extra < closing.size() && !plan_.groups.is_hole(move); ++extra) {
      const ColourIndex wanted = parent.board.wanted(closing[extra]);
      if (wanted == 0 || wanted == plan_.groups.colour(move, closing[extra])) continue;
      if (!stage_.level(index).allows_faults()) return;
      rank -= stage_.fault_loss(wanted);
    }
    const int level = stage_.first_level() + index;
    const Child child = parent.board.child(move);
    if (rank < least_rank(index) || !parent.board.keeps(plan_.limits[level], move, child.faults)) return;
    if (in_sample_)
      ++walked_.histograms[index * BINS +
                           std::clamp((rank - stage_.level(index).window) >> NOISE_BITS, 0, BINS - 1)];
    if (rank < request_.cuts[index].cut) return;

    ++walked_.nodes[index];
    if ((parent.hash & FOREIGN) == 0) ++walked_.own_nodes[index];
    const bool is_leaf = index + 1 == request_.levels;
    if (is_leaf && request_.leaf_room == 0) return;
    HostMember node{parent.board, parent.hash + move * hash_factor_of(level)};
    node.board.place(child);
    if (!is_leaf) {
      expand(node, index + 1,
             std::max<int>(rank, LEAST_RANK) + noise_of(rank << RANK_SHIFT | move, stage_.shape().salt));
    } else if (leaves_.size() == request_.leaf_room) {
      walked_.fits = false;
    } else if (deal_to_unit(&node.hash, &request_.dealing, level + 1)) {
      leaves_.push_back(std::move(node));
    }
  }

  const WalkRequest& request_;
  const BeamRoom& room_;
  const Stage& stage_;
  const GuidedPlan& plan_;
  /// The member in hand.
  const PartialBoard* member_ = nullptr;
  bool in_sample_ = false;
  std::array<std::uint32_t, MOST_STAGE_LEVELS> children_{};
  Walked walked_;
  HostMembers leaves_;
};

}  // namespace

Members HostWalker::start(const PassShape& shape, std::span<const Start> starts, uint flags) {
  const auto members = std::make_shared<HostMembers>();
  for (const Start& own : starts) members->push_back({node_of(shape, own.path).value(), own.hash | flags});
  return {.storage = members, .count = narrow(starts.size()), .depth = shape.first_depth()};
}

Walked HostWalker::walk(const Members& members, const WalkRequest& request) {
  return HostWalk(request, room_).run(members);
}

std::vector<std::uint64_t> HostWalker::tally(const Members& members) {
  std::vector<std::uint64_t> by_faults(4 * members.depth + 1);
  for (const HostMember& member : host_members(members)) {
    if ((member.hash & FOREIGN) == 0) ++by_faults[member.board.faults()];
  }
  return by_faults;
}

void HostWalker::trace(const Members& members, const TraceFilter& filter,
                       const std::function<bool(std::vector<TracedMember>&)>& take) {
  std::vector<TracedMember> traced;
  for (const auto& [board, hash] : host_members(members)) {
    if ((filter.takes_foreign || (hash & FOREIGN) == 0) && board.faults() <= filter.most_faults &&
        sample_hash(hash) <= filter.sample_limit)
      traced.push_back({board.path(), board.exact_merit(), board.faults(), board.stocks()});
  }
  if (!traced.empty()) take(traced);
}

}  // namespace edgematch::detail
