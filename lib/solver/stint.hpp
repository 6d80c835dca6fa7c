#pragma once

#include <unordered_set>

#include "guided/score_tree.hpp"
#include "ledger/best_boards.hpp"
#include "model/random.hpp"

namespace edgematch::detail {

inline Random stream_of(StintId id) {
  return Random(Random(static_cast<std::uint64_t>(id.seed)).next() + id.number);
}

/// A chunk of a best-score search: a stretch of one device's time, with its own stream of random numbers.
class Stint {
 public:
  Stint(const ScoreTree& score_tree, StintId id, std::string device)
      : random(stream_of(id)),
        record{
            .id = id, .device = std::move(device), .nodes_by_depth = std::vector<Count>(score_tree.depth())},
        puzzle_(score_tree.problem().puzzle) {}

  /// Scores a board. Unless the stint has had one that looks the same, counts it and adds it to `new_boards`.
  Score add_board(Board board, std::vector<ScoredBoard>& new_boards) {
    ScoredBoard entry = scored(puzzle_, std::move(board));
    const Score score = entry.score;
    if (look_hashes_.insert(std::hash<std::string>{}(entry.look)).second) {
      record.boards_by_score[score] += 1;
      new_boards.push_back(std::move(entry));
    }
    return score;
  }

  Random random;
  StintRecord record;

 private:
  const Puzzle& puzzle_;
  std::unordered_set<std::size_t> look_hashes_;
};

/// How one device's best-score search reports to the whole, and hears of a stop.
struct ScoreHooks {
  /// Called once the device's kernels are built.
  std::function<void()> on_ready;
  /// Called after each launch, with its finished boards and its nodes.
  std::function<void(std::vector<ScoredBoard>&, std::uint64_t nodes)> on_launch;
  std::function<bool()> should_stop;
};

}  // namespace edgematch::detail
