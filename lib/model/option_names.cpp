// The names and numbers that choose a search, as people type them.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "edgematch/maximize.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array<std::string_view, 4> search_names{"auto", "exact", "guided", "exact-after-attempts"};
constexpr std::array<std::string_view, 3> goal_names{"joins", "pieces", "rows"};
constexpr std::array<std::string_view, 2> match_names{"same", "halves"};
constexpr std::array<std::string_view, 3> order_names{"auto", "rows", "rows-up"};
constexpr std::array<std::string_view, 2> symmetry_names{"auto", "none"};
constexpr std::array<std::string_view, 3> pruning_names{"auto", "none", "look-ahead"};
constexpr std::array<std::string_view, 3> merging_names{"auto", "none", "states"};

template <class Choice>
Choice parse_choice(std::string_view name, std::span<const std::string_view> names, const char* what) {
  const auto found = std::find(names.begin(), names.end(), lower_case(name));
  if (found == names.end())
    throw InputError(
        concat(in_quotes(name), " is not ", what, ": write ", listed({names.begin(), names.end()}, "or")));
  return static_cast<Choice>(found - names.begin());
}

/// The number that `text` begins with, or else 0, and what follows it.
std::pair<double, std::string> leading_number(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
  return {value, lower_case(trimmed(text.substr(end - text.data())))};
}

}  // namespace

std::string_view to_string(Search search) { return search_names.at(static_cast<std::size_t>(search)); }
std::string_view to_string(Goal goal) { return goal_names.at(static_cast<std::size_t>(goal)); }
std::string_view to_string(Match match) { return match_names.at(static_cast<std::size_t>(match)); }
std::string_view to_string(Order order) {
  return order == Order::listed ? "listed" : order_names.at(static_cast<std::size_t>(order));
}
std::string_view to_string(Symmetry choice) { return symmetry_names.at(static_cast<std::size_t>(choice)); }
std::string_view to_string(Pruning pruning) { return pruning_names.at(static_cast<std::size_t>(pruning)); }
std::string_view to_string(Merging merging) { return merging_names.at(static_cast<std::size_t>(merging)); }
Search parse_search(std::string_view name) { return parse_choice<Search>(name, search_names, "a search"); }
Goal parse_goal(std::string_view name) { return parse_choice<Goal>(name, goal_names, "a goal"); }
Match parse_match(std::string_view name) { return parse_choice<Match>(name, match_names, "a way to match"); }
Symmetry parse_symmetry(std::string_view name) {
  return parse_choice<Symmetry>(name, symmetry_names, "a symmetry");
}
Pruning parse_pruning(std::string_view name) {
  return parse_choice<Pruning>(name, pruning_names, "a pruning");
}
Merging parse_merging(std::string_view name) {
  return parse_choice<Merging>(name, merging_names, "a way to merge");
}

PlanOptions parse_order(std::string_view text) {
  // Every square has a digit, and no name does.
  if (text.find_first_of("0123456789") != std::string_view::npos)
    return {.order = Order::listed, .squares = parse_squares(text)};
  return {.order = parse_choice<Order>(text, order_names, "a list of squares or the name of an order")};
}

Width parse_width(std::string_view text) {
  const auto [value, rest] = leading_number(text);
  // A double rounds a number of 19 digits.
  const auto exact = whole_number(trimmed(text));
  if (!rest.empty() || !(value >= 1 && value <= static_cast<double>(max_width)) ||
      value != std::floor(value) || Width{exact.value_or(0)} > max_width)
    throw InputError(in_quotes(text) + " is not a width: write a whole number from 1 to 1e18, such as 2e9");
  return Width{exact.value_or(static_cast<std::uint64_t>(value))};
}

MemorySize parse_memory_size(std::string_view text) {
  const auto [value, unit] = leading_number(text);
  double bytes = value;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool is_unit = unit == prefix || unit == prefix + "b" || (!prefix.empty() && unit == prefix + "ib");
    if (is_unit && bytes >= 1 && bytes < 0x1p63) return MemorySize{static_cast<std::uint64_t>(bytes)};
    bytes *= 1024;
  }
  throw InputError(in_quotes(text) +
                   " is not an amount of memory: write bytes, or a number and a unit, such as 4G or 512M");
}

}  // namespace edgematch
