#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    if (size > 0) fuzz(static_cast<std::uint8_t>(data[0]), {data + 1, size - 1});
  } catch (const edgematch::InputError& error) {
    require(*error.what() != '\0');
  }
  return 0;
}
