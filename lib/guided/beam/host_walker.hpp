#pragma once

// The plain reference for the guided kernels, against which each is tested before it searches.
#include "guided/beam/stage_walker.hpp"

namespace edgematch::detail {

class HostWalker : public StageWalker {
 public:
  /// To be compared with a device, it must have no more memory than that.
  explicit HostWalker(std::uint64_t most_bytes = UINT64_MAX) : most_bytes_(most_bytes) {}

  [[nodiscard]] std::uint64_t most_bytes() const override { return most_bytes_; }
  [[nodiscard]] std::uint32_t most_members() const override { return 1U << 17U; }
  void reserve(const BeamRoom& room) override { room_ = room; }
  Members start(const PassShape& shape, std::span<const Start> starts, uint flags) override;
  Walked walk(const Members& members, const WalkRequest& request) override;
  std::vector<std::uint64_t> tally(const Members& members) override;
  void trace(const Members& members, const TraceFilter& filter,
             const std::function<bool(std::vector<TracedMember>&)>& take) override;

 private:
  std::uint64_t most_bytes_;
  BeamRoom room_;
};

}  // namespace edgematch::detail
