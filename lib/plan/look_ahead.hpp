#pragma once

// Prunes a tree whose lines run back and forth. Each move fixes a colour for the square that it faces in the
// next line, its target. The targets come up in the reverse of the order in which they will be filled. So one
// step for each move works backwards through the next line, and finds for each target the colours from which
// the line's end can still be reached. look_ahead.cpp proves that no solution is lost.
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/grid.hpp"
#include "model/piece_set.hpp"

namespace edgematch::detail {

class Tree;

/// A bit for each of a tree's colours.
using ColourSet = std::uint32_t;
inline constexpr ColourSet every_colour = UINT32_MAX;
inline constexpr int most_colours_in_set = 32;

class LookAhead {
 public:
  static constexpr int none = -1;

  struct Level {
    /// The earlier level that has this one as its target.
    int source = none;
    int target = none;
    /// How far along its line the square lies. A source and its target have the same place.
    int place = 0;
    /// The side that faces the next level, if the look-ahead goes from there to here.
    std::optional<Side> onward{};
    /// The side that faces the level before, if the look-ahead goes on from here to there.
    std::optional<Side> back{};
    /// Where the target's lists of options begin. There is one for each colour.
    std::size_t first_list = 0;
  };

  /// A move that suits a target, with its colours on the `onward` and `back` sides; 0 if there is no such
  /// side.
  struct Option {
    std::uint16_t piece = 0;
    std::uint8_t onward = 0;
    std::uint8_t back = 0;
  };

  struct State {
    /// The `back` colours of the options that the last step kept. With none, the node has no children.
    ColourSet reached = every_colour;
    /// For each place, the `onward` colours that its next square may show.
    std::array<ColourSet, max_board_side> allowed{};
  };

  /// Lines follow each other in this direction.
  LookAhead(const Tree& tree, Side direction);

  [[nodiscard]] Side direction() const { return direction_; }
  [[nodiscard]] const Level& level(int index) const { return levels_[index]; }
  /// List `i` is `options()[list_starts()[i]]` up to `options()[list_starts()[i + 1]]`.
  [[nodiscard]] const std::vector<std::uint32_t>& list_starts() const { return list_starts_; }
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }

  /// Whether a move with these sides may be made at this level.
  [[nodiscard]] bool admits(const State& state, int index, std::uint32_t sides) const {
    const Level& level = levels_[index];
    return !level.onward || (state.allowed[level.place] >> colour_on(sides, *level.onward) & 1U) != 0;
  }

  /// Follows a move at this level. `available` is what is left after it.
  void step(State& state, int index, std::uint32_t sides, const PieceSet& available) const;

 private:
  void link_lines(const Tree& tree);
  void list_options(const Tree& tree);

  Side direction_;
  std::vector<Level> levels_;
  std::vector<std::uint32_t> list_starts_{0};
  std::vector<Option> options_;
};

}  // namespace edgematch::detail
