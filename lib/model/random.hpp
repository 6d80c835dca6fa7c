#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "edgematch/count.hpp"

namespace edgematch::detail {

/// The same numbers on every platform: the standard fixes its engines, but not its distributions or shuffle.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t next() { return engine_(); }
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(engine_() % bound); }
  /// Draws from this engine, and so must not outlive it.
  std::function<Count()> counts_below(const Count& bound);
  /// In [0, 1).
  double fraction() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::iter_swap(&items[left - 1], &items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace edgematch::detail
