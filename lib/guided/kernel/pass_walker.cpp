#include "guided/kernel/pass_walker.hpp"

#include "guided/cuts/pilot.hpp"
#include "opencl/kernel_start.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {

static_assert(pass_units == std::uint64_t{1} << UNIT_BITS);

PartialBoard checked_node(const Pass& pass, const ReportedNode& reported) {
  auto node = node_of(pass, reported.path);
  expect(node.has_value(), "a board that is not in the search");
  return std::move(node).value();
}

static Width self_test_width_of(const GuidedPlan& plan) {
  if (!plan.allows_faults()) return guided::self_test_width;
  const std::uint64_t moves = 4 * plan.problem.pool.size() * plan.problem.open.size();
  return std::clamp(Width{guided::most_self_test_moves / (moves + 1)}, guided::least_self_test_width,
                    guided::self_test_width);
}

PassWalker::PassWalker(Device& device, const KernelSources& sources, const Tuning& tuning,
                       const GuidedPlan& plan)
    : device_(device), plan_(plan), tuning_(tuning) {
  const auto fit = [&](const Traits& traits, std::size_t local_bytes) {
    return fit_guided_layout(plan, traits, tuning, local_bytes);
  };
  start_with_fallback(device.traits(), tuning, fit, [&](const GuidedLayout& layout, std::size_t most_groups) {
    layout_ = layout;
    start(sources, most_groups);
  });
  launches_ = 0;
  busy_ = searching_ = {};
}

void PassWalker::start(const KernelSources& sources, std::size_t most_groups) {
  kernel_ = device_.kernel(sources.program("guided.cl", layout_.defines), "search");
  check_fit(device_, kernel_, layout_.group_size);
  sizer_ = LaunchSizer(least_steps());
  allocate_tables();
  layout_.groups = measure_resident_groups(device_.traits(), layout_.groups, most_groups,
                                           [&](std::size_t groups) { return count_resident_groups(groups); });
  allocate_stacks();
  test_kernel();
}

void PassWalker::allocate_tables() {
  buffers_ = {};
  const std::size_t levels = plan_.depth() + 1;
  buffers_[control] = device_.allocate(sizeof(GuidedControl));
  buffers_[tables] = device_.upload(table_bytes({shape_of(plan_, {}, {}), {}, {}}));
  buffers_[empty_board] = device_.upload(empty_board_bytes(plan_));
  buffers_[trunk_cuts] = device_.allocate(4 * (levels - 1));
  buffers_[boards] = device_.allocate(4 * (BOARD_PATH + plan_.depth()) * layout_.board_room);
  buffers_[totals] = device_.upload(Bytes(8 * (levels + plan_.most_faults() + 1)));
  // The stacks are sized once the lanes are counted. The launch that counts them does not touch these.
  buffers_[frames] = buffers_[parked] = device_.allocate(0);
}

std::size_t PassWalker::count_resident_groups(std::size_t groups) {
  GuidedControl exchanged{};
  exchanged.params.steps = exchanged.params.least_steps = 1;
  exchanged.params.residency_rounds = residency_rounds;
  device_.write(buffers_[control], std::as_bytes(std::span(&exchanged, 1)));
  device_.launch(kernel_, buffers_, groups, layout_.group_size);
  device_.read(buffers_[control], std::as_writable_bytes(std::span(&exchanged, 1)));
  return exchanged.report.residency.most_running;
}

void PassWalker::allocate_stacks() {
  // Each lane has two stacks: its own, and one that is being shared out as tasks.
  const std::size_t stack_bytes = (plan_.look_ahead ? 16 : 8) * (static_cast<std::size_t>(plan_.depth()) + 2);
  const std::uint64_t room =
      std::min({device_.spare_bytes(), device_.traits().largest_buffer_bytes, guided::most_stack_bytes});
  layout_.groups =
      std::clamp<std::size_t>(room / (2 * (stack_bytes + 4) * layout_.group_size), 1, layout_.groups);
  buffers_[frames] = device_.allocate(2 * lanes() * stack_bytes);
  buffers_[parked] = device_.allocate(2 * lanes() * 4);
}

void PassWalker::test_kernel() {
  constexpr int most_launches = 100'000;
  const Pass pass = pilot_pass(plan_, {}, self_test_width_of(plan_), {});
  const PassCounts known = count_on_host(pass);
  int launches = 0;
  const WalkOutcome outcome = walk(pass, {0, pass_units},
                                   {[&] {
                                      return ReportLimits{plan_.depth(), 0};
                                    },
                                    [&](const auto&, std::uint64_t nodes) {
                                      return nodes <= known.nodes() && ++launches < most_launches;
                                    }});
  if (!outcome.finished || outcome.counts != known)
    throw DeviceError("the kernel failed its known-answer test");
}

GuidedParams PassWalker::load(const Pass& pass, UnitRange units) {
  std::vector<int> cuts;
  for (const LevelCuts& level : pass.levels) cuts.push_back(level.trunk_cut);
  device_.write(buffers_[tables], table_bytes(pass));
  device_.write(buffers_[trunk_cuts], bytes_of(cuts));
  device_.write(buffers_[totals],
                bytes_of(std::vector<std::uint64_t>(plan_.depth() + 1 + plan_.most_faults() + 1)));
  GuidedParams params{};
  params.idle_limit = narrow((lanes() + guided::lanes_per_idle_lane - 1) / guided::lanes_per_idle_lane);
  params.stretch = layout_.stretch;
  params.own_rows = narrow(lanes());
  params.from_root = params.stacks = params.parts = 1;
  params.first_unit = narrow(units.first);
  params.units = narrow(units.size());
  params.salt = pass.shape.salt;
  params.board_room = narrow(layout_.board_room);
  params.check_rounds = loop_check_rounds;
  return params;
}

