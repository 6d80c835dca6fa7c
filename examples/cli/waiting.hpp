#pragma once

#include <mutex>

#include "interrupt.hpp"
#include "output.hpp"

namespace cli {

/// Shows what is going on and for how long, once that is more than a second, and listens for signals. Make it
/// before any other thread.
class Waiting {
 public:
  enum class OnSignal { exit, request_stop };

  Waiting(const Console& console, std::string text, OnSignal on_signal = OnSignal::exit);

  [[nodiscard]] std::stop_token token() const { return interrupt_.token(); }
  void set_text(std::string text);
  /// Clears the line of progress, and keeps it away while the caller prints.
  [[nodiscard]] std::unique_lock<std::mutex> pause();
  /// The same for good.
  void end();

 private:
  Interrupt interrupt_;
  std::mutex mutex_;
  ProgressLine line_;
  std::string text_;
  std::jthread ticker_;
  /// The ticker ends when this promise is dropped.
  std::promise<void> ticking_;
};

}  // namespace cli
