#pragma once

// The search tree. Squares are filled in a fixed order, so each level of the tree is one square, and a node
// is the list of moves made so far. A move may follow if its piece is free and it matches its filled
// neighbours. To find those quickly, each level has a table of the moves that suit its square, in buckets by
// the colours that they must meet. The host walks this tree directly, and every kernel's tables are built
// from it.
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/checked_problem.hpp"
#include "model/grid.hpp"
#include "plan/look_ahead.hpp"
#include "plan/side_merit.hpp"

namespace edgematch::detail {

/// A node: its moves along the fill order. Comparing paths compares nodes in depth-first order.
using Path = std::vector<Move>;

/// What a node's moves have left for those that follow.
struct NodeState {
  PieceSet available;
  LookAhead::State ahead{};
};

/// Breaks the board's symmetry: one corner piece must lie on one of these squares.
struct Pin {
  int piece = 0;
  std::vector<Square> squares;
  /// If true, the last of the squares must take this piece if it is still free. Kernels know no such rule, so
  /// the host fills every level up to there.
  bool forced = false;

  friend bool operator==(const Pin&, const Pin&) = default;
};

/// The choices that, with a problem, fix its tree. A ledger records them.
struct TreeSpec {
  std::vector<Square> order;
  std::optional<Pin> pin;
  /// Twins are used in numerical order, and a symmetric piece in its different turns alone.
  bool merge_alike = false;
  /// This many levels are filled by the caller, not searched.
  int given = 0;
  /// If set, the tree is pruned by looking ahead to the next line, which lies on this side.
  std::optional<Side> look_ahead{};

  friend bool operator==(const TreeSpec&, const TreeSpec&) = default;
};

/// A side of a square that faces a square filled earlier.
struct Link {
  int level = 0;
  Side side = up;
};

struct Level {
  Square square;
  /// The neighbours that are already filled, the latest first.
  std::vector<Link> links;
  int table = 0;
  /// Equal for the levels that would share a table if there were no rules.
  int family = 0;
  /// For each side, whether it is the rim.
  std::array<bool, 4> rim{};

  /// True if the join on this side is between two frame pieces.
  [[nodiscard]] bool is_along_rim(Side side) const { return rim[(side + 1) % 4] || rim[(side + 3) % 4]; }
};

/// The moves that suit a kind of square, in buckets by the colours of its first links.
struct Table {
  int keyed_links = 0;
  /// Bucket `key` is `moves[starts[key]]` up to `moves[starts[key + 1]]`.
  std::vector<std::uint32_t> starts;
  std::vector<Move> moves;
  /// By move, 1 for those in any bucket.
  std::vector<std::uint8_t> is_listed{};

  [[nodiscard]] bool has(Move move) const { return move < is_listed.size() && is_listed[move] != 0; }
  [[nodiscard]] int keys() const { return static_cast<int>(starts.size()) - 1; }
  [[nodiscard]] std::span<const Move> bucket(int key) const {
    return std::span(moves).subspan(starts[key], starts[key + 1] - starts[key]);
  }
  [[nodiscard]] std::size_t longest_bucket() const;
};

/// Says which moves may follow a path.
class Tree {
 public:
  Tree(const CheckedProblem& problem, const TreeSpec& spec);

  [[nodiscard]] int depth() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const Level& level(int index) const { return levels_[index]; }
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  [[nodiscard]] const Table& table_at(int level) const { return tables_[levels_[level].table]; }
  /// Devices search from this level on.
  [[nodiscard]] int host_depth() const { return host_depth_; }
  /// False for a level that the host fills, and for one that does not exist.
  [[nodiscard]] bool is_searched(int level) const { return level >= host_depth_ && level < depth(); }

  /// Also the index of a dummy piece, with colour 0 all round, that stands for "none".
  [[nodiscard]] int pieces() const { return static_cast<int>(next_twin_.size()) - 1; }
  /// Colours are renumbered densely from 0. A bucket's key is `first colour + colours() * second colour`.
  [[nodiscard]] int colours() const { return colours_; }
  /// The most neighbours whose colours pick a bucket. Any others are compared move by move.
  [[nodiscard]] int keyed_links() const { return keyed_links_; }
  [[nodiscard]] bool joins_halves() const { return joins_halves_; }
  /// A byte for each side, `up` the lowest. Where halves join, `up` and `left` have the half that they need,
  /// so that sides which match are always equal.
  [[nodiscard]] std::uint32_t sides(Move move) const { return sides_[move]; }
  [[nodiscard]] int colour(Move move, Side side) const { return colour_on(sides_[move], side); }
  /// Empty if the tree is not pruned.
  [[nodiscard]] const std::optional<LookAhead>& look_ahead() const { return look_ahead_; }
  /// If set, devices leave out the nodes whose merit is below a cut. Cuts change as a search goes on, so
  /// nothing else here allows for them.
  [[nodiscard]] const std::optional<SideMerit>& merit() const { return merit_; }
  void set_merit(SideMerit merit) { merit_ = std::move(merit); }

