#pragma once

#include <edgematch/edgematch.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cli {

enum ExitStatus {
  finished = 0,
  fault_found = 1,
  bad_input = 2,
  stopped_early = 3,
  device_or_disk_failure = 4
};

/// The command line, as typed. `edgematch VERB --help` explains each field.
struct Arguments {
  ExitStatus (*verb)(const Arguments&) = nullptr;
  std::string puzzle;
  std::string board;
  std::vector<std::string> files;

  std::vector<std::string> hints;
  std::string hints_file;
  bool no_hints = false;
  std::string region;
  std::vector<std::string> exclude;
  std::string size;
  std::string format;

  std::string order = "auto";
  std::string symmetry = "auto";
  std::optional<int> split_depth;

  std::string device = "auto";
  std::string kernel_folder;
  std::string kernel = "auto";
  edgematch::Tuning tuning;
  std::string units;
  std::string shard;
  std::string ledger;
  std::optional<double> time_limit;
  std::uint64_t seed = 0;
  double audit = 0;
  bool by_depth = false;
  bool json = false;
  bool quiet = false;

  std::optional<std::uint64_t> limit;
  bool all = false;
  std::size_t samples = edgematch::EstimateOptions{}.samples;
  std::string plot;
  std::string output;
  std::string to;
  edgematch::GenerateOptions generate;
  std::string planted;
  bool no_baseline = false;

  std::optional<int> target;
  std::string strategy;
  bool print_strategy = false;

  bool maximize = false;
  unsigned shards = 100;
  unsigned port = 9123;
  bool slurm = false;
  bool no_password = false;
};

/// An exit status if there is nothing to run: after help, or a usage error.
std::variant<Arguments, ExitStatus> parse_arguments(int argc, char** argv);

ExitStatus run_devices(const Arguments& arguments);
ExitStatus run_count(const Arguments& arguments);
ExitStatus run_solve(const Arguments& arguments);
ExitStatus run_maximize(const Arguments& arguments);
ExitStatus run_estimate(const Arguments& arguments);
ExitStatus run_rank(const Arguments& arguments);
ExitStatus run_merge(const Arguments& arguments);
ExitStatus run_campaign(const Arguments& arguments);
ExitStatus run_verify(const Arguments& arguments);
ExitStatus run_render(const Arguments& arguments);
ExitStatus run_convert(const Arguments& arguments);
ExitStatus run_generate(const Arguments& arguments);
ExitStatus run_bench(const Arguments& arguments);
ExitStatus run_tune(const Arguments& arguments);

}  // namespace cli
