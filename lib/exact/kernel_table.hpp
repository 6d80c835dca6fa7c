#pragma once

// The exact kernels. Searches, `tune`, the program and the tests know a kernel only through its descriptor.
#include "exact/layout.hpp"

namespace edgematch::detail {

/// A field of Tuning, and the values that `tune` tries for it.
struct Tunable {
  std::optional<unsigned> Tuning::*field;
  std::vector<unsigned> values;
};

struct KernelDescriptor {
  /// What `--kernel` calls it. Its source is the file of this name in kernels/, with `.cl` added.
  std::string_view name;
  /// A search takes the kernel of the highest priority that can run it. One of 0 runs only if it is asked
  /// for.
  int gpu_priority = 0;
  int cpu_priority = 0;
  /// Whether it can follow a look-ahead. If not, `fit` is never given a pruned tree.
  bool looks_ahead = false;
  /// Builds the tables, defines and geometry. Empty if the kernel cannot run this tree within these limits.
  std::optional<Layout> (*fit)(const LayoutRequest& request) = nullptr;
  /// `tune` varies these in turn.
  std::vector<Tunable> tunables;
};

const KernelDescriptor& descriptor_of(Kernel kernel);

/// Those that a search may choose on this kind of device, the highest priority first.
std::vector<Kernel> kernels_for(DeviceKind kind);

std::vector<Kernel> kernels_that_look_ahead();

/// The layout of the kernel that the tuning names, or else of the first that fits. Throws InputError if there
/// is none.
Layout choose_layout(const LayoutRequest& request);

/// Throws InputError for a value that no kernel takes.
void check_tuning(const Tuning& tuning);

}  // namespace edgematch::detail
