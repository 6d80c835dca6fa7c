#include "flags/run_flags.hpp"

#include <algorithm>

#include "inputs.hpp"
#include "system.hpp"

namespace cli {

using namespace edgematch;

/// The file that `--units` names. Empty if it lists the units itself.
static std::string units_file(const std::string& text) {
  if (text == "@") throw InputError("--units has no file name after the @");
  if (text.starts_with('@')) return text.substr(1);
  std::error_code unreadable;
  const bool is_bare_file = text.find_first_not_of("0123456789,-/ ") != std::string::npos &&
                            std::filesystem::exists(path_from(text), unreadable);
  return is_bare_file ? text : "";
}

void UnitsFlag::add_to(CommandLine& line, const char* help) {
  line.text("--units", text, "5,10-20|@FILE", help);
  line.uses_files([this](NamedFiles& files) { files.reads("--units", units_file(text)); });
}

UnitList UnitsFlag::read() const {
  if (text.empty()) return {};
  const std::string file = units_file(text);
  if (file.empty()) return parse_units(text);
  UnitList units;
  for_each_line(file, [&](const std::string& line) {
    for (const UnitRun& run : parse_units(line)) units.push_back(run);
  });
  if (units.empty()) throw InputError(file + ": it names no units");
  return units;
}

void ShardFlag::add_to(CommandLine& line, const char* help) { line.text("--shard", text, "3/100", help); }

Shard ShardFlag::read() const { return text.empty() ? Shard{} : parse_shard(text); }

Option WidthFlag::add_to(CommandLine& line) {
  return line.text("--width", text, "N", "One guided pass of this width, such as 2e9, and no more");
}

std::optional<Width> WidthFlag::read() const {
  return text.empty() ? std::nullopt : std::optional(parse_width(text));
}

std::array<Option, 3> StrategyFlags::add_to(CommandLine& line) {
  line.uses_files([this](NamedFiles& files) { files.reads("--strategy", file); });
  return {
      line.text(
          "--goal", goal, "joins|pieces|rows",
          "The most matched joins (default), or the most pieces with no mismatch: anywhere, or row by row"),
      line.number("--target", target, "Stop at this many joins, or pieces if the goal counts those"),
      line.text("--strategy", file, "FILE", "The order, colours, quota or breaks to use")};
}

MaximizeOptions StrategyFlags::read(const OrderFlag& order, Size size) const {
  MaximizeOptions options{.goal = parse_goal(goal)};
  if (target && options.goal == Goal::joins) options.target = Score{*target};
  if (target && options.goal != Goal::joins) options.target_placed = Placed{*target};
  if (!file.empty()) options.strategy = parse_strategy(read_text_file(path_from(file)), file);
  PlanOptions plan = order.read();
  if (plan.order == Order::rows || plan.order == Order::rows_up) {
    plan.squares = rectangle({}, {size.height - 1, size.width - 1});
    if (plan.order == Order::rows_up)
      std::stable_sort(plan.squares.begin(), plan.squares.end(),
                       [](Square a, Square b) { return a.row > b.row; });
  }
  if (plan.order != Order::automatic) options.strategy.order = plan.squares;
  return options;
}

void DeviceFlags::add_to(CommandLine& line) {
  line.group("Device");
  line.text("--device", device, "gpu|cpu|all|0,2", "Default: every GPU, or else the CPU");
  line.text("--memory", memory, "BYTES", "The most memory to use on each device, such as 4G or 512M");
  line.text("--kernels", kernel_folder, "FOLDER", ".cl files that replace the built-in ones");
  line.uses_files([this](NamedFiles& files) {
    std::error_code reported_by_the_solver;
    for (const auto& entry :
         std::filesystem::directory_iterator(path_from(kernel_folder), reported_by_the_solver)) {
      if (entry.path().extension() == ".cl" || entry.path().extension() == ".h")
        files.reads("a kernel", entry.path().string());
    }
  });
}

void DeviceFlags::add_with_tuning_to(CommandLine& line) {
  add_to(line);
  std::string names = "auto";
  for (const Kernel one : all_kernels()) names.append("|").append(to_string(one));
  line.text("--kernel", kernel, names, "The kernel to use");
  line.number("--group-size", tuning.group_size, "Lanes in a work-group");
  line.number("--window", tuning.window, "Choice points that a lane keeps on chip");
  line.number("--table-copies", tuning.table_copies, "1, 8 or 32");
  line.number("--stretch", tuning.stretch, "Steps between looks at the work queue");
  line.number("--step-budget", tuning.step_budget, "Steps of each lane in a launch");
  line.number("--local-memory", tuning.local_memory_bytes, "The most bytes that a work-group may use");
}

SolverOptions DeviceFlags::read() const {
  SolverOptions options{
      .devices = DeviceSelection::parse(device), .kernel_folder = path_from(kernel_folder), .tuning = tuning};
  if (!memory.empty()) options.memory = parse_memory_size(memory);
  options.tuning.kernel = parse_kernel(kernel);
  return options;
}

Solver DeviceFlags::solver(const Console& console) const {
  Solver solver(read());
  if (device == "auto" && solver.devices().front().kind != DeviceKind::gpu) {
    if (std::string advice = device_advice(); !advice.empty()) console.note(advice.erase(advice.size() - 1));
  }
  return solver;
}

}  // namespace cli
