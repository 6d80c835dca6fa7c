#include "guided/beam_series.hpp"

#include "guided/host_beam.hpp"
#include "opencl/memory_error.hpp"

namespace edgematch::detail {

using namespace guided;

namespace {

/// Mismatches are allowed from shortly before the tree of matching moves is widest. Until then, a beam has
/// enough matching moves to choose from.
int first_break_of(const FitRates& rates) {
  const std::vector<Amount> width = rates.forecast({}, {}).width;
  return static_cast<int>(std::max_element(width.begin(), width.end()) - width.begin()) * 15 / 16;
}

}  // namespace

BeamSeries::BeamSeries(Device& device, const KernelSources& sources, const ScoreTree& score_tree,
                       const FitRates& rates)
    : score_tree_(score_tree),
      beam_(device, sources, score_tree, BeamLayout::for_device(device.traits())),
      first_break_(first_break_of(rates)),
      widest_(beam_.widest()) {
  // Some drivers finish compiling a kernel only at its first launch.
  Random random(0);
  beam_.run({.depth = std::min(score_tree.depth(), 1), .width = narrowest, .wanted = 1}, random,
            [](int, std::uint64_t) { return true; });
}

std::size_t BeamSeries::next_width(Seconds time_left) const {
  if (width_ == 0) return narrowest;
  const double affordable =
      static_cast<double>(width_) * (std::min(share_of_time_left * time_left, longest_beam) / took_);
  const auto most = static_cast<double>(std::min(growth * width_, widest_));
  return std::max(static_cast<std::size_t>(std::min(affordable, most)), narrowest);
}

std::vector<Path> BeamSeries::run(Seconds time_left, Random& random, const LevelHook& on_level) {
  const auto started = std::chrono::steady_clock::now();
  const std::size_t width = next_width(time_left);
  HostBeam corner(score_tree_, {}, 1, random);
  corner.grow_to(static_cast<int>(random.below(1 + score_tree_.depth() / levels_per_random_move)),
                 HostBeam::Breaks::if_stuck);
  std::vector<Path> paths;
  try {
    paths =
        beam_.run({corner.members().front().path, score_tree_.depth(), width, first_break_, wanted_boards},
                  random, on_level);
  } catch (const DeviceMemoryError&) {
    // Other programs may hold much of the device's memory.
    if (width == narrowest) throw;
    widest_ = width / 2;
    beam_.release();
  }
  if (paths.empty()) return paths;
  is_fully_grown_ = is_fully_grown_ || width < growth * width_;
  width_ = width;
  took_ = std::chrono::steady_clock::now() - started;
  return paths;
}

}  // namespace edgematch::detail
