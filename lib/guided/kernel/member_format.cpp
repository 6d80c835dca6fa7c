#include "guided/kernel/member_format.hpp"

#include <bit>

namespace edgematch::detail {

MemberFormat::MemberFormat(const GuidedPlan& plan)
    : colour_bits(MoveLists::colour_bits(plan.groups)),
      field_bits(std::max(2 * colour_bits, static_cast<int>(std::bit_width(plan.groups.shown.size() - 1)))),
      fields(std::min<int>((plan.has_limits() ? 64 - 2 * COUNTER_BITS : 64) / field_bits, MOST_STAGE_LEVELS)),
      free_words(static_cast<int>(plan.groups.shown.size()) / 4 * plan.groups.count_bits / 32),
      weight_words(plan.weights.empty() ? 0 : 1),
      side_bits(8),
      // With some to spare, most parts of a board share one kernel.
      slot_words(2 * std::max((plan.slots + 7) / 8, 1)) {
  for (int colour = 1; colour < plan.groups.colours; ++colour) {
    if (plan.merit.sides_in(colour, plan.merit.first_stocks[colour]) > UINT8_MAX) side_bits = 16;
  }
  side_words = (plan.groups.colours * side_bits + 31) / 32;
}

static std::vector<uint> stored_board(const PassShape& shape, const MemberFormat& format,
                                      const Start& start) {
  const GuidedPlan& plan = *shape.plan;
  const PieceGroups& groups = plan.groups;
  std::vector<uint> words(format.bytes() / 4);
  const auto add = [&](int first_word, std::size_t field, int bits, int amount) {
    words[first_word + field * bits / 32] += static_cast<uint>(amount) << field * bits % 32;
  };
  const int first_side_word = format.free_words + 1 + format.weight_words;
  for (std::size_t group = 0; group < groups.pieces.size(); ++group)
    add(0, group, groups.count_bits, static_cast<int>(groups.pieces[group].size()));
  if (groups.hole) add(0, piece_of(*groups.hole), groups.count_bits, 1);
  words[format.free_words] = start.faults;
  for (int colour = 1; colour < groups.colours; ++colour)
    add(first_side_word, colour, format.side_bits,
        plan.merit.sides_in(colour, plan.merit.first_stocks[colour]));

  std::vector<ColourIndex> slots(plan.slots);
  for (std::size_t level = 0; level < start.path.size(); ++level) {
    const GroupMove move = start.path[level];
    const GuidedSquare& square = (*shape.order)[level];
    if (!groups.is_hole(move)) add(0, piece_of(move), groups.count_bits, -1);
    add(format.free_words + 1, 0, 32, plan.weights.of(square.weights, move));
    for (const Side side : square.closing) slots[square.closed[side]] = 0;
    for (const Side side : all_sides) {
      const ColourIndex colour = groups.colour(move, side);
      if (colour != 0) add(first_side_word, colour, format.side_bits, -1);
      if (square.opened[side] != NO_SLOT) slots[square.opened[side]] = colour;
    }
  }
  for (std::size_t slot = 0; slot < slots.size(); ++slot)
    add(first_side_word + format.side_words, slot, 8, slots[slot]);
  return words;
}

Bytes stored_starts(const PassShape& shape, std::span<const Start> starts) {
  constexpr std::size_t part_words = 8;
  const MemberFormat format(*shape.plan);
  std::vector<uint> words(starts.size() * format.bytes() / 4);
  for (std::size_t index = 0; index < starts.size(); ++index) {
    const std::vector<uint> board = stored_board(shape, format, starts[index]);
    for (std::size_t word = 0; word < board.size(); ++word)
      words[(word / part_words * starts.size() + index) * part_words + word % part_words] = board[word];
  }
  return bytes_of(words);
}

}  // namespace edgematch::detail
