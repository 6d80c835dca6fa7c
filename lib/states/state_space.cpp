#include "states/state_space.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "model/look.hpp"

namespace edgematch::detail {

/// Two squares that touch, the lesser first.
using JoinName = std::pair<Square, Square>;

/// The squares and joins of a board, of which those that a rotation exchanges are taken as one.
class FoldedBoard {
 public:
  FoldedBoard(const CheckedProblem& problem, int fold) : problem_(problem), fold_(fold) {}

  [[nodiscard]] std::set<Square> copies_of(Square square) const {
    std::set<Square> copies;
    for (int step = 0; step < fold_; ++step) copies.insert(image(square, step));
    return copies;
  }

  /// Empty unless the side faces an open square.
  [[nodiscard]] std::optional<JoinName> join_at(Square square, Side side) const {
    const Square next = beside(square, side);
    if (!problem_.is_open(next)) return std::nullopt;
    JoinName least = std::minmax({square, next});
    for (int step = 1; step < fold_; ++step)
      least = std::min<JoinName>(least, std::minmax({image(square, step), image(next, step)}));
    return least;
  }

  /// The centre is its own image, so its piece must look the same when it is turned.
  [[nodiscard]] bool suits_centre(std::uint32_t sides) const { return std::rotl(sides, 32 / fold_) == sides; }

 private:
  [[nodiscard]] Square image(Square square, int step) const {
    return rotated(Hint{.square = square}, problem_.puzzle.size, static_cast<Turns>(4 * step / fold_)).square;
  }

  const CheckedProblem& problem_;
  int fold_;
};

class StateSpace::Builder {
 public:
  Builder(StateSpace& space, const CheckedProblem& problem, const PieceClasses& classes, int fold)
      : space_(space), classes_(classes), board_(problem, fold), fold_(fold) {}

  void build(const FillOrder& order) {
    std::set<Square> covered;
    for (const Square square : order) {
      if (covered.contains(square)) continue;
      std::set<Square> copies = board_.copies_of(square);
      space_.levels_.push_back({.square = square, .copies = static_cast<std::uint32_t>(copies.size())});
      covered.merge(copies);
    }
    lay_out_classes();
    lay_out_joins();
    for (int index = 0; index < space_.depth(); ++index) add_transitions(index);
  }

 private:
  struct JoinSpan {
    int first_level = 0;
    int last_level = 0;
    Field colour{};
  };

  Field new_field(std::size_t largest) {
    const auto bits = static_cast<unsigned>(std::bit_width(largest | 1U));
    if (bits_used_ + bits > 64) {
      ++space_.key_words_;
      bits_used_ = 0;
    }
    return {space_.key_words_ - 1, std::exchange(bits_used_, bits_used_ + bits), (Word{1} << bits) - 1};
  }

  void lay_out_classes() {
    last_level_of_class_.resize(classes_.pieces().size());
    for (const std::vector<int>& pieces : classes_.pieces()) used_.push_back(new_field(pieces.size()));
    for (int index = 0; index < space_.depth(); ++index) {
      for (const ClassMove& move : classes_.moves_at(space_.levels_[index].square))
        last_level_of_class_[move.piece_class] = index;
    }
  }

  [[nodiscard]] std::set<JoinName> joins_at(int index) const {
    std::set<JoinName> names;
    for (const Side side : all_sides) {
      if (const auto name = board_.join_at(space_.levels_[index].square, side)) names.insert(*name);
    }
    return names;
  }

  /// A join has a field while it is open, and a later one may then reuse that.
  void lay_out_joins() {
    for (int index = 0; index < space_.depth(); ++index) {
      for (const JoinName& name : joins_at(index))
        joins_.try_emplace(name, JoinSpan{.first_level = index}).first->second.last_level = index;
    }
    std::vector<Field> vacant;
    for (int index = 0; index < space_.depth(); ++index) {
      std::vector<Field>& closed = space_.levels_[index].closed;
      for (const JoinName& name : joins_at(index)) {
        if (joins_[name].first_level < index) closed.push_back(joins_[name].colour);
      }
      vacant.insert(vacant.end(), closed.begin(), closed.end());
      for (const JoinName& name : joins_at(index)) {
        if (joins_[name].last_level == index) continue;
        if (vacant.empty()) vacant.push_back(new_field(classes_.colours() - 1));
        joins_[name].colour = vacant.back();
        vacant.pop_back();
      }
    }
  }

