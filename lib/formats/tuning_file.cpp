#include "formats/tuning_file.hpp"

#include "formats/json_values.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;
constexpr int version = 1;

constexpr std::array<std::pair<const char*, std::optional<unsigned> Tuning::*>, 4> numbers{
    {{"group_size", &Tuning::group_size},
     {"window", &Tuning::window},
     {"table_copies", &Tuning::table_copies},
     {"stretch", &Tuning::stretch}}};

TuningEntry entry_from(const json& item) {
  TuningEntry entry{item.at("device"), item.at("family"), item.at("problems"), item.at("kernel")};
  for (const auto& [key, field] : numbers) {
    if (item.contains(key)) entry.tuning.*field = number_as<unsigned>(item[key]);
  }
  if (item.contains("local_memory_bytes"))
    entry.tuning.local_memory_bytes = number_as<std::size_t>(item["local_memory_bytes"]);
  return entry;
}

}  // namespace

std::vector<TuningEntry> parse_tuning_file(std::string_view text) {
  try {
    const json file = json::parse(text, limit_nesting);
    if (file.at("version") != version) throw InputError("it is from a later release");
    std::vector<TuningEntry> entries;
    for (const json& item : file.at("tunings")) entries.push_back(entry_from(item));
    return entries;
  } catch (const json::exception& error) {
    throw InputError(error.what());
  }
}

std::string format_tuning_file(const std::vector<TuningEntry>& entries) {
  json items = json::array();
  for (const TuningEntry& entry : entries) {
    json item{{"device", entry.device},
              {"family", entry.family},
              {"problems", entry.problems},
              {"kernel", entry.kernel}};
    for (const auto& [key, field] : numbers) {
      if (entry.tuning.*field) item[key] = *(entry.tuning.*field);
    }
    if (entry.tuning.local_memory_bytes) item["local_memory_bytes"] = *entry.tuning.local_memory_bytes;
    items.push_back(std::move(item));
  }
  const json file{{"version", version}, {"tunings", items}};
  return file.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace edgematch::detail
