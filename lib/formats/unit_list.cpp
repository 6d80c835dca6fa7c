// Lists of work units and shards, as `--units` and `--shard` take them.
#include "edgematch/errors.hpp"
#include "edgematch/units.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

static std::optional<UnitRun> parse_run(std::string_view word) {
  const auto slash = word.find('/');
  const auto step = slash == std::string_view::npos ? 1 : whole_number(word.substr(slash + 1));
  word = word.substr(0, slash);
  const auto dash = word.find('-');
  const auto first = whole_number(word.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first
                    : dash + 1 == word.size()      ? static_cast<std::uint64_t>(UnitRun::open_end)
                                                   : whole_number(word.substr(dash + 1));
  const bool step_without_range = slash != std::string_view::npos && dash == std::string_view::npos;
  if (!first || !last || !step || *step == 0 || *last < *first || step_without_range) return std::nullopt;
  return UnitRun{UnitNumber{*first}, UnitNumber{*last}, *step};
}

UnitList parse_units(std::string_view text) {
  UnitList units;
  for (const auto line : split(text, "\r\n")) {
    for (const auto word : split(line.substr(0, line.find('#')))) {
      const auto run = parse_run(word);
      if (!run) throw InputError(in_quotes(word) + " names no units: write 5, 10-20, 100- or 2-999/10");
      units.push_back(*run);
    }
  }
  if (units.empty()) throw InputError("the list names no units");
  return units;
}

Shard parse_shard(std::string_view text) {
  const auto slash = text.find('/');
  const auto index = whole_number(trimmed(text.substr(0, slash)));
  const auto count =
      slash == std::string_view::npos ? std::nullopt : whole_number(trimmed(text.substr(slash + 1)));
  if (!index || !count || *index < 1 || *index > *count || *count > UINT32_MAX) {
    throw InputError(in_quotes(text) + " is not a shard: write part/parts, from 1, such as 3/100");
  }
  return {static_cast<std::uint32_t>(*index), static_cast<std::uint32_t>(*count)};
}

std::string to_string(const UnitList& units) {
  std::string text;
  for (const UnitRun& run : units) {
    if (!text.empty()) text += ',';
    text += std::to_string(static_cast<std::uint64_t>(run.first));
    if (run.last == run.first) continue;
    text += '-';
    if (run.last != UnitRun::open_end) text += std::to_string(static_cast<std::uint64_t>(run.last));
    if (run.step != 1) text += "/" + std::to_string(run.step);
  }
  return text;
}

}  // namespace edgematch
