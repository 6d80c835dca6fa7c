#include "model/square_moves.hpp"

#include <bit>
#include <map>
#include <unordered_map>

#include "model/look.hpp"
#include "model/rules.hpp"

namespace edgematch::detail {
namespace {

MoveSet moves_of_piece(int piece) { return MoveSet(15) << make_move(piece, 0); }

template <class Key>
std::vector<Role> roles_by(std::size_t moves, const std::function<Key(Move)>& key_of) {
  std::map<Key, Role> known;
  std::vector<Role> roles(moves);
  for (std::size_t move = 0; move < moves; ++move)
    roles[move] =
        known.try_emplace(key_of(static_cast<Move>(move)), static_cast<Role>(known.size())).first->second;
  return roles;
}

}  // namespace

SquareMoves::SquareMoves(const Puzzle& puzzle, std::span<const Square> open, std::span<const int> pool)
    : size_(puzzle.size),
      turns_(puzzle.pieces_turn ? 4 : 1),
      has_rules_(!puzzle.rules.empty()),
      open_(open.begin(), open.end()),
      looks_(4 * puzzle.pieces.size()),
      shares_(size_.squares(), 1),
      rotations_(board_rotations(puzzle)) {
  std::map<Piece, MoveSet> by_rim;
  for (const int piece : pool) {
    for (int turns = 0; turns < 4; ++turns) {
      const Piece shown = turned(puzzle.pieces[piece], static_cast<Turns>(turns));
      looks_[make_move(piece, turns)] = std::bit_cast<Role>(shown);
      if (turns < turns_) by_rim[puzzle.has_rim ? rim_pattern(shown) : Piece{}].set(make_move(piece, turns));
    }
  }
  std::vector<MoveSet> by_square(size_.squares());
  for (const Square square : open)
    by_square[index_of(size_, square)] = by_rim[puzzle.has_rim ? rim_pattern(size_, square) : Piece{}];
  if (has_rules_) {
    apply_rules(puzzle, by_square);
    keep_rotations(by_square);
  }
  number_kinds(by_square);
  split_roles_by_kinds();
}

void SquareMoves::apply_rules(const Puzzle& puzzle, std::vector<MoveSet>& by_square) {
  for (const Rule& rule : puzzle.rules) {
    MoveSet kept;
    for (std::size_t move = 0; move < looks_.size(); ++move)
      kept[move] =
          keeps_rule(rule, placement_of(static_cast<Move>(move)), std::bit_cast<Piece>(looks_[move]));
    for (const Square square : rule.squares) {
      MoveSet& own = by_square[index_of(size_, square)];
      const auto before = static_cast<double>(own.count());
      shares_[index_of(size_, square)] *= static_cast<double>((own &= kept).count()) / std::max(before, 1.0);
    }
  }
  for (const Rule& rule : puzzle.rules) {
    if (rule.kind != Rule::Kind::hint) continue;
    const MoveSet others = ~moves_of_piece(index_of(rule.placements.front().piece));
    for (const Square square : open_) {
      if (square != rule.squares.front()) by_square[index_of(size_, square)] &= others;
    }
  }
}

void SquareMoves::keep_rotations(const std::vector<MoveSet>& by_square) {
  const auto changes = [&](Square square, Turns turns) {
    for (std::size_t move = 0; move < looks_.size(); ++move) {
      if (!by_square[index_of(size_, square)][move]) continue;
      const Hint image = rotated({square, placement_of(static_cast<Move>(move))}, size_, turns);
      if (!by_square[index_of(size_, image.square)][move_of(image.placement)]) return true;
    }
    return false;
  };
  std::erase_if(rotations_, [&](Turns turns) {
    return turns != Turns{0} &&
           std::ranges::any_of(open_, [&](Square square) { return changes(square, turns); });
  });
}

void SquareMoves::number_kinds(const std::vector<MoveSet>& by_square) {
  std::unordered_map<MoveSet, int> known;
  sets_.clear();
  kinds_.clear();
  for (const MoveSet& moves : by_square) {
    const auto [entry, is_new] = known.try_emplace(moves, sets_.size());
    if (is_new) sets_.push_back(moves);
    kinds_.push_back(entry->second);
  }
}

void SquareMoves::split_roles_by_kinds() {
  roles_ = looks_;
  if (!has_rules_) return;
  split_roles([&](Move move) {
    std::vector<int> kinds;
    for (int kind = 0; kind < std::ssize(sets_); ++kind) {
      if (sets_[kind][move]) kinds.push_back(kind);
    }
    return kinds;
  });
}

void SquareMoves::split_roles(const std::function<std::vector<int>(Move)>& key_of) {
  const auto by_key = roles_by<std::pair<Role, std::vector<int>>>(
      roles_.size(), [&](Move move) { return std::pair(roles_[move], key_of(move)); });
  // Two pieces can change places only if they agree in all their turns.
  roles_ = roles_by<std::array<Role, 4>>(roles_.size(), [&](Move move) {
    const auto after = [&](int turns) { return by_key[make_move(piece_of(move), (move + turns) % 4)]; };
    return std::array{after(0), after(1), after(2), after(3)};
  });
  splits_look_alikes_ = std::ranges::any_of(sets_, [&](const MoveSet& moves) {
    std::unordered_map<Role, Role> by_look;
    for (std::size_t move = 0; move < roles_.size(); ++move) {
      if (moves[move] && by_look.try_emplace(looks_[move], roles_[move]).first->second != roles_[move])
        return true;
    }
    return false;
  });
}

void SquareMoves::keep_matchable() {
  if (!has_rules_) return;
  const std::vector<PieceSet> pieces = matchable_pieces(pieces_at(open_));
  std::vector<MoveSet> by_square(size_.squares());
  for (std::size_t index = 0; index < open_.size(); ++index) {
    for (const Move move : at(open_[index]))
      by_square[index_of(size_, open_[index])][move] = pieces[index][piece_of(move)];
  }
  number_kinds(by_square);
  split_roles_by_kinds();
}

std::vector<Move> SquareMoves::at(Square square, bool merge_alike) const {
  const MoveSet& own = sets_[kind_at(square)];
  std::vector<Move> moves;
  for (Move move = 0; move < static_cast<Move>(looks_.size()); ++move) {
    if (own[move] && (!merge_alike || move % 4 < different_turns(piece_of(move)))) moves.push_back(move);
  }
  return moves;
}

std::vector<Move> SquareMoves::looking_like(Square square, Move move) const {
  std::vector<Move> moves;
  for (Move other = 0; other < static_cast<Move>(looks_.size()); ++other) {
    if (looks_[other] == looks_[move] && takes(square, other)) moves.push_back(other);
  }
  return moves;
}

PieceChoices SquareMoves::pieces_at(std::span<const Square> squares) const {
  PieceChoices choices;
  for (const Square square : squares) {
    std::vector<int>& pieces = choices.emplace_back();
    for (const Move move : at(square)) {
      if (pieces.empty() || pieces.back() != piece_of(move)) pieces.push_back(piece_of(move));
    }
  }
  return choices;
}

Move SquareMoves::turned_like(int twin, Move move) const {
  Move own = make_move(twin, 0);
  while (roles_[own] != roles_[move]) ++own;
  return own;
}

Role SquareMoves::twin_key(int piece) const {
  return std::ranges::min(std::span(roles_).subspan(make_move(piece, 0), turns_));
}

int SquareMoves::different_turns(int piece) const {
  const auto role_after = [&](int turns) { return roles_[make_move(piece, turns)]; };
  return turns_ == 1 || role_after(0) == role_after(1) ? 1 : role_after(0) == role_after(2) ? 2 : 4;
}

}  // namespace edgematch::detail
