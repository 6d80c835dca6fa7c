#pragma once

// The API's structs, field by field. Each is converted to and from the package's dataclass of that name.
#include <tuple>

#include "values.hpp"

namespace edgematch::python {

template <class Member>
struct Field {
  const char* name;
  Member member;
};

template <class Member>
constexpr Field<Member> field(const char* name, Member member) {
  return {name, member};
}

template <class... Fields>
struct Record {
  constexpr explicit Record(const char* its_name, Fields... its_fields)
      : name(its_name), fields(its_fields...) {}

  void for_each(auto visit) const {
    std::apply([&](auto... each) { (visit(each.name, each.member), ...); }, fields);
  }

  const char* name;
  std::tuple<Fields...> fields;
};

template <class T>
inline constexpr auto record = nullptr;

/// With the fields of Standings after these.
constexpr auto standings_record(const char* name, auto... more) {
  using S = Standings;
  return Record(name, more..., field("score", &S::score), field("perfect", &S::perfect),
                field("boards", &S::boards), field("boards_by_score", &S::boards_by_score),
                field("nodes", &S::nodes), field("nodes_by_depth", &S::nodes_by_depth),
                field("device_time", &S::device_time), field("goal", &S::goal), field("placed", &S::placed),
                field("boards_by_placed", &S::boards_by_placed));
}

template <>
inline constexpr auto record<Puzzle> = Record("Puzzle", field("size", &Puzzle::size),
                                              field("pieces", &Puzzle::pieces),
                                              field("hints", &Puzzle::hints),
                                              field("has_rim", &Puzzle::has_rim),
                                              field("pieces_turn", &Puzzle::pieces_turn),
                                              field("name", &Puzzle::name), field("ids", &Puzzle::ids));
template <>
inline constexpr auto record<PuzzleReading> = Record("PuzzleReading", field("puzzle", &PuzzleReading::puzzle),
                                                     field("format", &PuzzleReading::format),
                                                     field("description", &PuzzleReading::description));
template <>
inline constexpr auto record<Generated> = Record("Generated", field("puzzle", &Generated::puzzle),
                                                 field("planted", &Generated::planted));
template <>
inline constexpr auto record<DeviceInfo> =
    Record("DeviceInfo", field("index", &DeviceInfo::index), field("kind", &DeviceInfo::kind),
           field("name", &DeviceInfo::name), field("vendor", &DeviceInfo::vendor),
           field("platform", &DeviceInfo::platform), field("driver", &DeviceInfo::driver),
           field("compute_units", &DeviceInfo::compute_units),
           field("global_memory_bytes", &DeviceInfo::global_memory_bytes),
           field("local_memory_bytes", &DeviceInfo::local_memory_bytes),
           field("max_group_size", &DeviceInfo::max_group_size));
template <>
inline constexpr auto record<SkippedDevice> = Record("SkippedDevice", field("name", &SkippedDevice::name),
                                                     field("platform", &SkippedDevice::platform),
                                                     field("driver", &SkippedDevice::driver),
                                                     field("reason", &SkippedDevice::reason));
template <>
inline constexpr auto record<KernelCheck> = Record("KernelCheck", field("device", &KernelCheck::device),
                                                   field("kernel", &KernelCheck::kernel),
                                                   field("puzzle", &KernelCheck::puzzle),
                                                   field("layout", &KernelCheck::layout),
                                                   field("checked_nodes", &KernelCheck::checked_nodes),
                                                   field("nodes_per_second", &KernelCheck::nodes_per_second),
                                                   field("failure", &KernelCheck::failure));
template <>
inline constexpr auto record<Tuning> = Record("Tuning", field("kernel", &Tuning::kernel),
                                              field("group_size", &Tuning::group_size),
                                              field("window", &Tuning::window),
                                              field("table_copies", &Tuning::table_copies),
                                              field("stretch", &Tuning::stretch),
                                              field("step_budget", &Tuning::step_budget),
                                              field("local_memory_bytes", &Tuning::local_memory_bytes));
template <>
inline constexpr auto record<Trial> = Record("Trial", field("device", &Trial::device),
                                             field("tuning", &Trial::tuning), field("kernel", &Trial::kernel),
                                             field("nodes_per_second", &Trial::nodes_per_second),
                                             field("lane_utilisation", &Trial::lane_utilisation),
                                             field("failure", &Trial::failure));
template <>
inline constexpr auto record<Tuned> = Record("Tuned", field("best", &Tuned::best),
                                             field("file", &Tuned::file));
template <>
inline constexpr auto record<DeviceStatistics> = Record(
    "DeviceStatistics", field("device", &DeviceStatistics::device),
    field("kernel", &DeviceStatistics::kernel), field("units", &DeviceStatistics::units),
    field("launches", &DeviceStatistics::launches), field("nodes", &DeviceStatistics::nodes),
    field("busy", &DeviceStatistics::busy), field("lane_utilisation", &DeviceStatistics::lane_utilisation),
    field("audited", &DeviceStatistics::audited), field("failure", &DeviceStatistics::failure));
template <>
inline constexpr auto record<TallyEntry> = Record("TallyEntry", field("square", &TallyEntry::square),
                                                  field("placement", &TallyEntry::placement),
                                                  field("solutions", &TallyEntry::solutions));
template <>
inline constexpr auto record<Result> =
    Record("Result", field("status", &Result::status), field("solutions", &Result::solutions),
           field("distinct", &Result::distinct), field("nodes", &Result::nodes),
           field("nodes_by_depth", &Result::nodes_by_depth), field("seconds", &Result::seconds),
           field("devices", &Result::devices), field("whole", &Result::whole),
           field("search", &Result::search), field("tally", &Result::tally));
template <>
inline constexpr auto record<Progress::Hunt> = Record("HuntProgress", field("width", &Progress::Hunt::width),
                                                      field("chance", &Progress::Hunt::chance),
                                                      field("time_to_solution",
                                                            &Progress::Hunt::time_to_solution));
template <>
inline constexpr auto record<Progress> = Record("Progress", field("share_done", &Progress::share_done),
                                                field("nodes", &Progress::nodes),
                                                field("solutions", &Progress::solutions),
                                                field("nodes_per_second", &Progress::nodes_per_second),
                                                field("elapsed", &Progress::elapsed),
                                                field("time_left", &Progress::time_left),
                                                field("hunt", &Progress::hunt));
template <>
inline constexpr auto record<Completion> = Record("Completion", field("index", &Completion::index),
                                                  field("solutions", &Completion::solutions),
                                                  field("nodes", &Completion::nodes),
                                                  field("boards", &Completion::boards));
template <>
inline constexpr auto record<Strategy> = Record("Strategy", field("order", &Strategy::order),
                                                field("colours", &Strategy::colours),
                                                field("quota", &Strategy::quota),
                                                field("breaks", &Strategy::breaks));
template <>
inline constexpr auto record<MaximizeProgress> = Record(
    "MaximizeProgress", field("score", &MaximizeProgress::score), field("nodes", &MaximizeProgress::nodes),
    field("elapsed", &MaximizeProgress::elapsed), field("placed", &MaximizeProgress::placed),
    field("width", &MaximizeProgress::width), field("share_done", &MaximizeProgress::share_done),
    field("is_proof", &MaximizeProgress::is_proof));
template <>
inline constexpr auto record<MaximizeResult> = standings_record("MaximizeResult",
                                                                field("ending", &MaximizeResult::ending),
                                                                field("strategy", &MaximizeResult::strategy),
                                                                field("seconds", &MaximizeResult::seconds),
                                                                field("devices", &MaximizeResult::devices),
                                                                field("optimal", &MaximizeResult::optimal));
template <>
inline constexpr auto record<MergedStandings> = standings_record(
    "MergedStandings", field("puzzle", &MergedStandings::puzzle), field("repeats", &MergedStandings::repeats),
    field("width", &MergedStandings::width), field("done", &MergedStandings::done),
    field("lower_bounds", &MergedStandings::lower_bounds), field("torn", &MergedStandings::torn));
template <>
inline constexpr auto record<Conflict> = Record("Conflict", field("unit", &Conflict::unit),
                                                field("description", &Conflict::description));
template <>
inline constexpr auto record<Merged::DeviceWork> = Record("DeviceWork",
                                                          field("name", &Merged::DeviceWork::name),
                                                          field("nodes", &Merged::DeviceWork::nodes),
                                                          field("seconds", &Merged::DeviceWork::seconds));
template <>
inline constexpr auto record<Merged> =
    Record("Merged", field("puzzle", &Merged::puzzle), field("solutions", &Merged::solutions),
           field("distinct", &Merged::distinct), field("nodes", &Merged::nodes),
           field("nodes_by_depth", &Merged::nodes_by_depth), field("boards", &Merged::boards),
           field("units", &Merged::units), field("missing", &Merged::missing),
           field("confirmations", &Merged::confirmations), field("conflicts", &Merged::conflicts),
           field("devices", &Merged::devices), field("region", &Merged::region), field("done", &Merged::done),
           field("whole", &Merged::whole), field("search", &Merged::search), field("width", &Merged::width),
           field("tally", &Merged::tally), field("torn", &Merged::torn));
template <>
inline constexpr auto record<Approximate> = Record("Approximate", field("value", &Approximate::value),
                                                   field("error", &Approximate::error));
template <>
inline constexpr auto record<PlanSummary> = Record("PlanSummary", field("order", &PlanSummary::order),
                                                   field("pinned", &PlanSummary::pinned),
                                                   field("split_depth", &PlanSummary::split_depth),
                                                   field("looks_ahead", &PlanSummary::looks_ahead));
template <>
inline constexpr auto record<Estimate::Theory> = Record("Theory", field("nodes", &Estimate::Theory::nodes),
                                                        field("solutions", &Estimate::Theory::solutions),
                                                        field("nodes_by_depth",
                                                              &Estimate::Theory::nodes_by_depth));
template <>
inline constexpr auto record<Estimate> = Record("Estimate", field("plan", &Estimate::plan),
                                                field("nodes", &Estimate::nodes),
                                                field("solutions", &Estimate::solutions),
                                                field("nodes_by_depth", &Estimate::nodes_by_depth),
                                                field("theory", &Estimate::theory));
template <>
inline constexpr auto record<HuntEstimate::Pass> = Record("HuntPass",
                                                          field("width", &HuntEstimate::Pass::width),
                                                          field("nodes", &HuntEstimate::Pass::nodes),
                                                          field("chance", &HuntEstimate::Pass::chance));
template <>
inline constexpr auto record<HuntEstimate> = Record("HuntEstimate",
                                                    field("nodes_per_solution",
                                                          &HuntEstimate::nodes_per_solution),
                                                    field("passes", &HuntEstimate::passes));
template <>
inline constexpr auto record<RankedUnit> = Record("RankedUnit", field("unit", &RankedUnit::unit),
                                                  field("board", &RankedUnit::board),
                                                  field("solutions", &RankedUnit::solutions),
                                                  field("nodes", &RankedUnit::nodes));
template <>
inline constexpr auto record<Join> = Record("Join", field("first", &Join::first),
                                            field("second", &Join::second));
template <>
inline constexpr auto record<Fault> = Record("Fault", field("kind", &Fault::kind),
                                             field("squares", &Fault::squares),
                                             field("description", &Fault::description));
template <>
inline constexpr auto record<Verdict> =
    Record("Verdict", field("valid", &Verdict::valid), field("solved", &Verdict::solved),
           field("score", &Verdict::score), field("joins", &Verdict::joins),
           field("placed", &Verdict::placed), field("hints_held", &Verdict::hints_held),
           field("mismatches", &Verdict::mismatches), field("faults", &Verdict::faults));

}  // namespace edgematch::python
