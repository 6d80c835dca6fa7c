#include "solver/stored_tunings.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "exact/layout.hpp"
#include "formats/json_number.hpp"
#include "model/text.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;
constexpr int version = 1;

constexpr std::array<std::pair<const char*, std::optional<unsigned> Tuning::*>, 4> numbers{
    {{"group_size", &Tuning::group_size},
     {"window", &Tuning::window},
     {"table_copies", &Tuning::table_copies},
     {"stretch", &Tuning::stretch}}};

std::filesystem::path default_path() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  if (auto file = variable("EDGEMATCH_TUNING"); !file.empty()) return file;
  if (const auto folder = variable("XDG_CONFIG_HOME"); !folder.empty())
    return folder / "edgematch/tuning.json";
  if (const auto home = variable("HOME"); !home.empty()) return home / ".config/edgematch/tuning.json";
  return {};
}

std::string family_of(const DeviceInfo& device) { return concat(device.vendor, " ", to_string(device.kind)); }

/// Problems of one kind have lanes of about the same size, so one layout suits them.
std::string kind_of(const Tree& tree) {
  return concat(is_scan_line(tree) ? "scan lines" : "any order", ", up to ", round_up(tree.pieces(), 32),
                " pieces");
}

}  // namespace

StoredTunings::StoredTunings(std::filesystem::path path)
    : path_(path.empty() ? default_path() : std::move(path)) {
  std::error_code unreadable;
  if (path_.empty() || !std::filesystem::exists(path_, unreadable)) return;
  try {
    const json file = json::parse(read_text_file(path_));
    if (file.at("version") != version) throw InputError("it is from a later release");
    for (const json& item : file.at("tunings")) {
      Tuning tuning{.kernel = parse_kernel(item.at("kernel").get<std::string>())};
      for (const auto& [key, field] : numbers) {
        if (item.contains(key)) tuning.*field = number_as<unsigned>(item[key]);
      }
      if (item.contains("local_memory_bytes"))
        tuning.local_memory_bytes = number_as<std::size_t>(item["local_memory_bytes"]);
      check_tuning(tuning);
      entries_.push_back({item.at("device"), item.at("family"), item.at("problems"), tuning});
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(concat(path_.string(), ": cannot use this tuning file: ", error.what(),
                            ". Delete it to use the defaults"));
  }
}

std::vector<Tuning> StoredTunings::tunings_for(const DeviceInfo& device, const Tree& tree) const {
  std::vector<Tuning> tunings;
  for (const bool same_device : {true, false}) {
    for (const Entry& entry : entries_) {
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
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.device == device.name && entry.problems == kind_of(tree);
  });
  entries_.push_back({device.name, family_of(device), kind_of(tree), tuning});
  json items = json::array();
  for (const Entry& entry : entries_) {
    json item{{"device", entry.device},
              {"family", entry.family},
              {"problems", entry.problems},
              {"kernel", to_string(entry.tuning.kernel)}};
    for (const auto& [key, field] : numbers) {
      if (entry.tuning.*field) item[key] = *(entry.tuning.*field);
    }
    if (entry.tuning.local_memory_bytes) item["local_memory_bytes"] = *entry.tuning.local_memory_bytes;
    items.push_back(std::move(item));
  }
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path_.parent_path(), reported_by_the_write);
  write_text_file(path_, json{{"version", version}, {"tunings", items}}.dump(2, ' ', false,
                                                                             json::error_handler_t::replace) +
                             "\n");
}

}  // namespace edgematch::detail
