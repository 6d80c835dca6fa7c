// A strategy as JSON. docs/formats.md describes it.
#include <nlohmann/json.hpp>
#include <utility>

#include "edgematch/errors.hpp"
#include "edgematch/maximize.hpp"
#include "formats/json_values.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;
using nlohmann::json;

constexpr int strategy_version = 1;

/// A line for each straight run of squares.
std::string order_text(const std::vector<Square>& order) {
  const auto step = [&](std::size_t to) {
    return Square{order[to].row - order[to - 1].row, order[to].column - order[to - 1].column};
  };
  const auto heading = [](Square way) {
    return Square{std::clamp(way.row, -1, 1), std::clamp(way.column, -1, 1)};
  };
  std::string text = "[";
  for (std::size_t i = 0, run = 0; i < order.size(); ++i, ++run) {
    const bool goes_on = i > 0 && (step(i).row == 0 || step(i).column == 0) &&
                         (run == 1 || heading(step(i)) == heading(step(i - 1)));
    text += goes_on ? " " : i == 0 ? "\n    \"" : "\",\n    \"";
    text += to_string(order[i]);
    if (!goes_on) run = 0;
  }
  return text + (order.empty() ? "]" : "\"\n  ]");
}

int number_from(const json& in, int most, const std::string& part) {
  const auto number = json_number(in);
  if (!number || std::cmp_greater(*number, most)) {
    throw InputError(concat("\"", part, "\" takes whole numbers from 0 to ", most, ", not ",
                            in_quotes(in.dump(-1, ' ', true, json::error_handler_t::replace))));
  }
  return static_cast<int>(*number);
}

template <class Item>
std::vector<Item> numbers_from(const json& in, int most, const std::string& part) {
  if (!in.is_array()) throw InputError(concat("\"", part, "\" must be a list, such as [5, 7]"));
  std::vector<Item> items;
  for (const json& number : in) items.push_back(static_cast<Item>(number_from(number, most, part)));
  return items;
}

std::vector<Square> order_from(const json& in) {
  std::vector<Square> order;
  for (const json& line : in) {
    if (in.is_object() || !line.is_string())
      throw InputError(R"("order" must be a list of squares, such as ["A1 A2"])");
    for (const Square square : parse_squares(line.get<std::string>())) order.push_back(square);
    if (order.size() > max_pieces) throw InputError("the order has more squares than a board has");
  }
  return order;
}

std::vector<Strategy::QuotaPoint> quota_from(const json& in) {
  constexpr int most = 4 * max_pieces;
  std::vector<Strategy::QuotaPoint> quota;
  for (const json& point : in) {
    if (!in.is_array() || !point.is_array() || point.size() != 2)
      throw InputError(R"("quota" must be a list of [depth, sides] pairs)");
    quota.push_back({Depth{number_from(point[0], most, "quota")}, number_from(point[1], most, "quota")});
  }
  return quota;
}

Strategy strategy_from(const json& in) {
  if (!in.is_object()) throw InputError("a strategy is a JSON object");
  if (in.contains("strategy")) return strategy_from(in["strategy"]);
  if (in.contains("version") && number_from(in["version"], INT32_MAX, "version") > strategy_version)
    throw InputError("this strategy's format is from a later release of edgematch");
  Strategy strategy;
  for (const auto& [key, value] : in.items()) {
    if (key == "version" || value.is_null()) continue;
    if (key == "order") {
      strategy.order = order_from(value);
    } else if (key == "colours" || key == "colors") {
      strategy.colours = numbers_from<Colour>(value, max_colours, key);
    } else if (key == "quota") {
      strategy.quota = quota_from(value);
    } else if (key == "breaks") {
      strategy.breaks = numbers_from<Depth>(value, max_pieces, key);
    } else {
      throw InputError(in_quotes(key) + " is no part of a strategy: write order, colours, quota or breaks");
    }
  }
  return strategy;
}

/// Deleting the last part of a printed strategy leaves a comma before the brace.
std::string without_trailing_commas(std::string_view text) {
  std::string kept(text);
  for (auto comma = kept.find(','); comma != std::string::npos; comma = kept.find(',', comma + 1)) {
    const auto next = kept.find_first_not_of(" \t\r\n", comma + 1);
    if (next != std::string::npos && (kept[next] == '}' || kept[next] == ']')) kept[comma] = ' ';
  }
  return kept;
}

}  // namespace

std::string format_strategy(const Strategy& strategy) {
  std::string text = concat("{\n  \"version\": ", strategy_version);
  const auto add = [&](const char* key, const std::string& value) {
    text += concat(",\n  \"", key, "\": ", value);
  };
  if (strategy.colours) add("colours", json(*strategy.colours).dump());
  if (strategy.quota) {
    json points = json::array();
    for (const auto& [depth, sides] : *strategy.quota) points.push_back(json::array({depth, sides}));
    add("quota", points.dump());
  }
  if (strategy.breaks) add("breaks", json(*strategy.breaks).dump());
  if (strategy.order) add("order", order_text(*strategy.order));
  return text + "\n}\n";
}

Strategy parse_strategy(std::string_view text, std::string_view source) {
  try {
    return strategy_from(json::parse(without_trailing_commas(text), limit_nesting, true, true));
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError(concat(source, ": it is not JSON: ", reason.substr(reason.find(' ') + 1)));
  } catch (const InputError& error) {
    throw InputError(concat(source, ": ", error.what()));
  }
}

}  // namespace edgematch
