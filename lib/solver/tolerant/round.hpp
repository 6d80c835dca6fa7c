#pragma once

#include "exact/bucket_tables.hpp"
#include "guided/host_beam.hpp"
#include "guided/score_plan.hpp"

namespace edgematch::detail {

/// Partial boards for a device to start from. They all begin with `shared`.
struct Opening {
  Path shared;
  /// Each from the first level, the best first.
  std::vector<Path> boards;
  /// The mismatches that each has.
  int breaks = 0;
};

/// The best boards that a beam finds at the scope's start, below one board at its fold.
Opening make_opening(const ScoreTree& score_tree, const RoundScope& scope, Random& random);

/// The tree that a device searches between an opening and the depth where it hands its boards back. The
/// opening's shared moves are folded into the tables, so a lane holds no state for them.
class Round {
 public:
  Round(const ScoreTree& score_tree, const Opening& opening, const DepthLimits& depth_limits, int hand_over,
        Random& random);

  [[nodiscard]] const BucketTables& tables() const { return tables_; }
  /// The opening's boards, in the device's moves.
  [[nodiscard]] std::vector<Path> roots() const;
  /// A leaf as a path of the ScoreTree. Throws DeviceError for a move that is illegal, or mismatches
  /// otherwise than the device says.
  [[nodiscard]] Path path_of(const Path& leaf) const;
  [[nodiscard]] static std::ptrdiff_t breaks_in(const Path& leaf);

 private:
  /// Levels with equal shapes share a table.
  struct Shape {
    int kind = 0;
    std::uint32_t fixed_colours = 0;
    std::uint32_t fixed_sides = 0;
    std::vector<Side> keyed;
    std::uint32_t breakable_sides = 0;

    friend auto operator<=>(const Shape&, const Shape&) = default;  // NOLINT(modernize-use-nullptr)
  };

  [[nodiscard]] int folded() const { return static_cast<int>(opening_.shared.size()); }
  [[nodiscard]] std::vector<Link> links_at(int level) const;
  [[nodiscard]] Shape shape_at(int level, const std::vector<Link>& links, bool may_break) const;
  void add_pieces();
  /// Returns its first key.
  std::uint32_t add_table(const Shape& shape, Random& random);
  void add_bucket(const std::vector<Move>& breaking, const std::vector<Move>& matching);

  const ScoreTree& score_tree_;
  const Opening& opening_;
  PieceSet available_;
  BucketTables tables_;
};

}  // namespace edgematch::detail
