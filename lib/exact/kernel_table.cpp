#include "exact/kernel_table.hpp"

#include <algorithm>

namespace edgematch {
namespace detail {

// Each is in its kernel's folder.
KernelDescriptor mask_kernel();
KernelDescriptor walk_kernel();
KernelDescriptor batch_kernel();

/// A kernel's place here, from 1, is its value as a `Kernel`. Those values are public, so add at the end.
static const std::vector<KernelDescriptor>& kernel_table() {
  static const std::vector table{mask_kernel(), walk_kernel(), batch_kernel()};
  return table;
}

const KernelDescriptor& descriptor_of(Kernel kernel) {
  return kernel_table().at(static_cast<std::size_t>(kernel) - 1);
}

std::vector<Kernel> kernels_for(DeviceKind kind) {
  const auto priority = [&](Kernel kernel) {
    return kind == DeviceKind::gpu ? descriptor_of(kernel).gpu_priority : descriptor_of(kernel).cpu_priority;
  };
  std::vector<Kernel> kernels = all_kernels();
  std::erase_if(kernels, [&](Kernel kernel) { return priority(kernel) == 0; });
  std::stable_sort(kernels.begin(), kernels.end(),
                   [&](Kernel a, Kernel b) { return priority(a) > priority(b); });
  return kernels;
}

std::vector<Kernel> kernels_that_look_ahead() {
  std::vector<Kernel> kernels = all_kernels();
  std::erase_if(kernels, [](Kernel kernel) { return !descriptor_of(kernel).looks_ahead; });
  return kernels;
}

Layout choose_layout(const LayoutRequest& request) {
  const Kernel wanted = request.tuning.kernel;
  const bool is_open = wanted == Kernel::automatic;
  const bool is_pruned = request.tree.look_ahead().has_value();
  for (const Kernel kernel : is_open ? kernels_for(request.traits.info.kind) : std::vector{wanted}) {
    if (is_pruned && !descriptor_of(kernel).looks_ahead) continue;
    auto layout = descriptor_of(kernel).fit(request);
    if (!layout) continue;
    layout->kernel = kernel;
    const auto& merit = layout->merit = request.tree.merit();
    layout->defines.insert({{"CUTS", request.has_cuts()},
                            {"SCARCE", SideMerit::scarce},
                            {"SCARCITY_WEIGHT", SideMerit::scarcity_weight},
                            {"WEIGHED_MOVES", merit ? merit->weighed_moves() : 0},
                            {"MERIT_PER_WEIGHT", merit ? merit->per_weight : 0},
                            {"BYTE_DOT_PRODUCT", request.has_cuts() && request.traits.has_byte_dot_product}});
    layout->stretch = request.tuning.stretch.value_or(layout->stretch);
    return std::move(*layout);
  }
  throw InputError(concat(is_open ? "no kernel can" : concat("the ", to_string(wanted), " kernel cannot"),
                          " run this problem on ", request.traits.info.name, " with this tuning, in ",
                          request.local_bytes, " bytes of local memory and groups of at most ",
                          request.traits.largest_group, is_pruned ? ". It may with --pruning none" : ""));
}

void check_tuning(const Tuning& tuning) {
  const auto check = [](const char* name, std::optional<unsigned> value, unsigned least, unsigned most) {
    if (value && (*value < least || *value > most)) {
      throw InputError(concat("the ", name, " is ", *value, ", but must be from ", least, " to ", most));
    }
  };
  check("group size", tuning.group_size, 1, 1024);
  check("window", tuning.window, 2, 64);
  check("stretch", tuning.stretch, 1, 1U << 16U);
  check("step budget", tuning.step_budget, 1, UINT32_MAX);
  if (const unsigned copies = tuning.table_copies.value_or(1); copies != 1 && copies != 8 && copies != 32) {
    throw InputError(concat("there can be 1, 8 or 32 table copies, not ", copies));
  }
}

}  // namespace detail

using namespace detail;

std::vector<Kernel> all_kernels() {
  std::vector<Kernel> kernels;
  while (kernels.size() < kernel_table().size()) kernels.push_back(static_cast<Kernel>(kernels.size() + 1));
  return kernels;
}

std::string_view to_string(Kernel kernel) {
  return kernel == Kernel::automatic ? "auto" : descriptor_of(kernel).name;
}

Kernel parse_kernel(std::string_view name) {
  const std::string wanted = lower_case(name);
  if (wanted == "auto") return Kernel::automatic;
  std::vector<std::string> names{"auto"};
  for (const Kernel kernel : all_kernels()) {
    if (wanted == names.emplace_back(to_string(kernel))) return kernel;
  }
  throw InputError(in_quotes(name) + " is not a kernel: write " + listed(names, "or"));
}

}  // namespace edgematch
