#include "exact/task_pool.hpp"

#include "opencl/kernel_start.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {

TaskPool::TaskPool(Device& device, const KernelSources& sources, Layout layout, OutputMode mode,
                   std::size_t most_groups)
    : device_(device), layout_(std::move(layout)), mode_(mode), cuts_(device, layout_.merit) {
  const std::string source = sources.program(layout_.file(), layout_.defines);
  split_kernel_ = device.kernel(source, "split");
  gather_kernel_ = device.kernel(source, "gather");
  search_kernel_ = device.kernel(source, "search");
  check_fit(device, search_kernel_, layout_.group_size);
  helper_group_size_ = std::min({std::size_t{64}, device.needs_of(split_kernel_).largest_group,
                                 device.needs_of(gather_kernel_).largest_group});

  leaf_room_ = mode.collect ? exact::leaf_buffer_bytes / task_bytes() : 0;
  control_ = device.allocate(sizeof(Control));
  leaves_ = device.allocate(leaf_room_ * task_bytes());
  subtree_counts_ = device.allocate(2 * (most_subtrees + 1) * sizeof(WideCounter));
  by_depth_ = device.allocate(layout_.levels * sizeof(WideCounter));
  // These depend on the number of lanes, and a launch with no tasks does not touch them.
  input_ = output_ = tally_ = search_tables_.emplace_back(device.allocate(0));
  for (const Bytes& table : std::exchange(layout_.split_tables, {}))
    split_tables_.push_back(device_.upload(table));
  for (const Bytes& table : std::exchange(layout_.search_tables, {}))
    search_tables_.push_back(device_.upload(table));

  layout_.groups =
      layout_.counts_resident_groups
          ? measure_resident_groups(device.traits(), layout_.groups, most_groups,
                                    [&](std::size_t groups) { return count_resident_groups(groups); })
          : std::min(layout_.groups, most_groups);
  allocate_pool();
}

std::size_t TaskPool::count_resident_groups(std::size_t groups) {
  LaunchParams params{};
  params.residency_rounds = residency_rounds;
  return launch(search_kernel_, search_tables_, params, groups, layout_.group_size).residency.most_running;
}

void TaskPool::allocate_pool() {
  const std::size_t pool_tasks_per_lane = exact::room_to_grow * layout_.tasks_per_lane + layout_.most_parked;
  const std::size_t largest_buffer =
      std::min(device_.traits().largest_buffer_bytes, device_.spare_bytes() / 6);
  const std::size_t group_bytes =
      layout_.group_size * std::max({pool_tasks_per_lane * task_bytes(), layout_.scratch_bytes_per_lane,
                                     layout_.tallies_by_lane ? tally_size() * sizeof(WideCounter) : 0});
  layout_.groups = std::clamp<std::size_t>(largest_buffer / group_bytes, 1, layout_.groups);
  capacity_ = std::max(lanes() * pool_tasks_per_lane, most_subtrees + 1);
  input_ = device_.allocate(capacity_ * task_bytes());
  output_ = device_.allocate(capacity_ * task_bytes());
  if (mode_.tally) tally_ = device_.allocate(tally_copies() * tally_size() * sizeof(WideCounter));
  search_tables_.front() = device_.allocate(lanes() * layout_.scratch_bytes_per_lane);
}

