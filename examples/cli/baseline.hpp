#pragma once

#include <cstdint>
#include <edgematch/edgematch.hpp>
#include <vector>

namespace cli {

/// What `bench` compares with: a native backtracker, unrolled by depth, for unhinted framed puzzles of up to
/// 256 squares. It fills rows from the top left, and pins the lowest-numbered corner of a square board.
class Baseline {
 public:
  /// Throws InputError for a puzzle that it cannot search.
  explicit Baseline(const edgematch::Puzzle& puzzle);

  struct Run {
    bool complete = false;
    std::uint64_t nodes = 0;
    edgematch::Seconds seconds{};
    unsigned threads = 0;
  };
  /// On every core.
  [[nodiscard]] Run run(edgematch::Seconds time_limit) const;

  /// A subtree, given as hints, that takes about a second at most.
  struct Sample {
    std::vector<edgematch::Hint> hints;
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
  };
  [[nodiscard]] Sample sample() const;

  /// A turned piece that suits a bucket. Piece 0 ends the bucket.
  struct Entry {
    std::uint16_t piece;
    std::uint8_t right;
    std::uint8_t down;
  };

 private:
  struct Searcher;
  /// Indices of entries.
  using Prefix = std::vector<std::uint32_t>;

  [[nodiscard]] std::vector<Prefix> children(const Prefix& prefix) const;

  edgematch::Size size_;
  std::vector<Entry> entries_;
  std::vector<edgematch::Turns> turns_;
  /// For each kind of square, left colour and up colour: the bucket's first entry.
  std::vector<std::uint32_t> heads_;
  std::vector<std::size_t> first_head_;
};

}  // namespace cli
