#include "plan/sampling.hpp"

#include <cmath>
#include <numeric>

namespace edgematch::detail {

double TreeProfile::nodes() const { return std::accumulate(width.begin() + 1, width.end(), 0.0); }

std::size_t steps_to_a_leaf(const Tree& tree) {
  constexpr std::size_t steps_per_node = 16;
  // Whether a move fits is a branch that no processor predicts.
  constexpr std::size_t steps_per_candidate = 4;
  constexpr std::size_t moves_copied_per_step = 16;
  std::vector<std::size_t> mean_buckets;
  for (const Table& table : tree.tables()) {
    std::size_t buckets = 0;
    for (int key = 0; key < table.keys(); ++key) buckets += table.bucket(key).empty() ? 0 : 1;
    mean_buckets.push_back(table.moves.size() / std::max<std::size_t>(buckets, 1));
  }
  std::size_t steps = 1;
  for (int level = 0; level < tree.depth(); ++level) {
    steps += steps_per_node + steps_per_candidate * mean_buckets[tree.level(level).table] +
             level / moves_copied_per_step;
    if (tree.look_ahead()) steps += tree.table_at(level).moves.size() / tree.colours();
  }
  return steps;
}

std::size_t affordable_population(const Tree& tree, std::size_t wanted) {
  // A population of 128 may take 2e7 steps, and one of 32,768, which is drawn far less often, 3e8. Boards up
  // to 16x16 with the usual numbers of colours stay below that.
  constexpr double steps_per_root = 1.6e6;
  constexpr std::size_t least_population = 8;
  const auto most_steps = static_cast<std::size_t>(steps_per_root * std::sqrt(static_cast<double>(wanted)));
  return std::min(wanted, std::max(most_steps / steps_to_a_leaf(tree), least_population));
}

TreeProfile sample_tree(const Tree& tree, const SampleRequest& request) {
  struct Child {
    std::uint32_t parent;
    Move move;
  };
  const std::size_t population = affordable_population(tree, request.population);
  Random random(request.seed);
  TreeProfile profile{.width = std::vector<double>(tree.depth() + 1)};
  // The paths of the sample lie end to end.
  std::vector<Move> paths;
  std::vector<Move> next_paths;
  std::vector<NodeState> states;
  std::vector<NodeState> next_states;
  std::vector<Child> children;
  for (const Path& root : request.roots) {
    paths.insert(paths.end(), root.begin(), root.end());
    states.push_back(tree.state_after(root));
    profile.width[root.size()] += 1;
  }
  double total = 0;

  for (auto length = request.roots.front().size(); length + 1 < profile.width.size(); ++length) {
    const auto path_of = [&](std::size_t member) {
      return std::span(paths).subspan(member * length, length);
    };
    children.clear();
    for (std::uint32_t member = 0; member < states.size(); ++member) {
      tree.for_each_child(path_of(member), states[member], [&](Move move) {
        children.push_back({member, move});
      });
    }
    const double growth = static_cast<double>(children.size()) / static_cast<double>(states.size());
    profile.width[length + 1] = profile.exact ? static_cast<double>(children.size())
                                              : std::min(profile.width[length] * growth, largest_estimate);
    total += profile.width[length + 1];
    if (children.empty()) break;
    if (total > request.give_up_above) {
      profile.exact = false;
      break;
    }

    // Evenly spaced picks give each child the same chance, and spread the sample over the whole level.
    const std::size_t kept = std::min(children.size(), population);
    if (kept < children.size()) profile.exact = false;
    next_paths.clear();
    next_states.clear();
    for (std::size_t pick = 0; pick < kept; ++pick) {
      const Child child = children[(pick * children.size() + random.below(children.size())) / kept];
      const auto parent = path_of(child.parent);
      next_paths.insert(next_paths.end(), parent.begin(), parent.end());
      next_paths.push_back(child.move);
      next_states.push_back(states[child.parent]);
      tree.advance(next_states.back(), std::span(next_paths).last(length + 1));
    }
    paths.swap(next_paths);
    states.swap(next_states);
  }
  const std::size_t full = profile.width.size() - 1;
  const bool reached_end = profile.width.back() > 0 && paths.size() == states.size() * full;
  for (std::size_t member = 0; reached_end && member < states.size(); member += 1 + states.size() / 256) {
    const auto leaf = std::span(paths).subspan(member * full, full);
    profile.leaves.emplace_back(leaf.begin(), leaf.end());
  }
  return profile;
}

}  // namespace edgematch::detail