void TaskPool::fill(const std::vector<Path>& roots) {
  const std::size_t size = task_size(layout_.levels);
  std::vector<std::uint16_t> tasks(roots.size() * size);
  for (std::size_t subtree = 0; subtree < roots.size(); ++subtree) {
    // Lanes take tasks from the end, so the first subtree goes there.
    std::uint16_t* task = &tasks[(roots.size() - 1 - subtree) * size];
    task[TASK_SUBTREE] = static_cast<std::uint16_t>(subtree);
    task[TASK_FLOOR] = task[TASK_DEPTH] = static_cast<std::uint16_t>(roots[subtree].size());
    std::copy(roots[subtree].begin(), roots[subtree].end(), task + TASK_PATH);
  }
  // The gather kernel moves them into the pool, as it does parked tasks. A direct write would be simpler, but
  // Oclgrind loses track of a buffer that the host writes only a part of.
  Control arrival{};
  arrival.params.task_size = narrow(size);
  arrival.report.written = narrow(roots.size());
  device_.write(control_, std::as_bytes(std::span(&arrival, 1)));
  gather(device_.upload(std::as_bytes(std::span(tasks))), roots.size());
  roots_ = tasks_ = roots.size();
  holding_ = nodes_ = 0;
  sampled_nodes_.assign(layout_.levels, 0);

  // Counters start just below 2^64, at a different value each time. So every run tests the carry out of both
  // words, and memory that is zeroed or left from an earlier run cannot pass for a result.
  counter_start_ = UINT64_MAX - launches_ % 97;
  const std::vector<WideCounter> start(
      std::max<std::size_t>({2 * roots_, narrow(layout_.levels), tally_copies() * tally_size()}),
      wide_counter(counter_start_));
  device_.write(subtree_counts_, std::as_bytes(std::span(start).first(2 * roots_)));
  if (mode_.by_depth) device_.write(by_depth_, std::as_bytes(std::span(start).first(layout_.levels)));
  if (mode_.tally)
    device_.write(tally_, std::as_bytes(std::span(start).first(tally_copies() * tally_size())));
}

LaunchReport TaskPool::launch(const CompiledKernel& kernel, const std::vector<Buffer>& tables,
                              LaunchParams params, std::size_t groups, std::size_t group_size) {
  params.serial = ++launches_;
  params.levels = narrow(layout_.levels);
  params.colours = narrow(layout_.colours);
  params.task_size = narrow(task_size(layout_.levels));
  params.tasks = narrow(tasks_);
  params.check_rounds = loop_check_rounds;
  Control control{params, {}};
  device_.write(control_, std::as_bytes(std::span(&control, 1)));
  std::vector<Buffer> arguments{control_,  input_, output_,       leaves_,           subtree_counts_,
                                by_depth_, tally_, cuts_.table(), cuts_.histograms()};
  arguments.insert(arguments.end(), tables.begin(), tables.end());
  last_launch_ = device_.launch(kernel, arguments, groups, group_size);
  busy_ += last_launch_;
  device_.read(control_, std::as_writable_bytes(std::span(&control, 1)));
  expect(control.report.serial == params.serial, "its report is not of this launch");
  expect_whole_loops(control.report.loop_check, groups * group_size);
  nodes_ += value_of(control.report.nodes);
  return control.report;
}

void TaskPool::gather(const Buffer& from, std::size_t count) {
  if (count == 0) return;
  const std::size_t groups = round_up(count * task_bytes() / 16, helper_group_size_) / helper_group_size_;
  busy_ += device_.launch(gather_kernel_, std::array{control_, input_, from}, groups, helper_group_size_);
}

bool TaskPool::split() {
  LaunchParams params{};
  params.spare = narrow(capacity_ - tasks_);
  const LaunchReport report =
      launch(split_kernel_, split_tables_, params, round_up(tasks_, helper_group_size_) / helper_group_size_,
             helper_group_size_);
  expect(report.written <= capacity_, "it lost track of tasks while splitting them");
  std::swap(input_, output_);
  return std::exchange(tasks_, report.written) != report.written || value_of(report.nodes) > 0;
}

TaskPool::Launch TaskPool::search(unsigned steps) {
  // A group's 32-bit counters must not wrap within a launch.
  steps = std::min({steps, narrow((std::size_t{1} << 31U) / layout_.group_size),
                    most_steps(device_.traits().loop_limit, layout_.loop_passes, layout_.stretch)});
  if (mode_.tally && !layout_.tallies_by_lane) steps = std::min<unsigned>(steps, MOST_TALLY_STEPS);
  LaunchParams params{};
  params.steps = steps;
  params.stretch = layout_.stretch;
  params.leaf_room = narrow(leaf_room_);
  params.restart = holding_ == 0;
  const LaunchReport report =
      launch(search_kernel_, search_tables_, params, layout_.groups, layout_.group_size);
  const std::size_t untaken = tasks_ - std::min<std::size_t>(report.taken, tasks_);
  expect(report.holding <= lanes(), "more lanes hold work than there are");
  expect(report.written <= lanes() * layout_.most_parked && untaken + report.written <= capacity_,
         "it parked too many tasks");
  gather(output_, report.written);
  tasks_ = untaken + report.written;
  holding_ = report.holding;

  const double lane_steps = static_cast<double>(lanes()) * std::max(report.longest, 1U);
  searching_ += last_launch_ * static_cast<double>(value_of(report.busy)) / lane_steps;
  return {last_launch_, report.longest >= steps, report.leaves > leaf_room_,
          read_leaves(std::min<std::size_t>(report.leaves, leaf_room_))};
}

