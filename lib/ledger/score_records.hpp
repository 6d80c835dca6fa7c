#pragma once

// The ledger of a best-score search. There are no ranges to finish, so it records the best boards, and which
// streams of random numbers have been used.
#include "edgematch/maximize.hpp"
#include "ledger/records.hpp"

namespace edgematch::detail {

/// Names one stream of random numbers, which one device uses for one stint.
struct StintId {
  Seed seed{};
  std::uint64_t number = 0;

  friend auto operator<=>(const StintId&, const StintId&) = default;  // NOLINT(modernize-use-nullptr)
};

struct StintRecord {
  StintId id{};
  std::string device{};
  Seconds seconds{};
  std::map<Score, Count> boards_by_score{};
  std::vector<Count> nodes_by_depth{};
  /// How far the exact search has got, if this stint was a chunk of it.
  std::optional<Checkpoint> exact{};
};

/// `puzzle` as a CheckedProblem holds it.
std::string encode_score_header(const Puzzle& puzzle);
/// Written before the stint runs, so that it is not repeated after a crash.
std::string encode_claim(StintId id);
std::string encode(const StintRecord& stint);
std::string encode(const std::vector<Board>& boards);

/// Empty for a new ledger. Throws InputError for that of an exact search.
std::optional<Puzzle> read_score_header(LedgerFile& ledger);
/// Why a ledger's puzzle is not the wanted one. Empty if it is.
std::string difference(const Puzzle& recorded, const Puzzle& wanted);

struct ScoreRecordVisitor {
  std::function<void(StintId)> on_claim{};
  std::function<void(const StintRecord&)> on_stint{};
  /// May throw InputError, which then names the line.
  std::function<void(const Board&)> on_board{};
};

void read_score_records(LedgerFile& ledger, const Puzzle& puzzle, const ScoreRecordVisitor& visitor);

}  // namespace edgematch::detail
