#pragma once

// Keys and counts are runs of 64-bit words, the least significant first, which lie side by side in a table. A
// `Count` would take several times the room.
#include <boost/multiprecision/cpp_int.hpp>
#include <cstdint>
#include <span>

#include "edgematch/count.hpp"

namespace edgematch::detail {

using Word = std::uint64_t;
using BigNumber =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// Adds `factor` times `term` to `sum`, which must have room for the result.
inline void add_multiple(std::span<Word> sum, std::span<const Word> term, std::uint32_t factor) {
  Word carry = 0;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    // In halves, since standard C++ has no wider product.
    const Word word = i < term.size() ? term[i] : 0;
    const Word low = (word & UINT32_MAX) * factor + (sum[i] & UINT32_MAX) + carry;
    const Word high = (word >> 32U) * factor + (sum[i] >> 32U) + (low >> 32U);
    sum[i] = high << 32U | (low & UINT32_MAX);
    carry = high >> 32U;
  }
}

inline BigNumber number_of(std::span<const Word> words) {
  BigNumber number;
  if (!words.empty()) import_bits(number, words.data(), words.data() + words.size(), 64, false);
  return number;
}

inline std::size_t words_for(const BigNumber& largest) { return largest == 0 ? 1 : msb(largest) / 64 + 1; }

inline Count count_of(const BigNumber& number) { return Count::parse(number.str()); }

}  // namespace edgematch::detail