  /// Of a group of merged twins, only the lowest unused one is available.
  [[nodiscard]] const PieceSet& available_at_root() const { return available_; }
  [[nodiscard]] int next_twin(int piece) const { return next_twin_[piece]; }
  [[nodiscard]] bool has_twin_chains() const;

  /// Makes the last move of `path`, in the state that the others left.
  void advance(NodeState& state, std::span<const Move> path) const {
    const Move move = path.back();
    state.available[piece_of(move)].flip();
    state.available[next_twin_[piece_of(move)]].flip();
    if (look_ahead_)
      look_ahead_->step(state.ahead, static_cast<int>(path.size()) - 1, sides_[move], state.available);
  }
  [[nodiscard]] NodeState state_after(std::span<const Move> path) const;

  /// Calls `visit` with each move that may follow `path`, in bucket order.
  template <class Visit>
  void for_each_child(std::span<const Move> path, const NodeState& state, Visit visit) const {
    const int index = static_cast<int>(path.size());
    const auto& links = levels_[index].links;
    const Table& table = table_at(index);
    int key = 0;
    std::uint32_t wanted = 0;
    std::uint32_t checked = 0;
    for (int i = 0; i < std::ssize(links); ++i) {
      const int facing = colour(path[links[i].level], opposite(links[i].side));
      if (i < table.keyed_links) key += i == 0 ? facing : facing * colours_;
      wanted |= static_cast<std::uint32_t>(facing) << (8 * links[i].side);
      checked |= 255U << (8 * links[i].side);
    }
    for (const Move move : table.bucket(key)) {
      if ((sides_[move] & checked) == wanted && allows(state, index, move)) visit(move);
    }
  }

  /// True if each move of `path` may follow those before it.
  [[nodiscard]] bool contains(std::span<const Move> path) const;

  /// Reorders every bucket. The host relies on ascending moves, so this is for a device's copy.
  void sort_buckets(const std::function<bool(Move, Move)>& before);
  /// A wider tree, in which the levels of a family share one table with all their moves. Empty if they
  /// already do.
  [[nodiscard]] std::optional<Tree> by_family() const;

 private:
  /// Whether a move that matches its neighbours may be made at this level.
  [[nodiscard]] bool allows(const NodeState& state, int index, Move move) const {
    if (!state.available[piece_of(move)]) return false;
    if (look_ahead_ && (state.ahead.reached == 0 || !look_ahead_->admits(state.ahead, index, sides_[move])))
      return false;
    return index != forced_level_ || !state.available[forced_piece_] || piece_of(move) == forced_piece_;
  }
  void number_colours(const Puzzle& puzzle);
  void chain_twins(const CheckedProblem& problem, bool merge);
  void link_levels(const CheckedProblem& problem, const TreeSpec& spec);
  [[nodiscard]] Table make_table(const std::vector<Move>& moves, const std::vector<Link>& links) const;

  std::vector<Level> levels_;
  std::vector<Table> tables_;
  std::vector<std::uint32_t> sides_;
  std::vector<int> next_twin_;
  PieceSet available_;
  std::optional<LookAhead> look_ahead_;
  std::optional<SideMerit> merit_;
  bool joins_halves_;
  int colours_ = 0;
  int keyed_links_ = 2;
  int host_depth_ = 0;
  int forced_level_ = -1;
  int forced_piece_ = 0;
};

/// The most links of any level that a device searches.
int most_links(const Tree& tree);

/// The most moves in any bucket that a device searches.
std::size_t longest_bucket(const Tree& tree);

/// The indices of the tables of the levels that a device searches.
std::vector<int> searched_tables(const Tree& tree);

/// The colours of a puzzle's tree, the rim's included.
int count_colours(const Puzzle& puzzle);

}  // namespace edgematch::detail
