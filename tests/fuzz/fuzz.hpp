#pragma once

#include <cstdint>
#include <cstdlib>
#include <edgematch/edgematch.hpp>

/// Each target defines this. Only InputError may come out of it.
void fuzz(std::uint8_t variant, std::string_view text);

inline void require(bool condition) {
  if (!condition) std::abort();
}
