#include "plan/likeness.hpp"

#include <map>

namespace edgematch::detail {
namespace {

/// Quarter turns need a square board.
Look rotated(const Look& look, Size size, Turns turns) {
  Look result(look.size());
  for (int index = 0; index < size.squares(); ++index) {
    if (!look[index]) continue;
    const auto [row, column] = square_at(size, index);
    const std::array<Square, 4> targets{{{row, column},
                                         {column, size.height - 1 - row},
                                         {size.height - 1 - row, size.width - 1 - column},
                                         {size.width - 1 - column, row}}};
    result[index_of(size, targets[static_cast<int>(turns)])] = turned(*look[index], turns);
  }
  return result;
}

}  // namespace

std::vector<std::vector<int>> twin_groups(const Setting& setting) {
  std::map<Piece, std::size_t> group_of;
  std::vector<std::vector<int>> groups;
  for (const int piece : setting.pool) {
    const auto [entry, is_new] = group_of.try_emplace(look_of(setting.puzzle, piece), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(piece);
  }
  return groups;
}

int alike_turns(const Puzzle& puzzle, int piece) {
  return puzzle.pieces_turn ? 4 / different_turns(puzzle.pieces[piece]) : 1;
}

Likeness::Likeness(const Setting& setting, const Recipe& recipe)
    : setting_(setting),
      recipe_(recipe),
      groups_(twin_groups(setting)),
      group_of_(setting.puzzle.pieces.size()) {
  find_rotations();
  int odd_groups = 0;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    odd_groups += static_cast<int>(groups_[group].size() % 2);
    std::uint64_t copy = 0;
    for (const int piece : groups_[group]) {
      group_of_[piece] = static_cast<int>(group);
      numberings_ *= ++copy * alike_turns(setting.puzzle, piece);
    }
  }
  const bool some_alike = numberings_ != 1;
  const bool rotations_repeat = rotations_.size() > 1 && !recipe.pin;
  // A board that equals its half turn holds its pieces in pairs, but for the centre.
  const bool may_equal_own_rotation = rotations_repeat && odd_groups <= 1;
  const bool weights_vary =
      some_alike && !setting.uses_whole_pool() && (recipe.merge_alike || setting.whole_board);
  needs_leaves_ = recipe.given == 0 && (may_equal_own_rotation || weights_vary);
  leaves_are_distinct_ = !rotations_repeat && (recipe.merge_alike || !some_alike);
  if (recipe.pin) uniform_weight_ = rotations_.size();
  if (recipe.merge_alike && !weights_vary) uniform_weight_ *= numberings_;
}

void Likeness::find_rotations() {
  if (!setting_.whole_board || !setting_.puzzle.pieces_turn) return;
  const Size size = setting_.puzzle.size;
  const Look hints = look(setting_.hinted);
  for (const Turns turns : {Turns{1}, Turns{2}, Turns{3}}) {
    if (turns != Turns{2} && size.width != size.height) continue;
    if (rotated(hints, size, turns) == hints) rotations_.push_back(turns);
  }
}

Count Likeness::weight(std::span<const Move> leaf) const {
  return !recipe_.merge_alike || setting_.uses_whole_pool() ? uniform_weight_ : numberings_of(leaf);
}

double Likeness::subtree_weight(std::span<const Move> path) const {
  const double numberings = recipe_.merge_alike ? numberings_of(path).to_double() : 1;
  if (!recipe_.pin) return numberings;
  const double weight = numberings * static_cast<double>(rotations_.size());
  const Pin& pin = *recipe_.pin;
  if (std::any_of(path.begin(), path.end(), [&](Move move) { return piece_of(move) == pin.piece; }))
    return weight;
  // The pinned piece could lie on any empty corner, and the tree keeps only some of those.
  double corners = 0;
  double kept = 0;
  for (const Square square : std::span(recipe_.order).subspan(path.size())) {
    corners += rim_sides(rim_pattern(setting_.puzzle.size, square)) == 2 ? 1 : 0;
    kept += static_cast<double>(std::count(pin.squares.begin(), pin.squares.end(), square));
  }
  return kept == 0 ? 0 : weight * kept / corners;
}

Count Likeness::numberings_of(std::span<const Move> path) const {
  Count weight = 1;
  for (const Move move : path) {
    // Twins are used in order, so this one could have been any from itself on.
    const auto& group = groups_[group_of_[piece_of(move)]];
    const auto choices = group.end() - std::lower_bound(group.begin(), group.end(), piece_of(move));
    weight *= static_cast<std::uint64_t>(choices * alike_turns(setting_.puzzle, piece_of(move)));
  }
  return weight;
}

std::optional<Count> Likeness::distinct(const Count& solutions, const Count& representatives) const {
  if (!setting_.whole_board) return std::nullopt;
  return needs_leaves_ ? representatives : solutions.divided_up(numberings_ * rotations_.size());
}

bool Likeness::is_first_numbering(std::span<const Move> leaf) const {
  std::vector<std::size_t> used(groups_.size());
  return std::all_of(leaf.begin(), leaf.end(), [&](Move move) {
    const int piece = piece_of(move);
    const int group = group_of_[piece];
    return groups_[group][used[group]++] == piece && move % 4 < 4 / alike_turns(setting_.puzzle, piece);
  });
}

bool Likeness::is_representative(std::span<const Move> leaf) const {
  if (leaves_are_distinct_) return true;
  if (!recipe_.merge_alike && !is_first_numbering(leaf)) return false;
  return recipe_.pin || rotations_.size() == 1 || look(board(leaf)) == least_look(leaf);
}

Look Likeness::least_look(std::span<const Move> leaf) const {
  const Look own = look(board(leaf));
  Look least = own;
  for (const Turns turns : rotations_) least = std::min(least, rotated(own, setting_.puzzle.size, turns));
  return least;
}

std::string Likeness::solution_key(std::span<const Move> leaf) const {
  std::string key;
  key.reserve(4 * leaf.size());
  const Look least = rotations_.size() > 1 ? least_look(leaf) : Look{};
  for (std::size_t level = 0; level < leaf.size(); ++level) {
    const Piece shown = least.empty() ? setting_.puzzle.shown(placement_of(leaf[level]))
                                      : least[index_of(setting_.puzzle.size, recipe_.order[level])].value();
    for (const Colour colour : shown) key += static_cast<char>(colour);
  }
  return key;
}

Board Likeness::board(std::span<const Move> path) const {
  Board board = setting_.hinted;
  for (std::size_t level = 0; level < path.size(); ++level)
    board[recipe_.order[level]] = placement_of(path[level]);
  return board;
}

Look Likeness::look(const Board& board) const {
  Look result;
  result.reserve(board.cells().size());
  for (const auto& cell : board.cells()) {
    result.push_back(cell ? std::optional(setting_.puzzle.shown(*cell)) : std::nullopt);
  }
  return result;
}

}  // namespace edgematch::detail
