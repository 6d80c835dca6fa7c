#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace edgematch::detail {

/// A set of looks, in about 20 bytes each whatever their size. It holds their SHA-1 digests, cut to 122 bits:
/// among 1e9 looks, the chance that any two share one is 1e-19.
class LookSet {
 public:
  /// False if it was there already.
  bool insert(std::string_view look);
  [[nodiscard]] bool contains(std::string_view look) const;

  using Digest = std::array<std::uint8_t, 16>;

 private:
  /// Sorted lists, by a digest's first two bytes. A hash table would take over twice the memory.
  std::vector<std::vector<Digest>> buckets_;
};

}  // namespace edgematch::detail
