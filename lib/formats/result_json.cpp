// Results as JSON. The keys are released: add to them, but never rename or drop one.
#include <nlohmann/json.hpp>

#include "edgematch/board_writer.hpp"
#include "edgematch/formats.hpp"
#include "edgematch/json.hpp"

#include "model/text.hpp"

namespace edgematch {
namespace {

using Json = nlohmann::ordered_json;

/// Names of devices and files need not be valid UTF-8, so bad bytes are replaced.
std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Item, class Convert>
Json list_of(const std::vector<Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

std::string count_text(const Count& count) { return count.to_string(); }
std::string square_text(Square square) { return to_string(square); }
std::string unit_text(UnitNumber unit) { return std::to_string(static_cast<std::uint64_t>(unit)); }

Json boards_json(const Puzzle& puzzle, const std::vector<Board>& boards, const std::vector<Square>& region) {
  if (boards.empty()) return Json::array();
  const BoardWriter writer(puzzle, region);
  return list_of(boards, [&](const Board& board) {
    std::string text;
    writer.append_json(board, text);
    return Json::parse(text);
  });
}

Json device_json(const DeviceInfo& device) {
  return {{"index", device.index},
          {"name", device.name},
          {"kind", to_string(device.kind)},
          {"vendor", device.vendor},
          {"platform", device.platform},
          {"driver", device.driver},
          {"compute_units", device.compute_units},
          {"global_memory_bytes", device.global_memory_bytes},
          {"local_memory_bytes", device.local_memory_bytes}};
}

Json skipped_json(const SkippedDevice& device) {
  return {{"name", device.name},
          {"platform", device.platform},
          {"driver", device.driver},
          {"reason", device.reason}};
}

Json check_json(const KernelCheck& check) {
  return {{"device", check.device.index},
          {"kernel", check.kernel},
          {"puzzle", to_string(check.puzzle)},
          {"passed", check.failure.empty()},
          {"failure", check.failure},
          {"checked_nodes", check.checked_nodes.to_string()},
          {"nodes_per_second", check.nodes_per_second},
          {"layout", check.layout}};
}

Json statistics_json(const DeviceStatistics& one) {
  return {{"index", one.device.index},
          {"name", one.device.name},
          {"kernel", one.kernel},
          {"units", std::to_string(one.units)},
          {"nodes", one.nodes.to_string()},
          {"launches", one.launches},
          {"busy_seconds", one.busy.count()},
          {"lane_utilisation", one.lane_utilisation},
          {"audited", std::to_string(one.audited)},
          {"failure", or_null(one.failure)}};
}

Json tally_entry_json(const TallyEntry& entry) {
  return {{"square", to_string(entry.square)},
          {"piece", entry.placement.piece},
          {"turns", entry.placement.turns},
          {"solutions", entry.solutions.to_string()}};
}

/// The keys that a Result and a Merged share.
template <class Counts>
Json counts_json(const Counts& counts, Seconds seconds) {
  Json json{{"status", counts.complete() ? "complete" : "stopped"},
            {"whole", counts.whole},
            {"solutions", counts.solutions.to_string()},
            {"distinct", counts.distinct ? Json(counts.distinct->to_string()) : Json()},
            {"nodes", counts.nodes.to_string()}};
  if (!counts.nodes_by_depth.empty()) json["nodes_by_depth"] = list_of(counts.nodes_by_depth, count_text);
  if (counts.tally) json["tally"] = list_of(*counts.tally, tally_entry_json);
  json["seconds"] = seconds.count();
  json["search"] = to_string(counts.search);
  return json;
}

Json result_json(const Result& result) {
  Json json = counts_json(result, result.seconds);
  if (!result.complete()) json["stopped_by"] = stopped_by(result.status);
  json["devices"] = list_of(result.devices, statistics_json);
  return json;
}

std::string width_text(Width width) { return std::to_string(static_cast<std::uint64_t>(width)); }

template <class Measure>
Json counts_by(const std::map<Measure, Count>& counts) {
  Json json = Json::object();
  for (const auto& [measure, count] : counts)
    json[std::to_string(static_cast<int>(measure))] = count.to_string();
  return json;
}

Json standings_json(const Standings& standings, const Puzzle& puzzle) {
  return {{"goal", to_string(standings.goal)},
          {"score", standings.score},
          {"placed", standings.placed},
          {"joins", standings.perfect},
          {"boards", boards_json(puzzle, standings.boards, {})},
          {"boards_by_score", counts_by(standings.boards_by_score)},
          {"boards_by_placed", counts_by(standings.boards_by_placed)},
          {"nodes", standings.nodes.to_string()},
          {"nodes_by_depth", list_of(standings.nodes_by_depth, count_text)},
          {"device_seconds", standings.device_time.count()}};
}

Json ranked_unit_json(const RankedUnit& unit) {
  std::string pieces;
  for (const Hint& hint : unit.board.as_hints())
    pieces += (pieces.empty() ? "" : " ") + to_string(hint.square) + "=" + to_string(hint.placement);
  return {{"unit", unit_text(unit.unit)},
          {"solutions", unit.solutions},
          {"nodes", unit.nodes},
          {"pieces", pieces}};
}

Json fault_json(const Fault& fault) {
  constexpr std::array kinds{"unknown_piece", "repeated_piece", "turned_piece", "rim", "mismatch", "hint"};
  return {{"kind", kinds.at(static_cast<std::size_t>(fault.kind))},
          {"squares", list_of(fault.squares, square_text)},
          {"description", fault.description}};
}

Json trial_json(const Trial& trial) {
  return {{"device", trial.device.name},
          {"kernel", trial.kernel},
          {"stretch", or_null(trial.tuning.stretch)},
          {"nodes_per_second", trial.nodes_per_second},
          {"lane_utilisation", trial.lane_utilisation},
          {"failure", or_null(trial.failure)}};
}

}  // namespace

std::string_view stopped_by(Status status) {
  constexpr std::array reasons{"", "time limit", "signal", "limit of boards", "width"};
  return reasons.at(static_cast<std::size_t>(status));
}

std::string_view stopped_by(MaximizeResult::Ending ending) {
  constexpr std::array reasons{"perfect board", "target", "time limit", "signal", "width", "proof"};
  return reasons.at(static_cast<std::size_t>(ending));
}

std::string format_json(const Result& result) { return dumped(result_json(result)); }

std::string format_json(const Result& result, const Problem& problem, const std::vector<Board>& boards) {
  Json json{{"boards", boards_json(problem.puzzle, boards, problem.region)}};
  json.update(result_json(result));
  return dumped(json);
}

std::string format_json(const Puzzle& puzzle, const Board& board, const std::vector<Square>& region) {
  // The board may be a block that is cropped already.
  Puzzle sized = puzzle;
  sized.size = board.size();
  return dumped(boards_json(sized, {board}, region).front());
}

std::string format_json(const Completion& completion, const BoardWriter& writer) {
  std::string text = dumped({{"index", completion.index},
                             {"solutions", completion.solutions.to_string()},
                             {"nodes", completion.nodes.to_string()}});
  text.replace(text.size() - 1, 1, R"(,"boards":[)");
  for (const Board& board : completion.boards) {
    if (text.back() != '[') text += ',';
    writer.append_json(board, text);
  }
  return text + "]}";
}

std::string format_json(const MaximizeResult& result, const Puzzle& puzzle) {
  Json json = standings_json(result, puzzle);
  json["optimal"] = result.optimal;
  json["stopped_by"] = stopped_by(result.ending);
  json["seconds"] = result.seconds.count();
  json["strategy"] = Json::parse(format_strategy(result.strategy));
  json["devices"] = list_of(result.devices, statistics_json);
  return dumped(json);
}

std::string format_json(const Merged& merged) {
  Seconds seconds{};
  for (const auto& device : merged.devices) seconds += device.seconds;
  Json json{{"boards", boards_json(merged.puzzle, merged.boards, merged.region)}};
  json.update(counts_json(merged, seconds));
  json["units"] = merged.units ? Json(std::to_string(*merged.units)) : Json();
  json["done"] = merged.done;
  if (merged.search == Search::guided) json["width"] = width_text(merged.width);
  json["missing"] = to_string(merged.missing);
  json["confirmations"] = merged.confirmations;
  json["torn"] = list_of(merged.torn, detail::path_text);
  json["devices"] = list_of(merged.devices, [](const Merged::DeviceWork& work) {
    return Json{
        {"name", work.name}, {"nodes", work.nodes.to_string()}, {"busy_seconds", work.seconds.count()}};
  });
  json["conflicts"] = list_of(merged.conflicts, [](const Conflict& conflict) {
    return Json{{"unit", unit_text(conflict.unit)}, {"description", conflict.description}};
  });
  return dumped(json);
}

std::string format_json(const MergedStandings& merged) {
  Json json = standings_json(merged, merged.puzzle);
  json["repeats"] = merged.repeats;
  json["lower_bounds"] = merged.lower_bounds;
  json["torn"] = list_of(merged.torn, detail::path_text);
  json["width"] = width_text(merged.width);
  json["done"] = merged.done;
  return dumped(json);
}

std::string format_json(const Estimate& estimate, std::optional<double> nodes_per_second) {
  const auto approximate = [](const Approximate& number, double theory) {
    return Json{{"value", number.value}, {"error", number.error}, {"theory", theory}};
  };
  Json by_depth = Json::array();
  for (std::size_t level = 0; level < estimate.nodes_by_depth.size(); ++level)
    by_depth.push_back(approximate(estimate.nodes_by_depth[level], estimate.theory.nodes_by_depth.at(level)));
  return dumped({{"search", to_string(Search::exact)},
                 {"nodes", approximate(estimate.nodes, estimate.theory.nodes)},
                 {"solutions", approximate(estimate.solutions, estimate.theory.solutions)},
                 {"nodes_per_second", or_null(nodes_per_second)},
                 {"seconds", nodes_per_second ? Json(estimate.nodes.value / *nodes_per_second) : Json()},
                 {"pinned_piece", or_null(estimate.plan.pinned)},
                 {"pruning", estimate.plan.looks_ahead ? "look-ahead" : "none"},
                 {"split_depth", estimate.plan.split_depth},
                 {"order", list_of(estimate.plan.order, square_text)},
                 {"nodes_by_depth", by_depth}});
}

std::string format_json(const HuntEstimate& estimate, std::optional<double> nodes_per_second) {
  const auto nodes = estimate.nodes_per_solution;
  const auto pass_json = [](const HuntEstimate::Pass& pass) {
    return Json{{"width", width_text(pass.width)}, {"nodes", pass.nodes}, {"chance", pass.chance}};
  };
  return dumped(
      {{"search", to_string(Search::guided)},
       {"nodes_per_solution", or_null(nodes)},
       {"nodes_per_second", or_null(nodes_per_second)},
       {"seconds_per_solution", nodes && nodes_per_second ? Json(*nodes / *nodes_per_second) : Json()},
       {"passes", list_of(estimate.passes, pass_json)}});
}

std::string format_json(const std::vector<RankedUnit>& units) {
  return dumped({{"units", list_of(units, ranked_unit_json)}});
}

std::string format_json(const Verdict& verdict) {
  return dumped({{"valid", verdict.valid},
                 {"solved", verdict.solved},
                 {"score", verdict.score},
                 {"joins", verdict.joins},
                 {"placed", verdict.placed},
                 {"hints_held", verdict.hints_held},
                 {"faults", list_of(verdict.faults, fault_json)}});
}

std::string format_json(const DeviceReport& report) {
  return dumped({{"devices", list_of(report.devices, device_json)},
                 {"advice", report.advice},
                 {"skipped", list_of(report.skipped, skipped_json)},
                 {"checks", list_of(report.checks, check_json)}});
}

std::string format_json(const std::vector<DeviceInfo>& devices, std::string_view advice) {
  return dumped({{"devices", list_of(devices, device_json)}, {"advice", advice}});
}

std::string format_json(const Tuned& tuned, const std::vector<Trial>& trials) {
  return dumped({{"trials", list_of(trials, trial_json)},
                 {"best", list_of(tuned.best, trial_json)},
                 {"file", detail::path_text(tuned.file)}});
}

}  // namespace edgematch
