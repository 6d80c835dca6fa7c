#include "guided/parts.hpp"

#include "edgematch/verify.hpp"
#include "guided/constants.hpp"

namespace edgematch::detail {
namespace {

int squared_distance(Square a, Square b) {
  return (a.row - b.row) * (a.row - b.row) + (a.column - b.column) * (a.column - b.column);
}

FillOrder order_with_faults_last(const CheckedProblem& problem, const std::vector<Square>& faults) {
  std::vector<FillOrder> orders;
  for (const Sweep sweep : all_sweeps()) orders.push_back(sweep_order(problem, sweep));
  return std::ranges::max(orders, {}, [&](const FillOrder& order) {
    std::ptrdiff_t sum = 0;
    for (const Square fault : faults) sum += std::ranges::find(order, fault) - order.begin();
    return sum;
  });
}

}  // namespace

std::vector<Square> squares_with_faults(const CheckedProblem& problem, const Board& board) {
  std::vector<Square> squares;
  std::ranges::copy_if(problem.open, std::back_inserter(squares),
                       [&](Square square) { return !board[square]; });
  for (const Join join : verify(problem.puzzle, board).mismatches)
    squares.insert(squares.end(), {join.first, join.second});
  return squares;
}

std::vector<std::size_t> part_sizes(const CheckedProblem& problem) {
  std::vector<std::size_t> sizes;
  for (auto size = guided::smallest_part; size < problem.open.size();
       size = static_cast<std::size_t>(static_cast<double>(size) * guided::part_growth))
    sizes.push_back(size);
  sizes.push_back(problem.open.size());
  return sizes;
}

std::vector<Square> choose_part(const CheckedProblem& problem, const Board& board, PartKind kind,
                                std::size_t size, const FillOrder& order, Random& random) {
  const std::vector<Square> faults = squares_with_faults(problem, board);
  std::vector<Square> squares = problem.open;
  if (kind == PartKind::end_of_order || faults.empty()) {
    squares = order.empty() ? order_with_faults_last(problem, faults) : order;
    std::ranges::reverse(squares);
  } else {
    const Square chosen = faults[random.below(faults.size())];
    std::vector<std::pair<int, int>> distances(board.cells().size());
    for (const Square square : squares) {
      auto& [to_nearest, to_chosen] = distances[index_of(board.size(), square)];
      to_nearest = to_chosen = squared_distance(square, chosen);
      for (const Square fault : faults) {
        if (kind == PartKind::around_all_faults)
          to_nearest = std::min(to_nearest, squared_distance(square, fault));
      }
    }
    random.shuffle(squares);
    std::ranges::stable_sort(squares, {},
                             [&](Square square) { return distances[index_of(board.size(), square)]; });
  }
  squares.resize(std::min(size, squares.size()));
  return squares;
}

}  // namespace edgematch::detail