GuidedReport PassWalker::launch(GuidedParams& params, uint tasks_taken) {
  params.serial = ++serial_;
  params.steps = std::min(tuning_.step_budget.value_or(sizer_.steps()), layout_.most_steps);
  params.least_steps = std::min(params.steps, least_steps());
  GuidedControl exchanged{params, {}};
  exchanged.report.taken = tasks_taken;
  device_.write(buffers_[control], std::as_bytes(std::span(&exchanged, 1)));
  const Seconds time = device_.launch(kernel_, buffers_, layout_.groups, layout_.group_size);
  device_.read(buffers_[control], std::as_writable_bytes(std::span(&exchanged, 1)));

  const GuidedReport& report = exchanged.report;
  expect(report.serial == params.serial, "its report is stale");
  expect_whole_loops(report.loop_check, lanes());
  expect(report.parked <= lanes() && report.idle <= lanes() - report.parked, "it lost count of its lanes");
  ++launches_;
  busy_ += time;
  searching_ += time * (report.busy / static_cast<double>(lanes() * std::max(report.longest, 1U)));
  const double steps_made = static_cast<double>(report.longest) * params.stretch;
  sizer_.measure(steps_made, steps_made >= params.steps, time);
  return report;
}

std::vector<ReportedNode> PassWalker::read_boards(std::size_t count) {
  const std::size_t board_words = BOARD_PATH + plan_.depth();
  std::vector<uint> words(std::min(count, layout_.board_room) * board_words);
  device_.read(buffers_[boards], std::as_writable_bytes(std::span(words)));
  std::vector<ReportedNode> nodes;
  for (std::span<const uint> left = words; !left.empty(); left = left.subspan(board_words)) {
    expect(left[BOARD_DEPTH] >= 1 && left[BOARD_DEPTH] <= narrow(plan_.depth()),
           "a board of no possible depth");
    ReportedNode& node = nodes.emplace_back(ReportedNode{static_cast<int>(left[BOARD_PRIORITY]), {}});
    node.path.reserve(left[BOARD_DEPTH]);
    for (const uint cursor : left.subspan(BOARD_PATH, left[BOARD_DEPTH])) {
      const uint side = cursor & SIDE_MASK;
      expect(side < plan_.lists.clockwise.size(), "a piece that does not exist");
      node.path.push_back(plan_.lists.clockwise[side][cursor >> PHASE_SHIFT == FIRST_DIFFERS ? 3 : 0]);
    }
  }
  return nodes;
}

PassCounts PassWalker::read_counts() {
  std::vector<std::uint64_t> sums(plan_.depth() + 1 + plan_.most_faults() + 1);
  device_.read(buffers_[totals], std::as_writable_bytes(std::span(sums)));
  return {{sums.begin(), sums.begin() + plan_.depth()}, {sums.begin() + plan_.depth() + 1, sums.end()}};
}

WalkOutcome PassWalker::walk(const Pass& pass, UnitRange units, const WalkHooks& hooks) {
  GuidedParams params = load(pass, units);
  WalkOutcome outcome;
  std::vector<std::uint64_t> leaves_seen(plan_.most_faults() + 1);
  uint tasks_taken = 0;
  int always_reported = plan_.most_faults();
  for (bool goes_on = true; goes_on && !outcome.finished;) {
    const ReportLimits limits = hooks.report_limits();
    params.report_depth = std::clamp(limits.least_depth, 1, plan_.depth());
    params.report_faults = limits.most_faults;
    params.report_priority = limits.least_priority;
    params.spread = limits.spread;
    always_reported = std::min(always_reported, limits.most_faults);
    const GuidedReport report = launch(params, tasks_taken);
    std::vector<ReportedNode> nodes = read_boards(report.boards);
    for (const ReportedNode& node : nodes) {
      if (std::ssize(node.path) == plan_.depth()) ++leaves_seen[checked_node(pass, node).faults()];
    }
    outcome.counts = read_counts();
    for (int faults = 0; faults <= always_reported; ++faults)
      expect(outcome.counts.leaves_by_faults[faults] == leaves_seen[faults], "it lost a board");

    const uint tasks = params.stacks * params.parts;
    outcome.finished = report.taken >= tasks && report.parked == 0;
    params.resumes = report.taken < tasks || report.idle < params.idle_limit ? 1 : 0;
    tasks_taken = params.resumes * std::min(report.taken, tasks);
    if (params.resumes == 0) {
      std::swap(params.own_rows, params.task_rows);
      params.from_root = 0;
      params.stacks = report.parked;
      params.parts = narrow(
          std::min(guided::tasks_per_lane * lanes() / std::max(report.parked, 1U), guided::most_parts));
    }
    goes_on = hooks.on_launch(nodes, outcome.counts.nodes());
  }
  return outcome;
}

void PassWalker::describe(DeviceStatistics& statistics) {
  const Seconds searching = statistics.busy * statistics.lane_utilisation + std::exchange(searching_, {});
  statistics.kernel = concat(layout_.description, ", ", lanes(), " lanes");
  statistics.launches += std::exchange(launches_, 0);
  statistics.busy += std::exchange(busy_, {});
  statistics.lane_utilisation = statistics.busy > Seconds{} ? searching / statistics.busy : 0;
}

}  // namespace edgematch::detail
