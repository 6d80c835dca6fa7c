#pragma once

#include <filesystem>

#include "formats/tuning_file.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// The results of `tune`, by device and kind of problem.
class StoredTunings {
 public:
  /// An empty path means the default one. A missing file holds nothing; a damaged one throws InputError.
  explicit StoredTunings(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Those for this device, then those for others of its vendor and kind, then the built-in defaults.
  [[nodiscard]] std::vector<Tuning> tunings_for(const DeviceInfo& device, const Tree& tree) const;

  /// Replaces the file in one step. Throws StorageError.
  void store(const DeviceInfo& device, const Tree& tree, const Tuning& tuning);

 private:
  std::filesystem::path path_;
  std::vector<TuningEntry> entries_;
};

}  // namespace edgematch::detail
