#pragma once

#include "edgematch/options.hpp"

namespace edgematch::detail {

/// The options that every search shares. The API's structs repeat these fields, since a designated
/// initialiser cannot name the field of a base.
struct RunOptions {
  template <class Options>
  static RunOptions of(const Options& given) {
    return {given.time_limit, given.stop, given.on_warning, given.progress_interval, given.seed, given.shard};
  }

  std::optional<Seconds> time_limit{};
  std::stop_token stop{};
  std::function<void(const std::string&)> on_warning{};
  Seconds progress_interval{1};
  Seed seed{};
  Shard shard{};
};

}  // namespace edgematch::detail
