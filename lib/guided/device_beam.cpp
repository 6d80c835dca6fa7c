#include "guided/device_beam.hpp"

#include <cstring>

namespace edgematch::detail {

using namespace guided;

namespace {

constexpr std::size_t report_bytes = sizeof(BeamReport) + sizeof(std::uint32_t) * bins;

/// The rank, counted from the start of the first bin, that leaves `aim` children above it. Empty if there are
/// no more children than that, so that all can be kept.
std::optional<int> cut_for(const std::vector<std::uint32_t>& counts, double aim, bool keeps_bins_whole) {
  double above = 0;
  for (int bin = bins - 1; bin > 0; above += counts[bin--]) {
    if (above + counts[bin] <= aim) continue;
    // The highest bin is kept whole. Its children may all have its lowest rank, and a cut would then leave
    // none.
    if (above == 0) return bin * bin_width;
    const double share = keeps_bins_whole ? 0 : (aim - above) / counts[bin];
    return (bin + 1) * bin_width - static_cast<int>(share * bin_width);
  }
  return std::nullopt;
}

}  // namespace

BeamLayout BeamLayout::for_device(const Traits& traits) {
  return {traits.is_gpu() ? 32U : 1U, std::min<std::size_t>(traits.largest_group, 128)};
}

std::string BeamLayout::source(const KernelSources& sources) const {
  return sources.program(
      "beam.cl", {{"TILE", tile}, {"GROUP_SIZE", group_size}, {"BINS", bins}, {"BIN_WIDTH", bin_width}});
}

DeviceBeam::DeviceBeam(Device& device, const KernelSources& sources, const ScoreTree& score_tree,
                       BeamLayout layout)
    : device_(device),
      score_tree_(score_tree),
      tables_(score_tree),
      tile_(layout.tile),
      group_size_(layout.group_size) {
  const std::string source = layout.source(sources);
  sample_ = device.kernel(source, "sample");
  choose_ = device.kernel(source, "choose");
  make_members_ = device.kernel(source, "make_members");
  trace_ = device.kernel(source, "trace");
  params_ = device.allocate(sizeof(BeamParams));
  report_ = device.allocate(report_bytes);
  sides_ = device.upload(bytes_of(tables_.sides));
  masks_ = device.upload(bytes_of(tables_.masks));
  stock_merits_ = device.upload(bytes_of(tables_.stock_merits));
}

std::size_t DeviceBeam::widest() const {
  const Traits& traits = device_.traits();
  const std::size_t member_bytes = std::size_t{4} * tables_.format.words;
  const std::size_t levels = std::max(score_tree_.depth(), 1);
  const std::uint64_t share = traits.info.global_memory_bytes / 3;
  const std::uint64_t bytes = traits.is_gpu() ? share : std::min(share, most_host_bytes);
  return std::min<std::uint64_t>({bytes / (2 * member_bytes + 6 * levels),
                                  traits.largest_buffer_bytes / std::max(member_bytes, 4 * levels) - tile_,
                                  most_members_per_unit * traits.info.compute_units});
}

void DeviceBeam::release() {
  parent_history_ = move_history_ = parents_ = children_ = members_[0] = members_[1] = nullptr;
  capacity_ = 0;
}

void DeviceBeam::reserve(std::size_t width) {
  if (width <= capacity_) return;
  // The old buffers go first, since there may not be room for both.
  release();
  capacity_ = round_up(width, tile_);
  for (Buffer& members : members_) members = device_.allocate(4 * capacity_ * tables_.format.words);
  parent_history_ = device_.allocate(4 * capacity_ * score_tree_.depth());
  move_history_ = device_.allocate(2 * capacity_ * score_tree_.depth());
}

void DeviceBeam::send(BeamParams& params) {
  params.serial = ++serial_;
  params.check_rounds = loop_check_rounds;
  work_items_ = 0;
  device_.write(params_, std::as_bytes(std::span(&params, 1)));
  device_.write(report_, std::vector<std::byte>(report_bytes));
}

void DeviceBeam::start(const CompiledKernel& kernel, std::size_t lanes) {
  const std::array arguments{params_,       report_, parents_, children_,    parent_history_,
                             move_history_, sides_,  masks_,   stock_merits_};
  device_.start(kernel, arguments, round_up(lanes, group_size_) / group_size_, group_size_);
  work_items_ += round_up(lanes, group_size_);
  ++launches_;
}

BeamReport DeviceBeam::read_report(std::span<std::uint32_t> counts) {
  Bytes bytes(sizeof(BeamReport) + counts.size_bytes());
  device_.read(report_, bytes);
  BeamReport report{};
  std::memcpy(&report, bytes.data(), sizeof report);
  std::copy(bytes.begin() + sizeof report, bytes.end(), std::as_writable_bytes(counts).begin());
  expect(report.serial == serial_, "its report is not of this launch");
  expect_whole_loops(report.loop_check, work_items_);
  return report;
}

std::vector<std::uint32_t> DeviceBeam::sample(BeamParams& params) {
  send(params);
  start(sample_, (params.parents + params.stride - 1) / params.stride);
  std::vector<std::uint32_t> counts(bins);
  read_report(counts);
  return counts;
}

void DeviceBeam::grow(BeamParams& params, bool is_last, std::int32_t& best) {
  // Children that overflow the room are dropped at random. At the last level that could be the very best, so
  // there all are counted.
  const auto aim = static_cast<std::size_t>(is_last ? params.room : share_filled * params.room);
  // About a thousand of the sampled children should lie above the cut. The stride is odd, so that the sample
  // has members from every place in a tile.
  const std::size_t sampled = std::clamp<std::size_t>(aim / 32, 1024, 16384);
  params.stride = is_last ? 1 : narrow(std::min<std::size_t>(aim, params.parents) / sampled) | 1U;
  params.least = best - (bins - bins_above_best) * bin_width;
  auto counts = sample(params);
  const auto highest = [&] {
    return counts.rend() - std::find_if(counts.rbegin(), counts.rend(), std::identity{});
  };
  if (highest() == 0 && params.may_break == 0) {
    params.may_break = 1;
    counts = sample(params);
  }
  best = params.least + static_cast<std::int32_t>(highest()) * bin_width;
  const auto cut = cut_for(counts, static_cast<double>(aim) / params.stride, is_last);
  params.least = cut ? params.least + *cut : INT32_MIN;

  send(params);
  start(choose_, params.parents);
  // `make_members` takes addresses from what `choose` wrote, so that launch is checked first.
  params.parents = std::min(read_report().children, params.room);
  expect(params.parents > 0, "its beam is empty");
  start(make_members_, params.parents);
  read_report();
}

std::vector<Path> DeviceBeam::run(const BeamRun& run, Random& random, const LevelHook& on_level) {
  if (std::ssize(run.start) == run.depth) return {run.start};
  reserve(run.width);
  const std::vector<std::uint32_t> root = tables_.member(score_tree_, run.start);
  std::vector<std::uint32_t> tile(tile_ * root.size());
  for (std::size_t word = 0; word < root.size(); ++word) tile[word * tile_] = root[word];
  parents_ = device_.upload(bytes_of(tile));

  BeamParams params{};
  params.format = tables_.format;
  params.break_cost = break_cost;
  params.row_size = narrow(capacity_);
  params.parents = 1;
  std::int32_t best = 0;
  for (auto level = static_cast<int>(run.start.size()); level < run.depth; ++level, ++params.row) {
    const bool is_last = level + 1 == run.depth;
    params.square = tables_.squares[level];
    params.room = narrow(is_last ? std::min(run.wanted, run.width) : run.width);
    params.may_break = level >= run.first_break ? 1 : 0;
    params.salt = narrow(random.next());
    children_ = members_[params.row % 2];
    grow(params, is_last, best);
    parents_ = children_;
    if (!on_level(level, params.parents) && !is_last) return {};
  }
  params.room = params.parents;
  return trace(params, run.start);
}

std::vector<Path> DeviceBeam::trace(BeamParams params, const Path& start_path) {
  std::vector<std::uint32_t> moves(std::size_t{params.room} * params.row);
  children_ = device_.allocate(4 * moves.size());
  send(params);
  start(trace_, params.room);
  read_report();
  device_.read(children_, std::as_writable_bytes(std::span(moves)));

  std::vector<Path> paths(params.room, start_path);
  const PieceSet at_start = score_tree_.matching().available_after(start_path);
  for (std::size_t member = 0; member < paths.size(); ++member) {
    PieceSet available = at_start;
    for (const std::uint32_t move : std::span(moves).subspan(member * params.row, params.row)) {
      const auto level = static_cast<int>(paths[member].size());
      expect(move < tables_.sides.size() && score_tree_.suits(level, static_cast<Move>(move)) &&
                 available[move / 4],
             "a board that is not legal");
      available.reset(move / 4);
      paths[member].push_back(static_cast<Move>(move));
    }
  }
  return paths;
}

}  // namespace edgematch::detail
