#pragma once

// Work reaches a device in chunks, and each chunk takes many launches. Devices and puzzles differ a
// thousandfold in speed, so both are sized by the clock. No size can change a result.
#include <algorithm>

#include "edgematch/options.hpp"

namespace edgematch::detail {

/// A search's nodes a second, within a factor of ten or so, before a device has been timed.
struct GuessedRate {
  double of_gpu_unit = 0;
  double of_cpu_core = 0;

  [[nodiscard]] double on(const DeviceInfo& device) const {
    return device.compute_units * (device.kind == DeviceKind::gpu ? of_gpu_unit : of_cpu_core);
  }
};

/// Sizes one device's chunks, in whatever its search counts: estimated nodes, or boards.
class ChunkSizer {
 public:
  /// The first chunk has this size, whatever time is asked for.
  explicit ChunkSizer(double first_size) : most_(first_size) {}

  [[nodiscard]] double size_for(Seconds time) const {
    return recent_time_ > Seconds{} ? std::min(recent_size_ * (time / recent_time_), most_) : most_;
  }
  /// Chunks differ by chance, so the rate is a mean in which each older chunk counts half as much.
  void finished(double size, Seconds took) {
    recent_size_ = recent_size_ / 2 + size;
    recent_time_ = recent_time_ / 2 + took + Seconds{1e-6};
    most_ = std::max(most_, most_growth * size);
  }
  /// A chunk that had to be given up shows that the rate was wrong, so sizing starts again.
  void gave_up(double size) { *this = ChunkSizer(size / most_growth); }
  void limit_next(double size) { most_ = std::min(most_, size); }

 private:
  /// One quick chunk may be luck.
  static constexpr double most_growth = 16;

  double most_;
  double recent_size_ = 0;
  Seconds recent_time_{};
};

/// Sizes one kernel's launches, in steps of each lane.
class LaunchSizer {
 public:
  explicit LaunchSizer(unsigned first_steps = 0) : steps_(first_steps) {}

  [[nodiscard]] unsigned steps() const { return static_cast<unsigned>(steps_); }
  /// A short launch that ended before its steps were used up says nothing of their time.
  void measure(double steps_made, bool used_all_steps, Seconds took) {
    if (used_all_steps || took > launch_time)
      steps_ = std::clamp(steps_made * std::min(launch_time / (took + Seconds{1e-6}), 4.0), 64.0, 1e9);
  }

 private:
  /// A display resets a GPU whose kernel runs much longer than this.
  static constexpr Seconds launch_time{0.08};

  double steps_;
};

}  // namespace edgematch::detail
