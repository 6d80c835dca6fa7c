#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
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

/// Tells new boards from those that a search has handed over, in bounded memory.
class RecentLooks {
 public:
  /// It remembers at least so many of the latest, and at most twice as many.
  explicit RecentLooks(std::size_t least) : least_(least) {}

  /// False if it remembers the look.
  bool insert(std::string_view look) {
    if (older_.contains(look) || !newer_.insert(look)) return false;
    if (++size_ % least_ == 0) older_ = std::exchange(newer_, {});
    return true;
  }
  /// All that were ever new.
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  std::size_t least_;
  std::uint64_t size_ = 0;
  LookSet newer_;
  LookSet older_;
};

}  // namespace edgematch::detail
