#pragma once

// A state is all that a partial board's future depends on: how many pieces of each class it has used, and the
// colours of its open joins. Those are fields of its key. This says which states follow which.
#include "plan/fill_orders.hpp"
#include "states/piece_classes.hpp"
#include "states/words.hpp"

namespace edgematch::detail {

class StateSpace {
 public:
  /// A few bits of a key.
  struct Field {
    std::size_t word = 0;
    unsigned shift = 0;
    Word mask = 0;

    [[nodiscard]] std::uint32_t in(const Word* key) const {
      return static_cast<std::uint32_t>(key[word] >> shift & mask);
    }
  };

  struct Transition {
    const ClassMove* move = nullptr;
    /// The colours that it needs on the joins that it closes, a byte for each.
    std::uint32_t closes = 0;
    Field used{};
    std::uint32_t class_size = 0;
    std::uint32_t turns = 0;
  };

  struct Level {
    Square square{};
    /// The pieces that a move takes.
    std::uint32_t copies = 1;
    std::vector<Field> closed{};
    /// A child's key is its parent's, less the bits that are not `kept`, plus its transition's `additions`.
    std::vector<Word> kept{};
    std::vector<Word> additions{};
    /// In the order of the first colour that they close. `starts` has the first of each colour.
    std::vector<Transition> transitions{};
    std::vector<std::size_t> starts{};
  };

  /// With a `fold` of 2 or 4, it has only the boards that look the same after a half or a quarter turn. A
  /// level then stands for all the squares that those turns exchange. The classes must outlive it.
  StateSpace(const CheckedProblem& problem, const PieceClasses& classes, const FillOrder& order,
             int fold = 1);

  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const Level& level(int index) const { return levels_[index]; }
  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  /// The empty board's. Every key has its lowest bit set, so that none is all zeros.
  [[nodiscard]] std::vector<Word> first_key() const;

  /// Writes each child's key in turn, and calls `visit` with its transition's index and the number of moves
  /// that this stands for.
  template <class Visit>
  void for_each_child(int index, const Word* key, Word* child, Visit visit) const {
    const Level& level = levels_[index];
    std::uint32_t open = 0;
    for (std::size_t i = 0; i < level.closed.size(); ++i) open |= level.closed[i].in(key) << (8 * i);
    const std::size_t words = key_words_;
    const std::size_t end = level.starts[(open & 255U) + 1];
    for (std::size_t number = level.starts[open & 255U]; number < end; ++number) {
      const Transition& transition = level.transitions[number];
      const std::uint32_t free_pieces = transition.class_size - transition.used.in(key);
      if (transition.closes != open || free_pieces < level.copies) continue;
      for (std::size_t word = 0; word < words; ++word)
        child[word] = (key[word] & level.kept[word]) + level.additions[number * words + word];
      visit(number, counts_looks_ ? 1 : free_pieces * transition.turns);
    }
  }

 private:
  class Builder;

  bool counts_looks_;
  std::size_t key_words_ = 1;
  std::vector<Level> levels_;
};

}  // namespace edgematch::detail
