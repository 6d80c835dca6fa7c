#pragma once

// A beam search fills the board a square at a time. At each level it keeps only a fixed number of partial
// boards, its width: those of the highest merit. kernels/beam.cl does the work, and the host picks each
// level's cut.
#include "guided/beam_tables.hpp"
#include "model/random.hpp"
#include "opencl/device.hpp"
#include "opencl/sources.hpp"

namespace edgematch::detail {

/// What one run of a beam is to do.
struct BeamRun {
  /// Legal moves of different pieces, from which every member descends.
  Path start{};
  int depth = 0;
  std::size_t width = 0;
  /// Before this level, a move may mismatch only if the beam is stuck.
  int first_break = 0;
  /// At most this many of the best members come back.
  std::size_t wanted = 0;
};

/// Hears how many members a level has, and returns false to stop the beam.
using LevelHook = std::function<bool(int level, std::uint64_t members)>;

/// How kernels/beam.cl is specialised.
struct BeamLayout {
  static BeamLayout for_device(const Traits& traits);
  [[nodiscard]] std::string source(const KernelSources& sources) const;

  std::size_t tile = 1;
  std::size_t group_size = 1;
};

/// A beam search in a device's global memory. Throws DeviceError.
class DeviceBeam {
 public:
  DeviceBeam(Device& device, const KernelSources& sources, const ScoreTree& score_tree, BeamLayout layout);

  /// The most that the device has memory for.
  [[nodiscard]] std::size_t widest() const;
  /// The best members, each from the first level, or none if it is stopped. The pieces must be able to fill
  /// the board.
  std::vector<Path> run(const BeamRun& run, Random& random, const LevelHook& on_level);
  /// Gives back the memory that the widest run took.
  void release();
  [[nodiscard]] std::uint64_t launches() const { return launches_; }

 private:
  void reserve(std::size_t width);
  void send(BeamParams& params);
  void start(const CompiledKernel& kernel, std::size_t lanes);
  /// Checks the launches since `send`. `counts` gets the histogram that follows the report.
  BeamReport read_report(std::span<std::uint32_t> counts = {});
  /// The sampled children in each bin of ranks, the first of which begins at `params.least`.
  std::vector<std::uint32_t> sample(BeamParams& params);
  /// Fills one square, with at most `params.room` children. `best` is the highest rank, before and after.
  void grow(BeamParams& params, bool is_last, std::int32_t& best);
  std::vector<Path> trace(BeamParams params, const Path& start_path);

  Device& device_;
  const ScoreTree& score_tree_;
  BeamTables tables_;
  std::size_t tile_;
  std::size_t group_size_;
  CompiledKernel sample_, choose_, make_members_, trace_;
  Buffer params_, report_, sides_, masks_, stock_merits_, parent_history_, move_history_;
  std::array<Buffer, 2> members_;
  /// The members of the current level, and of the next.
  Buffer parents_, children_;
  std::size_t capacity_ = 0;
  std::uint32_t serial_ = 0;
  /// Started since the params were last sent.
  std::size_t work_items_ = 0;
  std::uint64_t launches_ = 0;
};

}  // namespace edgematch::detail
