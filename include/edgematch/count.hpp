#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/export.hpp"

namespace edgematch {

/// An exact, non-negative number of any size. It never wraps.
class EDGEMATCH_API Count {
 public:
  Count() = default;
  Count(std::uint64_t value) : low_(value) {}  // NOLINT(google-explicit-constructor): widening loses nothing

  /// Reads decimal digits. Throws InputError for anything else.
  static Count parse(std::string_view digits);

  [[nodiscard]] std::string to_string() const;
  /// The nearest double, or the largest one if the count is beyond it.
  [[nodiscard]] double to_double() const;
  /// Empty if the count needs more than 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const;

  Count& operator+=(const Count& other);
  /// Throws InputError if `other` is greater.
  Count& operator-=(const Count& other);
  Count& operator*=(const Count& other);
  /// The quotient, rounded up. Throws InputError if the divisor is zero.
  [[nodiscard]] Count divided_up(const Count& divisor) const;

  friend Count operator+(Count left, const Count& right) { return left += right; }
  friend Count operator*(Count left, const Count& right) { return left *= right; }
  friend bool operator==(const Count&, const Count&) = default;
  friend EDGEMATCH_API std::strong_ordering operator<=>(const Count& left, const Count& right);
  friend EDGEMATCH_API std::ostream& operator<<(std::ostream& out, const Count& count);

 private:
  struct Wide;

  std::uint64_t low_ = 0;
  std::vector<std::uint64_t> high_;  // further words, least significant first, the last never zero
};

}  // namespace edgematch
