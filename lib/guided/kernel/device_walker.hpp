#pragma once

#include "edgematch/result.hpp"
#include "guided/beam/stage_walker.hpp"
#include "guided/kernel/guided_layout.hpp"
#include "opencl/device.hpp"

namespace edgematch::detail {

/// Walks the stages of one plan's passes on a device. Throws DeviceError if the device's reports do not add
/// up.
class DeviceWalker : public StageWalker {
 public:
  /// Builds the kernels, and tests them on a pass that the host counts too. So many walkers share the device.
  DeviceWalker(Device& device, const KernelSources& sources, const Tuning& tuning, const GuidedPlan& plan,
               std::size_t walkers = 1);

  [[nodiscard]] std::uint64_t most_bytes() const override { return most_bytes_; }
  [[nodiscard]] std::uint32_t most_members() const override;
  void reserve(const BeamRoom& room) override;
  Members start(const PassShape& shape, std::span<const Start> starts, uint flags) override;
  Walked walk(const Members& members, const WalkRequest& request) override;
  std::vector<std::uint64_t> tally(const Members& members) override;
  void trace(const Members& members, const TraceFilter& filter,
             const std::function<bool(std::vector<TracedMember>&)>& take) override;

  /// Adds the launches since the last call to these statistics.
  void describe(DeviceStatistics& statistics);

 private:
  /// What a Members refers to.
  struct Batch {
    /// The boards of the members' parents.
    std::shared_ptr<Buffer> parents;
    /// Those that they descend from.
    std::span<const Start> starts{};
    /// Only what describes the members is filled in.
    GuidedParams params{};
    /// For each stage that led here, the last first: its levels, and its first member's link.
    std::vector<std::pair<uchar, uint>> stages{};
  };

  void build(const KernelSources& sources, std::size_t most_groups);
  void upload_tables();
  void release_room();
  void test_kernels();
  [[nodiscard]] const std::shared_ptr<Buffer>& vacant_boards() const;
  /// The groups for so many items, of which this share takes part.
  [[nodiscard]] std::size_t groups_for(std::size_t items, double share) const;
  /// Sends the parameters and a blank answer, whose first `bins` of histograms are cleared too.
  void send(GuidedParams& params, std::size_t bins);
  /// Returns the report, and leaves those bins in `histograms`.
  GuidedReport receive(std::size_t least_groups, std::span<uint> histograms);
  GuidedReport run_trace(const Members& members, TraceParams trace, std::span<uint> by_faults);

  Device& device_;
  const GuidedPlan& plan_;
  std::size_t walkers_;
  GuidedLayout layout_;
  CompiledKernel walk_;
  CompiledKernel resume_;
  CompiledKernel trace_;
  Buffer params_;
  Buffer trace_params_;
  Buffer answer_;
  Buffer move_tables_;
  Buffer lists_;
  Buffer merits_;
  Buffer entries_;
  Buffer traced_;
  Buffer links_;
  Buffer spilled_;
  /// Each holds its own index, for `resume`.
  std::vector<Buffer> levels_;
  /// Each descent of a pass needs them again. The keys are a batch's first start and its size.
  std::map<std::pair<const Start*, std::size_t>, Bytes> stored_starts_;
  /// A buffer of boards is vacant while only this list refers to it.
  std::vector<std::shared_ptr<Buffer>> boards_;
  BeamRoom reserved_;
  /// What the last `reserve` asked for, which may be less.
  std::uint32_t node_room_ = 0;
  std::uint64_t most_bytes_ = 0;
  std::uint32_t serial_ = 0;

  /// Since the last `describe`.
  std::uint64_t launches_ = 0;
};

}  // namespace edgematch::detail
