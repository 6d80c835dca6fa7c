#pragma once

#include "guided/score_tree.hpp"

namespace edgematch::detail {

/// A merit is the logarithm of a number of boards, in these parts of a nat.
inline constexpr int merit_unit = 256;

/// What kernels/members.cl needs to know of a score_tree.
struct BeamTables {
  struct Format {
    std::uint32_t words = 0;
    std::uint32_t piece_words = 0;
    std::uint32_t colours = 0;
    std::uint32_t side_step = 0;
  };

  static constexpr std::uint32_t no_slot = 0xFFFF;
  struct Square {
    std::uint32_t suitable_row = 0;
    std::uint32_t hinted_colours = 0;
    std::uint32_t closed = 0;
    std::uint32_t opened = 0;
    std::array<std::uint32_t, 4> closed_slots{no_slot, no_slot, no_slot, no_slot};
    std::array<std::uint32_t, 4> opened_slots{no_slot, no_slot, no_slot, no_slot};
  };

  explicit BeamTables(const ScoreTree& score_tree);

  /// The words of the member that `path` leads to, with a merit of 0.
  [[nodiscard]] std::vector<std::uint32_t> member(const ScoreTree& score_tree, const Path& path) const;

  Format format;
  std::vector<Square> squares;
  std::vector<std::uint32_t> sides;
  std::vector<std::uint32_t> masks;
  std::vector<std::int32_t> stock_merits;
  /// Where each colour's part of `stock_merits` begins.
  std::vector<std::uint32_t> empty_stocks;
};

}  // namespace edgematch::detail
