#pragma once

#include <exception>

namespace edgematch::detail {

/// Unwinds long work on the host when the search is told to stop.
struct Interrupted : std::exception {};

}  // namespace edgematch::detail
