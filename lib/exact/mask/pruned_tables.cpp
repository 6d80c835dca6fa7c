#include "exact/mask/pruned_tables.hpp"

#include <bit>
#include <map>

namespace edgematch::detail {
namespace {

#include "kernels/exact/pruned_mask.h"

// Three selectors tell eight words apart.
constexpr int most_pruned_words = 8;

class PrunedMaskBuilder {
 public:
  PrunedMaskBuilder(const Tree& tree, const SquareKinds& kinds) : tree_(tree), kinds_(kinds) {
    for (const bool filtered : {false, true}) {
      tables_.unfiltered_rows = rows_.size();
      for (int level = tree.host_depth(); level < tree.depth(); ++level) {
        if (kinds.at(level).onward.has_value() == filtered) add_kind(kinds.at(level));
      }
    }
  }

  std::optional<PrunedMaskTables> build() {
    auto positions = find_row_positions(tree_, rows_, most_pruned_words, TARGET_SHIFT - FLAG_SHIFT);
    if (!positions) return std::nullopt;
    tables_.positions = std::move(*positions);
    tables_.set_bits = kinds_.inner_colours();
    tables_.near_colours = std::max(kinds_.inner_colours(), kinds_.frame_colours());
    for (std::size_t row = 0; row < rows_.size(); ++row) fill_row(row_kinds_[row], rows_[row]);
    add_levels();
    if (kinds_.needs_filters()) add_filters();
    tables_.root.resize(tables_.positions.words);
    for (int piece = 0; piece < tree_.pieces(); ++piece) {
      if (tree_.available_at_root()[piece])
        tables_.root[tables_.positions.word[piece]] |= tables_.positions.bits[piece];
    }
    return std::move(tables_);
  }

 private:
  void add_kind(const SquareKind& kind) {
    const std::size_t first = rows_.size();
    if (!first_rows_.try_emplace(kind, narrow(first)).second) return;
    rows_.resize(first + kinds_.colours_on(kind, kind.source));
    row_kinds_.resize(rows_.size(), kind);
    for (const Move move : kinds_.moves_of(kind))
      rows_[first + kinds_.number(kind, move, kind.source)].push_back(move);
  }

  [[nodiscard]] std::uint32_t first_row(int level) const {
    return tree_.is_searched(level) ? first_rows_.at(kinds_.at(level)) : 0;
  }

  [[nodiscard]] std::uint32_t entry_of(const SquareKind& kind, Move move) const {
    return narrow(kinds_.number(kind, move, kind.next)) << NEXT_SHIFT |
           narrow(kinds_.number(kind, move, kind.target)) << TARGET_SHIFT |
           toggle_fields(tree_, tables_.positions, piece_of(move));
  }

