#include "exact/subtree_search.hpp"

#include "edgematch/errors.hpp"
#include "exact/kernel_table.hpp"
#include "opencl/kernel_start.hpp"
#include "plan/cursor.hpp"
#include "platform/parallel.hpp"

namespace edgematch::detail {
namespace {

/// A small search gets few lanes, and so small buffers.
std::size_t useful_groups(const Layout& layout, const Plan& plan, const Traits& traits) {
  if (plan.spec.given > 0 || !traits.is_gpu()) return SIZE_MAX;
  const double by_size =
      plan.profile.nodes() / exact::least_nodes_per_lane / static_cast<double>(layout.group_size);
  const double least = plan.profile.exact ? 1 : static_cast<double>(traits.units);
  return static_cast<std::size_t>(std::clamp<double>(by_size, least, UINT32_MAX));
}

}  // namespace

SubtreeSearch::SubtreeSearch(Device& device, const SubtreeSearchSetup& setup)
    : tree_(setup.plan.tree), mode_(setup.mode), known_answers_(find_known_answers(tree_, setup.example)) {
  if (tree_.depth() == 0) return;
  for (const Tuning& tuning : setup.tunings) {
    try {
      start(device, setup, tuning);
      return;
    } catch (const InputError&) {
      if (&tuning == &setup.tunings.back()) throw;
    }
  }
}

void SubtreeSearch::start(Device& device, const SubtreeSearchSetup& setup, const Tuning& tuning) {
  const auto fit = [&](const Traits& traits, std::size_t local_bytes) {
    return choose_layout({{traits, tuning, mode_, local_bytes}, tree_});
  };
  start_with_fallback(device.traits(), tuning, fit, [&](Layout layout, std::size_t most_groups) {
    fixed_steps_ = tuning.step_budget;
    sizer_ = LaunchSizer(8 * layout.short_launch_steps);
    pool_.reset();
    const std::size_t groups = std::min(most_groups, useful_groups(layout, setup.plan, device.traits()));
    pool_ = std::make_unique<TaskPool>(device, setup.sources, std::move(layout), mode_, groups);
    test_kernels(known_answers_);
  });
}

void SubtreeSearch::test_kernels(std::span<const KnownAnswer> answers) {
  if (answers.empty()) return;
  constexpr int most_launches = 10'000;
  std::vector<Path> roots;
  std::vector<SubtreeCount> expected;
  std::vector<std::uint64_t> expected_by_depth(mode_.by_depth ? tree_.depth() : 0);
  MoveTally expected_tally;
  for (const KnownAnswer& answer : answers) {
    for (const Path& leaf : mode_.tally ? answer.leaves : std::vector<Path>{}) expected_tally.add(leaf, 1);
    for (std::size_t level = 0; level < expected_by_depth.size(); ++level)
      expected_by_depth[level] += answer.by_depth[level];
    roots.push_back(answer.root);
    expected.push_back(answer.count);
  }
  for (const bool split_first : {false, true}) {
    pool_->fill(roots);
    if (const auto& merit = tree_.merit()) pool_->set_cuts(merit->usual);
    if (split_first) pool_->split();
    for (int launches = 0; launches < most_launches && !pool_->finished(); ++launches) {
      check_leaves(pool_->search(pool_->layout().short_launch_steps).leaves, roots);
    }
    const SubtreeCounts counts = pool_->read_counts();
    if (!pool_->finished() || counts.subtrees != expected || counts.by_depth != expected_by_depth ||
        counts.tally != expected_tally) {
      throw DeviceError("the kernel failed its known-answer test");
    }
  }
}

void SubtreeSearch::check_leaves(const std::vector<Leaf>& leaves, const std::vector<Path>& roots) const {
  in_parallel(leaves.size(), [&](std::size_t, std::size_t first, std::size_t end) {
    for (const Leaf& leaf : std::span(leaves).subspan(first, end - first))
      expect(is_prefix(roots[leaf.subtree], leaf.path) && tree_.contains(leaf.path),
             "a board that is no solution");
  });
}

std::vector<Leaf> SubtreeSearch::launch(int most_splits) {
  const std::size_t wanted = pool_->lanes() * pool_->layout().tasks_per_lane;
  for (int split = 0; split < most_splits && pool_->tasks() > 0 && pool_->tasks() < wanted; ++split) {
    if (!pool_->split()) break;
  }
  // With too few tasks to go round, come back soon to split them again.
  const bool is_short_of_tasks = pool_->tasks() < 2 * pool_->lanes();
  const unsigned few_steps = pool_->layout().short_launch_steps;
  unsigned steps = is_short_of_tasks ? few_steps : sizer_.steps();
  // A run's first cuts may be far too low, so no launch is much longer than all those before it.
  if (tree_.merit())
    steps = narrow(std::min<std::uint64_t>(steps, few_steps + pool_->nodes() / pool_->lanes()));
  auto launched = pool_->search(fixed_steps_.value_or(steps));
  if (!is_short_of_tasks && !launched.overflowed) sizer_.measure(steps, launched.used_budget, launched.time);
  return std::move(launched.leaves);
}

RunOutcome SubtreeSearch::run(std::vector<Path> roots, const RunHooks& hooks) {
  const std::size_t count = roots.size();
  if (count == 0 || tree_.depth() == 0) {
    // With no square to fill, the hints alone are the one solution.
    std::vector<Leaf> leaves(count);
    if (mode_.collect && hooks.on_leaves) hooks.on_leaves(leaves);
    return {.finished = true, .counts = {std::vector(count, SubtreeCount{.leaves = 1}), {}}};
  }
  const KnownAnswer* known =
      known_answers_.empty() ? nullptr : &known_answers_[runs_++ % known_answers_.size()];
  // Nodes by depth and tallies are added up over all subtrees, and the known one's must not be among them. So
  // when those are counted, it gets a run of its own afterwards.
  const bool known_follows = known != nullptr && (mode_.by_depth || mode_.tally);
  if (known != nullptr && !known_follows) roots.push_back(known->root);

  const Seconds busy_before = pool_->busy();
  std::vector<std::uint64_t> leaves_seen(roots.size());
  pool_->fill(roots);
  for (int splits = pool_->layout().levels; !pool_->finished(); splits = exact::tail_split_passes) {
    if (tree_.merit()) pool_->set_cuts(hooks.cuts());
    auto leaves = launch(splits);
    if (tree_.merit()) hooks.on_sample(pool_->take_sample());
    check_leaves(leaves, roots);
    for (const Leaf& leaf : leaves) ++leaves_seen[leaf.subtree];
    std::erase_if(leaves, [&](const Leaf& leaf) { return leaf.subtree == count; });
    if (hooks.on_leaves && !leaves.empty()) hooks.on_leaves(leaves);
    if (hooks.keep_going && !hooks.keep_going(pool_->nodes(), pool_->busy() - busy_before)) break;
  }

  RunOutcome outcome{pool_->finished(), pool_->read_counts(), pool_->busy() - busy_before};
  auto& counts = outcome.counts.subtrees;
  for (std::size_t subtree = 0; mode_.collect && subtree < roots.size(); ++subtree) {
    expect(counts[subtree].leaves == leaves_seen[subtree], "it lost a board");
  }
  if (outcome.finished && known_follows) {
    test_kernels({known, 1});
  } else if (outcome.finished && known != nullptr && counts.back() != known->count) {
    throw DeviceError("the device gave a wrong answer for a known subtree");
  }
  counts.resize(count);
  return outcome;
}

void SubtreeSearch::describe(DeviceStatistics& statistics) const {
  if (pool_) pool_->describe(statistics);
}

}  // namespace edgematch::detail
