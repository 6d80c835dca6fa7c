#pragma once

// The ledger of a guided search: the boards that it found, and the units of its passes that are finished.
#include <numeric>

#include "edgematch/maximize.hpp"
#include "ledger/records.hpp"
#include "ledger/unit_ranges.hpp"

namespace edgematch::detail {

struct ScoreHeader {
  CheckedProblem problem;
  /// Empty for a hunt for solutions.
  std::optional<Goal> goal;
  /// For `Goal::rows`, where it decides which boards count: the open squares in the order in which they must
  /// be filled. Ledgers before version 4 do not have it.
  std::vector<Square> rows_order{};
  /// For a hunt from a caller's starts, their fingerprint. Such a hunt is never whole.
  std::string starts{};
};

/// Names the tree of one pass.
struct PassId {
  /// The fingerprint of its plan.
  std::string plan{};
  Seed seed{};
  Width width{};

  friend auto operator<=>(const PassId&, const PassId&) = default;  // NOLINT(modernize-use-nullptr)
};

/// What a stretch of one device's work counted.
struct WorkCounts {
  std::string device{};
  Seconds seconds{};
  std::vector<Count> nodes_by_depth{};
  /// The whole boards, by their matched joins or, for the other goals, their pieces.
  std::map<int, Count> boards{};

  [[nodiscard]] Count nodes() const {
    return std::accumulate(nodes_by_depth.begin(), nodes_by_depth.end(), Count{});
  }
};

struct UnitsRecord {
  PassId pass{};
  UnitRange units{};
  /// True if no node of these units was left out.
  bool cuts_nothing = false;
  WorkCounts counts{};
  /// Which of the plan's orders they were searched in.
  std::size_t order = 0;
  /// True if their cuts followed the rest of the run, so that another search of them counts other nodes.
  bool varies = false;
};

/// Work in a ledger of version 1 that has no units. Its seed and number tell repeats apart.
struct StintRecord {
  std::pair<Seed, std::uint64_t> id{};
  WorkCounts counts{};
};

/// Begins a new ledger.
void write_header(LedgerFile& ledger, const ScoreHeader& header);

std::string encode(const UnitsRecord& record);
std::string encode(const std::vector<Board>& boards);
/// A hunt can have millions of small blocks, so this holds only their open squares.
std::string encode_solutions(const CheckedProblem& problem, const std::vector<Board>& boards);

/// Empty for a new ledger. Throws InputError for that of an exact search.
std::optional<ScoreHeader> read_score_header(LedgerFile& ledger);
/// Why the two describe different searches. Empty if they do not.
std::string difference(const ScoreHeader& recorded, const ScoreHeader& wanted);
/// These two throw InputError for a file that is no ledger.
bool has_header(const std::filesystem::path& file);
bool is_hunt_ledger(const std::filesystem::path& file);

/// Each may be empty. What they throw as InputError gets the line's number.
struct ScoreRecordVisitor {
  std::function<void(const UnitsRecord&)> on_units{};
  std::function<void(const StintRecord&)> on_stint{};
  std::function<void(const Board&)> on_board{};
};

void read_score_records(LedgerFile& ledger, const ScoreHeader& header, const ScoreRecordVisitor& visitor);

}  // namespace edgematch::detail
