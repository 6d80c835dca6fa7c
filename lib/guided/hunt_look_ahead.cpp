#include "guided/hunt_look_ahead.hpp"

#include "guided/constants.hpp"

namespace edgematch::detail {

std::optional<HuntLookAhead> HuntLookAhead::of(const SideLists& lists) {
  if (lists.words() > lists.colours()) return std::nullopt;
  HuntLookAhead look_ahead;
  look_ahead.bits_.resize(lists.colours());
  for (const auto& sides : lists.clockwise) {
    unsigned& bit = look_ahead.bits_[lists.colour_of(sides[0])];
    if (bit != 0 || sides[0] == 0 || sides[1] == 0 || sides[3] == 0) continue;
    if (look_ahead.set_bits_ == guided::most_colours_ahead) return std::nullopt;
    bit = 1U << look_ahead.set_bits_++;
  }
  return look_ahead;
}

void HuntLookAhead::add_order(const CheckedProblem& problem, const FillOrder& order) {
  const auto sweeps = all_sweeps();
  const Sweep sweep =
      *std::ranges::find_if(sweeps, [&](Sweep one) { return back_and_forth_order(problem, one) == order; });
  trees_.emplace_back(
      problem, TreeSpec{.order = order, .pin = {}, .merge_alike = true, .look_ahead = sweep.direction()});
  places_ = std::max(places_, sweep.by_columns ? problem.puzzle.size.height : problem.puzzle.size.width);
}

std::uint64_t HuntLookAhead::sides_showing(const SideLists& lists, int word, int turns, unsigned set) const {
  std::uint64_t sides = 0;
  for (int bit = 0; bit < lists.word_bits(); ++bit) {
    const SideNumber other = lists.clockwise[(word << lists.word_shift) + bit][turns];
    if ((bits_[lists.colour_of(other)] & set) != 0) sides |= std::uint64_t{1} << bit;
  }
  return sides;
}

std::vector<std::uint64_t> HuntLookAhead::words(const SideLists& lists) const {
  std::vector<std::uint64_t> words;
  const int half = (set_bits_ + 1) / 2;
  for (int turns = 1; turns < 4; ++turns) {
    for (int word = 0; word < lists.words(); ++word) {
      for (const int shift : {0, half}) {
        for (unsigned set = 0; set < 1U << half; ++set)
          words.push_back(sides_showing(lists, word, turns, set << shift));
      }
    }
  }
  // Each mask is the colours in whose number one bit is clear. A plane has the sides that show any other
  // colour, the frame's included.
  for (const unsigned set : {0x5555U, 0x3333U, 0x0F0FU, 0x00FFU}) {
    for (const int turns : {1, 3}) {
      for (int word = 0; word < lists.words(); ++word)
        words.push_back(~sides_showing(lists, word, turns, set));
    }
  }
  for (std::size_t side = 0; side < lists.clockwise.size(); ++side) {
    SideSet flipped(lists.words());
    for (const std::size_t first : {side, std::size_t{lists.next_twin[side]}}) {
      for (const SideNumber own : lists.clockwise[first]) lists.flip(flipped, own);
    }
    words.push_back(flipped[side >> lists.word_shift]);
  }
  return words;
}

}  // namespace edgematch::detail
