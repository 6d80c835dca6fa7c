#include "interrupt.hpp"

#include <cstdlib>
#include <iostream>

#include "output.hpp"
#include "system.hpp"

namespace cli {

Interrupt::Interrupt(std::function<ExitStatus()> abandon, std::chrono::milliseconds wait) {
  block_stop_signals();
  listener_ = std::jthread([this, wait, abandon = std::move(abandon),
                            ended = ended_.get_future()](const std::stop_token& own_token) {
    wait_for_stop_signal(own_token);
    source_.request_stop();
    if (ended.wait_for(wait) == std::future_status::ready) return;
    try {
      std::_Exit(abandon());
    } catch (const std::exception& error) {
      std::cerr << "edgematch: " << reason_of(error) << '\n';
      std::_Exit(device_or_disk_failure);
    }
  });
}

Interrupt::~Interrupt() {
  ended_.set_value();
  cancel_wait_for_stop_signal(listener_);
}

}  // namespace cli
