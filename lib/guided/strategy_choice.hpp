#pragma once

// Derives the parts of a strategy that the user left open, from the pieces alone.
#include "guided/score_plan.hpp"

namespace edgematch::detail {

/// How deep the host's opening goes, on a board with this many empty squares.
int opening_depth(int squares);

/// A few colours that share few pieces, so that they can be used up early. The pieces that are left then have
/// fewer colours, and match more often.
std::vector<Colour> choose_colours(const CheckedProblem& problem);

/// The order that is forecast to give the most boards: whole lines from one corner, then short lines across
/// the last band, then nested L-shapes. Short lines spread the hard squares evenly among the last levels.
FillOrder choose_order(const CheckedProblem& problem, const std::vector<Colour>& colours,
                       const ScoreTarget& wanted_score);

}  // namespace edgematch::detail