MeritSample TaskPool::take_sample() {
  std::vector<std::uint64_t> by_level = read_counters(by_depth_, layout_.levels);
  std::uint64_t nodes = 0;
  for (std::size_t level = 0; level < by_level.size(); ++level) {
    const std::uint64_t since_fill = by_level[level];
    by_level[level] = since_fill - std::exchange(sampled_nodes_[level], since_fill);
    nodes += since_fill;
  }
  expect(nodes == nodes_, "its node counts do not add up");
  return cuts_.read_sample(by_level);
}

std::vector<Leaf> TaskPool::read_leaves(std::size_t count) {
  const std::size_t size = task_size(layout_.levels);
  leaf_tasks_.resize(count * size);
  device_.read(leaves_, std::as_writable_bytes(std::span(leaf_tasks_)));
  std::vector<Leaf> leaves(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto task = std::span(leaf_tasks_).subspan(i * size, size);
    expect(task[TASK_SUBTREE] < roots_ && task[TASK_DEPTH] == layout_.levels, "a board is not whole");
    leaves[i] = {task[TASK_SUBTREE], task.subspan(TASK_PATH, layout_.levels)};
  }
  return leaves;
}

std::vector<std::uint64_t> TaskPool::read_counters(const Buffer& buffer, std::size_t count) {
  std::vector<WideCounter> counters(count);
  device_.read(buffer, std::as_writable_bytes(std::span(counters)));
  std::vector<std::uint64_t> values;
  values.reserve(count);
  for (const WideCounter counter : counters) values.push_back(value_of(counter) - counter_start_);
  return values;
}

MoveTally TaskPool::read_tally() {
  std::vector<std::uint64_t> leaves = read_counters(tally_, tally_copies() * tally_size());
  for (std::size_t index = tally_size(); index < leaves.size(); ++index)
    leaves[index % tally_size()] += leaves[index];
  MoveTally tally;
  for (std::size_t index = 0; index < tally_size(); ++index) {
    if (leaves[index] != 0)
      tally.add(static_cast<int>(index / layout_.tally_moves), static_cast<Move>(index % layout_.tally_moves),
                leaves[index]);
  }
  return tally;
}

SubtreeCounts TaskPool::read_counts() {
  const auto counters = read_counters(subtree_counts_, 2 * roots_);
  SubtreeCounts counts{{}, read_counters(by_depth_, mode_.by_depth ? layout_.levels : 0)};
  std::uint64_t by_subtree = 0;
  std::uint64_t by_level = 0;
  std::uint64_t leaves = 0;
  for (std::size_t subtree = 0; subtree < roots_; ++subtree) {
    counts.subtrees.push_back({counters[2 * subtree], counters[2 * subtree + 1]});
    by_subtree += counters[2 * subtree];
    leaves += counters[2 * subtree + 1];
    expect(counters[2 * subtree + 1] <= std::max<std::uint64_t>(counters[2 * subtree], 1),
           "it counted more boards than nodes");
  }
  for (const std::uint64_t nodes : counts.by_depth) by_level += nodes;
  expect(by_subtree == nodes_ && (!mode_.by_depth || by_level == nodes_), "its node counts do not add up");
  if (mode_.tally && finished()) {
    counts.tally = read_tally();
    expect(counts.tally.adds_up_to(leaves, layout_.levels), "its tally does not add up");
  }
  return counts;
}

void TaskPool::describe(DeviceStatistics& statistics) const {
  statistics.kernel = concat(layout_.description, ", ", lanes(), " lanes");
  statistics.launches = launches_;
  statistics.busy = busy_;
  statistics.lane_utilisation = busy_ > Seconds{} ? searching_ / busy_ : 0;
}

}  // namespace edgematch::detail
