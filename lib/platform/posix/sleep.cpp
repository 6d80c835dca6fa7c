#include "platform/sleep.hpp"

#include <thread>

void edgematch::detail::sleep_briefly(std::chrono::duration<double> time) {
  std::this_thread::sleep_for(time);
}
