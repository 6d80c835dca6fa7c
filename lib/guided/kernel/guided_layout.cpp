#include "guided/kernel/guided_layout.hpp"

#include "opencl/occupancy.hpp"

namespace edgematch::detail {
namespace {

bool has_wide_slots(const GuidedPlan& plan) { return plan.first_slots.size() > 256; }

/// Appends the low `size` bytes of a number. OpenCL devices in use are all little-endian.
void append(Bytes& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(value >> 8 * i));
}

template <class Items>
void append_all(Bytes& bytes, const Items& items, std::size_t size) {
  for (const auto item : items) append(bytes, item, size);
}

/// Shortens launches so that a lane's loops stay within the driver's limit.
void bound_loops(const GuidedPlan& plan, std::size_t loop_limit, std::size_t table_items,
                 GuidedLayout& layout) {
  const std::size_t levels = plan.depth() + 1;
  const std::size_t free_rows = plan.lists.words() * plan.lists.word_bits() / 32;
  constexpr std::size_t passes_per_move = 16;
  // One lane may report all the boards. Any step may hash the free pieces, to see whether to report one.
  layout.board_room = std::min(layout.board_room, loop_limit / 4 / levels);
  const LoopPasses passes{.per_launch = table_items / layout.group_size + 2 * levels +
                                        levels * (layout.board_room + passes_per_move),
                          .per_stretch = free_rows + plan.lists.colours() + max_board_side +
                                         plan.first_slots.size() + 2 * guided::most_parts,
                          .per_step = passes_per_move + free_rows};
  // A launch ends only between stretches, so it may have one too many.
  layout.stretch = std::min(layout.stretch, guided::stretch);
  layout.most_steps = most_steps(loop_limit, passes, layout.stretch);
  layout.most_steps -= std::min(layout.stretch, layout.most_steps - 1);
}

}  // namespace

Bytes table_bytes(const Pass& pass) {
  const GuidedPlan& plan = pass.plan();
  const SideLists& lists = plan.lists;
  Bytes bytes;
  for (const auto& sides : lists.clockwise) append_all(bytes, sides, 2);
  if (plan.look_ahead) append_all(bytes, plan.look_ahead->words(lists), lists.word_bits() / 8);
  for (const SideSet& row : plan.suits) append_all(bytes, row, lists.word_bits() / 8);
  for (const auto& table : lists.next_to) append_all(bytes, table, lists.word_bits() / 8);

  // One more level follows the last, and no move suits it.
  GuidedOrder squares = *pass.shape.order;
  squares.emplace_back();
  const std::size_t slot_bytes = has_wide_slots(plan) ? 2 : 1;
  bytes.resize(round_up(bytes.size(), 4 * slot_bytes));
  for (const GuidedSquare& square : squares) append_all(bytes, square.closed, slot_bytes);
  for (const GuidedSquare& square : squares) append_all(bytes, square.opened, slot_bytes);
  for (std::size_t side = 0; side < lists.clockwise.size(); ++side)
    append(bytes, lists.colours_from(static_cast<SideNumber>(side)), 4);
  std::vector<GuidedLevel> levels(squares.size(), {no_merit, no_merit, no_merit, 0, 0, 0, 0});
  for (std::size_t level = 0; level < pass.levels.size(); ++level) {
    const LevelCuts& cuts = pass.levels[level];
    levels[level] = {cuts.cut,
                     cuts.fault_floor,
                     cuts.any_floor,
                     narrow(squares[level].suits[0] | squares[level].suits[1] << 16U),
                     narrow(plan.limits[level].most_faults | plan.limits[level].least_chosen_sides << 16U),
                     0,
                     squares[level].ahead};
    for (unsigned i = 0; i < 4; ++i) {
      const bool closes = squares[level].closed[i] != BLANK_SLOT;
      levels[level].changes |= (closes                                     ? SIDE_CLOSES
                                : squares[level].opened[i] != DISCARD_SLOT ? SIDE_OPENS
                                                                           : SIDE_ALONE)
                               << 8 * i;
    }
  }
  append_all(
      bytes,
      std::span(reinterpret_cast<const std::uint8_t*>(levels.data()), levels.size() * sizeof(GuidedLevel)),
      1);

  append_all(bytes, plan.merit.gains, 2);
  append_all(bytes, std::span(lists.next_twin).first(lists.has_twins() ? lists.next_twin.size() : 1), 2);
  append_all(bytes, std::span(lists.first_word).first(lists.colours()), 2);
  append_all(bytes, lists.colour_of_word, 1);
  append(bytes, 0, 1);
  append_all(bytes, plan.is_chosen, 1);
  bytes.resize(round_up(bytes.size(), 8));
  return bytes;
}

