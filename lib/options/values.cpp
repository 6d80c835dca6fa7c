// The values of options: from text, to text, and into the API's structs.
#include "options/table_builder.hpp"

namespace edgematch {
namespace {

using namespace detail;

template <class Value>
std::string text_of(const Value& value) {
  if constexpr (requires { edgematch::to_string(value); }) {
    return std::string(edgematch::to_string(value));
  } else if constexpr (std::is_enum_v<Value>) {
    return std::to_string(static_cast<std::underlying_type_t<Value>>(value));
  } else if constexpr (std::is_arithmetic_v<Value>) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), +value).ptr};
  } else {
    std::string list;
    for (const auto& item : value) list += (list.empty() ? "" : ",") + text_of(item);
    return list;
  }
}
std::string text_of(const std::string& text) { return text; }
std::string text_of(const std::filesystem::path& path) { return path_text(path); }
std::string text_of(Seconds time) { return text_of(time.count()); }
std::string text_of(Shard shard) { return concat(shard.index, "/", shard.count); }
std::string text_of(const Strategy& strategy) { return format_strategy(strategy); }
std::string text_of(const PlanOptions& plan) {
  return plan.order == Order::listed ? text_of(plan.squares) : text_of(plan.order);
}
std::string text_of(const DeviceSelection& devices) {
  constexpr std::array kinds{"auto", "gpu", "cpu", "all", ""};
  return kinds.at(static_cast<std::size_t>(devices.kind)) + text_of(devices.indices);
}

}  // namespace

Recipe parse_recipe(std::string_view text) {
  Recipe recipe;
  for (const std::string_view item : detail::split(text, ",;")) {
    const std::size_t equals = item.find('=');
    if (equals == std::string_view::npos)
      throw InputError(detail::in_quotes(item) + " is no part of a recipe: write NAME=NUMBER");
    const std::string name(detail::trimmed(item.substr(0, equals)));
    if (!recipe.parts.emplace(name, detail::parse_number<double>(detail::trimmed(item.substr(equals + 1))))
             .second)
      throw InputError("the recipe has " + detail::in_quotes(name) + " twice");
  }
  return recipe;
}

std::string to_string(const Recipe& recipe) {
  std::string text;
  for (const auto& [name, value] : recipe.parts)
    text += (text.empty() ? "" : ",") + name + "=" + text_of(value);
  return text;
}

bool detail::parse_switch(std::string_view text) {
  const bool is_on = text == "1" || text == "yes";
  if (!is_on && text != "0" && text != "no")
    throw InputError(in_quotes(text) + " is not yes or no, nor 1 or 0");
  return is_on;
}

std::vector<PieceNumber> detail::parse_pieces(std::string_view text) {
  std::vector<PieceNumber> pieces;
  for (const std::string_view word : split(text)) pieces.push_back(parse_number<PieceNumber>(word));
  if (pieces.empty()) throw InputError("the list names no piece");
  return pieces;
}

std::string format_value(const OptionValue& value) {
  return std::visit([](const auto& own) { return text_of(own); }, value);
}

std::string NamedOption::help_with_default(AnyOptions defaults) const {
  const std::string usual = format_value(field_in(defaults).value_or(Field{}).value.value_or(blank));
  return usual == format_value(blank) ? help : concat(help, " (default ", usual, ")");
}

const NamedOption& option_named(std::string_view name) {
  const std::span table = option_table();
  const auto option = std::ranges::find(table, name, &NamedOption::name);
  if (option == table.end()) throw InputError("there is no option " + in_quotes(name));
  return *option;
}

void OptionValues::fill(AnyOptions options) const {
  for (const auto& [option, value] : given) {
    if (const auto field = option->field_in(options)) field->set(value);
  }
  if (auto* const* best = std::get_if<MaximizeOptions*>(&options); best != nullptr) {
    auto& target = (*best)->target;
    if (target && (*best)->goal != Goal::joins) {
      (*best)->target_placed = Placed{static_cast<int>(*target)};
      target.reset();
    }
  }
}

}  // namespace edgematch
