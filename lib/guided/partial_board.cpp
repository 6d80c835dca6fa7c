#include "guided/partial_board.hpp"

#include <bit>

namespace edgematch::detail {

PartialBoard::PartialBoard(const PassShape& shape)
    : shape_(shape),
      free_(shape.plan->lists.free_at_start),
      stocks_(shape.plan->merit.first_stocks),
      slots_(shape.plan->first_slots) {}

/// Visits every move that has this many faults. It may visit others too, so the caller must check.
template <class Visit>
void PartialBoard::for_each_move(Faults faults, Visit visit) const {
  const GuidedPlan& plan = *shape_.plan;
  const SideLists& lists = plan.lists;
  // `from` is 0 to find the moves by their first side, and 1 by their second.
  const auto visit_word = [&](int from, int word, std::uint64_t mask) {
    for (auto left = free_[word] & plan.suits[square().suits[from]][word] & mask; left != 0; left &= left - 1)
      visit(lists.clockwise[(word << lists.word_shift) + std::countr_zero(left)][from == 0 ? 0 : 3]);
  };
  const auto visit_colour = [&](int from, bool other_matches) {
    for (int word = lists.first_word[wanted(from)]; word < lists.first_word[wanted(from) + 1]; ++word) {
      const std::uint64_t matching = lists.next_to[from][word * lists.colours() + wanted(1 - from)];
      visit_word(from, word, other_matches ? matching : ~matching);
    }
  };
  if (faults != Faults::none && !plan.allows_mismatches()) {
    if (faults == Faults::one && plan.allows_holes()) visit(0);
  } else if (faults == Faults::none && (wanted(0) != 0 || wanted(1) != 0)) {
    visit_colour(wanted(0) != 0 ? 0 : 1, wanted(0) != 0 && wanted(1) != 0);
  } else if (faults == Faults::one && wanted(0) != 0 && wanted(1) != 0) {
    visit_colour(0, true);
    visit_colour(0, false);
    visit_colour(1, false);
  } else {
    for (int word = 1; word < lists.words(); ++word) visit_word(0, word, UINT64_MAX);
  }
}

/// Visits each colour whose stock the move changes, with the change.
template <class Visit>
void PartialBoard::for_each_change(SideNumber side, Visit visit) const {
  const SideLists& lists = shape_.plan->lists;
  for (int i = 0; i < 4; ++i) {
    const ColourIndex colour = lists.colour_of(lists.clockwise[side][i]);
    const ColourIndex demand = wanted(i);
    if (demand != 0 && demand != colour) visit(demand, JOIN_LOST);
    if (colour != 0)
      visit(colour, square().opened[i] != DISCARD_SLOT ? SIDE_OPENS
                    : colour == demand                 ? SIDE_CLOSES
                                                       : SIDE_ALONE);
  }
}

int PartialBoard::faults_of(SideNumber side) const {
  if (side == 0) return 1;
  const SideLists& lists = shape_.plan->lists;
  int mismatches = 0;
  for (int i = 0; i < 4; ++i)
    mismatches += static_cast<int>(wanted(i) != 0 && wanted(i) != lists.colour_of(lists.clockwise[side][i]));
  return mismatches;
}

int PartialBoard::chosen_sides_after(SideNumber side) const {
  const GuidedPlan& plan = *shape_.plan;
  int sides = chosen_sides_;
  for (const SideNumber own : plan.lists.clockwise[side]) sides += plan.is_chosen[plan.lists.colour_of(own)];
  return sides;
}

int PartialBoard::gain(SideNumber side, const MeritTable& table) {
  // A move can change one colour several times, so the changes are made and then taken back.
  std::array<std::pair<ColourIndex, Stock>, 8> before;
  int changes = 0;
  int sum = 0;
  for_each_change(side, [&](ColourIndex colour, int change) {
    before[changes++] = {colour, stocks_[colour]};
    sum += table.gain(change, stocks_[colour]);
    stocks_[colour] += table.shift(change);
  });
  while (changes-- > 0) stocks_[before[changes].first] = before[changes].second;
  return sum;
}

bool PartialBoard::may_place(SideNumber side) const {
  const GuidedPlan& plan = *shape_.plan;
  if (side == 0) return plan.allows_holes();
  const int word = side >> plan.lists.word_shift;
  return ((free_[word] & plan.suits[square().suits[0]][word]) >> side % plan.lists.word_bits() & 1U) != 0 &&
         (plan.allows_mismatches() || faults_of(side) == 0);
}

bool PartialBoard::keeps(const LevelLimits& limits, SideNumber side, int faults) const {
  return faults_ + faults <= limits.most_faults &&
         (limits.least_chosen_sides == 0 || chosen_sides_after(side) >= limits.least_chosen_sides);
}

Child PartialBoard::child(SideNumber side) {
  const int faults = faults_of(side);
  const auto noise = static_cast<int>(
      (shape_.plan->lists.colours_from(side) + narrow(path_.size()) * NOISE_STEP) * shape_.salt >>
      (32 - NOISE_BITS));
  return {merit_ + gain(side, shape_.plan->merit) + noise - faults * shape_.plan->fault_cost(), side,
          static_cast<std::uint8_t>(faults)};
}

void PartialBoard::list_children(Faults faults, int cut, const LevelLimits& limits,
                                 std::vector<Child>& children) {
  for_each_move(faults, [&](SideNumber side) {
    const int count = faults_of(side);
    if (std::min(count, 2) != static_cast<int>(faults) || !keeps(limits, side, count)) return;
    if (const Child found = child(side); found.merit >= cut) children.push_back(found);
  });
}

void PartialBoard::place(const Child& child) {
  const GuidedPlan& plan = *shape_.plan;
  const SideLists& lists = plan.lists;
  for_each_change(child.side,
                  [&](ColourIndex colour, int change) { stocks_[colour] += plan.merit.shift(change); });
  for (int i = 0; i < 4; ++i) {
    lists.flip(free_, lists.clockwise[child.side][i]);
    lists.flip(free_, lists.clockwise[lists.next_twin[child.side]][i]);
    slots_[square().opened[i]] = lists.colour_of(lists.clockwise[child.side][i]);
  }
  chosen_sides_ = chosen_sides_after(child.side);
  merit_ = child.merit;
  faults_ += child.faults;
  path_.push_back(child.side);
}

std::vector<std::uint16_t> PartialBoard::next_slots(std::size_t count) const {
  const GuidedPlan& plan = *shape_.plan;
  std::vector<std::uint16_t> slots;
  std::vector<bool> is_reused(slots_.size());
  for (const GuidedSquare& empty : std::span(*shape_.order).subspan(path_.size())) {
    for (const std::uint16_t slot : empty.closed) {
      if (slot != BLANK_SLOT && plan.first_slots[slot] == 0 && !is_reused[slot] && slots.size() < count)
        slots.push_back(slot);
    }
    for (const std::uint16_t slot : empty.opened) is_reused[slot] = true;
  }
  return slots;
}

void PartialBoard::shuffle_joins(std::span<const std::uint16_t> slots, Random& random) {
  const std::vector<bool>& is_inner = shape_.plan->merit.is_inner;
  for (std::size_t left = slots.size(); left > 1; --left) {
    ColourIndex& one = slots_[slots[left - 1]];
    ColourIndex& other = slots_[slots[random.below(left)]];
    if (one != 0 && other != 0 && is_inner[one] == is_inner[other]) std::swap(one, other);
  }
}

}  // namespace edgematch::detail
