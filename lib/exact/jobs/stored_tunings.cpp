#include "exact/jobs/stored_tunings.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "exact/kernel_table.hpp"
#include "model/text.hpp"
#include "opencl/exchange.hpp"
#include "plan/plan.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {
namespace {

std::string family_of(const DeviceInfo& device) { return concat(device.vendor, " ", to_string(device.kind)); }

/// Problems of one kind have lanes of about the same size, so one layout suits them.
std::string kind_of(const Tree& tree) {
  return concat(tree.look_ahead()    ? "look-ahead"
                : is_scan_line(tree) ? "scan lines"
                                     : "any order",
                ", up to ", round_up(tree.pieces(), 32), " pieces");
}

}  // namespace

std::filesystem::path tuning_file_of(const SolverOptions& options) {
  if (!options.tuning_file.empty()) return options.tuning_file;
  if (std::filesystem::path file = environment_path("EDGEMATCH_TUNING"); !file.empty()) return file;
  const std::filesystem::path folder = configuration_folder();
  return folder.empty() ? folder : folder / "edgematch/tuning.json";
}

std::vector<TuningEntry> read_tunings(const std::filesystem::path& file) try {
  std::error_code unreadable;
  if (file.empty() || !std::filesystem::exists(file, unreadable)) return {};
  std::vector<TuningEntry> entries = parse_tuning_file(read_text_file(file));
  for (const TuningEntry& entry : entries) check_tuning(entry.tuning);
  return entries;
} catch (const InputError& error) {
  throw InputError(concat(path_text(file), ": cannot use this tuning file: ", error.what(),
                          ". Delete it to use the defaults"));
}

std::vector<Tuning> tunings_for(const DevicePool& pool, const DeviceInfo& device, const Tree& tree) {
  std::vector<Tuning> tunings;
  for (const bool same_device : {true, false}) {
    for (const TuningEntry& entry : pool.stored_tunings) {
      if (entry.family == family_of(device) && entry.problems == kind_of(tree) &&
          (entry.device == device.name) == same_device) {
        tunings.push_back(entry.tuning);
      }
    }
  }
  tunings.push_back(pool.tuning);
  return tunings;
}

void store_tuning(const std::filesystem::path& file, const DeviceInfo& device, const Tree& tree,
                  const Tuning& tuning) {
  if (file.empty()) throw StorageError("there is nowhere to store the tuning: set EDGEMATCH_TUNING or HOME");
  std::vector<TuningEntry> entries = read_tunings(file);
  std::erase_if(entries, [&](const TuningEntry& entry) {
    return entry.device == device.name && entry.problems == kind_of(tree);
  });
  entries.push_back({device.name, family_of(device), kind_of(tree), tuning});
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
  write_text_file(file, format_tuning_file(entries));
}

}  // namespace edgematch::detail
