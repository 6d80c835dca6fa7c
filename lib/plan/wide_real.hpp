#pragma once

#include <algorithm>
#include <cmath>

namespace edgematch::detail {

/// A non-negative number with the precision of a double and a far wider range. The ways to fill a big board
/// and the chance that they match are each beyond a double, and a long double is no wider with some
/// compilers.
class WideReal {
 public:
  WideReal(double value = 0) : mantissa_(value) { rescale(); }  // NOLINT(google-explicit-constructor)

  WideReal& operator*=(WideReal other) {
    mantissa_ *= other.mantissa_;
    scales_ += other.scales_;
    rescale();
    return *this;
  }
  friend WideReal operator*(WideReal left, WideReal right) { return left *= right; }

  /// Zero if the divisor is.
  friend WideReal operator/(WideReal left, WideReal right) {
    left.mantissa_ = right.mantissa_ == 0 ? 0 : left.mantissa_ / right.mantissa_;
    left.scales_ -= right.scales_;
    left.rescale();
    return left;
  }

  WideReal& operator+=(WideReal other) {
    if (mantissa_ == 0 || (other.mantissa_ != 0 && other.scales_ > scales_)) std::swap(*this, other);
    // Two scales apart, the smaller is lost in rounding anyway.
    if (other.scales_ == scales_) mantissa_ += other.mantissa_;
    if (other.scales_ == scales_ - 1) mantissa_ += other.mantissa_ / scale;
    rescale();
    return *this;
  }
  friend WideReal operator+(WideReal left, WideReal right) { return left += right; }

  friend bool operator<(WideReal left, WideReal right) {
    const bool by_scales = left.scales_ != right.scales_ && left.mantissa_ != 0 && right.mantissa_ != 0;
    return by_scales ? left.scales_ < right.scales_ : left.mantissa_ < right.mantissa_;
  }

  /// Infinity if it is beyond a double.
  [[nodiscard]] double to_double() const { return std::ldexp(mantissa_, scale_bits * scales_); }

 private:
  static constexpr int scale_bits = 512;
  static constexpr double scale = 0x1p512;

  /// Keeps the mantissa within 2^256 of 1, so that the product of two fits a double.
  void rescale() {
    if (mantissa_ >= 0x1p256) {
      mantissa_ /= scale;
      ++scales_;
    } else if (mantissa_ < 0x1p-256 && mantissa_ != 0) {
      mantissa_ *= scale;
      --scales_;
    }
  }

  double mantissa_;
  int scales_ = 0;
};

}  // namespace edgematch::detail
