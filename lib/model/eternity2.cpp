// Recognises Eternity II without holding its pieces, which are not ours to publish. Each colour gets a hash
// of the company that it keeps, which no renaming changes. The sum of those hashes identifies the set, and
// their order says which colour is which.
#include "model/eternity2.hpp"

#include <numeric>

#include "model/grid.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t piece_count = 256;
constexpr std::uint64_t fingerprint = 0x9D334B6225EC44DEU;
/// The viewer's letters, in the order of the colours' hashes.
constexpr std::string_view letters = "stmpbqkhlfdnucjeowvigr";

using ColourHashes = std::array<std::uint64_t, max_colours + 1>;

/// Of the colours clockwise from the top.
std::uint64_t hash_of(const Piece& piece, const ColourHashes& hashes) {
  std::uint64_t hash = 1;
  for (const Colour colour : piece) {
    hash = (hash + hashes[static_cast<int>(colour)]) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 29U;
  }
  return hash;
}

/// A colour's new hash sums the pieces that show it, each turned so that it is on top.
ColourHashes refined(const Puzzle& puzzle, const ColourHashes& hashes) {
  ColourHashes next{};
  for (const Piece& piece : puzzle.pieces) {
    for (const Side side : all_sides) {
      const Piece shown = turned(piece, static_cast<Turns>(side));
      next[static_cast<int>(shown[up])] += hash_of(shown, hashes);
    }
  }
  return next;
}

}  // namespace

std::optional<std::array<Colour, max_colours + 1>> official_colours(const Puzzle& puzzle) {
  if (puzzle.pieces.size() != piece_count || !puzzle.has_rim) return std::nullopt;
  ColourHashes hashes{1};
  for (int round = 0; round < 3; ++round) hashes = refined(puzzle, hashes);
  if (std::accumulate(hashes.begin(), hashes.end(), std::uint64_t{0}) != fingerprint) return std::nullopt;

  std::vector<int> colours;
  for (int colour = 1; colour < std::ssize(hashes); ++colour) {
    if (hashes[colour] != 0) colours.push_back(colour);
  }
  std::ranges::sort(colours, {}, [&](int colour) { return hashes[colour]; });
  std::array<Colour, max_colours + 1> official{};
  for (std::size_t rank = 0; rank < std::min(colours.size(), letters.size()); ++rank)
    official[colours[rank]] = static_cast<Colour>(letters[rank] - 'a');
  return official;
}

}  // namespace edgematch::detail
