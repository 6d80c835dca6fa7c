#include "guided/kernel/device_walker.hpp"

#include <cstring>

#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/kernel/member_format.hpp"
#include "guided/kernel/stage_params.hpp"
#include "opencl/kernel_start.hpp"

namespace edgematch::detail {
namespace {

constexpr std::uint32_t trace_room = 512;
/// The self-test's pass is quick for the host to count, and has nodes for several groups.
constexpr Width self_test_width{24};

}  // namespace

DeviceWalker::DeviceWalker(Device& device, const KernelSources& sources, const Tuning& tuning,
                           const GuidedPlan& plan, std::size_t walkers)
    : device_(device), plan_(plan), walkers_(walkers) {
  const auto fit = [&](const Traits& traits, std::size_t local_bytes) {
    return fit_guided_layout(plan, traits, tuning, local_bytes);
  };
  start_with_fallback(device.traits(), tuning, fit, [&](const GuidedLayout& layout, std::size_t most_groups) {
    layout_ = layout;
    build(sources, most_groups);
  });
  launches_ = 0;
  static_cast<void>(device.take_busy_time());
}

void DeviceWalker::build(const KernelSources& sources, std::size_t most_groups) {
  const std::string source = sources.program(layout_.file, layout_.defines);
  walk_ = device_.kernel(source, "walk");
  resume_ = device_.kernel(source, "resume");
  trace_ = device_.kernel(source, "trace");
  for (const CompiledKernel& kernel : {walk_, resume_, trace_})
    check_fit(device_, kernel, layout_.group_size);
  layout_.groups = std::min(layout_.groups, most_groups);
  upload_tables();
  device_.test_once(source, [&] { test_kernels(); });
}

void DeviceWalker::upload_tables() {
  release_room();
  const PieceGroups& groups = plan_.groups;
  std::vector<uint> move_tables = groups.shown;
  for (std::size_t move = 0; move < groups.shown.size(); ++move)
    move_tables.push_back(plan_.chosen_sides_of(static_cast<GroupMove>(move)));
  std::vector<uint> names;
  std::size_t most_entries = 0;
  for (const MoveLists& lists : plan_.lists) {
    std::ranges::copy(lists.names(), std::back_inserter(names));
    const MoveLists::List& last = lists.lists().back();
    most_entries = std::max(most_entries, std::size_t{4} * (last.first_quad + 3) + last.moves.size());
  }
  params_ = device_.allocate(sizeof(GuidedParams));
  trace_params_ = device_.allocate(sizeof(TraceParams));
  answer_ = device_.allocate(sizeof(GuidedAnswer));
  move_tables_ = device_.upload(bytes_of(move_tables));
  lists_ = device_.upload(bytes_of(names));
  std::vector<int> merits = plan_.merit.merits;
  merits.insert(merits.end(), plan_.weights.table().begin(), plan_.weights.table().end());
  merits_ = device_.upload(bytes_of(merits));
  // A lane with no node still reads a list, which may be one that no stage has written.
  entries_ = device_.upload(bytes_of(std::vector<int>(most_entries * MOST_STAGE_LEVELS, NO_ENTRY)));
  traced_ =
      device_.allocate(std::size_t{4} * trace_room * (TRACED_STOCKS + plan_.groups.colours + plan_.depth()));
  levels_.clear();
  for (uint level = 0; level < MOST_STAGE_LEVELS; ++level)
    levels_.push_back(device_.upload(bytes_of(std::vector{level})));
  // Other programs, and a display, need memory too.
  const Traits& traits = device_.traits();
  most_bytes_ = std::min(std::min(device_.spare_bytes(), traits.usable_bytes / 4 * 3) / walkers_,
                         2 * traits.largest_buffer_bytes);
}

void DeviceWalker::test_kernels() {
  PassShape shape = shape_of(plan_, {}, self_test_width);
  shape.starts = shape.starts.first(std::min(shape.starts.size(), static_cast<std::size_t>(self_test_width)));
  HostWalker host(most_bytes_);
  const PassCounts known = count_pass(host, shape, self_test_width);
  const auto is_plausible = [&](const DescentOutcome& so_far) {
    return so_far.counts.nodes() <= known.nodes();
  };
  if (count_pass(*this, shape, self_test_width, {0, pass_units}, is_plausible) != known)
    throw DeviceError("the kernel failed its known-answer test");
}

std::uint32_t DeviceWalker::most_members() const {
  // With these a launch takes about a millisecond on a GPU, and a node's tag can number them.
  constexpr std::size_t members_per_unit = 1U << 17U;
  constexpr std::size_t most_in_tag = 1U << 24U;
  return narrow(std::clamp<std::size_t>(members_per_unit * device_.traits().units, 1U << 17U, most_in_tag));
}

void DeviceWalker::release_room() {
  stored_starts_.clear();
  boards_.clear();
  links_.reset();
  spilled_.reset();
  reserved_ = {};
}

void DeviceWalker::reserve(const BeamRoom& room) {
  node_room_ = room.children;
  if (room.members <= reserved_.members && room.children <= reserved_.children &&
      room.batches <= reserved_.batches && room.links <= reserved_.links)
    return;
  release_room();
  const std::size_t link_room = room.links * link_bytes;
  if (link_room > device_.traits().largest_buffer_bytes)
    throw DeviceMemoryError("the beam does not fit one buffer");
  // Some drivers find no room for a buffer only when it is first used.
  std::array<std::byte, 16> word{};
  const auto allocate = [&](std::size_t bytes) {
    Buffer buffer = device_.allocate(bytes);
    device_.write(buffer, word);
    return buffer;
  };
  links_ = allocate(link_room);
  spilled_ = allocate(room.children * link_bytes * MOST_STAGE_LEVELS);
  for (std::uint32_t batch = 0; batch < room.batches; ++batch)
    boards_.push_back(std::make_shared<Buffer>(allocate(room.members * MemberFormat(plan_).bytes())));
  device_.read(links_, word);
  reserved_ = room;
}

const std::shared_ptr<Buffer>& DeviceWalker::vacant_boards() const {
  return boards_.at(std::ranges::find(boards_, 1, &std::shared_ptr<Buffer>::use_count) - boards_.begin());
}

// A start is a member that its own stored board is the parent of, with no move between them.
Members DeviceWalker::start(const PassShape& shape, std::span<const Start> starts, uint flags) {
  std::vector<uint> links;
  for (const Start& own : starts)
    links.insert(links.end(), {0, 0, narrow(links.size() / 4), own.hash | flags});
  device_.write(links_, bytes_of(links));
  Bytes& stored = stored_starts_[{starts.data(), starts.size()}];
  if (stored.empty()) stored = stored_starts(shape, starts);
  const auto batch = std::make_shared<Batch>(Batch{vacant_boards(), starts});
  device_.write(*batch->parents, stored);
  const int depth = shape.first_depth();
  describe_members(shape, depth, depth, layout_.row, batch->params);
  batch->params.members.count = batch->params.members.parent_room = narrow(starts.size());
  return {.storage = batch, .count = narrow(starts.size()), .depth = depth};
}

std::size_t DeviceWalker::groups_for(std::size_t items, double share) const {
  // With several groups for each that runs at once, they all end at about the same time.
  constexpr std::size_t waves = 3;
  const auto full_tiles = static_cast<std::size_t>(share * static_cast<double>(items)) / layout_.tile + 1;
  const std::size_t tiles = (items - 1) / layout_.tile + 1;
  const std::size_t wanted = std::min(std::max(full_tiles, layout_.groups), waves * layout_.groups);
  return std::min(std::max(wanted, (tiles - 1) / layout_.most_tiles + 1), tiles);
}

void DeviceWalker::send(GuidedParams& params, std::size_t bins) {
  params.serial = ++serial_;
  params.check_rounds = loop_check_rounds;
  device_.write(params_, std::as_bytes(std::span(&params, 1)));
  device_.write(answer_, Bytes(sizeof(GuidedReport) + 4 * bins));
}

GuidedReport DeviceWalker::receive(std::size_t least_groups, std::span<uint> histograms) {
  Bytes answer(sizeof(GuidedReport) + histograms.size_bytes());
  device_.read(answer_, answer);
  GuidedReport report{};
  std::memcpy(&report, answer.data(), sizeof(report));
  std::ranges::copy(std::span(answer).subspan(sizeof(report)), std::as_writable_bytes(histograms).begin());
  expect(report.serial == serial_, "its report is stale");
  expect_whole_loops(report.loop_check, report.working_groups * layout_.group_size);
  expect(report.working_groups >= least_groups, "it lost count of its groups");
  ++launches_;
  return report;
}

Walked DeviceWalker::walk(const Members& members, const WalkRequest& request) {
  const Batch& batch = *static_cast<const Batch*>(members.storage.get());
  const std::shared_ptr<Buffer>& boards = vacant_boards();
  GuidedParams params = batch.params;
  params.members.room = reserved_.members;
  describe_walk(members, request, layout_.row, params);
  params.walk.node_room = node_room_;
  Walked walked{.histograms = std::vector<uint>(static_cast<std::size_t>(request.levels) * BINS)};
  const double share = request.slice.share() * (request.leaf_room == 0 ? request.sample_limit * 0x1p-32 : 1);
  const std::size_t groups = groups_for(members.count, share);
  send(params, walked.histograms.size());
  device_.write(entries_, std::as_bytes(std::span(request.stage->entries())));
  std::vector arguments{params_,        answer_, move_tables_, merits_, links_,
                        *batch.parents, lists_,  entries_,     *boards, spilled_};
  device_.start_timed(walk_, arguments, groups, layout_.group_size);
  // A small walk seldom spills, so it is quicker to see first whether it did. Where each group takes one
  // tile, a blind launch would need a group for every tile that there is room for.
  const bool takes_one_tile = layout_.most_tiles == 1;
  const bool is_small = share * members.count < static_cast<double>(layout_.tile * layout_.groups) / 8;
  std::optional<GuidedReport> so_far;
  if (is_small || takes_one_tile) so_far = receive(groups, walked.histograms);
  arguments.emplace_back();
  for (int level = 0; level < request.levels; ++level) {
    if (so_far && so_far->spilled[level] == 0) continue;
    const std::uint32_t spilled = so_far ? std::min(so_far->spilled[level], node_room_) : node_room_;
    arguments.back() = levels_[level];
    const std::size_t least_groups = spilled / (layout_.tile * layout_.most_tiles) + 1;
    device_.start_timed(resume_, arguments, std::max(layout_.groups, least_groups), layout_.group_size);
    so_far = takes_one_tile ? std::optional(receive(groups, walked.histograms)) : std::nullopt;
  }
  const GuidedReport report = so_far ? *so_far : receive(groups, walked.histograms);

  // Whether a walk fits must not depend on the device, as the number of spilled nodes does.
  walked.fits = report.leaves <= request.leaf_room && std::ranges::max(report.children) <= node_room_ &&
                std::ranges::max(report.spilled) <= node_room_;
  for (int index = 0; index < request.levels; ++index) {
    walked.nodes[index] = report.children[index] - report.rejected[index];
    walked.own_nodes[index] = walked.nodes[index] - report.foreign[index];
  }
  if (request.leaf_room == 0 || !walked.fits) return walked;
  expect(report.leaves == walked.nodes[request.levels - 1] || request.dealing.drops_outside != 0,
         "it lost a leaf");
  const auto leaves = std::make_shared<Batch>(Batch{boards, batch.starts, {}, batch.stages});
  describe_members(request.stage->shape(), members.depth, members.depth + request.levels, layout_.row,
                   leaves->params);
  leaves->params.members.count = report.leaves;
  leaves->params.members.first_link = params.walk.first_leaf;
  leaves->params.members.parent_room = reserved_.members;
  leaves->stages.emplace(leaves->stages.begin(), static_cast<uchar>(request.levels), members.first_link);
  walked.leaves = {leaves, report.leaves, params.walk.first_leaf, members.depth + request.levels};
  return walked;
}

GuidedReport DeviceWalker::run_trace(const Members& members, TraceParams trace, std::span<uint> by_faults) {
  const Batch& batch = *static_cast<const Batch*>(members.storage.get());
  GuidedParams params = batch.params;
  trace.levels = narrow(members.depth - batch.starts.front().path.size());
  for (std::size_t stage = 0; stage < batch.stages.size(); ++stage)
    std::tie(trace.stage_levels[stage], trace.first_links[stage]) = batch.stages[stage];
  device_.write(trace_params_, std::as_bytes(std::span(&trace, 1)));
  send(params, by_faults.size());
  const std::size_t groups = groups_for(trace.end_member - trace.first_member, 0);
  device_.start_timed(
      trace_,
      std::array{params_, answer_, move_tables_, merits_, links_, *batch.parents, trace_params_, traced_},
      groups, layout_.group_size);
  return receive(groups, by_faults);
}

std::vector<std::uint64_t> DeviceWalker::tally(const Members& members) {
  std::vector<uint> by_faults(4 * members.depth + 1);
  TraceParams params{};
  params.end_member = members.count;
  params.sample_limit = UINT32_MAX;
  run_trace(members, params, by_faults);
  return {by_faults.begin(), by_faults.end()};
}

void DeviceWalker::trace(const Members& members, const TraceFilter& filter,
                         const std::function<bool(std::vector<TracedMember>&)>& take) {
  TraceParams params{};
  params.sample_limit = filter.sample_limit;
  params.most_faults = filter.most_faults;
  params.takes_foreign = filter.takes_foreign ? 1 : 0;
  params.room = trace_room;
  const std::span<const Start> starts = static_cast<const Batch*>(members.storage.get())->starts;
  const std::size_t levels = members.depth - starts.front().path.size();
  const std::size_t record_words = TRACED_STOCKS + plan_.groups.colours + levels;
  for (std::uint32_t step = members.count; params.first_member < members.count;) {
    params.end_member = std::min(params.first_member + step, members.count);
    const std::uint32_t offered = run_trace(members, params, {}).traced;
    expect(offered <= params.end_member - params.first_member, "more boards than it has");
    if (offered > trace_room) {
      step = std::max(narrow(std::uint64_t{step} * trace_room / offered * 3 / 4), trace_room);
      continue;
    }
    params.first_member = params.end_member;
    std::vector<uint> words(offered * record_words);
    device_.read(traced_, std::as_writable_bytes(std::span(words)));
    std::vector<TracedMember> traced;
    for (std::span<const uint> left = words; !left.empty(); left = left.subspan(record_words)) {
      const auto stocks = left.subspan(TRACED_STOCKS, plan_.groups.colours);
      const auto moves = left.subspan(TRACED_STOCKS + stocks.size(), levels);
      expect(left[TRACED_START] < starts.size(), "a board comes from no start");
      GroupPath path = starts[left[TRACED_START]].path;
      path.insert(path.end(), moves.begin(), moves.end());
      traced.push_back({std::move(path),
                        static_cast<int>(left[TRACED_MERIT]),
                        static_cast<int>(left[TRACED_FAULTS]),
                        {stocks.begin(), stocks.end()}});
    }
    if (!traced.empty() && !take(traced)) return;
  }
}

void DeviceWalker::describe(DeviceStatistics& statistics) {
  statistics.kernel = concat(layout_.description, ", ", layout_.groups * layout_.group_size, " lanes");
  statistics.launches += std::exchange(launches_, 0);
  statistics.busy += device_.take_busy_time();
  // A group ends when it has no work left, and another takes its place.
  statistics.lane_utilisation = 1;
}

}  // namespace edgematch::detail
