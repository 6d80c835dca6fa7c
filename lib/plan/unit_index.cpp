#include "plan/unit_index.hpp"

namespace edgematch::detail {

static constexpr std::size_t most_bookmarks = 1U << 15U;

UnitIndex::UnitIndex(const Tree& tree, int split_depth, std::function<bool()> should_stop)
    : tree_(tree), split_depth_(split_depth), should_stop_(std::move(should_stop)), cursor_(tree, {}) {}

void UnitIndex::descend() {
  for (;; cursor_.step()) {
    if (++steps_ % (1U << 16U) == 0 && should_stop_ && should_stop_()) throw Interrupted();
    if (cursor_.at_end() || cursor_.depth() == split_depth_) return;
  }
}

std::optional<Path> UnitIndex::path(std::uint64_t unit) {
  if (!bookmarks_.empty()) {
    const std::uint64_t nearest = std::min<std::uint64_t>(unit / spacing_, bookmarks_.size() - 1);
    if (unit < number_ || nearest * spacing_ > number_) {
      cursor_ = Cursor(tree_, bookmarks_[nearest]);
      number_ = nearest * spacing_;
    }
  }
  for (;; cursor_.skip(), ++number_) {
    descend();
    if (cursor_.at_end()) {
      total_ = std::max<std::uint64_t>(number_, 1);
      return std::nullopt;
    }
    if (number_ == bookmarks_.size() * spacing_) bookmarks_.push_back(cursor_.path());
    if (bookmarks_.size() == most_bookmarks) {
      for (std::size_t i = 1; i < most_bookmarks / 2; ++i) bookmarks_[i] = std::move(bookmarks_[2 * i]);
      bookmarks_.resize(most_bookmarks / 2);
      spacing_ *= 2;
    }
    if (number_ == unit) return cursor_.path();
  }
}

std::optional<Range> UnitIndex::range(std::uint64_t unit) {
  auto begin = unit == 0 ? Path{} : path(unit);
  if (!begin) return std::nullopt;
  return Range{std::move(*begin), path(unit + 1).value_or(end_of_tree())};
}

}  // namespace edgematch::detail
