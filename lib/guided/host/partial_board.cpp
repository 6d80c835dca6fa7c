#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

PartialBoard::PartialBoard(const PassShape& shape)
    : shape_(shape), stocks_(shape.plan->merit.first_stocks), slots_(shape.plan->slots) {
  for (const std::vector<int>& twins : shape.plan->groups.pieces)
    free_.push_back(static_cast<std::uint16_t>(twins.size()));
}

int PartialBoard::exact_merit() const {
  const GuidedPlan& plan = *shape_.plan;
  int merit = weight_ - faults_ * plan.fault_cost();
  for (const Stock stock : std::span(stocks_).subspan(1)) merit += plan.merit.merit_of(stock, path_.size());
  return merit;
}

ColourIndex PartialBoard::wanted(Side side) const {
  const GuidedSquare& next = square();
  return next.closed[side] == NO_SLOT ? colour_on(next.hinted, side) : slots_[next.closed[side]];
}

/// Visits every move that has this many faults. It may visit others too, so the caller must check.
template <class Visit>
void PartialBoard::for_each_move(Faults faults, Visit visit) const {
  const GuidedPlan& plan = *shape_.plan;
  const std::vector<Side>& closing = square().closing;
  KeyColours keys{};
  for (std::size_t key = 0; key < std::min(closing.size(), keys.size()); ++key)
    keys[key] = wanted(closing[key]);
  const auto visit_list = [&](KeyColours colours, bool first_differs = false) {
    for (const GroupMove move : plan.lists[square().lists].moves_for(colours)) {
      if (has_free(move) && !(first_differs && plan.groups.colour(move, closing[0]) == keys[0])) visit(move);
    }
  };
  if (faults == Faults::none) {
    visit_list(keys);
  } else if (!plan.allows_mismatches()) {
    if (faults == Faults::one && plan.groups.hole) visit(*plan.groups.hole);
  } else if (faults == Faults::one && keys[1] != 0) {
    visit_list({keys[0], 0});
    visit_list({0, keys[1]}, true);
  } else {
    visit_list({});
  }
}

/// Visits each colour whose stock the move changes, with the change.
template <class Visit>
void PartialBoard::for_each_change(GroupMove move, Visit visit) const {
  for (const Side side : all_sides) {
    const ColourIndex colour = shape_.plan->groups.colour(move, side);
    const ColourIndex demand = wanted(side);
    if (demand != 0 && demand != colour) visit(demand, join_lost);
    if (colour != 0)
      visit(colour, square().opened[side] != NO_SLOT ? side_opens
                    : colour == demand               ? side_closes
                                                     : side_alone);
  }
}

int PartialBoard::faults_of(GroupMove move) const {
  const PieceGroups& groups = shape_.plan->groups;
  if (groups.is_hole(move)) return 1;
  int mismatches = 0;
  for (const Side side : all_sides) {
    const ColourIndex demand = wanted(side);
    mismatches += static_cast<int>(demand != 0 && demand != groups.colour(move, side));
  }
  return mismatches;
}

int PartialBoard::gain(GroupMove move, const MeritTable& table) {
  // A move can change one colour several times, so the changes are made and then taken back.
  std::array<std::pair<ColourIndex, Stock>, 8> before;
  int changes = 0;
  int sum = 0;
  for_each_change(move, [&](ColourIndex colour, StockChange change) {
    before[changes++] = {colour, stocks_[colour]};
    sum += table.gain(change, stocks_[colour], path_.size());
    stocks_[colour] = table.after(change, stocks_[colour]);
  });
  while (changes-- > 0) stocks_[before[changes].first] = before[changes].second;
  return sum;
}

bool PartialBoard::may_place(GroupMove move) const {
  const GuidedPlan& plan = *shape_.plan;
  if (plan.groups.is_hole(move)) return true;
  return std::ranges::binary_search(plan.lists[square().lists].moves_for({}), move) && has_free(move) &&
         (plan.allows_mismatches() || faults_of(move) == 0);
}

bool PartialBoard::keeps(const LevelLimits& limits, GroupMove move, int faults) const {
  return faults_ + faults <= limits.most_faults &&
         (limits.least_chosen_sides == 0 ||
          chosen_sides_ + shape_.plan->chosen_sides_of(move) >= limits.least_chosen_sides);
}

Child PartialBoard::child(GroupMove move) {
  const GuidedPlan& plan = *shape_.plan;
  const int faults = faults_of(move);
  const int noise = noise_of(mixed(move + hash_factor_of(narrow(path_.size()))), shape_.salt);
  return {merit_ + gain(move, plan.merit) + plan.weights.of(square().weights, move) + noise -
              faults * plan.fault_cost(),
          move, static_cast<std::uint8_t>(faults)};
}

void PartialBoard::list_children(Faults faults, int cut, const LevelLimits& limits,
                                 std::vector<Child>& children) {
  for_each_move(faults, [&](GroupMove move) {
    const int count = faults_of(move);
    if (std::min(count, 2) != static_cast<int>(faults) || !keeps(limits, move, count)) return;
    if (const Child found = child(move); found.merit >= cut) children.push_back(found);
  });
}

void PartialBoard::place(const Child& child) {
  const GuidedPlan& plan = *shape_.plan;
  for_each_change(child.move, [&](ColourIndex colour, StockChange change) {
    stocks_[colour] = plan.merit.after(change, stocks_[colour]);
  });
  for (const Side side : all_sides) {
    if (const auto slot = square().opened[side]; slot != NO_SLOT)
      slots_[slot] = plan.groups.colour(child.move, side);
  }
  if (!plan.groups.is_hole(child.move)) --free_[piece_of(child.move)];
  chosen_sides_ += plan.chosen_sides_of(child.move);
  weight_ += plan.weights.of(square().weights, child.move);
  merit_ = child.merit;
  faults_ += child.faults;
  path_.push_back(child.move);
  // The new depth may value the stocks anew.
  const std::size_t depth = path_.size();
  if (plan.merit.first_merits[depth] == plan.merit.first_merits[depth - 1]) return;
  for (const Stock stock : std::span(stocks_).subspan(1))
    merit_ += plan.merit.merit_of(stock, depth) - plan.merit.merit_of(stock, depth - 1);
}

std::vector<std::uint16_t> PartialBoard::next_slots(std::size_t count) const {
  std::vector<std::uint16_t> slots;
  std::vector<bool> is_reused(slots_.size());
  for (const GuidedSquare& empty : std::span(*shape_.order).subspan(path_.size())) {
    for (const std::uint16_t slot : empty.closed) {
      if (slot != NO_SLOT && !is_reused[slot] && slots.size() < count) slots.push_back(slot);
    }
    for (const std::uint16_t slot : empty.opened) {
      if (slot != NO_SLOT) is_reused[slot] = true;
    }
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

std::optional<PartialBoard> node_of(const PassShape& shape, const GroupPath& path) {
  if (path.size() > shape.order->size()) return std::nullopt;
  PartialBoard node(shape);
  for (const GroupMove move : path) {
    if (!node.may_place(move)) return std::nullopt;
    const Child child = node.child(move);
    if (!node.keeps(shape.plan->limits[node.path().size()], move, child.faults)) return std::nullopt;
    node.place(child);
  }
  return node;
}

}  // namespace edgematch::detail
