#pragma once

// The merits of all the moves that one level of a depth-first pass has tried, from which its cut follows.
#include <map>

#include "exact/device_cuts.hpp"

namespace edgematch::detail {

class MeritHistogram {
 public:
  void add(const LevelSample& sample);
  /// The cut that keeps about so many of the moves. It is 0 if they are fewer.
  [[nodiscard]] std::uint32_t cut_for(double nodes) const;

 private:
  /// By `merit / merit_bin_width`, the highest first.
  std::map<std::uint32_t, double, std::greater<>> bins_;
};

}  // namespace edgematch::detail
