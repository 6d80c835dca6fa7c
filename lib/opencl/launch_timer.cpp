#include "opencl/launch_timer.hpp"

namespace edgematch::detail {

Seconds LaunchTimer::time_of(std::optional<Seconds> by_driver, Seconds by_host) {
  constexpr Seconds shortest_launch{1e-7};
  constexpr Seconds clock_tolerance{1e-3};
  if (!by_driver || *by_driver < shortest_launch || *by_driver > 1.5 * by_host + clock_tolerance)
    return by_host;

  // A timer in the wrong unit makes every long launch look short. So does pocl's compiling, but only for the
  // first launch of each kernel.
  constexpr Seconds long_launch{0.1};
  constexpr int most_first_launches = 3;
  if (*by_driver > by_host / 4) {
    long_launches_timed_short_ = 0;
  } else if (by_host > long_launch) {
    ++long_launches_timed_short_;
  }
  return long_launches_timed_short_ > most_first_launches ? by_host : *by_driver;
}

}  // namespace edgematch::detail
