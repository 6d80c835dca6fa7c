#pragma once

#include <edgematch/edgematch.hpp>

#include "model/checked_problem.hpp"
#include "model/random.hpp"

namespace test {

/// Forbids about a sixth of the moves on each square, at random, and keeps the planted board a solution.
inline edgematch::Puzzle with_rule_on_each_square(const edgematch::Generated& made, std::uint64_t seed = 0) {
  using namespace edgematch;
  detail::Random random(seed);
  Puzzle puzzle = made.puzzle;
  const std::size_t moves = 4 * puzzle.pieces.size();
  for (const auto& [square, placement] : made.planted.as_hints()) {
    Rule rule{Rule::Kind::forbid, {square}};
    for (std::size_t drawn = 0; drawn < moves / 6; ++drawn)
      rule.placements.push_back(detail::placement_of(static_cast<detail::Move>(random.below(moves))));
    std::erase(rule.placements, placement);
    puzzle.rules.push_back(rule);
  }
  return puzzle;
}

}  // namespace test
