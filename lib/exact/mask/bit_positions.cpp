// The mask kernel merges all its words of free pieces into one mask for a bucket. So no two moves of a bucket
// may have the same bit position, even in different words. That is a graph colouring with 32 colours, done
// greedily here.
#include "exact/mask/bit_positions.hpp"

#include <bit>
#include <numeric>
#include <set>

#include "exact/piece_bits.hpp"
#include "model/random.hpp"

namespace edgematch::detail {
namespace {

/// One bit to place: 2 * piece + which of the piece's bits.
using Slot = int;
/// Bits that one toggle links, so that they must share a word: a piece's two, or a chain of twins.
using LinkedBits = std::vector<Slot>;

struct Constraints {
  std::vector<LinkedBits> families;
  std::vector<std::set<Slot>> conflicts;
};

std::optional<Constraints> constraints_of(const Tree& tree, const PieceBits& piece_bits) {
  Constraints constraints{{}, std::vector<std::set<Slot>>(2 * piece_bits.count.size())};
  for (int first = 0; first < tree.pieces(); ++first) {
    if (piece_bits.count[first] == 0 || !tree.available_at_root()[first]) continue;
    LinkedBits& family = constraints.families.emplace_back();
    const int most_bits = tree.next_twin(first) == tree.pieces() ? 2 : 1;
    for (int piece = first; piece != tree.pieces(); piece = tree.next_twin(piece)) {
      if (piece_bits.count[piece] > most_bits) return std::nullopt;
      for (int bit = 0; bit < piece_bits.count[piece]; ++bit) family.push_back(2 * piece + bit);
    }
  }
  const auto slot_of = [&](Move move) { return 2 * piece_of(move) + piece_bits.index[move]; };
  for (const int number : searched_tables(tree)) {
    const Table& table = tree.tables()[number];
    for (int key = 0; key < table.keys(); ++key) {
      if (table.bucket(key).size() > 32) return std::nullopt;
      for (const Move move : table.bucket(key)) {
        for (const Move conflict : table.bucket(key))
          constraints.conflicts[slot_of(move)].insert(slot_of(conflict));
      }
    }
  }
  return constraints;
}

/// For each slot, 32 * word + position. Empty if this attempt got stuck.
std::vector<int> try_colouring(Constraints& constraints, int words, Random& random) {
  random.shuffle(constraints.families);
  const auto hardness = [&](const LinkedBits& family) {
    return std::pair(family.size(), constraints.conflicts[family[0]].size());
  };
  std::stable_sort(constraints.families.begin(), constraints.families.end(),
                   [&](const LinkedBits& a, const LinkedBits& b) { return hardness(a) > hardness(b); });
  std::vector<int> places(constraints.conflicts.size(), -1);
  std::vector<std::uint32_t> taken(words);

  const auto place_in = [&](const LinkedBits& family, int word) {
    std::uint32_t now_taken = taken[word];
    for (const Slot slot : family) {
      std::uint32_t barred = now_taken;
      for (const Slot conflict : constraints.conflicts[slot])
        barred |= places[conflict] < 0 ? 0 : 1U << places[conflict] % 32;
      if (barred == UINT32_MAX) {
        for (const Slot placed : family) places[placed] = -1;
        return false;
      }
      const int position = std::countr_one(barred);
      places[slot] = 32 * word + position;
      now_taken |= 1U << position;
    }
    taken[word] = now_taken;
    return true;
  };
  for (const LinkedBits& family : constraints.families) {
    int word = 0;
    while (word < words && !place_in(family, word)) ++word;
    if (word == words) return {};
  }
  return places;
}

BitPositions positions_from(const std::vector<int>& places, const PieceBits& piece_bits, int words) {
  BitPositions positions{words,
                         std::vector<int>(piece_bits.count.size()),
                         std::vector<std::uint32_t>(piece_bits.count.size()),
                         {}};
  for (std::size_t move = 0; move < piece_bits.index.size(); ++move) {
    const int place = places[move / 4 * 2 + piece_bits.index[move]];
    positions.position.push_back(std::max(place, 0) % 32);
    if (place < 0) continue;
    positions.word[move / 4] = place / 32;
    positions.bits[move / 4] |= 1U << place % 32;
  }
  return positions;
}

}  // namespace

std::optional<BitPositions> find_bit_positions(const Tree& tree, int most_words) {
  constexpr int attempts = 8;
  const PieceBits piece_bits(tree);
  auto constraints = constraints_of(tree, piece_bits);
  if (!constraints) return std::nullopt;
  const int bits = std::accumulate(piece_bits.count.begin(), piece_bits.count.end(), 0);
  Random random(0);
  for (int words = std::max(1, (bits + 31) / 32); words <= most_words; ++words) {
    for (int attempt = 0; attempt < attempts; ++attempt) {
      const auto places = try_colouring(*constraints, words, random);
      if (!places.empty()) return positions_from(places, piece_bits, words);
    }
  }
  return std::nullopt;
}

}  // namespace edgematch::detail
