#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace edgematch::detail {

/// The turns that make a piece's top face N, E, S or W. Empty for any other word.
inline std::optional<std::uint64_t> compass_turns(std::string_view word) {
  const auto place = word.size() == 1 ? std::string_view("NESWnesw").find(word[0]) : std::string_view::npos;
  return place == std::string_view::npos ? std::nullopt : std::optional<std::uint64_t>(place % 4);
}

}  // namespace edgematch::detail
