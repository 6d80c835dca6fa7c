#pragma once

namespace edgematch::detail {

/// Starts to bring memory into the cache, where the compiler has a way to say so.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

}  // namespace edgematch::detail
