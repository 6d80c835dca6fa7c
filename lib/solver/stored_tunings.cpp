#include "solver/stored_tunings.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "exact/kernel_table.hpp"
#include "model/text.hpp"
#include "opencl/exchange.hpp"
#include "plan/plan.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {
namespace {

std::filesystem::path default_path() {
  if (std::filesystem::path file = environment_path("EDGEMATCH_TUNING"); !file.empty()) return file;
  const std::filesystem::path folder = configuration_folder();
  return folder.empty() ? folder : folder / "edgematch/tuning.json";
}

std::string family_of(const DeviceInfo& device) { return concat(device.vendor, " ", to_string(device.kind)); }

/// Problems of one kind have lanes of about the same size, so one layout suits them.
std::string kind_of(const Tree& tree) {
  return concat(tree.look_ahead()    ? "look-ahead"
                : is_scan_line(tree) ? "scan lines"
                                     : "any order",
                ", up to ", round_up(tree.pieces(), 32), " pieces");
}

}  // namespace

StoredTunings::StoredTunings(std::filesystem::path path)
    : path_(path.empty() ? default_path() : std::move(path)) {
  std::error_code unreadable;
  if (path_.empty() || !std::filesystem::exists(path_, unreadable)) return;
  try {
    entries_ = parse_tuning_file(read_text_file(path_));
    for (TuningEntry& entry : entries_) {
      entry.tuning.kernel = parse_kernel(entry.kernel);
      check_tuning(entry.tuning);
    }
  } catch (const InputError& error) {
    throw InputError(concat(path_text(path_), ": cannot use this tuning file: ", error.what(),
                            ". Delete it to use the defaults"));
  }
}

std::vector<Tuning> StoredTunings::tunings_for(const DeviceInfo& device, const Tree& tree) const {
  std::vector<Tuning> tunings;
  for (const bool same_device : {true, false}) {
    for (const TuningEntry& entry : entries_) {
      if (entry.family == family_of(device) && entry.problems == kind_of(tree) &&
          (entry.device == device.name) == same_device) {
        tunings.push_back(entry.tuning);
      }
    }
  }
  tunings.emplace_back();
  return tunings;
}

void StoredTunings::store(const DeviceInfo& device, const Tree& tree, const Tuning& tuning) {
  if (path_.empty()) throw StorageError("there is nowhere to store the tuning: set EDGEMATCH_TUNING or HOME");
  std::erase_if(entries_, [&](const TuningEntry& entry) {
    return entry.device == device.name && entry.problems == kind_of(tree);
  });
  entries_.push_back(
      {device.name, family_of(device), kind_of(tree), std::string(to_string(tuning.kernel)), tuning});
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path_.parent_path(), reported_by_the_write);
  write_text_file(path_, format_tuning_file(entries_));
}

}  // namespace edgematch::detail
