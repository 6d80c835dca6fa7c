#pragma once

// How soon a hunt finds a solution. Complex theory gives the number of solutions, and sampled beams the share
// of them that a pass of each width holds.
#include <stop_token>

#include "edgematch/estimate.hpp"
#include "guided/pass.hpp"

namespace edgematch::detail {

/// A forecast that only chooses between searches is not worth a second of larger samples.
enum class Forecasting { to_report, to_choose };

class HuntForecast {
 public:
  /// With a width, forecasts that pass alone, and else the whole series. A stop leaves the wider passes out.
  HuntForecast(const GuidedPlan& plan, std::optional<Width> only_width, const std::stop_token& stop = {},
               Forecasting forecasting = Forecasting::to_report);

  /// The chance of a solution in the passes before this one, and in this share of it. Each pass is searched
  /// only in the share `shard`.
  [[nodiscard]] double chance_by(Width width, double share_done, double shard) const;
  /// The nodes that the search is expected to go on for from there. Empty if no solution is in sight.
  [[nodiscard]] std::optional<double> nodes_to_solution(Width width, double share_done, double shard) const;
  [[nodiscard]] HuntEstimate estimate() const;

 private:
  struct Step {
    Width width{};
    double nodes = 0;
    /// The expected solutions that no earlier pass holds.
    double solutions = 0;
  };

  std::vector<Step> steps_;
};

}  // namespace edgematch::detail
