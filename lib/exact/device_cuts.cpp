#include "exact/device_cuts.hpp"

namespace edgematch::detail {

DeviceCuts::DeviceCuts(Device& device, std::optional<SideMerit> merit)
    : device_(device),
      merit_(std::move(merit).value_or(SideMerit{})),
      table_(device.allocate(sizeof(SideMerit::Sides) *
                                 ((merit_.usual.size() + 1) / 2 + 1 + merit_.by_piece.size()) +
                             std::span(merit_.weights).size_bytes())),
      histograms_(device.allocate(sizeof(LevelSample::moves) * merit_.usual.size())) {
  if (!merit_.usual.empty()) set(merit_.usual);
}

/// A histogram has the cut in its middle. A level with a lower cut, or none, has most moves near the usual
/// merit.
std::uint32_t DeviceCuts::first_bin(std::size_t level) const {
  constexpr std::uint32_t half = MERIT_BINS / 2;
  return std::max(std::max(cuts_[level], merit_.usual[level]) / merit_bin_width, half) - half;
}

void DeviceCuts::set(MeritCuts cuts) {
  cuts_ = std::move(cuts);
  std::vector<std::uint32_t> levels;
  for (std::size_t level = 0; level < cuts_.size(); ++level)
    levels.insert(levels.end(), {cuts_[level], first_bin(level) * merit_bin_width});
  levels.resize(round_up(levels.size(), 4));
  Bytes table = bytes_of(levels);
  std::ranges::copy(std::as_bytes(std::span(merit_.root)), std::back_inserter(table));
  std::ranges::copy(std::as_bytes(std::span(merit_.by_piece)), std::back_inserter(table));
  std::ranges::copy(std::as_bytes(std::span(merit_.weights)), std::back_inserter(table));
  device_.write(table_, table);
  device_.write(histograms_, Bytes(sizeof(LevelSample::moves) * cuts_.size()));
}

MeritSample DeviceCuts::read_sample(std::span<const std::uint64_t> nodes_by_level) const {
  std::vector<decltype(LevelSample::moves)> histograms(cuts_.size());
  device_.read(histograms_, std::as_writable_bytes(std::span(histograms)));
  MeritSample sample;
  for (std::size_t level = 0; level < cuts_.size(); ++level)
    sample.push_back({cuts_[level], nodes_by_level[level], first_bin(level), histograms[level]});
  return sample;
}

}  // namespace edgematch::detail
