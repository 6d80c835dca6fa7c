#include "guided/move_lists.hpp"

#include <bit>

#include "guided/kernel_interface.hpp"

namespace edgematch::detail {

int MoveLists::colour_bits(const PieceGroups& groups) {
  return std::max(static_cast<int>(std::bit_width(narrow(groups.colours - 1))), 1);
}

MoveLists::MoveLists(const PieceGroups& groups, std::span<const GroupMove> moves, std::span<const Side> keys)
    : colour_bits_(colour_bits(groups)), lists_(1), list_of_(std::size_t{1} << 2 * colour_bits_) {
  for (const std::uint8_t phase : {BOTH_MATCH, SECOND_DIFFERS, FIRST_DIFFERS, BOTH_DIFFER}) {
    const std::array is_blank{(phase & FIRST_DIFFERS) != 0, (phase & SECOND_DIFFERS) != 0};
    if ((is_blank[0] && keys.empty()) || (is_blank[1] && keys.size() < 2)) continue;
    for (const GroupMove move : moves) {
      KeyColours colours{};
      for (std::size_t key = 0; key < keys.size(); ++key)
        colours[key] = is_blank[key] ? 0 : groups.colour(move, keys[key]);
      std::uint16_t& list = list_of_[colours[0] << colour_bits_ | colours[1]];
      if (list == 0) {
        list = static_cast<std::uint16_t>(lists_.size());
        lists_.push_back({.phase = phase, .moves = {}});
      }
      lists_[list].moves.push_back(move);
    }
  }
  // Quad 0 is empty, and quad 1 is for the hole.
  std::size_t quads = 2;
  for (List& list : std::span(lists_).subspan(1)) {
    list.first_quad = static_cast<std::uint16_t>(quads);
    quads += (list.moves.size() + 3) / 4;
  }
}

std::vector<std::uint32_t> MoveLists::names() const {
  std::vector<std::uint32_t> names;
  names.reserve(list_of_.size());
  for (const std::uint16_t list : list_of_)
    names.push_back(narrow((lists_[list].moves.size() + 3) / 4 << 16U | lists_[list].first_quad));
  return names;
}

}  // namespace edgematch::detail
