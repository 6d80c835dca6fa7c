#include "guided/beam/stage.hpp"

#include <bit>

#include "guided/constants.hpp"

namespace edgematch::detail {
namespace {

/// Each member counts as often as it is likely to make the change. Whole numbers make the mean the same in
/// any order of the sample.
std::array<int, 4> mean_gains(const MeritTable& merit, int colour, std::span<const TracedMember> sample) {
  // A join that is not open yet may be opened and closed within the stage.
  constexpr int weight_of_open_join = 50;
  std::array<std::int64_t, 4> sums{};
  std::array<std::int64_t, 4> weights{};
  for (const TracedMember& member : sample) {
    const Stock stock = member.stocks[colour];
    const int sides = std::max(merit.sides_in(colour, stock), 1);
    const int joins = merit.joins_in(colour, stock);
    const Stock opening = merit.stock_of(colour, sides, joins);
    const Stock closing = joins > 0 ? opening : merit.stock_of(colour, std::max(sides - 1, 1), 1);
    for (const StockChange change : {side_closes, side_alone, side_opens, join_lost}) {
      const bool closes = change == side_closes || change == join_lost;
      const std::int64_t weight = sides + (closes ? weight_of_open_join * joins : 0);
      sums[change] += weight * merit.gain(change, closes ? closing : opening, member.path.size());
      weights[change] += weight;
    }
  }
  std::array<int, 4> means{};
  for (std::size_t change = 0; change < means.size(); ++change)
    means[change] = static_cast<int>(sums[change] / weights[change]);
  return means;
}

}  // namespace

Stage::Stage(const PassShape& shape, std::span<const TracedMember> sample)
    : shape_(shape),
      first_level_(static_cast<int>(sample.front().path.size())),
      gains_(shape.plan->groups.colours) {
  for (int colour = 1; colour < std::ssize(gains_); ++colour)
    gains_[colour] = mean_gains(shape.plan->merit, colour, sample);
  std::vector<int> merits;
  for (const TracedMember& member : sample) merits.push_back(member.merit);
  std::ranges::sort(merits);
  origin_ = merits[merits.size() / 2];
}

Stage Stage::fitted_to(std::span<const TracedMember> sample) const {
  Stage stage(shape_, sample);
  stage.origin_ = origin_;
  for (const Level& level : levels_) stage.add_level(level.faults, level.window, level.best_gain);
  return stage;
}

std::uint32_t Stage::shuffle() const {
  const double nats = first_level_ < shape_.shuffled_levels ? shape_.plan->recipe.shuffle : 0;
  // Without the built-in merit, most nodes may tie, and no cut could then keep a level to its width.
  const double against_ties = 1 - shape_.plan->merit_scale / guided::faint_merit_scale;
  return static_cast<std::uint32_t>(std::max(nats, against_ties) * merit_unit);
}

int Stage::fault_loss(ColourIndex colour) const {
  const GuidedPlan& plan = *shape_.plan;
  // A hole pays its cost once, and a blank join cannot be mismatched.
  if (plan.allows_holes())
    return std::clamp(-gains_[colour][join_lost], -MOST_GAIN / 4, int{MOST_FAULT_LOSS});
  const int cost = plan.fault_cost() + static_cast<int>(plan.recipe.fault_margin * merit_unit);
  return colour == 0 ? FORBIDDEN_LOSS : std::clamp(cost - gains_[colour][join_lost], 0, int{MOST_FAULT_LOSS});
}

std::optional<int> Stage::gain_of(int index, GroupMove move, int phase) const {
  const GuidedPlan& plan = *shape_.plan;
  const GuidedSquare& own = square(index);
  const bool is_hole = plan.groups.is_hole(move);
  int gain = plan.weights.of(own.weights, move) - (is_hole ? plan.fault_cost() : 0);
  for (const Side side : all_sides) {
    const ColourIndex colour = plan.groups.colour(move, side);
    const int hinted = colour_on(own.hinted, side);
    StockChange change = own.opened[side] != NO_SLOT   ? side_opens
                         : own.closed[side] != NO_SLOT ? side_closes
                                                       : side_alone;
    if (((phase & FIRST_DIFFERS) != 0 && side == own.closing[0]) ||
        ((phase & SECOND_DIFFERS) != 0 && side == own.closing[1]))
      change = side_alone;
    if (hinted == colour && hinted != 0) {
      change = side_closes;
    } else if (hinted != 0) {
      if (!is_hole && !(plan.allows_mismatches() && levels_[index].allows_faults())) return std::nullopt;
      gain += gains_[hinted][join_lost] - (is_hole ? 0 : plan.fault_cost());
    }
    gain += gains_[colour][change];
  }
  // Pieces of the same colours would else tie.
  return gain + noise_of(mixed(move), shape_.salt);
}

std::optional<int> Stage::loss_of(int index, GroupMove move, int phase) const {
  const auto gain = gain_of(index, move, phase);
  if (!gain) return std::nullopt;
  return std::clamp(levels_[index].best_gain - *gain, -MOST_GAIN / 2, int{MOST_LOSS});
}

bool Stage::have_same_lists(int one, int other) const {
  const GuidedSquare& a = square(one);
  const GuidedSquare& b = square(other);
  const auto opens_alike = [&](Side side) {
    return (a.opened[side] == NO_SLOT) == (b.opened[side] == NO_SLOT);
  };
  return a.lists == b.lists && a.weights == b.weights && a.hinted == b.hinted && a.closing == b.closing &&
         std::ranges::all_of(all_sides, opens_alike) && levels_[one].faults == levels_[other].faults;
}

void Stage::add_lists(int index, std::optional<int> best_gain) {
  const GuidedPlan& plan = *shape_.plan;
  const auto lists = std::span(plan.lists[square(index).lists].lists()).subspan(1);
  Level& level = levels_[index];
  std::optional<int> best;
  for (const MoveLists::List& list : lists) {
    if (best_gain || list.phase != BOTH_MATCH) break;
    for (const GroupMove move : list.moves) best = std::max(best, gain_of(index, move, BOTH_MATCH));
  }
  level.best_gain = best_gain.value_or(best.value_or(0));
  level.first_quad = narrow(entries_.size() / 4);
  const auto add_list = [&](std::size_t quad, std::span<const GroupMove> moves, int phase) {
    const std::size_t first = 4 * (level.first_quad + quad);
    entries_.resize(first + round_up(moves.size(), 4), NO_ENTRY);
    std::size_t end = first;
    int least = FORBIDDEN_LOSS;
    for (const GroupMove move : moves) {
      if (const auto loss = loss_of(index, move, phase)) {
        entries_[end++] = *loss * (1 << RANK_SHIFT) - move;
        least = std::min(least, *loss);
      }
    }
    std::ranges::sort(std::span(entries_).subspan(first, end - first));
    return least;
  };
  entries_.resize(std::size_t{4} * (level.first_quad + (HOLE_LIST & 0xFFFFU) + 1), NO_ENTRY);
  if (plan.groups.hole && level.allows_faults())
    level.least_loss[0] = add_list(HOLE_LIST & 0xFFFFU, std::array{*plan.groups.hole}, BOTH_MATCH);
  for (const MoveLists::List& list : lists) {
    // After a hole, a key can be blank at any level.
    if (std::popcount(list.phase) > static_cast<int>(level.faults) && !plan.allows_holes()) break;
    const int least = add_list(list.first_quad, list.moves, list.phase);
    if (list.phase != BOTH_MATCH && plan.allows_mismatches())
      level.least_loss[list.phase - 1] = std::min(level.least_loss[list.phase - 1], least);
  }
}

void Stage::add_level(Faults faults, int window, std::optional<int> best_gain) {
  const int index = length();
  levels_.push_back({.faults = faults});
  int same = 0;
  while (!have_same_lists(same, index)) ++same;
  if (same == index) add_lists(index, best_gain);
  levels_.back() = levels_[same];
  levels_.back().window = window;
}

void Stage::drop_level() {
  const std::uint32_t quad = levels_.back().first_quad;
  levels_.pop_back();
  if (std::ranges::count(levels_, quad, &Level::first_quad) == 0) entries_.resize(std::size_t{4} * quad);
}

}  // namespace edgematch::detail
