#pragma once

#include <string>
#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/estimate.hpp"
#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/tally.hpp"

namespace edgematch {

enum class TextStyle { plain, ansi_colour };

/// For a terminal: each square as its piece number among its four colours. `*` marks a hint, `!` a mismatch.
[[nodiscard]] EDGEMATCH_API std::string render_text(const Puzzle& puzzle, const Board& board,
                                                    TextStyle style = TextStyle::plain);

/// Each colour also has its own pattern. Hints are ringed, and mismatched joins barred in red.
[[nodiscard]] EDGEMATCH_API std::string render_svg(const Puzzle& puzzle, const Board& board);

/// Nodes by depth, on a logarithmic scale: theory and sampling, beside `measured` if that is not empty.
[[nodiscard]] EDGEMATCH_API std::string plot_depths_svg(const std::string& title, const Estimate& estimate,
                                                        const std::vector<Count>& measured = {});

/// A heat map with a row for each square and a column for each piece. It shows the share of the solutions, in
/// any turn.
[[nodiscard]] EDGEMATCH_API std::string plot_tally_svg(const std::string& title, const Tally& tally);

}  // namespace edgematch
