#pragma once

// The scripts of a campaign's folder. Nothing in them is a user's text.
#include <map>
#include <string>

namespace cli {

/// Names and contents.
using Files = std::map<std::string, std::string>;

struct Campaign {
  /// The verb and its arguments, without the shard and its ledger.
  std::string arguments;
  /// The one of them that chooses devices, after a space. It may be empty.
  std::string device;
  unsigned shards = 0;
  /// The first solution ends all shards.
  bool hunts = false;
  /// The search prints boards, which its ledger also holds.
  bool lists_boards = false;
  /// It is a guided search, whose shards may end with units left.
  bool is_guided = false;
  /// Each shard has certain units to finish. Otherwise only its time ends it.
  bool has_fixed_work = true;
};

inline constexpr const char* script_start = "#!/bin/sh\nset -eu\ncd \"$(dirname \"$0\")\"\n";

/// On a machine that has a GPU, even one that OpenCL does not show, this forbids falling back to the CPU.
inline constexpr const char* insistence_on_gpu =
    R"sh(if "${EDGEMATCH:-edgematch}" devices 2>&1 | grep -qi ' gpu '; then
  export EDGEMATCH_DEVICE="${EDGEMATCH_DEVICE:-gpu}"
fi
)sh";

/// Adds the scripts that run one shard and that merge. `files` must hold just the search's inputs so far.
void add_shard_scripts(const Campaign& campaign, Files& files);

/// Call it after `add_shard_scripts`.
void add_makeflow_scripts(const Campaign& campaign, unsigned port, bool has_password, Files& files);

enum class GpuNeed { none, if_any, always };

void add_slurm_scripts(const Campaign& campaign, GpuNeed gpu, Files& files);

}  // namespace cli
