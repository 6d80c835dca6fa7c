#include "plan/symmetries.hpp"

#include <map>

namespace edgematch::detail {

std::vector<std::vector<int>> twin_groups(const CheckedProblem& problem) {
  std::map<Role, std::size_t> group_of;
  std::vector<std::vector<int>> groups;
  for (const int piece : problem.pool) {
    const auto [entry, is_new] = group_of.try_emplace(problem.moves.twin_key(piece), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(piece);
  }
  return groups;
}

Symmetries::Symmetries(const CheckedProblem& problem, const TreeSpec& spec)
    : problem_(problem), spec_(spec), groups_(twin_groups(problem)), group_of_(problem.puzzle.pieces.size()) {
  find_rotations();
  int odd_groups = 0;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    odd_groups += static_cast<int>(groups_[group].size() % 2);
    std::uint64_t copy = 0;
    for (const int piece : groups_[group]) {
      group_of_[piece] = static_cast<int>(group);
      numberings_ *= ++copy * problem.moves.alike_turns(piece);
    }
  }
  const bool some_alike = numberings_ != 1;
  const bool rotations_repeat = rotations_.size() > 1 && !spec.pin;
  // A board that equals its half turn holds its pieces in pairs, but for the centre.
  const bool may_equal_own_rotation = rotations_repeat && odd_groups <= 1;
  const bool weights_vary =
      some_alike && !problem.uses_whole_pool() && (spec.merge_alike || problem.whole_board);
  const bool looks_repeat = problem.moves.splits_look_alikes();
  needs_leaves_ =
      spec.given == 0 && (may_equal_own_rotation || weights_vary || (looks_repeat && problem.whole_board));
  leaves_are_distinct_ = !rotations_repeat && !looks_repeat && (spec.merge_alike || !some_alike);
  if (spec.pin) uniform_weight_ = rotations_.size();
  if (spec.merge_alike && !weights_vary) uniform_weight_ *= numberings_;
}

void Symmetries::find_rotations() {
  if (!problem_.whole_board) return;
  const Look hints = look_of(problem_.puzzle, problem_.hinted);
  rotations_ = problem_.moves.rotations();
  std::erase_if(rotations_,
                [&](Turns turns) { return rotated(hints, problem_.puzzle.size, turns) != hints; });
}

Count Symmetries::weight(std::span<const Move> leaf) const {
  return !spec_.merge_alike || problem_.uses_whole_pool() ? uniform_weight_ : numberings_of(leaf);
}

double Symmetries::subtree_weight(std::span<const Move> path) const {
  const double numberings = spec_.merge_alike ? numberings_of(path).to_double() : 1;
  if (!spec_.pin) return numberings;
  const double weight = numberings * static_cast<double>(rotations_.size());
  const Pin& pin = *spec_.pin;
  if (std::any_of(path.begin(), path.end(), [&](Move move) { return piece_of(move) == pin.piece; }))
    return weight;
  // The pinned piece could lie on any empty corner, and the tree keeps only some of those.
  double corners = 0;
  double kept = 0;
  for (const Square square : std::span(spec_.order).subspan(path.size())) {
    corners += rim_sides(rim_pattern(problem_.puzzle.size, square)) == 2 ? 1 : 0;
    kept += static_cast<double>(std::count(pin.squares.begin(), pin.squares.end(), square));
  }
  return kept == 0 ? 0 : weight * kept / corners;
}

Count Symmetries::numberings_of(std::span<const Move> path) const {
  Count weight = 1;
  for (const Move move : path) {
    // Twins are used in order, so this one could have been any from itself on.
    const auto& group = groups_[group_of_[piece_of(move)]];
    const auto choices = group.end() - std::lower_bound(group.begin(), group.end(), piece_of(move));
    weight *= static_cast<std::uint64_t>(choices * problem_.moves.alike_turns(piece_of(move)));
  }
  return weight;
}

std::vector<Move> Symmetries::moves_merged_with(Move move) const {
  if (!spec_.merge_alike) return {move};
  std::vector<Move> moves;
  for (const int twin : groups_[group_of_[piece_of(move)]]) {
    for (int turns = 0; turns < (problem_.puzzle.pieces_turn ? 4 : 1); ++turns) {
      if (problem_.moves.role_of(make_move(twin, turns)) == problem_.moves.role_of(move))
        moves.push_back(make_move(twin, turns));
    }
  }
  return moves;
}

std::optional<Count> Symmetries::distinct(const Count& solutions, const Count& representatives) const {
  if (!problem_.whole_board) return std::nullopt;
  return needs_leaves_ ? representatives : solutions.divided_up(numberings_ * rotations_.size());
}

bool Symmetries::is_first_numbering(std::span<const Move> leaf) const {
  std::vector<std::size_t> used(groups_.size());
  return std::all_of(leaf.begin(), leaf.end(), [&](Move move) {
    const int piece = piece_of(move);
    const int group = group_of_[piece];
    return groups_[group][used[group]++] == piece && move % 4 < problem_.moves.different_turns(piece);
  });
}

Path Symmetries::first_numbering(std::span<const Move> moves) const {
  std::vector<std::size_t> used(groups_.size());
  Path leaf;
  for (const Move move : moves) {
    const int group = group_of_[piece_of(move)];
    leaf.push_back(problem_.moves.turned_like(groups_[group][used[group]++], move));
  }
  return leaf;
}

/// True if the rules allow another leaf that looks the same, and has a lesser move where they first differ.
bool Symmetries::has_lesser_look_alike(std::span<const Move> leaf) const {
  std::vector<std::vector<Move>> alike(leaf.size());
  PieceChoices pieces(leaf.size());
  for (std::size_t level = 0; level < leaf.size(); ++level) {
    alike[level] = problem_.moves.looking_like(spec_.order[level], leaf[level]);
    std::ranges::transform(alike[level], std::back_inserter(pieces[level]), piece_of);
  }
  for (std::size_t level = 0; level < leaf.size(); ++level) {
    pieces[level].resize(std::ranges::lower_bound(alike[level], leaf[level]) - alike[level].begin());
    if (!pieces[level].empty() && std::ranges::count(match_pieces(pieces), no_piece) == 0) return true;
    pieces[level] = {piece_of(leaf[level])};
  }
  return false;
}

bool Symmetries::is_representative(std::span<const Move> leaf) const {
  if (leaves_are_distinct_) return true;
  if (!spec_.merge_alike && !is_first_numbering(leaf)) return false;
  if (problem_.moves.splits_look_alikes() && has_lesser_look_alike(leaf)) return false;
  return spec_.pin || rotations_.size() == 1 || look_of(problem_.puzzle, board(leaf)) == least_look(leaf);
}

Look Symmetries::least_look(std::span<const Move> leaf) const {
  return least_rotation(look_of(problem_.puzzle, board(leaf)), problem_.puzzle.size, rotations_);
}

std::string Symmetries::solution_key(std::span<const Move> leaf) const {
  std::string key;
  key.reserve(4 * leaf.size());
  const Look least = rotations_.size() > 1 ? least_look(leaf) : Look{};
  for (std::size_t level = 0; level < leaf.size(); ++level) {
    const Piece shown = least.empty() ? problem_.puzzle.shown(placement_of(leaf[level]))
                                      : least[index_of(problem_.puzzle.size, spec_.order[level])].value();
    append_colours(key, shown);
  }
  return key;
}

Board Symmetries::random_board(std::span<const Move> leaf, Random& random) const {
  const std::vector<Turns> rotations = rotations_left_out();
  const Turns rotation = rotations[random.below(rotations.size())];
  Board board = problem_.hinted;
  PieceSet used;
  for (std::size_t level = 0; level < leaf.size(); ++level) {
    std::vector<Move> moves = moves_merged_with(leaf[level]);
    std::erase_if(moves, [&](Move move) { return used[piece_of(move)]; });
    const Move move = moves[random.below(moves.size())];
    used.set(piece_of(move));
    const Hint laid = rotated({spec_.order[level], placement_of(move)}, problem_.puzzle.size, rotation);
    board[laid.square] = laid.placement;
  }
  return board;
}

Board Symmetries::board(std::span<const Move> path) const {
  Board board = problem_.hinted;
  place(path, board);
  return board;
}

void Symmetries::place(std::span<const Move> path, Board& board) const {
  for (std::size_t level = 0; level < path.size(); ++level)
    board[spec_.order[level]] = placement_of(path[level]);
}

}  // namespace edgematch::detail
