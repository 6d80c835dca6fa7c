#pragma once

// The process belongs to the program that links the library. These keep drivers from harming it.
#include <cstdint>
#include <functional>

namespace edgematch::detail {

/// It differs in the child of a `fork`.
std::int64_t process_id();

/// Runs `work`, and then gives the process back the signal handlers that it had.
void run_restoring_signal_handlers(const std::function<void()>& work);

/// The same, but on Linux they do not change even for a moment. There `work`, and the threads and programs
/// that it starts, can set no handler and gain no privilege.
void run_keeping_signal_handlers(const std::function<void()>& work);

}  // namespace edgematch::detail
