#pragma once

#include <deque>

#include "guided/pass.hpp"
#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

/// Which passes of a plan to search, and which of their units.
struct PassSelection {
  Seed seed{};
  UnitRange units{0, pass_units};
  /// Empty for the whole series.
  std::optional<Width> only_width{};
  /// If set, says how many nodes there is time for. Otherwise the series is fixed, so that all shards follow
  /// it.
  std::function<double()> affordable_nodes{};
};

struct PassChunk {
  std::shared_ptr<const Pass> pass;
  UnitRange units;

  /// The pilot's estimate.
  [[nodiscard]] double nodes() const { return pass->nodes * static_cast<double>(units.size()) / pass_units; }
};

/// Hands out the unfinished units of each pass in turn.
class PassQueue {
 public:
  PassQueue(const GuidedPlan& plan, const PassSelection& selection, FinishedPasses finished);

  /// A chunk of about `nodes`, with at most `most_share` of the selected units. Empty if no work is waiting.
  /// `make_pass` is called when a new pass begins.
  std::optional<PassChunk> take(double nodes, double most_share, const std::function<Pass(Width)>& make_pass);
  void give_back(PassChunk chunk) { waiting_.push_front(std::move(chunk)); }

  [[nodiscard]] bool is_drained() const { return waiting_.empty() && !next_width_; }
  /// True if the last pass leaves no node out.
  [[nodiscard]] bool cuts_nothing() const { return cuts_nothing_; }
  [[nodiscard]] bool has_brief_pilot(Width width) const;
  [[nodiscard]] PassId id_of(Width width) const;

 private:
  /// Finds the next pass that has work left, if there is one.
  void prepare_after(Width last);

  const GuidedPlan& plan_;
  std::string fingerprint_;
  PassSelection selection_;
  FinishedPasses finished_;
  /// A width that the user gave, now or in the run that is resumed.
  std::optional<Width> single_width_;
  bool cuts_nothing_ = false;
  std::deque<PassChunk> waiting_;
  Width last_width_{};
  std::optional<Width> next_width_;
};

}  // namespace edgematch::detail
