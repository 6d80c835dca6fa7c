#pragma once

// Lanes are persistent, so a launch should have just as many work-groups as the device runs at once.
#include <functional>
#include <vector>

#include "edgematch/options.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

/// How many such groups one unit holds, by what is known of the device's family. On a CPU they only take
/// turns, so that is one.
std::size_t groups_per_unit(const Traits& traits, std::size_t group_size, std::size_t local_bytes);

/// The group sizes to choose from, the largest first: the one that the tuning names, or else whole warps and
/// then parts of one.
std::vector<std::size_t> group_sizes(const Traits& traits, const Tuning& tuning, std::size_t at_most);

/// Of those whose `bytes` are within `local_bytes`, the largest size that puts nearly the most lanes on a
/// unit. 0 if there is none.
std::size_t fullest_group_size(const Traits& traits, const std::vector<std::size_t>& sizes,
                               std::size_t local_bytes, const std::function<std::size_t(std::size_t)>& bytes);

/// Makes a group outlast the start of all that fit beside it. See kernels/shared/residency.cl.
inline constexpr std::uint32_t residency_rounds = 40'000;

/// How many groups the device really runs at once, up to `most_groups`. `launch` starts that many of them
/// with no work, and returns the most that were running together. A CPU is not measured.
std::size_t measure_resident_groups(const Traits& traits, std::size_t expected, std::size_t most_groups,
                                    const std::function<std::size_t(std::size_t)>& launch);

}  // namespace edgematch::detail
