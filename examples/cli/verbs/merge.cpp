#include <algorithm>
#include <iostream>

#include "board_stream.hpp"
#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct MergeArguments : Arguments {
  std::vector<std::string> files;
  bool by_depth = false;
  std::string plot;
  std::optional<std::uint64_t> shards;
};

using Ledgers = std::vector<std::filesystem::path>;

/// A folder stands for its files that end in .ledger.
Ledgers ledgers_of(const MergeArguments& options) {
  Ledgers ledgers;
  for (const std::string& name : options.files) {
    std::error_code is_no_folder;
    Ledgers inside;
    for (const auto& entry : std::filesystem::directory_iterator(path_from(name), is_no_folder)) {
      if (entry.path().extension() == ".ledger") inside.push_back(entry.path());
    }
    if (is_no_folder) inside.push_back(path_from(name));
    if (inside.empty() && !options.shards)
      throw InputError(name + ": this folder has no file that ends in .ledger");
    std::sort(inside.begin(), inside.end());
    ledgers.insert(ledgers.end(), inside.begin(), inside.end());
  }
  return ledgers;
}

void warn_of_torn(const Ledgers& torn) {
  for (const auto& file : torn) Console::warn(file.string() + ": its last record is torn, and is left out");
}

ExitStatus list_unfinished(const MergeArguments& options, const Ledgers& ledgers, Waiting& waiting) {
  Json indices = Json::array();
  for (const Shard shard :
       unfinished_shards(ledgers, options.shards.value(), options.values.read<MergeOptions>().units))
    indices.push_back(shard.index);
  waiting.end();
  if (options.json) {
    print_json({{"unfinished", indices}});
  } else {
    for (const Json& index : indices) std::cout << index << '\n';
  }
  return finished;
}

ExitStatus merge_scores(const MergeArguments& options, const Ledgers& ledgers, Waiting& waiting) {
  if (options.values.has("units"))
    throw InputError("--units does not apply: the units of a guided search cannot be chosen");
  if (!options.plot.empty())
    throw InputError("--plot draws a tally, which a best-score search does not have");
  const auto target = options.values.read<MaximizeOptions>().target;
  const MergedStandings merged =
      merge_score_ledgers(ledgers, target ? std::optional(static_cast<int>(*target)) : std::nullopt);
  waiting.end();
  warn_of_torn(merged.torn);
  if (options.json) {
    std::cout << format_json(merged) << '\n';
    return finished;
  }
  print_standings(merged.puzzle, merged, options.by_depth);
  std::cout << "time       " << duration_text(merged.device_time) << " on all devices\n";
  if (merged.width != Width{}) std::cout << "done       " << pass_text(merged.width, merged.done) << '\n';
  if (merged.time_to_target)
    std::cout << "forecast   " << forecast_text(merged.target, *merged.time_to_target) << " on one device\n";
  if (merged.repeats > 0)
    std::cout << "repeats    " << merged.repeats << " records are of work that another has, and count once\n";
  if (merged.lower_bounds)
    std::cout
        << "counts     are lower bounds: records disagree, or overlap in parts that cannot be told apart\n";
  return finished;
}

Merged merge_and_list(const MergeArguments& options, const Ledgers& ledgers, BoardStream& boards,
                      Waiting& waiting) {
  const auto print = [&](const Merged& merged, const Board& board) {
    const auto paused = waiting.pause();
    boards.print(merged.puzzle, merged.region, board);
    if (boards.has_failed()) throw StorageError("cannot write to standard output");
  };
  try {
    Merged merged = merge_ledgers(ledgers, options.values.read(MergeOptions{{}, print, Console::warn}));
    waiting.end();
    boards.flush();
    warn_of_torn(merged.torn);
    return merged;
  } catch (const std::exception& error) {
    boards.fail(error);
    throw;
  }
}

ExitStatus run_merge(const MergeArguments& options) {
  Waiting waiting(options, "reading the ledgers");
  const Ledgers ledgers = ledgers_of(options);
  if (options.shards) return list_unfinished(options, ledgers, waiting);
  if (std::any_of(ledgers.begin(), ledgers.end(), is_score_ledger))
    return merge_scores(options, ledgers, waiting);
  if (options.values.has("target")) throw InputError("--target is for the ledgers of maximize");
  BoardStream boards(options, BoardStream::Style::url);
  const Merged merged = merge_and_list(options, ledgers, boards, waiting);
  const bool is_hunt = merged.search == Search::guided;
  const ExitStatus status = merged.complete() || (is_hunt && merged.solutions > 0) ? finished : fault_found;
  Json json = options.json ? Json::parse(format_json(merged)) : Json();
  if (!options.plot.empty() && merged.tally) {
    options.plot_to(
        options.plot,
        plot_tally_svg(merged.puzzle.name + (merged.whole ? "" : " (measured in part)"), *merged.tally),
        json);
  } else if (!options.plot.empty()) {
    Console::warn("--plot draws a tally, and there is none");
  }
  if (options.json) {
    boards.close_json(json);
    return status;
  }

  std::cout << "status     "
            << (merged.complete()          ? "complete"
                : is_hunt                  ? "stopped"
                : merged.conflicts.empty() ? "has gaps"
                                           : "has conflicts")
            << (!options.values.has("units") ? "" : ", for the chosen units") << '\n';
  // Rounding must not make a gap look like 100%.
  std::cout << "done       "
            << (is_hunt ? pass_text(merged.width, merged.done)
                        : percent(merged.complete() ? 1 : std::min(merged.done, 0.999)) + " of the units")
            << '\n';
  Result counts{merged.complete() ? Status::complete : Status::cancelled, merged.solutions, merged.distinct,
                merged.nodes};
  counts.tally = merged.tally;
  if (options.by_depth) counts.nodes_by_depth = merged.nodes_by_depth;
  for (const auto& device : merged.devices) counts.seconds += device.seconds;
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

}  // namespace

void add_merge(CommandLine& line) {
  MergeArguments& options =
      line.verb("merge", run_merge, "Join the ledgers of shards", "merge shard-*.ledger");
  line.texts("ledgers", options.files, "FILE", "Ledgers of one search, or folders of them").required();
  line.offer("units").remark("The merge is complete when they are");
  line.offer("target").remark("Here: forecast the time to it. Default: one more than the best board");
  line.flag("--by-depth", options.by_depth, "Also print the nodes at each depth, if they were recorded");
  line.output_file("--plot", options.plot, "FILE.svg", "Draw the tally, if one was recorded");
  line.number("--unfinished-shards", options.shards, max_listed_shards,
              "Only list which of so many shards have work left")
      .excludes("--plot");
  line.uses_files([&](NamedFiles& files) {
    for (const std::string& file : options.files) files.reads("an input", file);
  });
}

}  // namespace cli
