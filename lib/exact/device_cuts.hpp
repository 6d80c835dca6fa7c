#pragma once

// The host's side of kernels/exact/cuts.h.
#include "opencl/device.hpp"
#include "opencl/exchange.hpp"
#include "plan/side_merit.hpp"

namespace edgematch::detail {

#include "kernels/exact/cuts.h"

inline constexpr std::uint32_t merit_bin_width = 1U << MERIT_BIN_BITS;

/// What one level has seen under one cut.
struct LevelSample {
  std::uint32_t cut = 0;
  /// All that reached it.
  std::uint64_t nodes = 0;
  /// The sampled moves, in bins from the merit `first_bin * merit_bin_width` up.
  std::uint32_t first_bin = 0;
  std::array<std::uint32_t, MERIT_BINS> moves{};
};

using MeritSample = std::vector<LevelSample>;

/// A tree's cuts in a device's memory, and the histograms that its kernels fill.
class DeviceCuts {
 public:
  /// Without a merit, the buffers are empty.
  DeviceCuts(Device& device, std::optional<SideMerit> merit);

  [[nodiscard]] const Buffer& table() const { return table_; }
  [[nodiscard]] const Buffer& histograms() const { return histograms_; }

  /// Also clears the histograms.
  void set(MeritCuts cuts);
  [[nodiscard]] MeritSample read_sample(std::span<const std::uint64_t> nodes_by_level) const;

 private:
  [[nodiscard]] std::uint32_t first_bin(std::size_t level) const;

  Device& device_;
  SideMerit merit_;
  MeritCuts cuts_;
  Buffer table_;
  Buffer histograms_;
};

}  // namespace edgematch::detail
