#include "guided/beam/beam_room.hpp"

#include "guided/kernel/member_format.hpp"
#include "opencl/memory_error.hpp"

namespace edgematch::detail {
namespace {

/// A batch is held while it has slices left, and a descent that has none to spare must drop nodes. Most nodes
/// of a wide pass are in its few luckiest descents, which are sliced again and again.
constexpr std::uint32_t narrow_batches = 7;
constexpr std::uint32_t wide_batches = 13;
constexpr std::uint64_t narrow_bytes = std::uint64_t{256} << 20U;
constexpr std::uint32_t most_narrow_members = 1U << 17U;

/// Room for all the children of one member, so that a stage of one level always fits.
std::uint32_t least_members(const GuidedPlan& plan) {
  return narrow(round_up(4 * plan.groups.pieces.size() + 2, 32));
}

/// A guess. Stages are shorter while the tree grows.
std::uint32_t stages_from(const Beam& beam, int depth) {
  constexpr int short_stages = 4;
  const GuidedPlan& plan = beam.plan();
  const int fields = MemberFormat(plan).fields;
  const int levels = plan.depth() - depth;
  const int early = std::max(plan.widest_level - depth, 0);
  const int stages = early / std::min(static_cast<int>(plan.recipe.stage_levels), fields) +
                     (levels - early) / std::min(static_cast<int>(plan.recipe.late_stage_levels), fields);
  return narrow(beam.is_proof() ? levels : std::min(stages + short_stages, levels));
}

}  // namespace

BeamRoom reserve_room(StageWalker& walker, const Beam& beam) {
  const GuidedPlan& plan = beam.plan();
  // A proof may not leave a slice out.
  const std::uint32_t batches = beam.is_proof()    ? narrow(plan.depth() + 1)
                                : beam.is_narrow() ? narrow_batches
                                                   : wide_batches;
  const std::uint32_t stages = stages_from(beam, 0);
  const std::uint32_t least = least_members(plan);
  const std::uint64_t spare_links = std::uint64_t{least} * plan.depth() + 1;
  const std::uint64_t bytes = std::min(walker.most_bytes(), beam.is_narrow() ? narrow_bytes : UINT64_MAX);
  // A survey looks at many more children than a narrow beam keeps.
  const std::uint32_t least_children =
      narrow(std::clamp<std::uint64_t>(bytes / (8 * MOST_STAGE_LEVELS * link_bytes), least, 1U << 16U));
  const std::uint64_t affordable =
      (bytes -
       std::min(bytes, (spare_links + std::uint64_t{least_children} * MOST_STAGE_LEVELS) * link_bytes)) /
      (batches * MemberFormat(plan).bytes() + (stages + MOST_STAGE_LEVELS) * link_bytes);
  const double most = std::min<double>(
      {static_cast<double>(affordable),
       std::max(2 * beam.peak(), static_cast<double>(beam.shape().starts.size())) + least,
       1.0 * INT32_MAX / stages, 1.0 * (beam.is_narrow() ? most_narrow_members : walker.most_members())});
  for (auto members = static_cast<std::uint32_t>(most);; members /= 2) {
    members = std::max(members / 32 * 32, least);
    const BeamRoom room{members, std::max(members, least_children), batches,
                        narrow(std::uint64_t{members} * stages + spare_links)};
    try {
      walker.reserve(room);
      return room;
    } catch (const DeviceMemoryError&) {
      if (members == least) throw;
    }
  }
}

std::uint32_t leaf_room(const BeamRoom& room, const Beam& beam, const Members& members) {
  const std::uint32_t least = least_members(beam.plan());
  const std::uint32_t spare =
      room.links - members.first_link - members.count - least * (beam.plan().depth() - members.depth);
  return std::min(least + spare / stages_from(beam, members.depth), room.members);
}

std::uint64_t units_per_descent(const BeamRoom& room, const Beam& beam) {
  if (beam.is_narrow()) return pass_units;
  // Small batches leave a GPU idle. So a descent is sized for its narrow first levels, and sliced as it
  // widens, but only so far that it leaves room for luck.
  constexpr double most_widening = 4;
  const double width = std::max(beam.first_width(), beam.peak() / most_widening);
  return std::max(static_cast<std::uint64_t>(std::min(room.members / 2.0 / width, 1.0) * pass_units),
                  std::uint64_t{1});
}

}  // namespace edgematch::detail
