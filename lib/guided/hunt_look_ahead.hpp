#pragma once

// A hunt prunes as the exact search does, by the rule of plan/look_ahead.hpp. The cuts are found without the
// look-ahead, so a pass holds the same solutions either way, and its walk leaves out only nodes that lead to
// no solution.
#include "guided/side_lists.hpp"
#include "plan/fill_orders.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// The tables of kernels/guided/guided_look_ahead.cl, apart from what each level's GuidedSquare holds.
class HuntLookAhead {
 public:
  /// Empty if there are too many inner colours for a set, or one of them needs several words.
  static std::optional<HuntLookAhead> of(const SideLists& lists);

  /// The order must run back and forth.
  void add_order(const CheckedProblem& problem, const FillOrder& order);
  /// The exact search's pruned tree for each order, in which the host checks the kernel's look-ahead.
  [[nodiscard]] const std::vector<Tree>& trees() const { return trees_; }

  [[nodiscard]] int set_bits() const { return set_bits_; }
  [[nodiscard]] int places() const { return places_; }
  /// The kernel's LookAheadTables, a word of sides at a time.
  [[nodiscard]] std::vector<std::uint64_t> words(const SideLists& lists) const;

 private:
  /// The sides in a word whose piece has a colour of `set` on the side that is `turns` further clockwise.
  [[nodiscard]] std::uint64_t sides_showing(const SideLists& lists, int word, int turns, unsigned set) const;

  /// By colour, its bit in a set, or 0 for a colour that only the frame has.
  std::vector<unsigned> bits_;
  int set_bits_ = 0;
  int places_ = 0;
  std::vector<Tree> trees_;
};

}  // namespace edgematch::detail
