#pragma once

// What the verbs count and solve share.
#include "flags/run_flags.hpp"

namespace cli {

struct SearchFlags : Console {
  void add_to(CommandLine& line);

  ProblemFlags problem;
  UnitsFlag units;
  ShardFlag shard;
  std::string ledger;
  std::optional<double> time_limit;
  std::optional<double> audit;
  std::optional<std::uint64_t> seed;
  bool by_depth = false;
  bool tally = false;
  std::string plot;
  DeviceFlags devices;
};

/// The boards that `solve` asks for, and how to look for them.
struct Wanted {
  std::uint64_t most_boards = 1;
  edgematch::Search search = edgematch::Search::automatic;
  std::optional<edgematch::Width> width;
  std::optional<edgematch::SampleSize> sample;
};

/// Runs the search and prints it. It only counts if no boards are wanted.
ExitStatus run_search(const SearchFlags& options, const std::optional<Wanted>& wanted);

}  // namespace cli
