#pragma once

#include <boost/icl/interval_set.hpp>
#include <chrono>
#include <cstdint>

#include "edgematch/options.hpp"

namespace edgematch::detail {

/// The time in which a device ran at least one kernel. Those of several queues may overlap.
class BusyTime {
 public:
  /// In nanoseconds, by any one clock.
  void add(std::uint64_t start, std::uint64_t end) {
    // Kernels are heard of in about the order in which they ran, so old ones can be forgotten.
    constexpr std::size_t most_spans = 64;
    const auto before = boost::icl::length(spans_);
    spans_ += Spans::interval_type::right_open(start, end);
    total_ += std::chrono::nanoseconds(boost::icl::length(spans_) - before);
    if (spans_.iterative_size() > most_spans) spans_.erase(spans_.begin());
  }
  /// The time since the last call.
  Seconds take() { return std::exchange(total_, {}); }

 private:
  using Spans = boost::icl::interval_set<std::uint64_t>;

  Spans spans_;
  Seconds total_{};
};

}  // namespace edgematch::detail
