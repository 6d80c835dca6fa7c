#pragma once

// What a beam asks of a device. The host can do the same, slowly, and must then give just the same answers.
#include <functional>
#include <memory>

#include "guided/beam/stage.hpp"

namespace edgematch::detail {

/// A batch of partial boards of one depth.
struct Members {
  /// The walker's own form of them. It may be used again once every copy of this is gone.
  std::shared_ptr<void> storage;
  std::uint32_t count = 0;
  /// Each member has a link to its parent. A batch's links follow those of the batch that it came from.
  std::uint32_t first_link = 0;
  int depth = 0;
};

/// The members whose hash is in one range. A batch that has too many leaves is walked in slices.
struct MemberSlice {
  std::uint32_t start = 0;
  /// One less than the number of hashes.
  std::uint32_t size = UINT32_MAX;

  [[nodiscard]] double share() const { return (size + 1.0) * 0x1p-32; }
};

struct LevelCut {
  int cut = NO_CUT;
  /// Histograms look this far down, so that a cut can fall too.
  int floor = NO_CUT;
};

using StageCuts = std::array<LevelCut, MOST_STAGE_LEVELS>;

struct WalkRequest {
  /// The members that each one in the sample stands for.
  [[nodiscard]] double sample_weight() const { return UINT32_MAX / (sample_limit + 1.0); }

  const Stage* stage = nullptr;
  /// At most the stage's length.
  int levels = 0;
  StageCuts cuts{};
  MemberSlice slice{};
  /// The histograms count the children of the members whose `sample_hash` is at most this.
  std::uint32_t sample_limit = 0;
  /// If 0, the walk is a survey: it takes only the sample, and makes no members.
  std::uint32_t leaf_room = 0;
  Dealing dealing{};
};

struct Walked {
  [[nodiscard]] std::span<const uint> histogram(int index) const {
    return std::span(histograms).subspan(static_cast<std::size_t>(index) * BINS, BINS);
  }

  /// False if there were too many leaves, or too many nodes at one level. Nothing else is then of use.
  bool fits = true;
  /// By level, all nodes, and those that are not foreign.
  std::array<std::uint32_t, MOST_STAGE_LEVELS> nodes{};
  std::array<std::uint32_t, MOST_STAGE_LEVELS> own_nodes{};
  std::vector<uint> histograms{};
  Members leaves{};
};

struct TraceFilter {
  int most_faults = COUNTER_MASK;
  std::uint32_t sample_limit = UINT32_MAX;
  bool takes_foreign = false;
};

/// How much a descent may hold at once.
struct BeamRoom {
  /// In one batch.
  std::uint32_t members = 0;
  /// The children of one level of a stage, before their last checks.
  std::uint32_t children = 0;
  std::uint32_t batches = 0;
  std::uint32_t links = 0;
};

class StageWalker {
 public:
  virtual ~StageWalker() = default;

  /// The most that is worth asking for.
  [[nodiscard]] virtual std::uint64_t most_bytes() const = 0;
  [[nodiscard]] virtual std::uint32_t most_members() const = 0;
  /// No members may be alive. Throws DeviceMemoryError if less room might do.
  virtual void reserve(const BeamRoom& room) = 0;

  /// A batch of some of a pass's starts. They must outlive the walker.
  virtual Members start(const PassShape& shape, std::span<const Start> starts, uint flags) = 0;
  virtual Walked walk(const Members& members, const WalkRequest& request) = 0;
  /// The members that are not foreign, by their faults.
  virtual std::vector<std::uint64_t> tally(const Members& members) = 0;
  /// Hands over the members that pass the filter, some at a time, until `take` returns false.
  virtual void trace(const Members& members, const TraceFilter& filter,
                     const std::function<bool(std::vector<TracedMember>&)>& take) = 0;
};

/// The limit that about this share of all hashes is within.
inline std::uint32_t hash_limit(double share) {
  return static_cast<std::uint32_t>(std::min(share, 1.0) * UINT32_MAX);
}

/// Replays a member's moves. Throws DeviceError unless they are legal, and give its merit, faults and stocks.
PartialBoard checked_node(const PassShape& shape, const TracedMember& member);

}  // namespace edgematch::detail
