#include "waiting.hpp"

#include "text_results.hpp"

namespace cli {

Waiting::Waiting(const Console& console, std::string text, OnSignal on_signal)
    : interrupt_([] { return ProgressLine::clear(), stopped_early; },
                 on_signal == OnSignal::exit ? std::chrono::milliseconds{} : Interrupt::usual_wait),
      line_(console),
      text_(std::move(text)) {
  ticker_ = std::jthread([this, ended = ticking_.get_future()] {
    const auto start = std::chrono::steady_clock::now();
    while (ended.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
      const std::lock_guard lock(mutex_);
      line_.show(
          text_ + ", " +
          duration_text(std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - start)));
    }
  });
}

void Waiting::set_text(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
}

std::unique_lock<std::mutex> Waiting::pause() {
  std::unique_lock lock(mutex_);
  ProgressLine::clear();
  return lock;
}

void Waiting::end() {
  ticking_ = {};
  ticker_ = {};
  ProgressLine::clear();
}

}  // namespace cli
