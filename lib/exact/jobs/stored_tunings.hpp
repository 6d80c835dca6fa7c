#pragma once

// The results of `tune`, by device and kind of problem.
#include "dispatch/device_pool.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// The file that the options name, or else the default one. Empty if there is no folder for it.
std::filesystem::path tuning_file_of(const SolverOptions& options);

/// A missing file holds nothing, and a damaged one throws InputError.
std::vector<TuningEntry> read_tunings(const std::filesystem::path& file);

/// The tunings to try in turn: those stored for this device, those for others of its vendor and kind, and
/// then the pool's own.
std::vector<Tuning> tunings_for(const DevicePool& pool, const DeviceInfo& device, const Tree& tree);

/// Replaces the file in one step. Throws StorageError.
void store_tuning(const std::filesystem::path& file, const DeviceInfo& device, const Tree& tree,
                  const Tuning& tuning);

}  // namespace edgematch::detail
