#include "guided/move_weights.hpp"

#include <bit>
#include <cmath>

#include "edgematch/errors.hpp"
#include "guided/merit.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

void check_guidance(const Puzzle& puzzle, const Guidance& guidance) {
  if (!(guidance.merit_scale >= 0 && guidance.merit_scale <= 4))
    throw InputError("the merit's scale must be from 0 to 4");
  const auto& [size, nats] = guidance.weights;
  if (nats.empty()) return;
  if (size != puzzle.size || nats.size() != 4 * puzzle.pieces.size() * size.squares())
    throw InputError(concat("the weights are ", nats.size(), " numbers for a ", to_string(size),
                            " board, but need one for each of ", to_string(puzzle.size), " squares, ",
                            puzzle.pieces.size(), " pieces and 4 turns"));
  const auto wrong =
      std::ranges::find_if(nats, [](double one) { return std::isnan(one) || one == HUGE_VAL; });
  if (wrong == nats.end()) return;
  const auto [square, move] =
      std::div(static_cast<int>(wrong - nats.begin()), 4 * static_cast<int>(puzzle.pieces.size()));
  throw InputError(concat("the weight of ", to_string(placement_of(static_cast<Move>(move))), " on ",
                          to_string(square_at(size, square)), " is ", *wrong));
}

void split_twins_by_weight(const Weights& weights, CheckedProblem& problem) {
  if (weights.nats.empty()) return;
  problem.moves.split_roles([&](Move move) {
    std::vector<int> own;
    for (const Square square : problem.open) {
      if (problem.moves.takes(square, move))
        own.push_back(std::bit_cast<int>(static_cast<float>(weights(square, placement_of(move)))));
    }
    return own;
  });
}

MoveWeights::MoveWeights(const Weights& weights, const CheckedProblem& problem, const PieceGroups& groups)
    : size_(problem.puzzle.size), rows_(size_.squares()) {
  if (weights.nats.empty()) return;
  std::map<std::vector<int>, std::uint32_t> known;
  for (const Square square : problem.open) {
    std::vector<GroupMove> moves = groups.moves_by_kind.at(problem.moves.kind_at(square));
    if (groups.hole) moves.push_back(*groups.hole);
    const auto nats_of = [&](GroupMove move) {
      return groups.is_hole(move) ? 0 : weights(square, placement_of(groups.first_piece_in(move)));
    };
    double best = std::numeric_limits<double>::lowest();
    for (const GroupMove move : moves) best = std::max(best, nats_of(move));
    std::vector<int> row(groups.shown.size());
    for (const GroupMove move : moves)
      row[move] = static_cast<int>(std::lround(std::max(nats_of(move) - best, -max_weight_gap) * merit_unit));
    const auto [entry, is_new] = known.try_emplace(row, table_.size());
    if (is_new) table_.insert(table_.end(), row.begin(), row.end());
    rows_[index_of(size_, square)] = entry->second;
  }
}

}  // namespace edgematch::detail
