#include "platform/process.hpp"

#include <windows.h>

namespace edgematch::detail {

std::int64_t process_id() { return GetCurrentProcessId(); }

void run_restoring_signal_handlers(const std::function<void()>& work) { work(); }
void run_keeping_signal_handlers(const std::function<void()>& work) { work(); }

}  // namespace edgematch::detail
