#pragma once

// The process belongs to the program that links the library. These keep drivers from harming it.
#include <cstdint>
#include <functional>

namespace edgematch::detail {

/// It differs in the child of a `fork`.
std::int64_t process_id();

/// Runs `work`, and leaves the process the signal handlers that it had. On Linux they do not change even for
/// a moment.
void run_keeping_signal_handlers(const std::function<void()>& work);

}  // namespace edgematch::detail
