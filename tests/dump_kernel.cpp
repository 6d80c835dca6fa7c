// Prints a kernel as it would be specialised for a GPU with 64 KiB of local memory, for offline compilers.
#include <edgematch/edgematch.hpp>
#include <iostream>

#include "plan/plan.hpp"
#include "score/device_beam.hpp"
#include "score/playbook.hpp"
#include "score/track.hpp"

using namespace edgematch;
using namespace edgematch::detail;

static Layout best_score_layout(const Puzzle& puzzle, const LayoutLimits& limits) {
  const Setting setting(puzzle);
  const Playbook playbook(setting, {}, {});
  Random random(0);
  const Opening opening = make_opening(playbook.course, scope_at(playbook.first_opening()), random);
  const Round round(playbook.course, opening, playbook.allowance(playbook.first_strategy({})),
                    playbook.course.depth(), random);
  WalkRoom room;
  return tolerant_layout(round.tables(), {}, room, limits);
}

int main(int argc, char** argv) try {
  if (argc != 3) throw InputError("usage: dump_kernel mask|walk|tolerant|beam WxH");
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
