#pragma once

// Checked reading of JSON values. nlohmann/json's own conversions are casts, which wrap or truncate a number
// that does not fit.
#include <limits>
#include <nlohmann/json.hpp>

#include "formats/rows.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

/// A callback for `json::parse`. It throws InputError for nesting that could overflow the stack.
inline bool limit_nesting(int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
  if (depth > 8) throw InputError("it is nested too deeply");
  return true;
}

/// A whole number of 0 or more. Scripts and spreadsheets also write 7 as 7.0, "7" and "7.0".
inline std::optional<std::uint64_t> json_number(const nlohmann::json& value) {
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (value.is_structured()) return std::nullopt;
  return number_in(value.is_string() ? value.get<std::string>() : value.dump());
}

/// For an integer or an enum. Throws InputError unless it holds the value exactly.
template <class Number>
Number number_as(const nlohmann::json& value) {
  if constexpr (std::is_enum_v<Number>) {
    return Number{number_as<std::underlying_type_t<Number>>(value)};
  } else {
    constexpr std::uint64_t most = std::numeric_limits<Number>::max();
    if (const auto number = json_number(value); number && *number <= most)
      return static_cast<Number>(*number);
    throw InputError(concat(value.is_structured() ? "a list or an object" : in_quotes(value.dump()),
                            " is not a whole number from 0 to ", most));
  }
}

template <class Number>
std::vector<Number> numbers_as(const nlohmann::json& list) {
  std::vector<Number> numbers;
  for (const nlohmann::json& value : list.get_ref<const nlohmann::json::array_t&>())
    numbers.push_back(number_as<Number>(value));
  return numbers;
}

}  // namespace edgematch::detail
