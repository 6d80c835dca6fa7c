// Why no solution is lost. Take any leaf of the unpruned tree, and follow its path. Call its move on a target
// the true move. Claim: the step for that target keeps an option with the true move's colours.
//
// - The true move suits the target's square and matches its source, so it is in the list that the step reads.
// - It is made after the step, so at the step its piece is still unused. If twins are merged, that piece may
//   not be available yet. But then a lower twin is, and has an option with the same colours.
// - If the target has no `onward` side, nothing else is asked. Otherwise the step before was for the next
//   square of the line, and by induction it kept that square's true colours. The two true moves match, so the
//   true `onward` colour was reached.
//
// So no step along the path reaches nothing, and `admits` lets each true move through. The rule never assumes
// that the options of two targets use different pieces, or that every piece is used. Hints, regions and spare
// pieces only change which moves suit a square, and where a run of targets ends.
#include "plan/look_ahead.hpp"

#include <map>

#include "plan/tree.hpp"

namespace edgematch::detail {

LookAhead::LookAhead(const Tree& tree, Side direction) : direction_(direction), levels_(tree.depth()) {
  link_lines(tree);
  list_options(tree);
}

void LookAhead::link_lines(const Tree& tree) {
  for (int index = 0; index < tree.depth(); ++index) {
    const Square square = tree.level(index).square;
    levels_[index].place = direction_ == up || direction_ == down ? square.column : square.row;
    for (const Link& link : tree.level(index).links) {
      if (link.side != opposite(direction_)) continue;
      levels_[index].source = link.level;
      levels_[link.level].target = index;
    }
  }
  for (int index = 1; index < tree.depth(); ++index) {
    Level& before = levels_[index - 1];
    Level& level = levels_[index];
    if (level.source == none || before.source != level.source + 1) continue;
    const Link& link = tree.level(index).links.front();
    // Few nodes get as far as the last line of the frame, and leaving it out keeps kernels' tables small.
    if (link.level != index - 1 || tree.level(index).is_along_rim(link.side)) continue;
    level.back = link.side;
    before.onward = opposite(link.side);
  }
}

void LookAhead::list_options(const Tree& tree) {
  std::map<std::tuple<int, std::optional<Side>, std::optional<Side>>, std::size_t> known;
  for (Level& level : levels_) {
    if (level.target == none) continue;
    const Level& target = levels_[level.target];
    const auto [first, is_new] = known.try_emplace(
        {tree.level(level.target).table, target.onward, target.back}, list_starts_.size() - 1);
    level.first_list = first->second;
    for (int colour = 0; is_new && colour < tree.colours(); ++colour) {
      for (const Move move : tree.table_at(level.target).moves) {
        if (tree.colour(move, opposite(direction_)) != colour) continue;
        const auto colour_or_0 = [&](std::optional<Side> side) {
          return static_cast<std::uint8_t>(side ? tree.colour(move, *side) : 0);
        };
        options_.push_back({static_cast<std::uint16_t>(piece_of(move)), colour_or_0(target.onward),
                            colour_or_0(target.back)});
      }
      list_starts_.push_back(static_cast<std::uint32_t>(options_.size()));
    }
  }
}

void LookAhead::step(State& state, int index, std::uint32_t sides, const PieceSet& available) const {
  const Level& level = levels_[index];
  if (level.target == none) {
    state.reached = every_colour;
    return;
  }
  const ColourSet allowed = levels_[level.target].onward ? state.reached : every_colour;
  const std::size_t list = level.first_list + colour_on(sides, direction_);
  ColourSet reached = 0;
  for (std::size_t i = list_starts_[list]; i < list_starts_[list + 1]; ++i) {
    const Option option = options_[i];
    reached |= (allowed >> option.onward & static_cast<ColourSet>(available[option.piece])) << option.back;
  }
  state.allowed[level.place] = allowed;
  state.reached = reached;
}

}  // namespace edgematch::detail
