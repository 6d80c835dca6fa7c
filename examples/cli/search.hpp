#pragma once

// What the verbs count and solve share.
#include "puzzle_arguments.hpp"

namespace cli {

struct SearchArguments : PuzzleArguments {
  void add_to(CommandLine& line);

  std::string plot;
  /// Where to write the tally as weights.
  std::string tally_weights;
};

/// The boards that `solve` asks for.
struct Wanted {
  std::uint64_t most_boards = 1;
  std::optional<edgematch::SampleSize> sample{};
};

/// Runs the search and prints it. It only counts if no boards are wanted.
ExitStatus run_search(const SearchArguments& options, const std::optional<Wanted>& wanted);

}  // namespace cli
