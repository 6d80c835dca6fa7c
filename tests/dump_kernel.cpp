// Prints a kernel as it would be specialised for a card of fixtures/cards.json, for offline compilers.
// With `all`, `gpu` or `look-ahead` alone, it lists the exact kernels, those that a GPU may choose, or those
// that can prune.
#include <edgematch/edgematch.hpp>
#include <iostream>

#include "exact/kernel_table.hpp"
#include "guided/depth_first/cut_tree.hpp"
#include "guided/kernel/guided_layout.hpp"
#include "plan/plan.hpp"
#include "recorded_cards.hpp"
#include "ruled_squares.hpp"

using namespace edgematch;
using namespace edgematch::detail;

int main(int argc, char** argv) try {
  if (argc == 2) {
    const std::string_view which = argv[1];
    for (const Kernel kernel : which == "gpu"          ? kernels_for(DeviceKind::gpu)
                               : which == "look-ahead" ? kernels_that_look_ahead()
                                                       : all_kernels())
      std::cout << to_string(kernel) << '\n';
    return 0;
  }
  if (argc != 4 && argc != 5)
    throw InputError(
        "usage: dump_kernel all|gpu|look-ahead, or dump_kernel CARD KERNEL|hunt|joins|pieces WxH "
        "[listing|tally|pruned|cuts|weights|rules]");
  const Traits gpu = test::traits_of_card(argv[1]);
  const std::string_view name = argv[2];
  const std::string_view variant = argc == 5 ? argv[4] : "";
  const Generated made = generate({.size = parse_size(argv[3])});
  const Puzzle puzzle = variant == "rules" ? test::with_rule_on_each_square(made) : made.puzzle;
  if (name == "hunt" || name == "joins" || name == "pieces") {
    const GuidedPlan plan(CheckedProblem(puzzle),
                          name == "hunt" ? std::nullopt : std::optional(parse_goal(name)), {});
    std::cout << KernelSources({}).program(
        "guided.cl", fit_guided_layout(plan, gpu, {}, gpu.possible_local_bytes).defines);
    return 0;
  }
  const bool is_pruned = variant == "pruned";
  const bool lists = variant == "listing";
  const bool has_cuts = variant == "cuts" || variant == "weights";
  const LayoutLimits limits{gpu,
                            {.kernel = parse_kernel(name)},
                            {lists || has_cuts, lists || has_cuts, variant == "tally"},
                            gpu.possible_local_bytes};
  const PlanOptions plan =
      is_pruned ? PlanOptions{.pruning = Pruning::look_ahead} : PlanOptions{.order = Order::rows};
  const GuidedPlan hunt(CheckedProblem(puzzle), {}, {}, {},
                        {variant == "weights" ? Weights(puzzle) : Weights{}});
  const Layout layout = choose_layout(
      {limits, has_cuts ? CutTree(hunt, hunt.orders.front()).tree() : make_plan(puzzle, plan).tree});
  std::cout << KernelSources({}).program(layout.file(), layout.defines);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
