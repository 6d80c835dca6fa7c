#pragma once

// The options that say which part of a search to run, how, and on which devices.
#include "flags/problem_flags.hpp"

namespace cli {

struct UnitsFlag {
  void add_to(CommandLine& line, const char* help);
  /// Empty, which means all, if the option was not given.
  [[nodiscard]] edgematch::UnitList read() const;

  std::string text;
};

struct ShardFlag {
  void add_to(CommandLine& line, const char* help = "Only this part of the units, from 1");
  [[nodiscard]] edgematch::Shard read() const;

  std::string text;
};

struct WidthFlag {
  Option add_to(CommandLine& line);
  [[nodiscard]] std::optional<edgematch::Width> read() const;

  std::string text;
};

/// What steers a best-score search.
struct StrategyFlags {
  /// Returns its options, for a verb that has further rules for them.
  std::array<Option, 3> add_to(CommandLine& line);
  /// Fills in the goal, the target and the strategy. A named order replaces the strategy's.
  [[nodiscard]] edgematch::MaximizeOptions read(const OrderFlag& order, edgematch::Size size) const;

  std::string goal = "joins";
  std::optional<int> target;
  std::string file;
};

struct DeviceFlags {
  void add_to(CommandLine& line);
  /// The same, with the kernel and its tuning.
  void add_with_tuning_to(CommandLine& line);
  [[nodiscard]] edgematch::SolverOptions read() const;
  /// Also notes a GPU that OpenCL does not show.
  [[nodiscard]] edgematch::Solver solver(const Console& console) const;

  std::string device = "auto";
  std::string kernel_folder;
  std::string memory;
  std::string kernel = "auto";
  edgematch::Tuning tuning;
};

}  // namespace cli
