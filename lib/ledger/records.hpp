#pragma once

// The ledger of an exact search. Its first record holds the plan. Each later one says that some ranges of the
// tree are finished, with their counts, or lists boards that were found. Records are only ever added, so a
// search resumes by skipping the ranges that it finds there.
#include "ledger/ledger_file.hpp"
#include "plan/cursor.hpp"
#include "plan/move_tally.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

struct Totals {
  Count nodes{};
  Count solutions{};
  /// See Symmetries::is_representative. Counted only if the plan needs its leaves.
  Count representatives{};

  Totals& operator+=(const Totals& other) {
    nodes += other.nodes;
    solutions += other.solutions;
    representatives += other.representatives;
    return *this;
  }
  friend bool operator==(const Totals&, const Totals&) = default;
};

/// Adds level by level, and grows `sum` if it is shorter.
template <class Number>
void add_by_depth(std::vector<Count>& sum, const std::vector<Number>& more) {
  sum.resize(std::max(sum.size(), more.size()));
  for (std::size_t level = 0; level < more.size(); ++level) sum[level] += more[level];
}

/// A finished range of one unit, with its counts. An empty `begin` is the unit's start, and `end_of_tree()`
/// is its end.
struct Slice {
  std::uint64_t unit = 0;
  Range part{};
  Totals totals{};
};

struct WorkRecord {
  std::string device{};
  Seconds seconds{};
  std::vector<Slice> slices{};
  std::vector<Count> by_depth{};
  /// Of the solutions of all its slices together.
  std::optional<MoveTally> tally{};
};

struct FoundBoard {
  std::uint64_t unit = 0;
  Path leaf{};
};

/// A ledger's first record: enough to rebuild its plan, whatever a later planner would choose.
struct Header {
  CheckedProblem problem;
  TreeSpec spec;
  int split_depth = 0;
  /// Every leaf is recorded, not just the first few boards.
  bool lists_boards = false;
  bool by_depth = false;
  /// Every record of work has a tally.
  bool tallies = false;
};

/// Why the two describe different searches. Empty if they do not.
std::string difference(const Header& recorded, const Header& wanted);

std::string encode(const Header& header);
std::string encode(const WorkRecord& work);
std::string encode(const std::vector<FoundBoard>& boards);

/// Calls `run`. However that ends, a pause record follows whatever this process appended to the ledger, so
/// that damage to its last real record is not taken for a torn tail. The ledger may be null, or set by
/// `run`.
void run_and_pause(const std::unique_ptr<LedgerFile>& ledger, const std::function<void()>& run);

/// Empty for a new ledger.
std::optional<Header> read_header(LedgerFile& ledger);

struct RecordVisitor {
  std::function<void(WorkRecord&)> on_work{};
  std::function<void(FoundBoard&)> on_board{};
};

/// Throws InputError for a record that does not belong to the tree.
void read_records(LedgerFile& ledger, const Tree& tree, const RecordVisitor& visitor);

}  // namespace edgematch::detail
