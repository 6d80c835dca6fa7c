#include "score/device_beam.hpp"

#include <numeric>

#include "opencl/exchange.hpp"
#include "search/layout.hpp"

namespace edgematch::detail {
namespace {

constexpr std::int32_t break_cost = 5 * merit_unit;
constexpr int bins = 2048;
constexpr int bin_width = merit_unit / 16;
// The best child is expected within this of the best parent, and far more often below it.
constexpr int bins_above_best = bins / 4;
enum ReportWord : std::size_t { report_serial, report_loop_check, report_children, report_words };
// The cut comes from a sample, so it aims short of the room that there is.
constexpr double fill = 0.92;
// A CPU's memory is the host's.
constexpr std::uint64_t most_host_bytes = std::uint64_t{256} << 20U;
// So that a launch stays short.
constexpr std::size_t most_members_per_unit = 250'000;

/// How far into the bins a cut must lie to leave `aim` above it, in ranks. None if there are no more than
/// that.
std::optional<int> cut_for(const std::vector<std::uint32_t>& counts, double aim, bool keeps_bins_whole) {
  double above = 0;
  for (int bin = bins - 1; bin > 0; above += counts[bin--]) {
    if (above + counts[bin] <= aim) continue;
    // The highest bin is never cut, since all its ranks may lie at its foot.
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

DeviceBeam::DeviceBeam(Device& device, const KernelSources& sources, const Course& course, BeamLayout layout)
    : device_(device), course_(course), tables_(course), tile_(layout.tile), group_size_(layout.group_size) {
  const std::string source = layout.source(sources);
  sample_ = device.kernel(source, "sample");
  choose_ = device.kernel(source, "choose");
  adopt_ = device.kernel(source, "adopt");
  trace_ = device.kernel(source, "trace");
  orders_ = device.allocate(sizeof(Orders));
  report_ = device.allocate(4 * (report_words + bins));
  sides_ = device.upload(bytes_of(tables_.sides));
  masks_ = device.upload(bytes_of(tables_.masks));
  promise_ = device.upload(bytes_of(tables_.promise));
}

std::size_t DeviceBeam::widest() const {
  const Traits& traits = device_.traits();
  const std::size_t member_bytes = std::size_t{4} * tables_.format.words;
  const std::size_t levels = std::max(course_.depth(), 1);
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
  parent_history_ = device_.allocate(4 * capacity_ * course_.depth());
  move_history_ = device_.allocate(2 * capacity_ * course_.depth());
}

void DeviceBeam::send(Orders& orders) {
  orders.serial = ++serial_;
  orders.check_rounds = loop_check_rounds;
  work_items_ = 0;
  device_.write(orders_, std::as_bytes(std::span(&orders, 1)));
  device_.write(report_, std::vector<std::byte>(4 * (report_words + bins)));
}

void DeviceBeam::start(const CompiledKernel& kernel, std::size_t lanes) {
  const std::array arguments{orders_,       report_, parents_, children_, parent_history_,
                             move_history_, sides_,  masks_,   promise_};
  device_.start(kernel, arguments, round_up(lanes, group_size_) / group_size_, group_size_);
  work_items_ += round_up(lanes, group_size_);
  ++launches_;
}

std::vector<std::uint32_t> DeviceBeam::read_report(std::size_t extra_words) {
  std::vector<std::uint32_t> words(report_words + extra_words);
  device_.read(report_, std::as_writable_bytes(std::span(words)));
  expect(words[report_serial] == serial_, "its report is not of this launch");
  expect_whole_loops(words[report_loop_check], work_items_);
  return words;
}

std::vector<std::uint32_t> DeviceBeam::sample(Orders& orders) {
  send(orders);
  start(sample_, (orders.parents + orders.stride - 1) / orders.stride);
  const auto words = read_report(bins);
  return {words.begin() + report_words, words.end()};
}

void DeviceBeam::grow(Orders& orders, bool is_last, std::int32_t& best) {
  // Children that overflow the room are dropped at random. At the last level that could be the very best, so
  // there all are counted.
  const auto aim = static_cast<std::size_t>(is_last ? orders.room : fill * orders.room);
  // About a thousand of the sampled children should lie above the cut. An odd stride meets all of a tile.
  const std::size_t sampled = std::clamp<std::size_t>(aim / 32, 1024, 16384);
  orders.stride = is_last ? 1 : narrow(std::min<std::size_t>(aim, orders.parents) / sampled) | 1U;
  orders.least = best - (bins - bins_above_best) * bin_width;
  auto counts = sample(orders);
  const auto highest = [&] {
    return counts.rend() - std::find_if(counts.rbegin(), counts.rend(), std::identity{});
  };
  if (highest() == 0 && orders.may_break == 0) {
    orders.may_break = 1;
    counts = sample(orders);
  }
  best = orders.least + static_cast<std::int32_t>(highest()) * bin_width;
  const auto cut = cut_for(counts, static_cast<double>(aim) / orders.stride, is_last);
  orders.least = cut ? orders.least + *cut : INT32_MIN;

  send(orders);
  start(choose_, orders.parents);
  // `adopt` takes addresses from what `choose` wrote, so that launch is checked first.
  orders.parents = std::min(read_report(0)[report_children], orders.room);
  expect(orders.parents > 0, "its beam is empty");
  start(adopt_, orders.parents);
  read_report(0);
}

std::vector<Path> DeviceBeam::run(const BeamRun& run, Random& random, const LevelHook& on_level) {
  if (std::ssize(run.start) == run.depth) return {run.start};
  reserve(run.width);
  const std::vector<std::uint32_t> root = tables_.member(course_, run.start);
  std::vector<std::uint32_t> tile(tile_ * root.size());
  for (std::size_t word = 0; word < root.size(); ++word) tile[word * tile_] = root[word];
  parents_ = device_.upload(bytes_of(tile));

  Orders orders{.format = tables_.format, .break_cost = break_cost, .row_size = narrow(capacity_)};
  std::int32_t best = 0;
  for (auto level = static_cast<int>(run.start.size()); level < run.depth; ++level, ++orders.row) {
    const bool is_last = level + 1 == run.depth;
    orders.square = tables_.squares[level];
    orders.room = narrow(is_last ? std::min(run.wanted, run.width) : run.width);
    orders.may_break = level >= run.first_break ? 1 : 0;
    orders.salt = narrow(random.next());
    children_ = members_[orders.row % 2];
    grow(orders, is_last, best);
    parents_ = children_;
    if (!on_level(level, orders.parents) && !is_last) return {};
  }
  orders.room = orders.parents;
  return trace(orders, run.start);
}

std::vector<Path> DeviceBeam::trace(Orders orders, const Path& start_path) {
  std::vector<std::uint32_t> moves(std::size_t{orders.room} * orders.row);
  children_ = device_.allocate(4 * moves.size());
  send(orders);
  start(trace_, orders.room);
  read_report(0);
  device_.read(children_, std::as_writable_bytes(std::span(moves)));

  std::vector<Path> paths(orders.room, start_path);
  const PieceSet at_start = course_.tree().available_after(start_path);
  for (std::size_t member = 0; member < paths.size(); ++member) {
    PieceSet available = at_start;
    for (const std::uint32_t move : std::span(moves).subspan(member * orders.row, orders.row)) {
      const auto level = static_cast<int>(paths[member].size());
      expect(
          move < tables_.sides.size() && course_.suits(level, static_cast<Move>(move)) && available[move / 4],
          "a board that is not legal");
      available.reset(move / 4);
      paths[member].push_back(static_cast<Move>(move));
    }
  }
  return paths;
}

}  // namespace edgematch::detail
