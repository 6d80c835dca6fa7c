#include "opencl/occupancy.hpp"

#include <algorithm>
#include <bit>

#include "opencl/exchange.hpp"

namespace edgematch::detail {

std::size_t groups_per_unit(const Traits& traits, std::size_t group_size, std::size_t local_bytes) {
  // Local memory is handed out in blocks of up to this size.
  constexpr std::size_t block = 512;
  constexpr std::size_t most_groups = 16;
  if (!traits.is_gpu()) return 1;
  const std::size_t by_memory =
      traits.unit_local_bytes /
      round_up(std::max<std::size_t>(local_bytes + traits.group_overhead_bytes, 1), block);
  const std::size_t by_lanes = traits.unit_lanes / round_up(group_size, traits.warp_lanes);
  return std::clamp<std::size_t>(std::min(by_memory, by_lanes), 1, most_groups);
}

std::vector<std::size_t> group_sizes(const Traits& traits, const Tuning& tuning, std::size_t at_most) {
  std::vector<std::size_t> sizes;
  if (tuning.group_size) {
    if (*tuning.group_size <= traits.largest_group) sizes.push_back(*tuning.group_size);
    return sizes;
  }
  const std::size_t warp = traits.warp_lanes;
  std::size_t size = std::min({at_most, traits.largest_group, traits.unit_lanes});
  for (size = size >= warp ? size / warp * warp : std::bit_floor(size); size > 0;
       size = size > warp ? size - warp : size / 2)
    sizes.push_back(size);
  return sizes;
}

std::size_t fullest_group_size(const Traits& traits, const std::vector<std::size_t>& sizes,
                               std::size_t local_bytes,
                               const std::function<std::size_t(std::size_t)>& bytes) {
  // Smaller groups that pack a little tighter are no faster: on Nvidia they take the room from the cache.
  constexpr std::size_t least_gain_percent = 120;
  std::size_t best = 0;
  std::size_t most_lanes = 0;
  for (const std::size_t size : sizes) {
    // A part of a warp takes as long as a whole one.
    if (size < traits.warp_lanes && best != 0) break;
    const std::size_t lanes = size * groups_per_unit(traits, size, bytes(size));
    if (bytes(size) <= local_bytes && 100 * lanes > least_gain_percent * most_lanes) {
      best = size;
      most_lanes = lanes;
    }
  }
  return best;
}

std::size_t measure_resident_groups(const Traits& traits, std::size_t expected, std::size_t most_groups,
                                    const std::function<std::size_t(std::size_t)>& launch) {
  // No device comes near this, so a faulty one cannot make the launches grow for ever.
  constexpr std::size_t most_possible = 1U << 16U;
  if (!traits.is_gpu() || most_groups <= traits.units) return std::min(expected, most_groups);
  most_groups = std::min(most_groups, most_possible);
  for (std::size_t groups = 2 * expected;; groups *= 4) {
    groups = std::min(groups, most_groups);
    const std::size_t resident = launch(groups);
    expect(resident >= 1 && resident <= groups, "it lost count of its work-groups");
    if (resident < groups || groups == most_groups) return resident;
  }
}

}  // namespace edgematch::detail
