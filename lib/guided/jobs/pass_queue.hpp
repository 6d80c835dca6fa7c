#pragma once

#include <deque>

#include "guided/beam/beam.hpp"
#include "guided/depth_first/cut_pass.hpp"
#include "guided/jobs/order_race.hpp"
#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

/// What is known of the nodes that there is time for.
struct NodeBudget {
  /// Nodes a second: the best so far, which narrow passes keep low, and a guess.
  double measured_rate = 0;
  double guessed_rate = 0;
  Seconds time{};
};

/// Which passes of a plan to search, and which of their units.
struct PassSelection {
  Seed seed{};
  UnitRange units{0, pass_units};
  /// Empty for the whole series.
  std::optional<Width> only_width{};
  /// If true, passes are sized by the budget. Otherwise the series is fixed, so that all shards follow it.
  bool follows_clock = false;
  /// If true, the budget also bounds each race.
  bool has_time_limit = false;
  std::function<NodeBudget()> budget = [] { return NodeBudget{}; };
};

/// A pass that is under way. Several devices may use it at once.
class RunningPass {
 public:
  /// Its race is planned as if the search had time for only `most_nodes`.
  RunningPass(const GuidedPlan& plan, PassId id, UnitRange units, double most_nodes,
              const FinishedPasses& finished);

  [[nodiscard]] const PassId& id() const { return id_; }
  /// An estimate, for all its units.
  [[nodiscard]] double nodes() const { return nodes_; }
  [[nodiscard]] bool is_narrow() const;
  /// Each order's beam is made when it is first needed.
  Beam& beam(std::size_t order);
  /// For a depth-first pass, which has one order. The tree must be that order's.
  CutPass& cut_pass(const std::shared_ptr<const CutTree>& tree);
  [[nodiscard]] const PassShape& shape() const { return shape_; }
  /// Calls `use` with the race, while no other thread does.
  auto with_race(const auto& use) {
    const std::lock_guard lock(race_mutex_);
    return use(race_);
  }

 private:
  struct LazyBeam {
    std::mutex mutex;
    std::optional<Beam> beam;
  };

  PassShape shape_;
  PassId id_;
  double nodes_;
  std::vector<LazyBeam> beams_;
  std::mutex cut_pass_mutex_;
  std::optional<CutPass> cut_pass_;
  std::mutex race_mutex_;
  OrderRace race_;
};

struct PassChunk {
  std::shared_ptr<RunningPass> pass;
  UnitRange units;
  /// Set for a heat of the pass's race. Other chunks take the order that leads when they start.
  std::optional<std::size_t> heat_order{};

  /// An estimate.
  [[nodiscard]] double nodes() const { return pass->nodes() * units.share(); }
};

/// Hands out the unfinished units of each pass in turn.
class PassQueue {
 public:
  PassQueue(const GuidedPlan& plan, const PassSelection& selection, FinishedPasses finished);

  /// A heat, a whole narrow pass, or else a chunk of about `nodes`, with at most `most_share` of the selected
  /// units. Empty if no work is waiting.
  std::optional<PassChunk> take(double nodes, double most_share);
  void give_back(PassChunk chunk) { waiting_.push_front(std::move(chunk)); }

  [[nodiscard]] bool is_drained() const { return waiting_.empty() && !next_width_; }
  /// True if there was nothing to search, or the ledger has finished a pass that left no node out.
  [[nodiscard]] bool was_exhausted() const { return was_exhausted_; }

 private:
  [[nodiscard]] PassId id_of(Width width) const { return {fingerprint_, selection_.seed, width}; }
  /// Finds the next pass that has work left, if there is one.
  void prepare_after(Width last);
  void start_pass(Width width);

  const GuidedPlan& plan_;
  std::string fingerprint_;
  PassSelection selection_;
  FinishedPasses finished_;
  bool was_exhausted_ = false;
  std::deque<PassChunk> waiting_;
  /// Of this run.
  int passes_started_ = 0;
  std::optional<Width> next_width_;
};

}  // namespace edgematch::detail
