#pragma once

#include <mutex>

#include "interrupt.hpp"
#include "output.hpp"

namespace cli {

/// For a verb whose work has no partial result. It shows what is going on and for how long, once that is more
/// than a second, and a signal ends the process at once. Make it before any other thread.
class Waiting {
 public:
  Waiting(const Console& console, std::string text);

  void set_text(std::string text);
  /// Writes to standard output, without breaking into the line of progress.
  void print(const std::string& text);
  /// Call it before any other output.
  void end();

 private:
  Interrupt interrupt_;
  std::mutex mutex_;
  ProgressLine line_;
  std::string text_;
  std::jthread ticker_;
};

}  // namespace cli
