#include "waiting.hpp"

#include <condition_variable>
#include <iostream>

#include "text_results.hpp"

namespace cli {

Waiting::Waiting(const Console& console, std::string text) : line_(console), text_(std::move(text)) {
  ticker_ = std::jthread([this](const std::stop_token& leaving) {
    const auto start = std::chrono::steady_clock::now();
    std::condition_variable_any tick;
    std::unique_lock lock(mutex_);
    while (!tick.wait_for(lock, leaving, std::chrono::seconds(1), [&] { return leaving.stop_requested(); }))
      line_.show(
          text_ + ", " +
          duration_text(std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - start)));
  });
}

void Waiting::set_text(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
}

void Waiting::print(const std::string& text) {
  const std::lock_guard lock(mutex_);
  line_.clear();
  std::cout << text << std::flush;
}

void Waiting::end() {
  ticker_ = {};
  line_.clear();
}

}  // namespace cli
