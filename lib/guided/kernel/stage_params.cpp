#include "guided/kernel/stage_params.hpp"

#include "guided/kernel/member_format.hpp"

namespace edgematch::detail {
namespace {

uint slot_offset(std::size_t slot, std::size_t row) { return narrow(slot / 4 * 4 * row + slot % 4); }

JoinSource source_of(const MemberFormat& format, const Stage& stage, int index, Side side, std::size_t row) {
  const uint slot = stage.square(index).closed[side];
  for (int earlier = index - 1; earlier >= 0; --earlier) {
    if (stage.square(earlier).opened[opposite(side)] == slot)
      return {
          0,        0, 1, narrow((format.fields - index + earlier) * format.field_bits), 8U * opposite(side),
          8U * side};
  }
  return {slot_offset(slot, row), UINT8_MAX, 0, 0, 0, 8U * side};
}

void fill_level(const MemberFormat& format, const Stage& stage, int index, LevelCut cuts, std::size_t row,
                WalkLevel& packed) {
  const GuidedSquare& square = stage.square(index);
  const Stage::Level& own = stage.level(index);
  const int level = stage.first_level() + index;
  const LevelLimits& limits = stage.shape().plan->limits[level];
  packed.cut = cuts.cut;
  packed.floor = cuts.floor;
  packed.window = own.window;
  packed.lists = narrow(square.lists << 2 * format.colour_bits);
  packed.entries = own.first_quad;
  std::ranges::copy(own.least_loss, std::begin(packed.least_loss));
  packed.allows_faults = own.allows_faults() ? 1 : 0;
  packed.hinted = square.hinted;
  packed.most_faults = limits.most_faults;
  packed.least_chosen_sides = limits.least_chosen_sides;
  packed.hash_factor = hash_factor_of(level);
  for (int field = format.fields - index; field < format.fields; ++field) {
    const int bit = (field + 1) * format.field_bits - 2;
    packed.move_carries[bit / 32] |= 1U << bit % 32;
  }
  for (std::size_t i = 0; i < square.closing.size(); ++i)
    packed.joins[i] = source_of(format, stage, index, square.closing[i], row);
}

}  // namespace

void describe_walk(const Members& members, const WalkRequest& request, std::size_t row, GuidedParams& all) {
  const Stage& stage = *request.stage;
  const GuidedPlan& plan = *stage.shape().plan;
  WalkParams& params = all.walk;
  params.levels = request.levels;
  params.depth = members.depth;
  params.first_leaf = members.first_link + members.count;
  params.leaf_room = request.leaf_room;
  params.rank_offset = USUAL_RANK - stage.origin();
  params.shuffle = stage.shuffle();
  params.salt = stage.shape().salt;
  params.slice_start = request.slice.start;
  params.slice_size = request.slice.size;
  params.sample_limit = request.sample_limit;
  params.dealing = request.dealing;
  const MemberFormat format(plan);
  for (int index = 0; index < request.levels; ++index)
    fill_level(format, stage, index, request.cuts[index], row, params.at[index]);
  for (int colour = 0; colour < plan.groups.colours; ++colour)
    all.colours[colour].fault_loss = stage.fault_loss(static_cast<ColourIndex>(colour));
}

void describe_members(const PassShape& shape, int first_level, int depth, std::size_t row,
                      GuidedParams& all) {
  const GuidedPlan& plan = *shape.plan;
  MemberParams& params = all.members;
  params.levels = depth - first_level;
  params.fault_cost = plan.fault_cost();
  params.stock_step = plan.merit.step;
  params.first_merit = plan.merit.first_merits[depth];
  // Only what a slot holds at the end must be written.
  std::map<std::uint16_t, std::optional<OpenedJoin>> slots;
  const int field_bits = MemberFormat(plan).field_bits;
  for (int level = first_level; level < depth; ++level) {
    const GuidedSquare& square = (*shape.order)[level];
    params.weights[level - first_level] = narrow(plan.merit.merits.size() + square.weights);
    for (const Side side : square.closing) slots[square.closed[side]].reset();
    for (const Side side : all_sides) {
      if (const auto slot = square.opened[side]; slot != NO_SLOT)
        slots[slot] = {slot_offset(slot, row), narrow((level - first_level) * field_bits), 8U * side};
    }
  }
  for (const auto& [slot, join] : slots) {
    if (join) {
      params.joins[params.opened++] = *join;
    } else {
      params.vacated_offsets[params.vacated++] = static_cast<std::uint16_t>(slot_offset(slot, row));
    }
  }
  for (int colour = 0; colour < plan.groups.colours; ++colour)
    all.colours[colour].first_stock = plan.merit.empty_stocks[colour];
  for (const GuidedSquare& square : std::span(*shape.order).subspan(depth)) {
    for (uint hinted = square.hinted; hinted != 0; hinted >>= 8U) ++all.colours[hinted & 255U].first_stock;
  }
}

}  // namespace edgematch::detail
