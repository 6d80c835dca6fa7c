#include "exact/known_answers.hpp"

#include "exact/constants.hpp"
#include "model/random.hpp"
#include "plan/cursor.hpp"

namespace edgematch::detail {
namespace {

Path random_dead_end(const Tree& tree, Path path, Random& random) {
  NodeState state = tree.state_after(path);
  while (std::ssize(path) < tree.depth()) {
    std::vector<Move> children;
    tree.for_each_child(path, state, [&](Move move) { children.push_back(move); });
    if (children.empty()) break;
    path.push_back(children[random.below(children.size())]);
    tree.advance(state, path);
  }
  return path;
}

/// The largest subtree that is small enough, of those whose roots lie on the path. They grow towards the
/// root, so it goes up in ever longer strides, and then closes in.
std::optional<KnownAnswer> largest_along(const Tree& tree, const Path& path) {
  std::optional<KnownAnswer> largest;
  auto too_short = std::ptrdiff_t{std::max(1, tree.host_depth())} - 1;
  auto long_enough = std::ssize(path) + 1;
  for (std::ptrdiff_t stride = 1; too_short + 1 < long_enough;
       stride = std::min(2 * stride, std::ssize(path))) {
    const auto length = std::max(long_enough - stride, (too_short + long_enough + 1) / 2);
    auto answer = count_if_small(tree, {path.begin(), path.begin() + length}, exact::most_known_answer_nodes);
    (answer ? long_enough : too_short) = length;
    if (answer) largest = std::move(answer);
  }
  return largest;
}

}  // namespace

std::optional<KnownAnswer> count_if_small(const Tree& tree, const Path& root, std::uint64_t most_nodes) {
  KnownAnswer answer{root, {}, std::vector<std::uint64_t>(tree.depth())};
  if (std::ssize(root) == tree.depth()) answer.leaves.push_back(root);
  Cursor cursor(tree, root);
  const std::optional<SideMerit>& merit = tree.merit();
  cursor.step();
  for (bool is_cut = false; !cursor.at_end() && cursor.path().size() > root.size();
       is_cut ? cursor.skip() : cursor.step()) {
    is_cut = merit && merit->of(cursor.path()) < merit->usual[cursor.depth() - 1];
    if (is_cut) continue;
    if (++answer.count.nodes > most_nodes) return std::nullopt;
    ++answer.by_depth[cursor.depth() - 1];
    if (cursor.depth() == tree.depth()) answer.leaves.push_back(cursor.path());
  }
  answer.count.leaves = answer.leaves.size();
  return answer;
}

std::vector<KnownAnswer> find_known_answers(const Tree& tree, const Path& start) {
  constexpr std::size_t kept = 4;
  // A node costs as much as its bucket is long.
  const std::size_t probes = std::clamp(exact::known_answer_probe_moves / (longest_bucket(tree) + 1), kept,
                                        exact::most_known_answer_probes);
  Random random(0);
  std::vector<KnownAnswer> answers;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    auto largest = largest_along(tree, random_dead_end(tree, start, random));
    if (largest) answers.push_back(std::move(*largest));
  }
  std::stable_sort(answers.begin(), answers.end(),
                   [](const KnownAnswer& a, const KnownAnswer& b) { return a.count.nodes > b.count.nodes; });
  answers.resize(std::min(answers.size(), kept));
  return answers;
}

}  // namespace edgematch::detail
