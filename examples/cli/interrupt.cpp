#include "interrupt.hpp"

#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <mutex>

#include "output.hpp"
#include "system.hpp"

namespace cli {

Interrupt::Interrupt(std::function<ExitStatus()> abandon, std::chrono::milliseconds wait) {
  block_stop_signals();
  listener_ = std::jthread([this, wait, abandon = std::move(abandon)](const std::stop_token& leaving) {
    wait_for_stop_signal(leaving);
    source_.request_stop();

    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, leaving, wait, [] { return false; });
    if (leaving.stop_requested()) return;
    try {
      std::_Exit(abandon());
    } catch (const std::exception& error) {
      std::cerr << "edgematch: " << reason_of(error) << '\n';
      std::_Exit(device_or_disk_failure);
    }
  });
}

}  // namespace cli
