#include "plan/cursor.hpp"

namespace edgematch::detail {

Cursor::Cursor(const Tree& tree, const Path& start)
    : tree_(&tree), states_{tree.state_after({})}, untried_(tree.depth() + 1) {
  for (const Move move : start) {
    list_children();
    std::erase_if(untried_[path_.size()], [&](Move other) { return other < move; });
    enter_next_child();
  }
}

void Cursor::list_children() {
  auto& untried = untried_[path_.size()];
  untried.clear();
  if (depth() == tree_->depth()) return;
  tree_->for_each_child(path_, states_.back(), [&](Move move) { untried.push_back(move); });
  std::reverse(untried.begin(), untried.end());
}

bool Cursor::enter_next_child() {
  auto& untried = untried_[path_.size()];
  if (untried.empty()) return false;
  path_.push_back(untried.back());
  untried.pop_back();
  states_.push_back(states_.back());
  tree_->advance(states_.back(), path_);
  return true;
}

void Cursor::step() {
  list_children();
  if (!enter_next_child()) skip();
}

void Cursor::skip() {
  while (!path_.empty()) {
    states_.pop_back();
    path_.pop_back();
    if (enter_next_child()) return;
  }
  path_ = end_of_tree();
  at_end_ = true;
}

}  // namespace edgematch::detail
