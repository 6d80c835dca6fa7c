#include "formats/tuning_file.hpp"

#include "formats/json_values.hpp"
#include "options/result_fields.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;
constexpr int version = 1;

/// Visits the name and the value of each field that is a number.
void for_each_number(auto& tuning, const auto& visit) {
  for_each_field<Tuning>([&](const auto& field) {
    if constexpr (requires { (tuning.*field.member).has_value(); }) visit(field.name, tuning.*field.member);
  });
}

}  // namespace

std::vector<TuningEntry> parse_tuning_file(std::string_view text) try {
  const json file = json::parse(text, limit_nesting);
  if (file.at("version") != version) throw InputError("it is from a later release");
  std::vector<TuningEntry> entries;
  for (const json& item : file.at("tunings")) {
    Tuning tuning{parse_kernel(item.at("kernel").get<std::string>())};
    for_each_number(tuning, [&]<class Number>(const char* key, std::optional<Number>& value) {
      if (item.contains(key)) value = number_as<Number>(item[key]);
    });
    entries.push_back({item.at("device"), item.at("family"), item.at("problems"), tuning});
  }
  return entries;
} catch (const json::exception& error) {
  throw InputError(error.what());
}

std::string format_tuning_file(const std::vector<TuningEntry>& entries) {
  json items = json::array();
  for (const TuningEntry& entry : entries) {
    json item{{"device", entry.device}, {"family", entry.family}, {"problems", entry.problems}};
    item["kernel"] = to_string(entry.tuning.kernel);
    for_each_number(entry.tuning, [&](const char* key, const auto& value) {
      if (value) item[key] = *value;
    });
    items.push_back(std::move(item));
  }
  const json file{{"version", version}, {"tunings", items}};
  return file.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace edgematch::detail
