#pragma once

#include "edgematch/puzzle.hpp"
#include "exact/known_answers.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

struct ReferenceCount {
  SubtreeCount total;
  std::vector<std::uint64_t> by_depth;
};

/// A plain backtracker on a grid of colours, for tests and audits. It uses none of the tables of Tree or of
/// the kernels. Counts what lies below `prefix`; `on_leaf` may be empty.
ReferenceCount reference_search(const CheckedProblem& problem, const TreeSpec& spec, const Path& prefix = {},
                                const std::function<void(const Path&)>& on_leaf = {});

}  // namespace edgematch::detail
