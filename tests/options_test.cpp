// The tables of options and of results' fields, against the structs that they describe.
#include "options/result_fields.hpp"
#include "support.hpp"

namespace test {
namespace {

void for_each_struct(const auto& visit) {
  [&]<class... Structs>(std::variant<Structs*...>*) {
    std::tuple<Structs...> all;
    (visit(AnyOptions(&std::get<Structs>(all))), ...);
  }(static_cast<AnyOptions*>(nullptr));
}

/// The first of some texts that the option reads, and that is not its default.
OptionValue example_of(const NamedOption& option, const std::optional<OptionValue>& usual) {
  for (const char* text : {"7", "1", "0", "B2,A1", "2/3", "4x5", "none", "guided", "rows", "taper=0.5", "csv",
                           "halves", "walk", "up,right,down,left", R"({"version": 1, "breaks": [3]})"}) {
    try {
      OptionValue value = option.parse(text);
      if (!usual || format_value(value) != format_value(*usual)) return value;
    } catch (const InputError&) {
      // It takes another kind of text.
    }
  }
  FAIL("no example suits " << option.name);
  return {};
}

struct AnyField {
  template <class Field>
  operator Field() const {  // NOLINT(google-explicit-constructor)
    throw std::logic_error("only its type is used");
  }
};

/// A base counts as one.
template <class Struct, class... Fields>
constexpr std::size_t fields_of() {
  if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
    return fields_of<Struct, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class... Structs>
void check_records() {
  const auto check = [](const char* name, std::size_t in_table, std::size_t in_struct) {
    INFO(name);
    CHECK(in_table == in_struct);
  };
  (check(detail::Record<Structs>::name, std::tuple_size_v<decltype(detail::Record<Structs>::fields)>,
         fields_of<Structs>() + (std::is_base_of_v<Standings, Structs> ? fields_of<Standings>() - 1 : 0)),
   ...);
}

}  // namespace

TEST_CASE("each option sets its own field and no other, and its text reads back", "[host]") {
  for (const NamedOption& option : option_table()) {
    INFO(option.name);
    CHECK(&option_named(option.name) == &option);
    int structs = 0;
    for_each_struct([&](AnyOptions options) {
      const auto field = option.field_in(options);
      if (!field) return;
      ++structs;
      const auto texts = [&] {
        std::map<std::string, std::string> all;
        for (const NamedOption& any : option_table()) {
          if (const auto own = any.field_in(options))
            all[any.name] = own->value ? format_value(*own->value) : "unset";
        }
        return all;
      };
      auto expected = texts();
      const OptionValue value = example_of(option, field->value);
      expected.at(option.name) = format_value(value);
      OptionValues{{{&option, option.parse(format_value(value))}}}.fill(options);
      CHECK(texts() == expected);
    });
    CHECK(structs > 0);
  }
}

TEST_CASE("no struct has two options of one flag or keyword", "[host]") {
  for_each_struct([](AnyOptions options) {
    std::set<std::string> names;
    for (const NamedOption& option : option_table()) {
      INFO(option.name);
      if (!option.field_in(options)) continue;
      CHECK((option.flag.empty() || names.insert("--" + option.flag).second));
      CHECK((option.keyword.empty() || names.insert(option.keyword).second));
    }
  });
}

TEST_CASE("options by name fill the struct of any call", "[host]") {
  OptionValues values;
  for (const auto& [name, text] : {std::pair{"time-limit", "0.1"},
                                   {"order", "rows-up"},
                                   {"split-depth", "010"},
                                   {"target", "30"},
                                   {"window", "12"}})
    values.given[&option_named(name)] = option_named(name).parse(text);
  const auto search = values.read(SearchOptions{.plan = {.symmetry = Symmetry::none}});
  CHECK(search.time_limit == Seconds{0.1});
  CHECK((search.plan.order == Order::rows_up && search.plan.split_depth == 10 &&
         search.plan.symmetry == Symmetry::none));
  CHECK(values.read<UniqueOptions>().time_limit == Seconds{0.1});
  CHECK(values.read<SolverOptions>().tuning == Tuning{.window = 12});
  CHECK(values.read<MaximizeOptions>().target == Score{30});
  const auto pieces = values.read(MaximizeOptions{.goal = Goal::pieces});
  CHECK((pieces.target_placed == Placed{30} && !pieces.target));

  for (const char* bad : {"", "-1", "1.5", "1e3", "4294967296", "7 "})
    CHECK(error_of([&] { return option_named("window").parse(bad); }) == Mentions{"not a whole number"});
  CHECK(error_of([] { return option_named("limit"); }) == "there is no option 'limit'");
  RankOptions rank;
  CHECK(option_named("keep").help_with_default(&rank) == Mentions{"(default 1000)"});
}

TEST_CASE("the table of results' fields leaves none out", "[host]") {
  check_records<Puzzle, PuzzleReading, Generated, DeviceInfo, SkippedDevice, KernelCheck, Tuning, Trial,
                Tuned, DeviceStatistics, TallyEntry, Result, Progress, Progress::Hunt, Completion, Strategy,
                MaximizeProgress, MaximizeResult, MergedStandings, Conflict, Merged, Merged::DeviceWork,
                Approximate, PlanSummary, Estimate, Estimate::Theory, HuntEstimate, HuntEstimate::Pass,
                RankedUnit, Join, Fault, Verdict>();
}

TEST_CASE("widths and amounts of memory as people type them", "[host]") {
  CHECK(parse_width("2e9") == Width{2'000'000'000});
  CHECK(parse_width(" 1.5E3") == Width{1500});
  CHECK(parse_width("9007199254740993") == Width{9'007'199'254'740'993});
  for (const char* bad : {"1000000000000000004", "", "0", "-5", "1.5", "2e19", "nan", "1e9x", "1,000"})
    CHECK(error_of([&] { return parse_width(bad); }) == Mentions{"is not a width"});
  CHECK(parse_memory_size("4G") == MemorySize{std::uint64_t{4} << 30U});
  CHECK(parse_memory_size("512 MiB") == MemorySize{512U << 20U});
  CHECK(parse_memory_size("1.5kb") == MemorySize{1536});
  CHECK(parse_memory_size("1000") == MemorySize{1000});
  for (const char* bad : {"", "0", "G", "-1G", "4X", "1e30", "inf"})
    CHECK(error_of([&] { return parse_memory_size(bad); }) == Mentions{"is not an amount of memory"});
}

}  // namespace test
