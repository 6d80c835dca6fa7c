#pragma once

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