  void fill_row(const SquareKind& kind, const std::vector<Move>& moves) {
    std::array<std::uint32_t, 3> selectors{};
    std::array<std::uint32_t, 4> planes{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    std::vector<std::uint32_t> by_near(tables_.near_colours);
    std::vector<std::uint32_t> by_onward(tables_.set_bits);
    const std::size_t first_entry = tables_.entries.size();
    tables_.entries.resize(first_entry + 32);
    tables_.entry_moves.resize(first_entry + 32);
    for (const Move move : moves) {
      const int position = tables_.positions.position[move];
      for (int bit = 0; bit < 3; ++bit)
        selectors[bit] |= (tables_.positions.word_shown[move] >> bit & 1U) << position;
      for (int bit = 0; bit < 4; ++bit)
        planes[bit] ^= (~kinds_.number(kind, move, kind.back) >> bit & 1U) << position;
      by_near[kinds_.number(kind, move, kind.near)] |= 1U << position;
      by_onward[kinds_.number(kind, move, kind.onward)] |= 1U << position;
      tables_.entries[first_entry + position] = entry_of(kind, move);
      tables_.entry_moves[first_entry + position] = move;
    }
    tables_.selectors.insert(tables_.selectors.end(), {selectors[0], selectors[1]});
    tables_.third_selectors.push_back(selectors[2]);
    tables_.back_planes.insert(tables_.back_planes.end(), planes.begin(), planes.end());
    tables_.near_masks.insert(tables_.near_masks.end(), by_near.begin(), by_near.end());
    if (kind.onward) tables_.by_onward_colour.push_back(std::move(by_onward));
  }

  void add_levels() {
    const LookAhead& look_ahead = tree_.look_ahead().value();
    const std::size_t moves = tables_.positions.position.size();
    tables_.replay_entries.resize(tree_.depth() * moves);
    for (int level = 0; level <= tree_.depth(); ++level)
      tables_.first_slots.push_back(first_row(level) << tables_.set_bits);
    for (int level = 0; level < tree_.depth(); ++level) {
      const int target = look_ahead.level(level).target;
      SquareKind kind = kinds_.at(level);
      if (!tree_.is_searched(target)) kind.target.reset();
      const std::uint32_t ahead = kind.target
                                      ? first_row(target) << TARGET_SHIFT | narrow(target) << LEVEL_BITS
                                      : 1U << REACHED_SHIFT;
      tables_.levels.push_back(ahead | narrow(level + 1));
      for (const Move move : tree_.table_at(level).moves)
        tables_.replay_entries[level * moves + move] = entry_of(kind, move);
    }
  }

  void add_filters() {
    // A square with no target looks at level 0, which must let all through.
    tables_.filters.resize(std::size_t{LEVEL_ROWS} * (tree_.depth() + 1));
    std::fill_n(tables_.filters.begin(), LEVEL_ROWS, UINT32_MAX);
    for (int level = tree_.host_depth(); level < tree_.depth(); ++level) {
      const SquareKind& kind = kinds_.at(level);
      for (const Move move : tree_.table_at(level).moves) {
        const std::uint32_t row = first_row(level) + kinds_.number(kind, move, kind.source);
        tables_.filters[level * LEVEL_ROWS + row % LEVEL_ROWS] |= 1U << tables_.positions.position[move];
      }
    }
  }

  const Tree& tree_;
  const SquareKinds& kinds_;
  std::map<SquareKind, std::uint32_t> first_rows_;
  std::vector<std::vector<Move>> rows_{1};
  std::vector<SquareKind> row_kinds_{1};
  PrunedMaskTables tables_;
};

/// For each set of the colours, the union of their masks.
void add_unions(std::vector<std::uint32_t>& unions, std::span<const std::uint32_t> masks) {
  const std::size_t first = unions.size();
  unions.push_back(0);
  for (std::size_t set = 1; set < std::size_t{1} << masks.size(); ++set)
    unions.push_back(unions[first + (set & (set - 1))] | masks[std::countr_zero(set)]);
}

}  // namespace

std::uint32_t toggle_fields(const Tree& tree, const BitPositions& positions, int piece) {
  const std::uint32_t toggled = positions.bits[piece] | positions.bits[tree.next_twin(piece)];
  const int shift = FLAG_SHIFT + positions.words;
  // The field starts with a bit of the piece or its twin, so no other piece of the word has this rotation.
  const auto starts_field = [&](std::uint32_t bits) {
    return bits % 2 == 1 && bits >> (TARGET_SHIFT - shift) == 0;
  };
  int lowest = 0;
  while (toggled != 0 && !starts_field(std::rotr(toggled, lowest))) ++lowest;
  return std::rotr(toggled, lowest) << shift | 1U << (FLAG_SHIFT + positions.word[piece]) |
         narrow(positions.word[piece]) << 5U | narrow(lowest + 32 - shift) % 32;
}

std::size_t PrunedMaskTables::block_items(std::size_t low_bits) const {
  return (std::size_t{1} << low_bits) + (low_bits < set_bits ? std::size_t{1} << (set_bits - low_bits) : 0) +
         1;
}

std::vector<Bytes> PrunedMaskTables::arguments(std::size_t low_bits) const {
  std::vector<std::uint32_t> onward_masks{UINT32_MAX};
  for (const auto& masks : by_onward_colour) {
    add_unions(onward_masks, std::span(masks).first(low_bits));
    if (low_bits < set_bits) add_unions(onward_masks, std::span(masks).subspan(low_bits));
    onward_masks.push_back(0);
  }
  return {
      bytes_of(levels),      bytes_of(first_slots), bytes_of(selectors),      bytes_of(third_selectors),
      bytes_of(back_planes), bytes_of(near_masks),  bytes_of(onward_masks),   bytes_of(filters),
      bytes_of(entries),     bytes_of(entry_moves), bytes_of(replay_entries), bytes_of(positions.position),
      bytes_of(root)};
}

std::optional<PrunedMaskTables> make_pruned_mask_tables(const Tree& tree, const SquareKinds& kinds) {
  return PrunedMaskBuilder(tree, kinds).build();
}

}  // namespace edgematch::detail
