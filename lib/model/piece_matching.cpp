#include "model/piece_matching.hpp"

#include <algorithm>

namespace edgematch::detail {
namespace {

class Matcher {
 public:
  Matcher(const PieceChoices& choices, std::vector<int> first)
      : choices_(choices), pieces_(std::move(first)) {
    pieces_.resize(choices.size(), no_piece);
    holders_.fill(no_square);
    for (int square = 0; square < std::ssize(pieces_); ++square) {
      if (pieces_[square] != no_piece) holders_[pieces_[square]] = square;
    }
  }

  std::vector<int> run() && {
    for (int square = 0; square < std::ssize(pieces_); ++square) {
      asked_.reset();
      if (pieces_[square] == no_piece) find_piece(square);
    }
    return std::move(pieces_);
  }

 private:
  static constexpr int no_square = -1;

  /// Takes a free piece, or else one whose holder can find another.
  bool find_piece(int square) {
    const std::vector<int>& own = choices_[square];
    auto found = std::ranges::find(own, no_square, [&](int piece) { return holders_[piece]; });
    if (found == own.end()) {
      found = std::ranges::find_if(own, [&](int piece) {
        if (asked_[piece]) return false;
        asked_.set(piece);
        return find_piece(holders_[piece]);
      });
    }
    if (found == own.end()) return false;
    pieces_[square] = *found;
    holders_[*found] = square;
    return true;
  }

  const PieceChoices& choices_;
  std::vector<int> pieces_;
  std::array<int, max_pieces> holders_{};
  PieceSet asked_;
};

}  // namespace

std::vector<int> match_pieces(const PieceChoices& choices, std::vector<int> first) {
  return Matcher(choices, std::move(first)).run();
}

// A square may swap its piece for another if that one's holder can take a third, and so on, until some holder
// takes a spare piece or the one that the square gave up.
std::vector<PieceSet> matchable_pieces(const PieceChoices& choices) {
  std::vector<PieceSet> matchable(choices.size());
  const std::vector<int> held = match_pieces(choices);
  if (std::ranges::count(held, no_piece) > 0) return matchable;
  PieceSet spare = ~PieceSet{};
  std::vector<PieceSet> leads_to(max_pieces);
  for (std::size_t square = 0; square < held.size(); ++square) {
    spare.reset(held[square]);
    for (const int piece : choices[square]) leads_to[held[square]].set(piece);
  }
  for (const int through : held) {
    for (const int piece : held) {
      if (leads_to[piece][through]) leads_to[piece] |= leads_to[through];
    }
  }
  for (std::size_t square = 0; square < held.size(); ++square) {
    for (const int piece : choices[square])
      matchable[square][piece] =
          spare[piece] || leads_to[piece][held[square]] || (leads_to[piece] & spare).any();
  }
  return matchable;
}

}  // namespace edgematch::detail
