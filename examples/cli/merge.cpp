#include <algorithm>
#include <iostream>

#include "board_stream.hpp"
#include "inputs.hpp"
#include "interrupt.hpp"
#include "standings.hpp"

namespace cli {

using namespace edgematch;

static Json merged_json(const Merged& merged, const Result& counts) {
  Json json = counts_json(counts);
  json["units"] = merged.units ? Json(std::to_string(*merged.units)) : Json();
  json["done"] = merged.done;
  json["missing"] = to_string(merged.missing);
  json["confirmations"] = merged.confirmations;
  json["conflicts"] = json["devices"] = Json::array();
  for (const Conflict& conflict : merged.conflicts) {
    json["conflicts"].push_back({{"unit", std::to_string(static_cast<std::uint64_t>(conflict.unit))},
                                 {"description", conflict.description}});
  }
  for (const auto& device : merged.devices) {
    json["devices"].push_back({{"name", device.name},
                               {"nodes", device.nodes.to_string()},
                               {"busy_seconds", device.seconds.count()}});
  }
  return json;
}

static ExitStatus merge_scores(const Arguments& arguments) {
  if (!arguments.units.empty()) throw InputError("--units does not apply: best-score ledgers have no units");
  const MergedStandings merged = merge_score_ledgers({arguments.files.begin(), arguments.files.end()});
  if (arguments.json) {
    Json json = standings_json(merged.puzzle, merged);
    json["repeats"] = merged.repeats;
    print_json(json);
    return finished;
  }
  print_standings(arguments, merged.puzzle, merged);
  std::cout << "time       " << duration_text(merged.device_time) << " on all devices\n";
  if (merged.repeats > 0)
    std::cout << "repeats    " << merged.repeats << " stints used the same seed as another, and count once\n";
  return finished;
}

static Merged merge_and_list(const Arguments& arguments, BoardStream& boards) {
  const auto print = [&](const Merged& merged, const Board& board) {
    boards.print(merged.puzzle, merged.region, board);
    if (!std::cout) throw StorageError("cannot write to standard output");
  };
  try {
    return merge_ledgers({arguments.files.begin(), arguments.files.end()}, {units_of(arguments), print});
  } catch (const std::exception& error) {
    boards.fail(error);
    throw;
  }
}

ExitStatus run_merge(const Arguments& arguments) {
  const Interrupt interrupt;
  if (std::any_of(arguments.files.begin(), arguments.files.end(), is_score_ledger))
    return merge_scores(arguments);
  BoardStream boards(arguments, BoardStream::Style::url);
  const Merged merged = merge_and_list(arguments, boards);
  Result counts{merged.complete() ? Status::complete : Status::cancelled, merged.solutions, merged.distinct,
                merged.nodes};
  counts.whole = merged.whole;
  if (arguments.by_depth || arguments.json) counts.nodes_by_depth = merged.nodes_by_depth;
  for (const auto& device : merged.devices) counts.seconds += device.seconds;
  const ExitStatus status = merged.complete() ? finished : fault_found;
  if (arguments.json) {
    boards.close_json(merged_json(merged, counts));
    return status;
  }

  std::cout << "status     "
            << (merged.complete()          ? "complete"
                : merged.conflicts.empty() ? "has gaps"
                                           : "has conflicts")
            << (arguments.units.empty() ? "" : ", for the chosen units") << '\n';
  // Rounding must not make a gap look like 100%.
  std::cout << "done       " << percent(merged.complete() ? 1 : std::min(merged.done, 0.999))
            << " of the units\n";
  print_counts(counts);
  for (const auto& device : merged.devices) {
    std::cout << "device     " << device.name << ": " << with_commas(device.nodes) << " nodes, busy "
              << duration_text(device.seconds) << '\n';
  }
  if (merged.confirmations > 0)
    std::cout << "confirmed  " << with_commas(merged.confirmations) << " repeats\n";
  for (const Conflict& conflict : merged.conflicts)
    std::cout << "conflict   " << conflict.description << '\n';
  if (!merged.missing.empty()) std::cout << "missing    --units " << to_string(merged.missing) << '\n';
  return status;
}

}  // namespace cli
