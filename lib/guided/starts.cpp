#include "guided/starts.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "guided/kernel_interface.hpp"
#include "model/refill.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

bool comes_before(const Start& one, const Start& other) {
  const auto [hash, other_hash] = std::pair(mixed(one.hash), mixed(other.hash));
  return std::tie(hash, one.path) < std::tie(other_hash, other.path);
}

/// Returns the mismatches.
int checked_faults(const CheckedProblem& problem, std::optional<Goal> goal, const Board& board) {
  for (const auto& [square, placement] : board.as_hints()) {
    if (!problem.is_open(square) && !problem.hinted[square])
      throw InputError("it has a piece on " + to_string(square) + ", outside the region");
    if (problem.is_open(square) && !std::ranges::binary_search(problem.pool, index_of(placement.piece)))
      throw InputError(concat("it uses an excluded piece, ", static_cast<int>(placement.piece)));
  }
  const Verdict verdict = verify(problem.puzzle, board);
  if (goal != Goal::joins && !verdict.faults.empty())
    throw InputError(verdict.faults.front().description + ". Only the goal joins allows a mismatch");
  return static_cast<int>(verdict.mismatches.size());
}

}  // namespace

std::uint32_t hash_of(std::span<const GroupMove> path) {
  std::uint32_t hash = 0;
  for (std::uint32_t level = 0; level < path.size(); ++level) hash += path[level] * hash_factor_of(level);
  return hash;
}

const Start& Outline::start_of(const GroupPath& path) const {
  const auto first = std::span(path).first(squares.size());
  return *std::ranges::lower_bound(starts, Start{{first.begin(), first.end()}, 0, hash_of(first)},
                                   comes_before);
}

const Outline& empty_outline() {
  static const Outline outline{{}, {Start{}}};
  return outline;
}

std::vector<Outline> outlines_of(const CheckedProblem& problem, std::optional<Goal> goal,
                                 const PieceGroups& groups, const FillOrder& order,
                                 std::span<const Board> starts) {
  if (starts.size() > max_starts)
    throw InputError(concat(starts.size(), " starts are more than the limit of 1,000,000"));
  std::map<FillOrder, std::vector<Start>> by_squares;
  const auto add = [&](const Board& given) {
    const Board board = legal_start(problem.puzzle, given);
    Start start{.faults = checked_faults(problem, goal, board)};
    FillOrder squares;
    std::ranges::copy_if(order, std::back_inserter(squares),
                         [&](Square square) { return board[square].has_value(); });
    if (goal == Goal::rows && !std::equal(squares.begin(), squares.end(), order.begin()))
      throw InputError("it has a gap, and so is no start for rows in this order");
    for (const Square square : squares) {
      const Move move = start.moves.emplace_back(move_of(board[square].value()));
      if (!problem.moves.takes(square, move)) return;
      start.path.push_back(groups.move_by_role.at(problem.moves.role_of(move)));
    }
    start.hash = hash_of(start.path);
    by_squares[squares].push_back(std::move(start));
    if (by_squares.size() > max_outlines)
      throw InputError(concat("with it, the starts fill more than the limit of ", max_outlines,
                              " different sets of squares"));
  };
  for (std::size_t index = 0; index < starts.size(); ++index) {
    try {
      add(starts[index]);
    } catch (const InputError& error) {
      throw InputError(concat("start ", index + 1, ": ", error.what()));
    }
  }
  if (!starts.empty() && by_squares.empty())
    throw InputError("the rules leave no way to finish any of the starts");

  std::vector<Outline> outlines;
  for (auto& [squares, own] : by_squares) {
    std::ranges::stable_sort(own, comes_before);
    own.erase(
        std::unique(own.begin(), own.end(), [](const Start& a, const Start& b) { return a.path == b.path; }),
        own.end());
    outlines.push_back({squares, std::move(own)});
  }
  std::ranges::stable_sort(outlines, std::greater{},
                           [](const Outline& outline) { return outline.starts.size(); });
  return outlines;
}

}  // namespace edgematch::detail
