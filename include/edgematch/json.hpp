#pragma once

// Results as the program prints them under `--json`. Each is one object on one line, with exact counts as
// decimal strings. docs/program.md lists the keys.
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/estimate.hpp"
#include "edgematch/ledger.hpp"
#include "edgematch/maximize.hpp"
#include "edgematch/result.hpp"
#include "edgematch/tune.hpp"
#include "edgematch/verify.hpp"

namespace edgematch {

/// As `count`.
[[nodiscard]] std::string format_json(const Result& result);
/// As `solve`, with the boards that its callback was given.
[[nodiscard]] std::string format_json(const Result& result, const Problem& problem,
                                      const std::vector<Board>& boards);
/// One element of `boards`. With a region, it shows the rectangle around that.
[[nodiscard]] std::string format_json(const Puzzle& puzzle, const Board& board,
                                      const std::vector<Square>& region = {});
/// As `maximize`.
[[nodiscard]] std::string format_json(const MaximizeResult& result, const Puzzle& puzzle);
/// As `merge`.
[[nodiscard]] std::string format_json(const Merged& merged);
[[nodiscard]] std::string format_json(const MergedStandings& merged);
/// As `estimate`. The time is null without a rate, such as `Solver::measure_rate` gives.
[[nodiscard]] std::string format_json(const Estimate& estimate, std::optional<double> nodes_per_second = {});
/// As `estimate --search guided`, with the rate of `Solver::measure_hunt_rate`.
[[nodiscard]] std::string format_json(const HuntEstimate& estimate,
                                      std::optional<double> nodes_per_second = {});
/// As `rank`.
[[nodiscard]] std::string format_json(const std::vector<RankedUnit>& units);
/// As `verify`.
[[nodiscard]] std::string format_json(const Verdict& verdict);
/// As `devices`, with what `device_advice` gives.
[[nodiscard]] std::string format_json(const std::vector<DeviceInfo>& devices, std::string_view advice = {});
/// As `tune`, with the trials that its callback was given.
[[nodiscard]] std::string format_json(const Tuned& tuned, const std::vector<Trial>& trials = {});

/// The words under the key `stopped_by`, such as "time limit". They are empty for a complete search.
[[nodiscard]] std::string_view stopped_by(Status status);
[[nodiscard]] std::string_view stopped_by(MaximizeResult::Ending ending);

}  // namespace edgematch
