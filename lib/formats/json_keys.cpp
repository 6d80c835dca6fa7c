#include "formats/json_keys.hpp"

#include <algorithm>
#include <array>

#include "formats/rows.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;

/// True if one letter is added, left out or changed, or two neighbours are swapped.
bool is_one_typo_from(std::string_view typed, std::string_view meant) {
  while (!typed.empty() && !meant.empty() && typed.front() == meant.front()) {
    typed.remove_prefix(1);
    meant.remove_prefix(1);
  }
  while (!typed.empty() && !meant.empty() && typed.back() == meant.back()) {
    typed.remove_suffix(1);
    meant.remove_suffix(1);
  }
  return (typed.size() <= 1 && meant.size() <= 1) ||
         (typed.size() == 2 && meant.size() == 2 && typed[0] == meant[1] && typed[1] == meant[0]);
}

bool contains_any(const std::string& key, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(parts, [&](const char* part) { return key.find(part) != std::string::npos; });
}

/// The values in `value` that pass the test, at any depth, itself included.
template <class Test>
std::size_t count_within(const json& value, Test test) {
  if (test(value)) return 1;
  std::size_t count = 0;
  if (value.is_structured()) {
    for (const json& item : value) count += count_within(item, test);
  }
  return count;
}

bool is_hint(const json& value) {
  return value.is_object() && value.contains("piece") && (value.contains("pos") || value.contains("rot"));
}

/// A number, or text such as `I8=139/0` or `139/0`.
bool is_part_of_a_hint(const json& value) {
  if (!value.is_string()) return value.is_number();
  const auto parts = split(value.get_ref<const std::string&>(), " ,;=/");
  return parts.size() > 1 && whole_number(parts.back()) && whole_number(parts[parts.size() - 2]);
}

bool names_hints(const std::string& key) {
  return contains_any(key, {"hint", "clue", "fixed", "given", "pinned"});
}

bool stands_for_hints(const json& puzzle, const std::string& key, const json& value) {
  if (is_one_typo_from(key, "hints") || names_hints(key)) {
    // A lone number is a count of the hints, or the number of a clue puzzle.
    return !value.is_number() && count_within(value, is_part_of_a_hint) > 0;
  }
  // A list that places every piece is a solution.
  const std::size_t hints = count_within(value, is_hint);
  return hints > 0 && puzzle.contains("pieces") && hints < puzzle["pieces"].size();
}

}  // namespace

std::optional<std::string> known_key(const std::string& key) {
  constexpr std::array keys{"format_version", "name",   "width", "height", "size",  "rim",
                            "turning",        "pieces", "hints", "board",  "rules", "match"};
  const auto* found = std::find(keys.begin(), keys.end(), lower_case(trimmed(key)));
  return found == keys.end() ? std::nullopt : std::optional<std::string>(*found);
}

bool has_a_rule(const json& value) {
  return 0 < count_within(value, [](const json& item) {
           const auto words = item.is_string() ? split(item.get_ref<const std::string&>(), "=")
                                               : std::vector<std::string_view>{};
           return words.size() == 2 && std::ranges::any_of(split(words.front(), " ,;:."), is_square);
         });
}

bool fixes_a_piece(const std::string& key, const json& value) {
  return names_hints(lower_case(key)) && !value.is_null() && value != false && value != 0;
}

std::optional<std::string> intended_key(const json& puzzle, const std::string& key) {
  const json& value = puzzle.at(key);
  const std::string name = lower_case(trimmed(key));
  if (stands_for_hints(puzzle, name, value)) return "hints";
  if ((is_one_typo_from(name, "rules") || contains_any(name, {"allow", "forbid", "side"})) &&
      has_a_rule(value))
    return "rules";
  if (value == "halves") return "match";
  // These two are on by default, so only `false` could be lost.
  if (value == false && puzzle.value("turning", json(true)) != false &&
      (is_one_typo_from(name, "turning") || contains_any(name, {"turn", "rotat"})))
    return "turning";
  if (value == false && puzzle.value("rim", json(true)) != false &&
      (is_one_typo_from(name, "rim") || name == "has_rim" || name == "hasrim" || name == "border"))
    return "rim";
  // With a `size`, a lost `width` or `height` would make the board square. With neither, the rim gives a
  // size.
  for (const char* side : {"width", "height"}) {
    if (value.is_number() && !puzzle.contains(side) && name != "weight" && is_one_typo_from(name, side))
      return side;
  }
  return std::nullopt;
}

}  // namespace edgematch::detail
