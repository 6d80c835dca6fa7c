#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <stop_token>
#include <thread>

#include "exit_status.hpp"

namespace cli {

/// Turns SIGINT and SIGTERM into a stop request. Make it before any other thread, OpenCL's included.
///
/// A driver's compiler cannot be interrupted, so if the search has not stopped in 1.6 s, this calls
/// `abandon` and ends the process with the status that it returns. A ledger is safe at every moment.
class Interrupt {
 public:
  static constexpr std::chrono::milliseconds usual_wait{1600};

  explicit Interrupt(std::function<ExitStatus()> abandon, std::chrono::milliseconds wait = usual_wait);
  ~Interrupt();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::promise<void> ended_;
  std::jthread listener_;
};

}  // namespace cli
