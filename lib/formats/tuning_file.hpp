#pragma once

// The JSON in which `tune` stores its results. docs/formats.md describes it.
#include "edgematch/options.hpp"

namespace edgematch::detail {

struct TuningEntry {
  std::string device;
  /// The device's vendor and kind.
  std::string family;
  std::string problems;
  Tuning tuning{};
};

/// Throws InputError.
std::vector<TuningEntry> parse_tuning_file(std::string_view text);
std::string format_tuning_file(const std::vector<TuningEntry>& entries);

}  // namespace edgematch::detail
