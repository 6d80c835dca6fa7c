#include "exact/known_answers.hpp"

#include "exact/constants.hpp"
#include "model/random.hpp"
#include "plan/cursor.hpp"

namespace edgematch::detail {
namespace {

std::optional<KnownAnswer> count_if_small(const Tree& tree, const Path& root) {
  KnownAnswer answer{root, {}, std::vector<std::uint64_t>(tree.depth())};
  if (std::ssize(root) == tree.depth()) answer.leaves.push_back(root);
  Cursor cursor(tree, root);
  for (cursor.step(); !cursor.at_end() && cursor.path().size() > root.size(); cursor.step()) {
    if (++answer.count.nodes > exact::most_known_answer_nodes) return std::nullopt;
    ++answer.by_depth[cursor.depth() - 1];
    if (cursor.depth() == tree.depth()) answer.leaves.push_back(cursor.path());
  }
  answer.count.leaves = answer.leaves.size();
  return answer;
}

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

}  // namespace

std::vector<KnownAnswer> find_known_answers(const Tree& tree, const Path& start) {
  constexpr int probes = 32;
  constexpr std::size_t kept = 4;
  Random random(0);
  std::vector<KnownAnswer> answers;
  for (int probe = 0; probe < probes; ++probe) {
    std::optional<KnownAnswer> largest;
    for (Path path = random_dead_end(tree, start, random); std::ssize(path) >= std::max(1, tree.host_depth());
         path.pop_back()) {
      auto answer = count_if_small(tree, path);
      if (!answer) break;
      largest = std::move(answer);
    }
    if (largest) answers.push_back(std::move(*largest));
  }
  std::stable_sort(answers.begin(), answers.end(),
                   [](const KnownAnswer& a, const KnownAnswer& b) { return a.count.nodes > b.count.nodes; });
  answers.resize(std::min(answers.size(), kept));
  return answers;
}

}  // namespace edgematch::detail
