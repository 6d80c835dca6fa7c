#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace edgematch::detail {

inline constexpr std::size_t most_parallel_runs = 8;

/// Cuts so many items into a few runs, and calls `work(run, first, end)` for all of them at once. For fewer
/// than `least_items`, starting a thread costs more than it saves.
template <class Work>
void in_parallel(std::size_t items, Work work, std::size_t least_items = 4096) {
  static const std::size_t cores =
      std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, most_parallel_runs);
  const std::size_t runs = std::clamp<std::size_t>(items / least_items, 1, cores);
  std::vector<std::future<void>> others;
  for (std::size_t run = 1; run < runs; ++run)
    others.push_back(std::async(std::launch::async, work, run, items * run / runs, items * (run + 1) / runs));
  work(0, 0, items / runs);
  for (auto& other : others) other.get();
}

}  // namespace edgematch::detail
