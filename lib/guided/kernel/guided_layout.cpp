#include "guided/kernel/guided_layout.hpp"

#include <numeric>

#include "guided/kernel/member_format.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {
namespace {

struct GuidedRequest {
  const GuidedPlan& plan;
  const Traits& traits;
  const Tuning& tuning;
  std::size_t local_bytes;
};

bool has_extra_sides(const GuidedPlan& plan) {
  return std::ranges::any_of(plan.orders, [](const GuidedOrder& order) {
    return std::ranges::any_of(order, [](const GuidedSquare& square) { return square.closing.size() > 2; });
  });
}

/// How a group of so many lanes shares out its local memory.
struct TileShape {
  TileShape(const GuidedRequest& request, std::size_t lanes) : tile(lanes), queue(2 * lanes) {
    // A CPU core loops over its tile, and has the memory for longer queues, which overflow less often.
    constexpr std::size_t core_tile = 64;
    constexpr std::size_t core_queue = 512;
    if (lanes == 1 && !request.traits.loop_limit && request.local_bytes >= 1U << 18U) {
      tile = core_tile;
      queue = core_queue;
    }
    constexpr std::size_t banks = 32;
    constexpr std::size_t counters_and_padding = 448;
    row = std::gcd(tile, banks);
    const MemberFormat format(request.plan);
    const std::size_t colours = request.plan.groups.colours;
    const std::size_t other_words = tile * (format.slot_words + colours);
    // The queues lie where those words did, and may as well fill their room.
    constexpr std::size_t words_per_node = 10;
    queue = std::max(
        queue, std::min((std::max<std::size_t>(other_words, 8) - 8) / words_per_node, 4 * tile) / 2 * 2);
    constexpr std::size_t most_local_moves = 1024;
    const std::size_t moves = request.plan.groups.shown.size();
    local_colours = moves <= most_local_moves;
    bytes = 4 * (tile * (format.free_words + 4) + std::max(other_words, words_per_node * queue + 8) +
                 (local_colours ? moves : 0)) +
            sizeof(GuidedParams) - (MOST_COLOURS - colours) * sizeof(ColourParams) + counters_and_padding;
  }

  std::size_t tile;
  std::size_t queue;
  /// The boards that lie side by side.
  std::size_t row = 0;
  bool local_colours = false;
  std::size_t bytes = 0;
};

std::optional<GuidedLayout> fit_general_kernel(const GuidedRequest& request) {
  // Larger groups wait longer at their barriers, and smaller ones overflow more often.
  constexpr std::size_t usual_group_size = 256;
  const GuidedPlan& plan = request.plan;
  const Traits& traits = request.traits;
  const auto sizes =
      group_sizes(traits, request.tuning, traits.is_gpu() ? usual_group_size : traits.core_lanes);
  const auto fitting = std::ranges::find_if(
      sizes, [&](std::size_t size) { return TileShape(request, size).bytes <= request.local_bytes; });
  if (fitting == sizes.end()) return std::nullopt;

  const std::size_t lanes = *fitting;
  const TileShape shape(request, lanes);
  const MemberFormat format(plan);
  GuidedLayout layout{.file = "guided.cl",
                      .defines = {{"GROUP_SIZE", lanes},
                                  {"TILE", shape.tile},
                                  {"ROW", shape.row},
                                  {"QUEUE", shape.queue},
                                  {"FIELDS", format.fields},
                                  {"FIELD_BITS", format.field_bits},
                                  {"COLOUR_BITS", format.colour_bits},
                                  {"COLOURS", plan.groups.colours},
                                  {"MOVES", plan.groups.shown.size()},
                                  {"COUNT_BITS", plan.groups.count_bits},
                                  {"FREE_WORDS", format.free_words},
                                  {"SIDE_BITS", format.side_bits},
                                  {"SLOT_WORDS", format.slot_words},
                                  {"MISMATCHES", plan.allows_mismatches()},
                                  {"HOLES", plan.allows_holes()},
                                  {"LIMITS", plan.has_limits()},
                                  {"WEIGHTS", format.weight_words},
                                  {"EXTRA_SIDES", has_extra_sides(plan)},
                                  {"LOCAL_COLOURS", shape.local_colours},
                                  {"INLINE_PTX", traits.takes_inline_ptx}},
                      .group_size = lanes,
                      .groups = traits.units * groups_per_unit(traits, lanes, shape.bytes),
                      .local_bytes = shape.bytes,
                      .tile = shape.tile,
                      .row = shape.row,
                      .description = concat("guided, groups of ", lanes)};
  // One tile's loops can come near such a limit.
  if (traits.loop_limit) layout.most_tiles = 1;
  return layout;
}

/// A kernel that suits only some plans goes before the general one.
constexpr std::array guided_kernels{&fit_general_kernel};

}  // namespace

GuidedLayout fit_guided_layout(const GuidedPlan& plan, const Traits& traits, const Tuning& tuning,
                               std::size_t local_bytes) {
  for (const auto fit : guided_kernels) {
    if (auto layout = fit({plan, traits, tuning, local_bytes})) return std::move(*layout);
  }
  throw InputError(concat("the guided kernel does not fit ", traits.info.name, ": a group of ",
                          tuning.group_size.value_or(1), " is more than it can have in ", local_bytes,
                          " bytes of local memory"));
}

}  // namespace edgematch::detail
