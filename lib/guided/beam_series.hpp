#pragma once

#include "guided/device_beam.hpp"
#include "guided/fit_rates.hpp"

namespace edgematch::detail {

/// One device's beams over the whole board. One wide beam gives more than many narrow ones, so each is as
/// wide as memory and the time left allow.
class BeamSeries {
 public:
  /// Builds the kernels. Throws DeviceError.
  BeamSeries(Device& device, const KernelSources& sources, const ScoreTree& score_tree,
             const FitRates& rates);

  /// The best paths of the next beam, or none if it did not finish. Throws DeviceError.
  std::vector<Path> run(Seconds time_left, Random& random, const LevelHook& on_level);
  /// False until a beam has been as wide as it can be, or has taken a fair part of the time left.
  [[nodiscard]] bool is_fully_grown() const { return is_fully_grown_; }
  [[nodiscard]] std::uint64_t launches() const { return beam_.launches(); }

 private:
  [[nodiscard]] std::size_t next_width(Seconds time_left) const;

  const ScoreTree& score_tree_;
  DeviceBeam beam_;
  int first_break_;
  std::size_t widest_;
  /// Of the last beam that finished.
  std::size_t width_ = 0;
  Seconds took_{};
  bool is_fully_grown_ = false;
};

}  // namespace edgematch::detail
