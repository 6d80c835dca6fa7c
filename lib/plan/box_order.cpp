// The ways to fill some squares hardly depend on the order in which they were filled. So the best order is a
// shortest path among sets of squares, which Dijkstra's method finds. It only visits sets that are reached in
// fewer nodes than the best tree has, so a small job is planned quickly.
#include "plan/box_order.hpp"

#include <queue>
#include <unordered_set>

#include "model/rectangle.hpp"

namespace edgematch::detail {
namespace {

/// The filled squares: those inside a rectangle while it grows, and those outside one while it shrinks.
struct Box {
  /// By side, the outermost row or column.
  std::array<int, 4> edge{};
  bool shrinks = false;

  [[nodiscard]] bool is_filled(Square square) const {
    return shrinks != (square.row >= edge[up] && square.row <= edge[down] && square.column >= edge[left] &&
                       square.column <= edge[right]);
  }
  [[nodiscard]] bool is_empty() const { return edge[up] > edge[down] || edge[left] > edge[right]; }
  [[nodiscard]] std::uint32_t key() const {
    std::uint32_t key = shrinks ? 1 : 0;
    for (const int line : edge) key = 32 * key + line + 1;
    return key;
  }
};

constexpr int outwards(Side side) { return side == right || side == down ? 1 : -1; }

/// The squares along one side of a box.
struct Line {
  Square first{};
  Side direction = right;
  int length = 0;
};

Line line_along(const Box& box, Side side, bool backwards) {
  const bool is_row = side == up || side == down;
  const Side end = is_row ? (backwards ? left : right) : (backwards ? up : down);
  const int start = box.edge[opposite(end)];
  return {is_row ? Square{box.edge[side], start} : Square{start, box.edge[side]}, end,
          std::abs(box.edge[end] - start) + 1};
}

class BoxSearch {
 public:
  BoxSearch(const CheckedProblem& problem, const Theory& theory)
      : problem_(problem), theory_(theory), is_open_(problem.puzzle.size.squares()) {
    const Rectangle around = rectangle_around(problem.open, problem.puzzle.size);
    whole_.edge = {around.top_left.row, around.bottom_right().column, around.bottom_right().row,
                   around.top_left.column};
    for (const Square square : problem.open) is_open_[index_of(problem.puzzle.size, square)] = 1;
    // Without hints or rules, no place on the board is better than a corner.
    steps_for_free_boxes_ =
        problem.puzzle.hints.empty() && problem.puzzle.rules.empty() ? 0 : most_steps_for_free_boxes;
    for (const Square square : around.squares()) {
      const Box box{{square.row, square.column, square.row, square.column}};
      if (is_allowed(box)) offer(extended({.box = {{0, -1, -1, 0}}}, box, line_along(box, up, false)));
    }
  }

  FillOrder run() {
    while (steps_[queue_.top().step].squares < std::ssize(problem_.open)) {
      const std::size_t index = queue_.top().step;
      queue_.pop();
      if (is_allowed(steps_[index].box) && settled_.insert(steps_[index].box.key()).second) expand(index);
    }
    return order_to(queue_.top().step);
  }

 private:
  /// A large board has too many boxes. After this many, the search keeps to those in a corner.
  static constexpr std::size_t most_steps_for_free_boxes = 60'000;
  /// Far past a tree's widest level, many paths cost nearly the same. The search goes straight to the end of
  /// one that adds less than this share to the tree, or less than so many nodes for each square.
  static constexpr double slack = 0.02;
  static constexpr double cheap_nodes_per_square = 8;

  /// A box, and the way to it.
  struct Step {
    Box box;
    Line line{};
    std::optional<std::size_t> previous{};
    PlantedTree tree{};
    int squares = 0;
  };

  struct Waiting {
    WideReal priority;
    std::size_t step = 0;

    /// No two are equal, so every standard library's heap gives the same order.
    bool operator<(const Waiting& other) const {
      return other.priority < priority || (!(priority < other.priority) && other.step < step);
    }
  };

  [[nodiscard]] bool is_open(Square square) const {
    return is_open_[index_of(problem_.puzzle.size, square)] != 0;
  }
  [[nodiscard]] bool touches(const Box& box, Side side) const { return box.edge[side] == whole_.edge[side]; }
  [[nodiscard]] bool is_allowed(const Box& box) const {
    const bool is_in_corner =
        (touches(box, up) || touches(box, down)) && (touches(box, left) || touches(box, right));
    return is_in_corner || steps_.size() < steps_for_free_boxes_;
  }

  [[nodiscard]] Step extended(Step step, const Box& box, const Line& line) const {
    Square square = line.first;
    for (int place = 0; place < line.length; ++place, square = beside(square, line.direction)) {
      if (!is_open(square)) continue;
      const Square before = place > 0 ? beside(square, opposite(line.direction)) : square;
      step.tree.add(theory_, square, [&](Square next) {
        return is_open(next) && (next == before || step.box.is_filled(next));
      });
      ++step.squares;
    }
    step.box = box;
    step.line = line;
    return step;
  }

  void offer(const Step& step) {
    const auto squares = static_cast<double>(problem_.open.size());
    const double left = squares - step.squares;
    queue_.push(
        {step.tree.nodes * (1 + slack * left / squares) + cheap_nodes_per_square * left, steps_.size()});
    steps_.push_back(step);
  }

  /// A filled box that touches three sides leaves a rectangle, which is the box from then on.
  [[nodiscard]] Box turned_inside_out(const Box& box) const {
    if (box.shrinks || std::ranges::count_if(all_sides, [&](Side side) { return touches(box, side); }) != 3)
      return box;
    const Side side = *std::ranges::find_if(all_sides, [&](Side one) { return !touches(box, one); });
    Box rest{whole_.edge, true};
    rest.edge[opposite(side)] = box.edge[side] + outwards(side);
    return rest;
  }

  void expand(std::size_t index) {
    Step from = steps_[index];
    from.previous = index;
    for (const Side side : all_sides) {
      if (!from.box.shrinks && touches(from.box, side)) continue;
      Box moved = from.box;
      moved.edge[side] += from.box.shrinks ? -outwards(side) : outwards(side);
      const Box box = turned_inside_out(moved);
      if (!(box.is_empty() || is_allowed(box)) || settled_.contains(box.key())) continue;
      const Box& outer = from.box.shrinks ? from.box : moved;
      const Step forwards = extended(from, box, line_along(outer, side, false));
      const Step backwards = extended(from, box, line_along(outer, side, true));
      offer(backwards.tree.nodes < forwards.tree.nodes ? backwards : forwards);
    }
  }

  [[nodiscard]] FillOrder order_to(std::optional<std::size_t> index) const {
    FillOrder order;
    for (; index; index = steps_[*index].previous) {
      const Line& line = steps_[*index].line;
      FillOrder squares;
      Square square = line.first;
      for (int place = 0; place < line.length; ++place, square = beside(square, line.direction)) {
        if (is_open(square)) squares.push_back(square);
      }
      order.insert(order.begin(), squares.begin(), squares.end());
    }
    return order;
  }

  const CheckedProblem& problem_;
  const Theory& theory_;
  std::vector<std::uint8_t> is_open_;
  Box whole_;
  std::size_t steps_for_free_boxes_ = 0;
  std::vector<Step> steps_;
  std::priority_queue<Waiting> queue_;
  std::unordered_set<std::uint32_t> settled_;
};

}  // namespace

FillOrder best_box_order(const CheckedProblem& problem, const Theory& theory) {
  return BoxSearch(problem, theory).run();
}

}  // namespace edgematch::detail
