// Prints a kernel as it would be specialised for a GPU with 64 KiB of local memory, for offline compilers.
// With `all` or `gpu` alone, it lists the exact kernels, or those that a GPU may choose.
#include <edgematch/edgematch.hpp>
#include <iostream>

#include "exact/kernel_table.hpp"
#include "guided/device_beam.hpp"
#include "guided/score_plan.hpp"
#include "plan/plan.hpp"
#include "solver/tolerant/round.hpp"
#include "solver/tolerant/round_runner.hpp"

using namespace edgematch;
using namespace edgematch::detail;

static Layout best_score_layout(const Puzzle& puzzle, const LayoutLimits& limits) {
  const CheckedProblem problem(puzzle);
  const ScorePlan plan(problem, {}, {});
  Random random(0);
  const Opening opening = make_opening(plan.score_tree, scope_at(plan.first_opening()), random);
  const Round round(plan.score_tree, opening, plan.depth_limits(plan.first_strategy({})),
                    plan.score_tree.depth(), random);
  WalkRoom room;
  return tolerant_layout(round.tables(), {}, room, limits);
}

int main(int argc, char** argv) try {
  if (argc == 2) {
    for (const Kernel kernel :
         std::string_view(argv[1]) == "gpu" ? kernels_for(DeviceKind::gpu) : all_kernels())
      std::cout << to_string(kernel) << '\n';
    return 0;
  }
  if (argc != 3) throw InputError("usage: dump_kernel all|gpu, or dump_kernel KERNEL|tolerant|beam WxH");
  const Puzzle puzzle = generate({.size = parse_size(argv[2])}).puzzle;
  const Traits gpu{.info = {.kind = DeviceKind::gpu, .compute_units = 1},
                   .unit_local_bytes = 65536,
                   .unit_lanes = 1024,
                   .largest_group = 256};
  if (std::string_view(argv[1]) == "beam") {
    std::cout << BeamLayout::for_device(gpu).source(KernelSources({}));
    return 0;
  }
  const bool is_tolerant = std::string_view(argv[1]) == "tolerant";
  const LayoutLimits limits{
      gpu, {.kernel = parse_kernel(is_tolerant ? "walk" : argv[1])}, {true, true}, gpu.unit_local_bytes};
  const Layout layout = is_tolerant ? best_score_layout(puzzle, limits)
                                    : choose_layout({limits, make_plan(puzzle, {.order = Order::rows}).tree});
  std::cout << KernelSources({}).program(layout.file(), layout.defines);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
