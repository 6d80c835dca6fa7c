#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace edgematch::detail {

/// Cuts so many quick items into a few runs, and calls `work(first, end)` for all of them at once. Returns
/// the results in order.
template <class Work>
auto in_parallel(std::size_t items, Work work) {
  // Beyond these, starting a thread costs more than it saves.
  constexpr std::size_t least_items = 4096;
  constexpr unsigned most_threads = 8;
  static const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, most_threads);
  const std::size_t runs = std::clamp<std::size_t>(items / least_items, 1, cores);
  using Outcome = decltype(work(items, items));
  std::vector<std::future<Outcome>> others;
  for (std::size_t run = 1; run < runs; ++run)
    others.push_back(std::async(std::launch::async, work, items * run / runs, items * (run + 1) / runs));
  std::vector<Outcome> outcomes;
  outcomes.push_back(work(0, items / runs));
  for (auto& other : others) outcomes.push_back(other.get());
  return outcomes;
}

}  // namespace edgematch::detail
