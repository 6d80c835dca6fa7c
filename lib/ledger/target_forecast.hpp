#pragma once

#include "edgematch/maximize.hpp"

namespace edgematch::detail {

/// How long so many devices, like those that found these boards, should take to find one with `target` joins
/// or pieces, as the goal counts. Empty if there are too few boards to tell.
std::optional<TimeForecast> time_to_reach(const Standings& standings, int target, double devices = 1);

/// The forecast from a single search that took this long.
TimeForecast time_like(Seconds taken);

}  // namespace edgematch::detail
