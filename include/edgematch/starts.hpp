#pragma once

#include "edgematch/maximize.hpp"

namespace edgematch {

/// For `Solver::find_starts`.
struct StartOptions {
  /// Only its order is used.
  PlanOptions plan{};
  /// The squares that each board fills, beside the hints. Empty means all of the region.
  std::optional<Depth> depth{};
  /// The most boards to hand over, up to `max_starts`.
  std::size_t count = 1000;
  /// No two boards then have the same first so many pieces. Each gets a beam of its own from there.
  std::optional<Depth> differ_within{};
  Width width{100'000};
  /// What the boards are meant for, which sets the merit and the faults that they may have. Empty means
  /// solutions, and no faults.
  std::optional<Goal> goal{};
  Recipe recipe{};
  /// Its starts must all fill the same squares.
  Guidance guidance{};
  Seed seed{};
  /// After this or a stop, the boards are the best of those that were finished.
  std::optional<Seconds> time_limit{};
  std::stop_token stop{};
  /// Hears of a dropped device.
  std::function<void(const std::string&)> on_warning{};
};

}  // namespace edgematch
