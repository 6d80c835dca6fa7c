#include "ledger/look_set.hpp"

#include <algorithm>
#include <bit>
#include <boost/uuid/name_generator_sha1.hpp>

namespace edgematch::detail {
namespace {

constexpr std::size_t digest_buckets = std::size_t{1} << 16U;

LookSet::Digest digest_of(std::string_view look) {
  return std::bit_cast<LookSet::Digest>(boost::uuids::name_generator_sha1({})(look.data(), look.size()));
}

std::size_t bucket_of(const LookSet::Digest& digest) { return std::size_t{digest[0]} << 8U | digest[1]; }

}  // namespace

bool LookSet::insert(std::string_view look) {
  const Digest digest = digest_of(look);
  buckets_.resize(digest_buckets);
  auto& bucket = buckets_[bucket_of(digest)];
  const auto place = std::ranges::lower_bound(bucket, digest) - bucket.begin();
  if (place < std::ssize(bucket) && bucket[place] == digest) return false;
  // Doubling would leave a third of the memory unused.
  if (bucket.size() == bucket.capacity()) bucket.reserve(bucket.size() + bucket.size() / 8 + 2);
  bucket.insert(bucket.begin() + place, digest);
  return true;
}

bool LookSet::contains(std::string_view look) const {
  if (buckets_.empty()) return false;
  const Digest digest = digest_of(look);
  return std::ranges::binary_search(buckets_[bucket_of(digest)], digest);
}

}  // namespace edgematch::detail
