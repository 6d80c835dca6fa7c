#pragma once

#include <optional>

#include "edgematch/options.hpp"

namespace edgematch::detail {

/// Decides how long a launch took. The driver's timer is the better one, since it leaves out compiling and
/// waiting. But some are absurd, and launches that were paced by those would grow until the display reset.
class LaunchTimer {
 public:
  /// `by_host` is the time from queueing the launch to hearing of its end.
  Seconds time_of(std::optional<Seconds> by_driver, Seconds by_host);

 private:
  int long_launches_timed_short_ = 0;
};

}  // namespace edgematch::detail
