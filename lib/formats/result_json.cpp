// Results as JSON. Most keys come from options/result_fields.hpp, and the rest are added here.
#include <nlohmann/json.hpp>

#include "model/text.hpp"
#include "options/result_fields.hpp"

namespace edgematch {
namespace {

using namespace detail;
using Json = nlohmann::ordered_json;

/// Names of devices and files need not be valid UTF-8, so bad bytes are replaced.
std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// The keys that do not show one field as it is.
Json more_keys(const auto&) { return Json::object(); }
Json more_keys(const KernelCheck& check) {
  return {{"device", check.device.index}, {"passed", check.failure.empty()}};
}
Json more_keys(const TallyEntry& entry) {
  return {{"piece", entry.placement.piece}, {"turns", entry.placement.turns}};
}
Json more_keys(const PlanSummary& plan) { return {{"pruning", plan.looks_ahead ? "look-ahead" : "none"}}; }
Json more_keys(const Trial& trial) {
  const auto stretch = trial.tuning.stretch;
  return {{"device", trial.device.name},
          {"stretch", stretch ? Json(*stretch) : Json()},
          {"failure", or_null(trial.failure)}};
}
Json more_keys(const DeviceStatistics& one) {
  return {{"index", one.device.index},
          {"name", one.device.name},
          {"units", std::to_string(one.units)},
          {"audited", std::to_string(one.audited)},
          {"failure", or_null(one.failure)}};
}
Json more_keys(const RankedUnit& unit) {
  std::string pieces;
  for (const Hint& hint : unit.board.as_hints())
    pieces += (pieces.empty() ? "" : " ") + to_string(hint.square) + "=" + to_string(hint.placement);
  return {{"pieces", pieces}};
}

template <class Value>
Json json_of(const Value& value) {
  if constexpr (HasRecord<Value>) {
    Json json = more_keys(value);
    for_each_field<Value>([&](const auto& field) {
      if constexpr (!std::is_null_pointer_v<decltype(field.key)>)
        json[field.key] = json_of(value.*field.member);
    });
    return json;
  } else if constexpr (std::is_same_v<Value, Count>) {
    return value.to_string();
  } else if constexpr (std::is_same_v<Value, Width> || std::is_same_v<Value, UnitNumber>) {
    // Like counts, these outgrow the 53 bits of a JSON number.
    return std::to_string(static_cast<std::uint64_t>(value));
  } else if constexpr (std::is_same_v<Value, Seconds>) {
    return value.count();
  } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
    return path_text(value);
  } else if constexpr (std::is_same_v<Value, Fault::Kind>) {
    return fault_names.at(static_cast<std::size_t>(value));
  } else if constexpr (requires { edgematch::to_string(value); }) {
    return edgematch::to_string(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? json_of(*value) : Json();
  } else if constexpr (requires { typename Value::mapped_type; }) {
    Json counts = Json::object();
    for (const auto& [measure, count] : value) counts[Json(measure).dump()] = json_of(count);
    return counts;
  } else if constexpr (requires { value.begin(); } && !std::is_same_v<Value, std::string>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(json_of(item));
    return list;
  } else {
    return value;
  }
}

/// The boards, and then the other keys.
Json with_boards(const Puzzle& puzzle, const std::vector<Board>& boards, const std::vector<Square>& region,
                 const Json& others) {
  Json json{{"boards", Json::array()}};
  std::optional<BoardWriter> writer;
  for (const Board& board : boards) {
    std::string text;
    (writer ? *writer : writer.emplace(puzzle, region)).append_json(board, text);
    json["boards"].push_back(Json::parse(text));
  }
  json.update(others);
  return json;
}

/// For a Result or a Merged. Counts that were not asked for have no key.
Json counts_json(const auto& counts) {
  Json json{{"status", counts.complete() ? "complete" : "stopped"}};
  json.update(json_of(counts));
  if (counts.nodes_by_depth.empty()) json.erase("nodes_by_depth");
  if (!counts.tally) json.erase("tally");
  return json;
}

Json result_json(const Result& result) {
  Json json = counts_json(result);
  if (!result.complete()) json["stopped_by"] = stopped_by(result.status);
  if (!result.busy) json.erase("busy");
  if (!result.states) json.erase("states");
  json["devices"] = json_of(result.devices);
  return json;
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
  return dumped(with_boards(problem.puzzle, boards, problem.region, result_json(result)));
}

std::string format_json(const Puzzle& puzzle, const Board& board, const std::vector<Square>& region) {
  // The board may be a block that is cropped already.
  Puzzle sized = puzzle;
  sized.size = board.size();
  return dumped(with_boards(sized, {board}, region, Json::object())["boards"].front());
}

std::string format_json(const Completion& completion, const BoardWriter& writer) {
  std::string text = dumped(json_of(completion));
  text.replace(text.size() - 1, 1, R"(,"boards":[)");
  for (const Board& board : completion.boards) {
    if (text.back() != '[') text += ',';
    writer.append_json(board, text);
  }
  return text + "]}";
}

std::string format_json(const MaximizeResult& result, const Puzzle& puzzle) {
  Json json = with_boards(puzzle, result.boards, {}, json_of(result));
  json["stopped_by"] = stopped_by(result.ending);
  json["strategy"] = Json::parse(format_strategy(result.strategy));
  return dumped(json);
}

std::string format_json(const Merged& merged) {
  Json json = with_boards(merged.puzzle, merged.boards, merged.region, counts_json(merged));
  Seconds seconds{};
  for (const auto& device : merged.devices) seconds += device.seconds;
  json["seconds"] = seconds.count();
  json["units"] = merged.units ? Json(std::to_string(*merged.units)) : Json();
  if (merged.search == Search::guided) json["width"] = json_of(merged.width);
  return dumped(json);
}

std::string format_json(const MergedStandings& merged) {
  return dumped(with_boards(merged.puzzle, merged.boards, {}, json_of(merged)));
}

std::string format_json(const Estimate& estimate, std::optional<double> nodes_per_second) {
  Json json{{"search", to_string(Search::exact)},
            {"nodes_per_second", json_of(nodes_per_second)},
            {"seconds", nodes_per_second ? Json(estimate.nodes.value / *nodes_per_second) : Json()}};
  json.update(json_of(estimate.plan));
  json.update(json_of(estimate));
  if (estimate.merging) json["seconds"] = json_of(estimate.merging->seconds);
  json["nodes"]["theory"] = estimate.theory.nodes;
  json["solutions"]["theory"] = estimate.theory.solutions;
  for (std::size_t level = 0; level < estimate.nodes_by_depth.size(); ++level)
    json["nodes_by_depth"][level]["theory"] = estimate.theory.nodes_by_depth.at(level);
  return dumped(json);
}

std::string format_json(const HuntEstimate& estimate, std::optional<double> nodes_per_second) {
  const auto nodes = estimate.nodes_per_solution;
  Json json{{"search", to_string(Search::guided)},
            {"nodes_per_second", json_of(nodes_per_second)},
            {"seconds_per_solution", nodes && nodes_per_second ? Json(*nodes / *nodes_per_second) : Json()}};
  json.update(json_of(estimate));
  return dumped(json);
}

std::string format_json(const std::vector<RankedUnit>& units) { return dumped({{"units", json_of(units)}}); }

std::string format_json(const Verdict& verdict) { return dumped(json_of(verdict)); }

std::string format_json(const DeviceReport& report) {
  return dumped({{"devices", json_of(report.devices)},
                 {"advice", report.advice},
                 {"skipped", json_of(report.skipped)},
                 {"checks", json_of(report.checks)}});
}

std::string format_json(const std::vector<DeviceInfo>& devices, std::string_view advice) {
  return dumped({{"devices", json_of(devices)}, {"advice", advice}});
}

std::string format_json(const Tuned& tuned, const std::vector<Trial>& trials) {
  Json json{{"trials", json_of(trials)}};
  json.update(json_of(tuned));
  return dumped(json);
}

}  // namespace edgematch
