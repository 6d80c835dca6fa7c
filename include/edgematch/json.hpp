#pragma once

// Results as the program prints them under `--json`. Each is one object on one line, with exact counts as
// decimal strings. docs/program.md lists the keys.
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/board_writer.hpp"
#include "edgematch/check.hpp"
#include "edgematch/estimate.hpp"
#include "edgematch/export.hpp"
#include "edgematch/ledger.hpp"
#include "edgematch/maximize.hpp"
#include "edgematch/result.hpp"
#include "edgematch/solver.hpp"
#include "edgematch/tune.hpp"
#include "edgematch/verify.hpp"

namespace edgematch {

/// As `count`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Result& result);
/// As `solve`, with the boards that its callback was given.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Result& result, const Problem& problem,
                                                    const std::vector<Board>& boards);
/// One element of `boards`. With a region, it shows the rectangle around that.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Puzzle& puzzle, const Board& board,
                                                    const std::vector<Square>& region = {});
/// A line of `complete`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Completion& completion, const BoardWriter& writer);
/// As `maximize`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const MaximizeResult& result, const Puzzle& puzzle);
/// As `merge`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Merged& merged);
[[nodiscard]] EDGEMATCH_API std::string format_json(const MergedStandings& merged);
/// As `estimate`. The time is null without a rate, such as `Solver::measure_rate` gives.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Estimate& estimate,
                                                    std::optional<double> nodes_per_second = {});
/// As `estimate --search guided`, with the rate of `Solver::measure_hunt_rate`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const HuntEstimate& estimate,
                                                    std::optional<double> nodes_per_second = {});
/// As `rank`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const std::vector<RankedUnit>& units);
/// As `verify`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Verdict& verdict);
/// As `devices`.
[[nodiscard]] EDGEMATCH_API std::string format_json(const DeviceReport& report);
/// The same with only the devices, and what `device_advice` gives.
[[nodiscard]] EDGEMATCH_API std::string format_json(const std::vector<DeviceInfo>& devices,
                                                    std::string_view advice = {});
/// As `tune`, with the trials that its callback was given.
[[nodiscard]] EDGEMATCH_API std::string format_json(const Tuned& tuned,
                                                    const std::vector<Trial>& trials = {});

/// The words under the key `stopped_by`, such as "time limit". They are empty for a complete search.
[[nodiscard]] EDGEMATCH_API std::string_view stopped_by(Status status);
[[nodiscard]] EDGEMATCH_API std::string_view stopped_by(MaximizeResult::Ending ending);

}  // namespace edgematch
