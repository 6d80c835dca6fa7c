#pragma once

// The fields of the API's results and other plain structs, once. JSON takes its keys from here, and Python
// converts each struct to and from the dataclass of the given name. Keys are released: never rename or drop
// one.
#include <array>
#include <tuple>

#include "edgematch/edgematch.hpp"

namespace edgematch::detail {

/// `Key` is std::nullptr_t for a field that JSON leaves out, or shows in a form of its own.
template <class Member, class Key>
struct RecordField {
  const char* name;
  Member member;
  Key key;
};
template <class Member, class Key>
RecordField(const char*, Member, Key) -> RecordField<Member, Key>;

template <class T>
struct Record;

template <class T>
concept HasRecord = requires {
  Record<T>::name;
};

template <HasRecord T>
void for_each_field(const auto& visit) {
  std::apply([&](const auto&... fields) { (visit(fields), ...); }, Record<T>::fields);
}

// The names of the enums that only results have, in the order of their values.
inline constexpr std::array status_names{"complete", "time_limit", "cancelled", "enough_found", "width"};
inline constexpr std::array ending_names{"perfect", "target", "time_limit", "cancelled", "width", "proof"};
inline constexpr std::array device_kind_names{"gpu", "cpu", "other"};
inline constexpr std::array fault_names{"unknown_piece", "repeated_piece", "turned_piece", "rim",
                                        "mismatch",      "hint",           "rule"};

// clang-format off
#define RECORD(Type, class_name, ...)                \
  template <> struct Record<Type> {                  \
    using T = Type;                                  \
    static constexpr const char* name = class_name;  \
    static constexpr std::tuple fields{__VA_ARGS__}; \
  }
#define KEYED(field, key) RecordField{#field, &T::field, key}
#define FIELD(field) KEYED(field, #field)
#define UNKEYED(field) KEYED(field, nullptr)

// A struct's puzzle comes before its boards, since a Python board needs it.
RECORD(Puzzle, "Puzzle", FIELD(size), FIELD(pieces), FIELD(hints), FIELD(has_rim), FIELD(pieces_turn),
       FIELD(name), FIELD(ids), FIELD(rules), FIELD(match));
RECORD(PuzzleReading, "PuzzleReading", FIELD(puzzle), FIELD(format), FIELD(description), FIELD(colour_names));
RECORD(Generated, "Generated", FIELD(puzzle), FIELD(planted));

RECORD(DeviceInfo, "DeviceInfo", FIELD(index), FIELD(name), FIELD(kind), FIELD(vendor), FIELD(platform),
       FIELD(driver), FIELD(compute_units), FIELD(global_memory_bytes), FIELD(local_memory_bytes),
       UNKEYED(max_group_size));
RECORD(SkippedDevice, "SkippedDevice", FIELD(name), FIELD(platform), FIELD(driver), FIELD(reason));
RECORD(KernelCheck, "KernelCheck", UNKEYED(device), FIELD(kernel), FIELD(puzzle), FIELD(failure),
       FIELD(checked_nodes), FIELD(nodes_per_second), FIELD(layout));
RECORD(Tuning, "Tuning", FIELD(kernel), FIELD(group_size), FIELD(window), FIELD(table_copies), FIELD(stretch),
       FIELD(step_budget), FIELD(local_memory_bytes));
RECORD(Trial, "Trial", UNKEYED(device), UNKEYED(tuning), FIELD(kernel), FIELD(nodes_per_second),
       FIELD(lane_utilisation), UNKEYED(failure));
RECORD(Tuned, "Tuned", FIELD(best), FIELD(file));
RECORD(DeviceStatistics, "DeviceStatistics", UNKEYED(device), FIELD(kernel), UNKEYED(units), FIELD(nodes),
       FIELD(launches), KEYED(busy, "busy_seconds"), FIELD(lane_utilisation), UNKEYED(audited),
       UNKEYED(failure));

RECORD(TallyEntry, "TallyEntry", FIELD(square), UNKEYED(placement), FIELD(solutions));
RECORD(Result, "Result", UNKEYED(status), FIELD(whole), FIELD(solutions), FIELD(distinct), FIELD(nodes),
       FIELD(nodes_by_depth), FIELD(tally), FIELD(seconds), FIELD(search), UNKEYED(devices), FIELD(busy), FIELD(states));
RECORD(Progress::Hunt, "HuntProgress", FIELD(width), FIELD(chance), FIELD(time_to_solution));
RECORD(Progress, "Progress", FIELD(share_done), FIELD(nodes), FIELD(solutions), FIELD(nodes_per_second),
       FIELD(elapsed), FIELD(time_left), FIELD(hunt));
RECORD(Completion, "Completion", FIELD(index), FIELD(solutions), FIELD(nodes), UNKEYED(boards));

RECORD(Strategy, "Strategy", FIELD(order), FIELD(colours), FIELD(quota), FIELD(breaks));
RECORD(TimeForecast, "TimeForecast", FIELD(value), FIELD(low), FIELD(high));
RECORD(MaximizeProgress, "MaximizeProgress", FIELD(score), FIELD(nodes), FIELD(elapsed), FIELD(placed),
       FIELD(width), FIELD(share_done), FIELD(is_proof), FIELD(time_left), FIELD(target),
       FIELD(time_to_target));
#define STANDINGS_FIELDS                                                                             \
  FIELD(goal), FIELD(score), FIELD(placed), KEYED(perfect, "joins"), UNKEYED(boards), FIELD(nodes), \
  FIELD(boards_by_score), FIELD(boards_by_placed), FIELD(nodes_by_depth), KEYED(device_time, "device_seconds"), \
  FIELD(target), KEYED(time_to_target, "seconds_to_target")
RECORD(MaximizeResult, "MaximizeResult", STANDINGS_FIELDS, FIELD(optimal), UNKEYED(ending), FIELD(seconds),
       UNKEYED(strategy), FIELD(devices), FIELD(busy), FIELD(kept));
RECORD(MergedStandings, "MergedStandings", UNKEYED(puzzle), STANDINGS_FIELDS, FIELD(repeats),
       FIELD(lower_bounds), FIELD(torn), FIELD(width), FIELD(done));
RECORD(Conflict, "Conflict", FIELD(unit), FIELD(description));
RECORD(Merged::DeviceWork, "DeviceWork", FIELD(name), FIELD(nodes), KEYED(seconds, "busy_seconds"));
RECORD(Merged, "Merged", UNKEYED(puzzle), UNKEYED(region), UNKEYED(boards), FIELD(whole), FIELD(solutions),
       FIELD(distinct), FIELD(nodes), FIELD(nodes_by_depth), FIELD(tally), FIELD(search), UNKEYED(units),
       FIELD(done), UNKEYED(width), FIELD(missing), FIELD(confirmations), FIELD(torn), FIELD(devices),
       FIELD(conflicts));

RECORD(Approximate, "Approximate", FIELD(value), FIELD(error));
RECORD(PlanSummary, "PlanSummary", KEYED(pinned, "pinned_piece"), UNKEYED(looks_ahead), FIELD(split_depth),
       FIELD(order));
RECORD(Estimate::Theory, "Theory", FIELD(nodes), FIELD(solutions), FIELD(nodes_by_depth));
RECORD(StateEstimate, "StateEstimate", FIELD(states), FIELD(nodes), FIELD(seconds));
RECORD(Estimate, "Estimate", UNKEYED(plan), FIELD(nodes), FIELD(solutions), FIELD(nodes_by_depth),
       UNKEYED(theory), FIELD(merging));
RECORD(HuntEstimate::Pass, "HuntPass", FIELD(width), FIELD(nodes), FIELD(chance));
RECORD(HuntEstimate, "HuntEstimate", FIELD(nodes_per_solution), FIELD(passes));
RECORD(RankedUnit, "RankedUnit", FIELD(unit), UNKEYED(board), FIELD(solutions), FIELD(nodes));
RECORD(Join, "Join", FIELD(first), FIELD(second));
RECORD(Fault, "Fault", FIELD(kind), FIELD(squares), FIELD(description));
RECORD(Verdict, "Verdict", FIELD(valid), FIELD(solved), FIELD(score), FIELD(joins), FIELD(placed),
       FIELD(hints_held), UNKEYED(mismatches), FIELD(faults));
// clang-format on

#undef RECORD
#undef KEYED
#undef FIELD
#undef UNKEYED
#undef STANDINGS_FIELDS

}  // namespace edgematch::detail
