#include "exact/piece_bits.hpp"

#include <bit>

namespace edgematch::detail {

PieceBits::PieceBits(const Tree& tree) : count(tree.pieces() + 1), index(4 * count.size()) {
  // For each move, the turns of its piece that it shares a bucket with, its own included.
  std::vector<unsigned> meets(index.size());
  for (const int number : searched_tables(tree)) {
    const Table& table = tree.tables()[number];
    for (int key = 0; key < table.keys(); ++key) {
      const auto bucket = table.bucket(key);
      for (std::size_t i = 0; i < bucket.size(); ++i) {
        for (std::size_t j = i + 1; j-- > 0 && piece_of(bucket[j]) == piece_of(bucket[i]);) {
          meets[bucket[i]] |= 1U << bucket[j] % 4U;
        }
      }
    }
  }
  for (std::size_t move = 0; move < index.size(); ++move) {
    if (meets[move] == 0) continue;
    unsigned taken = 0;
    for (std::size_t turns = 0; turns < move % 4; ++turns) {
      if ((meets[move] >> turns & 1U) != 0) taken |= 1U << index[move - move % 4 + turns];
    }
    index[move] = std::countr_one(taken);
    count[move / 4] = std::max(count[move / 4], index[move] + 1);
  }
}

}  // namespace edgematch::detail
