#pragma once

#include <optional>

#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

struct GenerateOptions {
  Size size{};
  Seed seed{};
  /// Colours of the joins along the frame. Default: those of the hardest puzzle of this size.
  std::optional<int> frame_colours{};
  /// Colours of all other joins. Default: likewise.
  std::optional<int> inner_colours{};
  /// Permits twins and symmetric pieces.
  bool allow_twins = false;
  /// The number of squares of the planted board to give away.
  int hints = 0;
};

struct Generated {
  Puzzle puzzle{};
  Board planted{};
};

/// A framed puzzle with a solution, the same on every platform. Throws InputError if there are too few
/// colours.
[[nodiscard]] EDGEMATCH_API Generated generate(const GenerateOptions& options);

}  // namespace edgematch
