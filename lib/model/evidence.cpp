#include "model/evidence.hpp"

#include <bitset>
#include <map>

#include "model/fillable.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {
namespace {

using ColourCounts = std::array<int, max_colours + 1>;

/// The sides that must face outwards, because too few pieces have their colour on the opposite side.
int unmatched_sides(const std::vector<Piece>& pieces, Side side) {
  ColourCounts surplus{};
  for (const Piece& piece : pieces) {
    ++surplus[static_cast<int>(piece[side])];
    --surplus[static_cast<int>(piece[opposite(side)])];
  }
  int unmatched = 0;
  for (const int count : surplus) unmatched += std::max(count, 0);
  return unmatched;
}

/// A backtracker that gives up after some milliseconds.
class UnturnedSearch {
 public:
  explicit UnturnedSearch(const Puzzle& puzzle) : puzzle_(puzzle), placed_(puzzle.size.squares()) {
    for (int piece = 0; piece < std::ssize(puzzle.pieces); ++piece) {
      all_.push_back(piece);
      for (const Side side : {up, left})
        showing_[side][static_cast<int>(puzzle.pieces[piece][side])].push_back(piece);
    }
  }

  bool may_fill_from(int square) {
    if (square == puzzle_.size.squares()) return true;
    const int above = square - puzzle_.size.width;
    const auto& pieces = square % puzzle_.size.width > 0
                             ? showing_[left][static_cast<int>(placed_[square - 1][right])]
                         : above >= 0 ? showing_[up][static_cast<int>(placed_[above][down])]
                                      : all_;
    for (const int piece : pieces) {
      if (--tries_left_ < 0) return true;
      if (used_[piece] || (above >= 0 && puzzle_.pieces[piece][up] != placed_[above][down])) continue;
      placed_[square] = puzzle_.pieces[piece];
      used_[piece] = true;
      if (may_fill_from(square + 1)) return true;
      used_[piece] = false;
    }
    return false;
  }

 private:
  const Puzzle& puzzle_;
  std::vector<Piece> placed_;
  std::vector<int> all_;
  std::array<std::array<std::vector<int>, max_colours + 1>, 4> showing_;
  std::bitset<max_pieces> used_;
  int tries_left_ = 2'000'000;
};

}  // namespace

std::optional<Size> size_by_rim(std::size_t pieces, std::size_t rim_sides) {
  for (std::size_t height = 1; height * height <= pieces; ++height) {
    const std::size_t width = pieces / height;
    if (width * height == pieces && (2 * (width + height) == rim_sides || width == height))
      return Size{static_cast<int>(width), static_cast<int>(height)};
  }
  return std::nullopt;
}

FrameSigns frame_signs(const std::vector<Piece>& pieces) {
  bool has_corners = true;
  ColourCounts balance{};
  std::bitset<max_colours + 1> in_frame;
  std::bitset<max_colours + 1> inside;
  for (const Piece& piece : pieces) {
    if (rim_sides(piece) >= 3) return {};
    for (const Side side : all_sides) {
      if (piece[side] == Colour::rim) continue;
      const bool rim_before = piece[(side + 3) % 4] == Colour::rim;
      const bool rim_after = piece[(side + 1) % 4] == Colour::rim;
      has_corners &= !(rim_before && rim_after);
      balance[static_cast<int>(piece[side])] += static_cast<int>(rim_before) - static_cast<int>(rim_after);
      (rim_before || rim_after ? in_frame : inside).set(static_cast<int>(piece[side]));
    }
  }
  return {has_corners, balance == ColourCounts{}, (in_frame & inside).none()};
}

bool frame_closes(const Puzzle& puzzle) {
  if (!rim_closes(puzzle)) return false;
  if (puzzle.pieces_turn) return true;
  std::map<Piece, int> spare;
  for (const Piece& piece : puzzle.pieces) ++spare[rim_pattern(piece)];
  return std::ranges::all_of(all_squares(puzzle.size),
                             [&](Square square) { return --spare[rim_pattern(puzzle.size, square)] >= 0; });
}

std::string frame_fault(const Puzzle& puzzle) {
  if (!rim_closes(puzzle)) return "";
  if (!frame_closes(puzzle)) return "the rim does not close unless they turn";
  const bool uses_all = std::ssize(puzzle.pieces) == puzzle.size.squares() &&
                        std::min(puzzle.size.width, puzzle.size.height) > 1;
  return uses_all && !frame_signs(puzzle.pieces).pairs_up ? "the colours along the frame do not pair up" : "";
}

bool may_fill_unturned(const Puzzle& puzzle) {
  if (std::ssize(puzzle.pieces) > puzzle.size.squares()) return true;
  return unmatched_sides(puzzle.pieces, up) <= puzzle.size.width &&
         unmatched_sides(puzzle.pieces, left) <= puzzle.size.height &&
         UnturnedSearch(puzzle).may_fill_from(0);
}

}  // namespace edgematch::detail