  /// Each join of a level, in the order of `Level::closed`, with the sides of the square that are in it.
  using JoinSides = std::vector<std::pair<JoinSpan, std::vector<Side>>>;

  [[nodiscard]] JoinSides join_sides(int index) const {
    JoinSides joins;
    for (const JoinName& name : joins_at(index)) {
      std::vector<Side>& sides = joins.emplace_back(joins_.at(name), std::vector<Side>{}).second;
      std::ranges::copy_if(all_sides, std::back_inserter(sides), [&](Side side) {
        return board_.join_at(space_.levels_[index].square, side) == name;
      });
    }
    return joins;
  }

  /// With what it adds to a key. Empty if the move does not match its own images.
  [[nodiscard]] std::optional<std::pair<Transition, std::vector<Word>>> transition_of(
      int index, const JoinSides& joins, const ClassMove& move) const {
    const Level& level = space_.levels_[index];
    if (static_cast<int>(level.copies) < fold_ && !board_.suits_centre(move.sides)) return std::nullopt;
    const auto size = static_cast<std::uint32_t>(classes_.pieces()[move.piece_class].size());
    const Field used = used_[move.piece_class];
    Transition transition{&move, 0, used, size, static_cast<std::uint32_t>(move.moves.size()) / size};
    std::vector<Word> addition(space_.key_words_);
    if (last_level_of_class_[move.piece_class] > index)
      addition[used.word] = Word{level.copies} << used.shift;
    unsigned closed = 0;
    for (const auto& [join, sides] : joins) {
      const int colour = colour_on(move.sides, sides.front());
      if (std::ranges::any_of(sides, [&](Side side) { return colour_on(move.sides, side) != colour; }))
        return std::nullopt;
      if (join.first_level < index) transition.closes |= static_cast<std::uint32_t>(colour) << (8 * closed++);
      if (join.last_level > index)
        addition[join.colour.word] += static_cast<Word>(colour) << join.colour.shift;
    }
    return std::pair(transition, std::move(addition));
  }

  void add_transitions(int index) {
    Level& level = space_.levels_[index];
    level.kept.assign(space_.key_words_, UINT64_MAX);
    const auto forget = [&](Field field) { level.kept[field.word] &= ~(field.mask << field.shift); };
    std::ranges::for_each(level.closed, forget);
    // Once no later square can take a class, states that differ only in its use are merged.
    for (std::size_t number = 0; number < used_.size(); ++number) {
      if (last_level_of_class_[number] == index) forget(used_[number]);
    }

    const JoinSides joins = join_sides(index);
    std::multimap<std::uint32_t, std::pair<Transition, std::vector<Word>>> by_first_colour;
    for (const ClassMove& move : classes_.moves_at(level.square)) {
      if (auto made = transition_of(index, joins, move))
        by_first_colour.emplace(made->first.closes & 255U, std::move(*made));
    }
    level.starts.resize(classes_.colours() + 1);
    for (const auto& [colour, made] : by_first_colour) {
      ++level.starts[colour + 1];
      level.transitions.push_back(made.first);
      level.additions.insert(level.additions.end(), made.second.begin(), made.second.end());
    }
    std::partial_sum(level.starts.begin(), level.starts.end(), level.starts.begin());
  }

  StateSpace& space_;
  const PieceClasses& classes_;
  FoldedBoard board_;
  int fold_;
  /// Of the key's last word.
  unsigned bits_used_ = 1;
  std::vector<Field> used_;
  std::vector<int> last_level_of_class_;
  std::map<JoinName, JoinSpan> joins_;
};

StateSpace::StateSpace(const CheckedProblem& problem, const PieceClasses& classes, const FillOrder& order,
                       int fold)
    : counts_looks_(classes.counted() == Counted::looks) {
  Builder(*this, problem, classes, fold).build(order);
}

std::vector<Word> StateSpace::first_key() const {
  std::vector<Word> key(key_words_);
  key.front() = 1;
  return key;
}

}  // namespace edgematch::detail
