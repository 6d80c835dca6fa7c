#pragma once

// What the verbs count and solve share.
#include "flags/run_flags.hpp"

namespace cli {

struct ExactSearchOptions : Console {
  void add_to(CommandLine& line);

  ProblemFlags problem;
  UnitsFlag units;
  ShardFlag shard;
  std::string ledger;
  std::optional<double> time_limit;
  std::optional<double> audit;
  std::optional<std::uint64_t> seed;
  bool by_depth = false;
  std::string plot;
  DeviceFlags devices;
};

/// Runs the search and prints it. It only counts if `most_boards` is empty.
ExitStatus run_exact_search(const ExactSearchOptions& options, std::optional<std::uint64_t> most_boards);

}  // namespace cli
