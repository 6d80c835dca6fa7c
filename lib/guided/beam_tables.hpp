#pragma once

// Merit says how promising a partial board is. For each colour, count the ways in which its sides on the free
// pieces could be paired with each other and with the open joins that wait for that colour. Merit is the sum
// of the logarithms. It depends only on two small numbers for each colour, so the host tabulates it, and a
// move's merit takes a few lookups.
#include "guided/constants.hpp"
#include "guided/score_tree.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

#include "kernels/beam.h"

/// The tables with which kernels/members.cl finds the moves of a member, and their merits.
struct BeamTables {
  explicit BeamTables(const ScoreTree& score_tree);

  /// The words of the member that `path` leads to, with a merit of 0.
  [[nodiscard]] std::vector<std::uint32_t> member(const ScoreTree& score_tree, const Path& path) const;

  MemberFormat format{};
  std::vector<BeamSquare> squares;
  std::vector<std::uint32_t> sides;
  std::vector<std::uint32_t> masks;
  std::vector<std::int32_t> stock_merits;
  /// Where each colour's part of `stock_merits` begins.
  std::vector<std::uint32_t> empty_stocks;
};

}  // namespace edgematch::detail
