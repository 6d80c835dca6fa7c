#pragma once

// Drivers start once in a process, and start threads that the child of a `fork` does not inherit.

namespace edgematch::detail {

/// Call it before any use of OpenCL. It leaves the process its signal handlers. Throws as `check_not_forked`
/// does.
void start_drivers();

/// True if the drivers were started in a process from which this one was forked.
bool is_forked_child();
/// Throws DeviceError there. Call it before taking a lock, which a thread of the parent may have held.
void check_not_forked();

}  // namespace edgematch::detail
