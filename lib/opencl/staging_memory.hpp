#pragma once

// Host memory for one queue's transfers. A command may touch it until the queue has drained, so it outlives
// a failed call.
#include <memory>
#include <memory_resource>
#include <span>

#include "opencl/api.hpp"

namespace edgematch::detail {

class StagingMemory {
 public:
  /// Small transfers then use the driver's own memory, which a card can copy directly.
  void pin(const cl::Context& context, const cl::CommandQueue& queue) {
    constexpr std::size_t bytes = std::size_t{1} << 19U;
    pinned_ = cl::Buffer(context, CL_MEM_ALLOC_HOST_PTR, bytes);
    mapped_ = queue.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    arena_ = std::make_unique<Arena>(mapped_, bytes);
  }

  [[nodiscard]] std::span<std::byte> take(std::size_t bytes) {
    is_in_use_ = true;
    return {static_cast<std::byte*>(arena_->allocate(bytes)), bytes};
  }

  /// The queue must have drained.
  void reuse() {
    arena_->release();
    is_in_use_ = false;
  }

  /// Returns true if the queue must drain before this is destroyed.
  bool close(const cl::CommandQueue& queue) {
    if (mapped_ != nullptr) queue.enqueueUnmapMemObject(pinned_, mapped_);
    return is_in_use_ || mapped_ != nullptr;
  }

 private:
  using Arena = std::pmr::monotonic_buffer_resource;

  cl::Buffer pinned_;
  void* mapped_ = nullptr;
  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  bool is_in_use_ = false;
};

}  // namespace edgematch::detail
