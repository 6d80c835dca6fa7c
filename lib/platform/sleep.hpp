#pragma once

#include <chrono>

namespace edgematch::detail {

/// For waits of microseconds. On Windows the standard library would round them to nothing or to 16 ms.
void sleep_briefly(std::chrono::duration<double> time);

}  // namespace edgematch::detail
