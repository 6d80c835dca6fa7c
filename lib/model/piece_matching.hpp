#pragma once

// Giving each square a piece of its own, whatever the colours: a bipartite matching.
#include <vector>

#include "model/piece_set.hpp"

namespace edgematch::detail {

/// For each square, the indices of the pieces that it may take.
using PieceChoices = std::vector<std::vector<int>>;

inline constexpr int no_piece = -1;

/// A piece for as many squares as can have one, and `no_piece` for the rest. It changes a `first` choice
/// only where it must.
std::vector<int> match_pieces(const PieceChoices& choices, std::vector<int> first = {});

/// For each square, the pieces that it has in some way to give every square one.
std::vector<PieceSet> matchable_pieces(const PieceChoices& choices);

}  // namespace edgematch::detail
