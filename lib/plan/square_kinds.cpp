#include "plan/square_kinds.hpp"

#include <set>

namespace edgematch::detail {

static int largest_twin_group(const Tree& tree) {
  int largest = 0;
  for (int first = 0; first < tree.pieces(); ++first) {
    int size = 0;
    for (int piece = first; piece != tree.pieces(); piece = tree.next_twin(piece)) ++size;
    largest = std::max(largest, size);
  }
  return largest;
}

std::optional<SquareKinds> SquareKinds::of(const Tree& tree) {
  if (!tree.look_ahead() || tree.depth() > most_levels || largest_twin_group(tree) > most_twins)
    return std::nullopt;
  if (SquareKinds kinds(tree, tree); kinds.fits()) return kinds;
  if (const auto wider = tree.by_family()) {
    if (SquareKinds kinds(tree, *wider); kinds.fits()) return kinds;
  }
  return std::nullopt;
}

bool SquareKinds::fits() {
  return number_colours() <= most_moves_in_row && inner_colours() + frame_colours() <= most_colours &&
         std::max(inner_colours(), frame_colours()) <= most_colours_in_palette && has_short_rows();
}

SquareKinds::SquareKinds(const Tree& tree, const Tree& wider)
    : tree_(&tree), needs_filters_(&wider != &tree), kinds_(tree.depth()) {
  for (const Table& table : wider.tables()) std::ranges::sort(moves_.emplace_back(table.moves));
  const LookAhead& look_ahead = tree.look_ahead().value();
  for (int index = 0; index < tree.depth(); ++index) {
    const Level& level = tree.level(index);
    SquareKind& kind = kinds_[index];
    kind = {.moves = wider.level(index).table,
            .onward = look_ahead.level(index).onward,
            .back = look_ahead.level(index).back};
    for (const Side side : all_sides) kind.along_rim[side] = level.is_along_rim(side);
    for (const Link& link : level.links) {
      const bool is_source = link.level == look_ahead.level(index).source;
      (is_source ? kind.source : kind.near) = link.side;
      (is_source ? kinds_[link.level].target : kinds_[link.level].next) = opposite(link.side);
    }
  }
}

std::size_t SquareKinds::number_colours() {
  std::array<std::array<std::bitset<4 * max_pieces>, most_colours_in_set>, 2> sides_with{};
  for (const SquareKind& kind : std::set(kinds_.begin(), kinds_.end())) {
    for (const std::optional<Side> side : {kind.source, kind.near, kind.target, kind.next}) {
      if (!side) continue;
      for (const Move move : moves_of(kind))
        sides_with[kind.along_rim[*side] ? 1 : 0][tree_->colour(move, *side)].set(side_of_piece(move, *side));
    }
  }
  std::size_t most_sides = 0;
  for (std::size_t palette = 0; palette < 2; ++palette) {
    for (int colour = 0; colour < most_colours_in_set; ++colour) {
      const auto& sides = sides_with[palette][colour];
      if (sides.any()) numbers_[palette][colour] = sizes_[palette]++;
      most_sides = std::max(most_sides, sides.count());
    }
    sizes_[palette] = std::max(sizes_[palette], 1);
  }
  return most_sides;
}

/// With a source, a row's moves have a colour in common, which bounds their number. Without, it has them all.
bool SquareKinds::has_short_rows() const {
  int rows = 0;
  for (const SquareKind& kind : std::set(kinds_.begin() + tree_->host_depth(), kinds_.end())) {
    if (!kind.source && (!kind.near || moves_of(kind).size() > most_moves_in_row)) return false;
    rows += colours_on(kind, kind.source);
  }
  return rows <= most_rows;
}

}  // namespace edgematch::detail
