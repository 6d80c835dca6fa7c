#include "guided/kernel/member_format.hpp"

#include <bit>

namespace edgematch::detail {

MemberFormat::MemberFormat(const GuidedPlan& plan)
    : colour_bits(MoveLists::colour_bits(plan.groups)),
      field_bits(std::max(2 * colour_bits, static_cast<int>(std::bit_width(plan.groups.shown.size() - 1)))),
      fields(std::min<int>((plan.has_limits() ? 64 - 2 * COUNTER_BITS : 64) / field_bits, MOST_STAGE_LEVELS)),
      free_words(static_cast<int>(plan.groups.shown.size()) / 4 * plan.groups.count_bits / 32),
      side_bits(8),
      // With some to spare, most parts of a board share one kernel.
      slot_words(2 * std::max((plan.slots + 7) / 8, 1)) {
  for (int colour = 1; colour < plan.groups.colours; ++colour) {
    if (plan.merit.sides_in(colour, plan.merit.first_stocks[colour]) > UINT8_MAX) side_bits = 16;
  }
  side_words = (plan.groups.colours * side_bits + 31) / 32;
}

Bytes root_bytes(const GuidedPlan& plan) {
  const MemberFormat format(plan);
  const PieceGroups& groups = plan.groups;
  std::vector<uint> words(format.bytes() / 4);
  const auto set_free = [&](std::size_t group, std::size_t count) {
    words[group * groups.count_bits / 32] |= narrow(count) << group * groups.count_bits % 32;
  };
  for (std::size_t group = 0; group < groups.pieces.size(); ++group)
    set_free(group, groups.pieces[group].size());
  if (groups.hole) set_free(piece_of(*groups.hole), 1);
  const int per_word = 32 / format.side_bits;
  for (int colour = 1; colour < groups.colours; ++colour) {
    const uint sides = plan.merit.sides_in(colour, plan.merit.first_stocks[colour]);
    words[format.free_words + 1 + colour / per_word] |= sides << colour % per_word * format.side_bits;
  }
  return bytes_of(words);
}

}  // namespace edgematch::detail
