#include "exact/reference.hpp"

#include <bitset>
#include <map>

namespace edgematch::detail {
namespace {

class Backtracker {
 public:
  Backtracker(const CheckedProblem& problem, const TreeSpec& spec,
              const std::function<void(const Path&)>& on_leaf)
      : puzzle_(problem.puzzle),
        moves_(problem.moves),
        spec_(spec),
        on_leaf_(on_leaf),
        grid_(puzzle_.size.squares()),
        used_(puzzle_.pieces.size()),
        earlier_twin_(puzzle_.pieces.size(), -1),
        levels_(grid_.size(), -1),
        outlooks_(grid_.size()),
        is_dead_(spec.order.size()) {
    for (int level = 0; level < std::ssize(spec.order); ++level)
      levels_[index_of(puzzle_.size, spec.order[level])] = level;
    count_.by_depth.resize(spec.order.size());
    for (const Hint& hint : puzzle_.hints) at(hint.square) = puzzle_.shown(hint.placement);
    std::map<Role, int> latest;
    for (const int piece : problem.pool) {
      const auto [twin, is_first] = latest.try_emplace(moves_.twin_key(piece), piece);
      if (spec.merge_alike && !is_first) earlier_twin_[piece] = std::exchange(twin->second, piece);
      for (int turns = 0; turns < (puzzle_.pieces_turn ? 4 : 1); ++turns) {
        const Candidate candidate{make_move(piece, turns),
                                  turned(puzzle_.pieces[piece], static_cast<Turns>(turns))};
        if (spec.merge_alike && turns == moves_.different_turns(piece)) break;
        all_.push_back(candidate);
        for (const Side side : all_sides)
          showing_[side][static_cast<int>(candidate.shown[side])].push_back(candidate);
      }
    }
  }

  ReferenceCount run(const Path& prefix) {
    for (const Move move : prefix) place(move, puzzle_.shown(placement_of(move)));
    search();
    return std::move(count_);
  }

 private:
  struct Candidate {
    Move move;
    Piece shown;
  };

  using Colours = std::bitset<max_colours + 1>;
  /// What looking ahead to a square found.
  struct Outlook {
    std::optional<Side> onward;
    Colours allowed;
    /// For each side, the colours that would join a move that fitted.
    std::array<Colours, 4> needed;
  };

  std::optional<Piece>& at(Square square) { return grid_[index_of(puzzle_.size, square)]; }

  void place(Move move, const Piece& shown) {
    at(spec_.order[path_.size()]) = shown;
    used_[piece_of(move)] = true;
    path_.push_back(move);
    if (spec_.look_ahead) look_ahead(*spec_.look_ahead);
  }

  /// The rule of plan/look_ahead.hpp, for the move just made.
  void look_ahead(Side direction) {
    const std::size_t level = path_.size() - 1;
    is_dead_[level] = false;
    const auto target = neighbour(puzzle_.size, spec_.order[level], direction);
    if (!target || level_of(*target) <= static_cast<int>(level)) return;
    Outlook& outlook = outlooks_[index_of(puzzle_.size, *target)];
    outlook = {};

    const auto last = level > 0 ? neighbour(puzzle_.size, spec_.order[level - 1], direction) : std::nullopt;
    const bool is_in_last_frame_line = puzzle_.has_rim && !neighbour(puzzle_.size, *target, direction);
    for (const Side side : all_sides) {
      if (last && neighbour(puzzle_.size, *target, side) == last &&
          level_of(*last) == level_of(*target) + 1 && !is_in_last_frame_line) {
        outlook.onward = side;
        outlook.allowed = outlooks_[index_of(puzzle_.size, *last)].needed[opposite(side)];
      }
    }
    for_each_fitting(*target, [&](const Candidate& candidate) {
      for (const Side side : all_sides)
        outlook.needed[side].set(static_cast<int>(partner_of(puzzle_.match, candidate.shown[side])));
    });
    is_dead_[level] = outlook.needed[up].none();
  }

  /// -1 if the square is not searched.
  [[nodiscard]] int level_of(Square square) const { return levels_[index_of(puzzle_.size, square)]; }

  void take_back() {
    used_[piece_of(path_.back())] = false;
    path_.pop_back();
    at(spec_.order[path_.size()]).reset();
  }

  [[nodiscard]] bool may_use(int piece, Square square) const {
    if (used_[piece] || (earlier_twin_[piece] >= 0 && !used_[earlier_twin_[piece]])) return false;
    if (!spec_.pin) return true;
    const Pin& pin = *spec_.pin;
    if (piece == pin.piece)
      return std::find(pin.squares.begin(), pin.squares.end(), square) != pin.squares.end();
    const bool last_chance = square == pin.squares.back() && (pin.forced || pin.squares.size() == 1);
    return !last_chance || used_[pin.piece];
  }

  template <class Visit>
  void for_each_fitting(Square square, Visit visit) {
    std::array<std::optional<Colour>, 4> needed;
    const std::vector<Candidate>* candidates = &all_;
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle_.size, square, side);
      if (next && at(*next)) needed[side] = partner_of(puzzle_.match, (*at(*next))[opposite(side)]);
      if (!next && puzzle_.has_rim) needed[side] = Colour::rim;
      if (needed[side]) candidates = &showing_[side][static_cast<int>(*needed[side])];
    }
    const Outlook& outlook = outlooks_[index_of(puzzle_.size, square)];
    for (const Candidate& candidate : *candidates) {
      const bool fits = std::all_of(all_sides.begin(), all_sides.end(), [&](Side side) {
        const Colour shown = candidate.shown[side];
        return needed[side] ? shown == *needed[side] : !puzzle_.has_rim || shown != Colour::rim;
      });
      if (!fits || !moves_.takes(square, candidate.move) || !may_use(piece_of(candidate.move), square))
        continue;
      if (!outlook.onward || outlook.allowed[static_cast<int>(candidate.shown[*outlook.onward])])
        visit(candidate);
    }
  }

  void search() {
    if (path_.size() == spec_.order.size()) {
      ++count_.total.leaves;
      if (on_leaf_) on_leaf_(path_);
      return;
    }
    if (!path_.empty() && is_dead_[path_.size() - 1]) return;
    for_each_fitting(spec_.order[path_.size()], [&](const Candidate& candidate) {
      ++count_.total.nodes;
      ++count_.by_depth[path_.size()];
      place(candidate.move, candidate.shown);
      search();
      take_back();
    });
  }

  const Puzzle& puzzle_;
  const SquareMoves& moves_;
  const TreeSpec& spec_;
  const std::function<void(const Path&)>& on_leaf_;
  std::vector<std::optional<Piece>> grid_;
  std::vector<bool> used_;
  std::vector<int> earlier_twin_;
  std::vector<int> levels_;
  std::vector<Outlook> outlooks_;
  std::vector<bool> is_dead_;
  std::vector<Candidate> all_;
  std::array<std::array<std::vector<Candidate>, max_colours + 1>, 4> showing_;
  Path path_;
  ReferenceCount count_;
};

}  // namespace

ReferenceCount reference_search(const CheckedProblem& problem, const TreeSpec& spec, const Path& prefix,
                                const std::function<void(const Path&)>& on_leaf) {
  return Backtracker(problem, spec, on_leaf).run(prefix);
}

}  // namespace edgematch::detail
