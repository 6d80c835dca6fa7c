#include "exact/audit.hpp"

#include "edgematch/errors.hpp"
#include "exact/reference.hpp"

namespace edgematch::detail {

bool Auditor::check(SubtreeSearch& search, const std::vector<Path>& roots,
                    const std::vector<SubtreeCount>& counts, const std::function<bool()>& should_stop) {
  const auto recount = [&](const Claim& claim) {
    if (reference_search(plan_.problem, plan_.spec, claim.root).total != claim.count) {
      throw DeviceError("the device failed an audit: the reference search counts a subtree differently");
    }
  };
  std::vector<Claim> big;
  std::uint64_t host_nodes = 0;
  for (std::size_t subtree = 0; subtree < roots.size(); ++subtree) {
    if (random_.fraction() >= share_) continue;
    if (should_stop()) return false;
    ++audited_;
    const std::uint64_t nodes = counts[subtree].nodes;
    if (nodes == 0 ||
        (nodes <= exact::most_audited_nodes && host_nodes < exact::most_audited_nodes_in_chunk)) {
      recount({roots[subtree], counts[subtree]});
      host_nodes += nodes;
    } else {
      big.push_back({roots[subtree], counts[subtree]});
    }
  }
  while (!big.empty()) {
    auto child = check_as_children(search, big, should_stop);
    while (child && child->count.nodes > exact::most_audited_nodes) {
      std::vector<Claim> alone{*child};
      child = check_as_children(search, alone, should_stop);
    }
    if (!child) return false;
    recount(*child);
  }
  return true;
}

std::optional<Auditor::Claim> Auditor::check_as_children(SubtreeSearch& search, std::vector<Claim>& open,
                                                         const std::function<bool()>& should_stop) {
  const Tree& tree = plan_.tree;
  std::vector<Path> children;
  std::vector<std::pair<SubtreeCount, std::size_t>> claimed_and_end;
  while (!open.empty() && children.size() + 4 * max_pieces <= TaskPool::most_subtrees) {
    const Path& root = open.back().root;
    tree.for_each_child(root, tree.state_after(root),
                        [&](Move move) { children.emplace_back(root).push_back(move); });
    claimed_and_end.emplace_back(open.back().count, children.size());
    open.pop_back();
  }
  const RunOutcome outcome =
      search.run(children, {.keep_going = [&](std::uint64_t, Seconds) { return !should_stop(); }});
  if (!outcome.finished) return std::nullopt;

  std::size_t child = 0;
  for (const auto& [claimed, end] : claimed_and_end) {
    SubtreeCount sum;
    for (; child < end; ++child) {
      sum.nodes += 1 + outcome.counts.subtrees[child].nodes;
      sum.leaves += outcome.counts.subtrees[child].leaves;
    }
    if (sum != claimed)
      throw DeviceError("the device failed an audit: a subtree is not the sum of its parts");
  }
  const std::size_t pick = random_.below(children.size());
  return Claim{children[pick], outcome.counts.subtrees[pick]};
}

}  // namespace edgematch::detail
