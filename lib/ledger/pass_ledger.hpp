#pragma once

#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

/// What one guided search has finished, and the file that keeps it, if it has one.
class PassLedger {
 public:
  struct Hooks {
    /// These two hear what the file holds.
    std::function<void(const WorkCounts&)> on_counts;
    std::function<void(const Board&)> on_board;
    /// May be empty.
    std::function<void(const std::string&)> on_warning;
  };

  /// `file` may be empty.
  PassLedger(ScoreHeader header, std::filesystem::path file)
      : header_(std::move(header)), path_(std::move(file)) {}

  /// Opens the file, and passes on what it holds. Then calls `search`, and closes the file however that ends.
  void keep_during(const Hooks& hooks, const std::function<void()>& search);

  void record(const std::vector<Board>& boards);
  void record(const UnitsRecord& units);

  [[nodiscard]] const CheckedProblem& problem() const { return header_.problem; }
  [[nodiscard]] bool has_file() const { return !path_.empty(); }
  [[nodiscard]] const FinishedPasses& finished() const { return finished_; }

 private:
  ScoreHeader header_;
  std::filesystem::path path_;
  std::unique_ptr<LedgerFile> file_;
  FinishedPasses finished_;
};

}  // namespace edgematch::detail