Bytes empty_board_bytes(const GuidedPlan& plan) {
  Bytes bytes;
  append_all(bytes, plan.lists.free_at_start, plan.lists.word_bits() / 8);
  append_all(bytes, plan.merit.first_stocks, 4);
  append_all(bytes, plan.first_slots, 4);
  return bytes;
}

GuidedLayout fit_guided_layout(const GuidedPlan& plan, const Traits& traits, const Tuning& tuning,
                               std::size_t local_bytes) {
  const SideLists& lists = plan.lists;
  const std::size_t levels = plan.depth() + 1;
  const std::size_t places = plan.look_ahead ? plan.look_ahead->places() : 0;
  const std::size_t lane_bytes =
      lists.words() * lists.word_bits() / 8 + lists.colours() * 4 + plan.first_slots.size() + 2 * places;
  constexpr std::size_t padding = 64;
  const std::size_t counter_bytes = 4 * levels + padding;
  const std::size_t tables = table_bytes({shape_of(plan, {}, {}), {}, {}}).size();

  // Tables stay in global memory if they would crowd out the lanes.
  const bool local_tables =
      (traits.is_gpu() || tuning.group_size > 1U) && tables <= local_bytes * 3 / 5 &&
      counter_bytes + tables + tuning.group_size.value_or(32) * lane_bytes <= local_bytes;
  const std::size_t fixed_bytes = counter_bytes + (local_tables ? tables : 0);
  const auto slot_row = [](std::size_t lanes) { return lanes > 96 ? round_up(lanes, 128) : lanes; };
  const auto bytes_for = [&](std::size_t lanes) {
    return fixed_bytes + lanes * lane_bytes + (slot_row(lanes) - lanes) * plan.first_slots.size();
  };
  const auto sizes = group_sizes(traits, tuning, traits.is_gpu() ? SIZE_MAX : traits.core_lanes);
  const std::size_t group_size = fullest_group_size(traits, sizes, local_bytes, bytes_for);
  if (group_size == 0) {
    std::size_t most_lanes = traits.largest_group;
    while (most_lanes > 0 && bytes_for(most_lanes) > local_bytes) --most_lanes;
    throw InputError(concat("the guided kernel does not fit ", traits.info.name, ": a group of ",
                            tuning.group_size.value_or(1), " is more than the ", most_lanes,
                            " lanes that it can have in ", local_bytes, " bytes of local memory"));
  }

  GuidedLayout layout{
      .defines = {{"GROUP_SIZE", group_size},
                  {"WORD_BITS", lists.word_bits()},
                  {"WORDS", lists.words()},
                  {"COLOURS", lists.colours()},
                  {"LEVELS", levels},
                  {"SLOTS", plan.first_slots.size()},
                  {"STOCKS", plan.merit.stocks()},
                  {"STOCK_STEP", plan.merit.step},
                  {"BLANK_STOCK", plan.merit.first_stocks[0]},
                  {"SUITS_ROWS", plan.suits.size()},
                  {"WIDE_SLOTS", has_wide_slots(plan)},
                  {"SLOT_ROW", slot_row(group_size)},
                  {"LONG_LISTS", lists.words() > lists.colours()},
                  {"TWINS", lists.has_twins()},
                  {"LIMITS", plan.has_limits()},
                  {"LOCAL_TABLES", local_tables},
                  {"LOOKS_AHEAD", plan.look_ahead.has_value()},
                  {"SET_BITS", plan.look_ahead ? plan.look_ahead->set_bits() : 0},
                  {"PLACES", places},
                  {"INLINE_PTX", traits.takes_inline_ptx},
                  {"MISMATCHES", plan.allows_mismatches()},
                  {"HOLES", plan.allows_holes()},
                  {"FAULT_COST", plan.fault_cost()}},
      .group_size = group_size,
      .local_bytes = bytes_for(group_size),
      .stretch = tuning.stretch.value_or(traits.is_gpu() ? guided::stretch : 8 * guided::stretch),
      .description = concat("guided", plan.look_ahead ? " with look-ahead" : "", ", groups of ", group_size,
                            ", tables in ", local_tables ? "local" : "global", " memory")};
  layout.groups = traits.units * groups_per_unit(traits, group_size, layout.local_bytes);
  if (traits.loop_limit) bound_loops(plan, *traits.loop_limit, local_tables ? tables / 8 : 0, layout);
  return layout;
}

}  // namespace edgematch::detail
