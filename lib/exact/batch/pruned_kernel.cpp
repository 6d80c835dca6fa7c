// Fits kernels/exact/pruned_batch.cl to a tree.
#include "exact/batch/pruned_kernel.hpp"

#include <bit>
#include <map>
#include <set>

#include "exact/batch/arena.hpp"
#include "exact/bucket_tables.hpp"
#include "plan/square_kinds.hpp"

namespace edgematch::detail {
namespace {

#include "kernels/exact/pruned_batch.h"

constexpr std::size_t vector_words = 8;

using Words = std::vector<std::uint32_t>;

Side key_side(const SquareKind& kind) { return kind.near ? *kind.near : kind.source.value(); }

/// Which bit of a board's free sides each side of a piece has.
class FreeSides {
 public:
  FreeSides(const Tree& tree, const SquareKinds& kinds) : kinds_(kinds), used_(kinds.inner_colours()) {
    std::map<std::pair<bool, int>, std::set<int>> sides_with;
    for (int level = tree.host_depth(); level < tree.depth(); ++level) {
      const SquareKind& kind = kinds.at(level);
      const Side key = key_side(kind);
      for (const Move move : kinds.moves_of(kind))
        sides_with[{kind.along_rim[key], kinds.number(kind, move, key)}].insert(side_of_piece(move, key));
    }
    for (const auto& [colour, sides] : sides_with) {
      const auto& [is_frame, number] = colour;
      std::size_t word = is_frame ? kinds.inner_colours() : number;
      while (word < used_.size() && used_[word] + sides.size() > 32) ++word;
      used_.resize(std::max(used_.size(), word + 1));
      Colour& found = colours_[colour] = {narrow(word), 0};
      for (const int side : sides) {
        found.mask |= 1U << used_[word];
        bits_[{side, colour}] = 32 * word + used_[word]++;
      }
    }
  }

  struct Colour {
    std::uint32_t word = 0;
    std::uint32_t mask = 0;
  };

  [[nodiscard]] std::size_t words() const { return round_up(used_.size(), vector_words); }
  [[nodiscard]] std::size_t bit_of(const SquareKind& kind, Move move) const {
    const Side key = key_side(kind);
    return bits_.at({side_of_piece(move, key), {kind.along_rim[key], kinds_.number(kind, move, key)}});
  }
  /// Where the key sides of this kind of square lie, if they have the colour with this number.
  [[nodiscard]] Colour colour(const SquareKind& kind, int number) const {
    const auto found = colours_.find({kind.along_rim[key_side(kind)], number});
    return found == colours_.end() ? Colour{} : found->second;
  }
  void flip(std::span<std::uint32_t> board, int piece) const {
    for (auto side = bits_.lower_bound({4 * piece, {}}); side != bits_.lower_bound({4 * piece + 4, {}});
         ++side)
      board[side->second / 32] ^= 1U << side->second % 32;
  }

 private:
  const SquareKinds& kinds_;
  std::vector<std::size_t> used_;
  /// By side and colour. Where halves join, a side's colour depends on the way that it faces.
  std::map<std::pair<int, std::pair<bool, int>>, std::size_t> bits_;
  std::map<std::pair<bool, int>, Colour> colours_;
};

class PrunedBatchBuilder {
 public:
  PrunedBatchBuilder(const Tree& tree, const SquareKinds& kinds)
      : tree_(tree),
        look_ahead_(tree.look_ahead().value()),
        kinds_(kinds),
        sides_(tree, kinds),
        levels_(tree.depth() + 1),
        rows_(sides_.words(), UINT32_MAX),
        replays_(tree.depth() * moves()) {
    for (int level = 0; level < tree.depth(); ++level) places_ = std::max(places_, place_of(level) + 1);
    for (int level = 0; level < tree.depth(); ++level) add_level(level);
    for (int level = tree.host_depth(); level < tree.depth() && kinds.needs_filters(); ++level)
      add_filter(level);
  }

  /// Rounded up so that similar problems share a compiled kernel.
  [[nodiscard]] std::size_t moves() const {
    return round_up(4 * static_cast<std::size_t>(tree_.pieces()), 512);
  }
  [[nodiscard]] std::size_t free_words() const { return sides_.words(); }
  [[nodiscard]] std::size_t board_words() const {
    return free_words() + round_up(sizeof(BoardHead) + 2 * places_, 4 * vector_words) / 4;
  }

  [[nodiscard]] BatchSizes sizes() const {
    BatchSizes sizes{
        .board_bytes = 4 * board_words(), .pending_item_bytes = sizeof(PendingParent), .needs = {}};
    for (int level = 0; level < tree_.depth(); ++level)
      sizes.needs.push_back({.children = std::max<std::size_t>(tree_.table_at(level).longest_bucket(), 1)});
    return sizes;
  }

  [[nodiscard]] std::vector<Bytes> arguments(const Arena& arena) const {
    auto levels = levels_;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      levels[level].first_state = arena.first_board[level];
      levels[level].batch = arena.batch[level];
    }
    Words root(board_words());
    for (int piece = 0; piece < tree_.pieces(); ++piece) {
      if (tree_.available_at_root()[piece]) sides_.flip(root, piece);
    }
    return {bytes_of(levels),   bytes_of(rows_),    bytes_of(moves_),
            bytes_of(toggles_), bytes_of(replays_), bytes_of(root)};
  }

 private:
  [[nodiscard]] std::size_t place_of(int level) const { return look_ahead_.level(level).place; }
  /// The bits that the set takes in a level's slot.
  [[nodiscard]] std::uint32_t shift_of(int level) const {
    return tree_.is_searched(level) && kinds_.at(level).onward ? kinds_.inner_colours() : 0;
  }

  std::uint32_t first_row(int level) {
    if (!tree_.is_searched(level)) return 0;
    const SquareKind& kind = kinds_.at(level);
    const std::size_t words = free_words();
    const auto [known, is_new] = first_rows_.try_emplace(kind, narrow(rows_.size() / words));
    const std::uint32_t shift = shift_of(level);
    for (int colour = 0; is_new && colour < kinds_.colours_on(kind, kind.source); ++colour) {
      const std::size_t first = rows_.size();
      rows_.resize(first + (words << shift));
      Words by_onward(words * kinds_.colours_on(kind, kind.onward));
      for (const Move move : kinds_.moves_of(kind)) {
        if (kinds_.number(kind, move, kind.source) != colour) continue;
        const std::size_t bit = sides_.bit_of(kind, move);
        rows_[first + bit / 32] |= 1U << bit % 32;
        by_onward[words * kinds_.number(kind, move, kind.onward) + bit / 32] |= 1U << bit % 32;
      }
      for (std::size_t item = words; item < words << shift; ++item) {
        const std::size_t set = item / words;
        rows_[first + item] = rows_[first + words * (set & (set - 1)) + item % words] &
                              ~by_onward[words * std::countr_zero(set) + item % words];
      }
    }
    return known->second;
  }

  void add_level(int index) {
    const SquareKind& kind = kinds_.at(index);
    const int target = look_ahead_.level(index).target;
    PrunedBatchLevel& level = levels_[index];
    level.place = narrow(place_of(index));
    level.target_rows = first_row(target);
    level.passed_on = (1U << shift_of(target)) - 1;
    add_moves(index);
    if (!tree_.is_searched(index)) return;
    level.rows = first_row(index);
    level.slot_mask = kind.source ? UINT32_MAX : 0;
    level.shift = shift_of(index);
    level.keyed_by_source = kind.near ? 0 : 1;
    level.has_inner_key = kind.source && kind.near && !kind.along_rim[*kind.near] ? 1 : 0;
    for (int colour = 0; colour < kinds_.colours_on(kind, key_side(kind)); ++colour) {
      level.key_words[colour] = sides_.colour(kind, colour).word;
      level.key_masks[colour] = sides_.colour(kind, colour).mask;
    }
  }

  void add_filter(int index) {
    const std::size_t first = rows_.size();
    rows_.resize(first + free_words());
    for (const Move move : tree_.table_at(index).moves) {
      const std::size_t bit = sides_.bit_of(kinds_.at(index), move);
      rows_[first + bit / 32] |= 1U << bit % 32;
    }
    levels_[index].filter = narrow(first / free_words());
    if (const int source = look_ahead_.level(index).source; source != LookAhead::none)
      levels_[source].target_filter = levels_[index].filter;
  }

  /// The host's levels are only replayed, so their moves need no bits.
  void add_moves(int index) {
    const SquareKind& kind = kinds_.at(index);
    const int target = look_ahead_.level(index).target;
    const bool searched = tree_.is_searched(index);
    const auto [first, is_new] =
        first_moves_.try_emplace({kind, shift_of(target), searched ? -1 : index}, moves_.size());
    levels_[index].first_move = narrow(first->second);
    if (is_new) moves_.resize(moves_.size() + (searched ? 32 * free_words() : moves()));
    toggles_.resize(moves_.size() * free_words());
    for (const Move move : kinds_.moves_of(kind)) {
      const std::size_t offset = searched ? sides_.bit_of(kind, move) : move;
      replays_[index * moves() + move] = narrow(offset);
      if (!is_new) continue;
      moves_[first->second + offset] = {
          .move = move,
          .key = static_cast<std::uint16_t>(kinds_.number(kind, move, kind.next)),
          .slot = tree_.is_searched(target)
                      ? narrow(kinds_.number(kind, move, kind.target)) << shift_of(target)
                      : 0};
      for (const int piece : {piece_of(move), tree_.next_twin(piece_of(move))})
        sides_.flip(std::span(toggles_).subspan((first->second + offset) * free_words()), piece);
    }
  }

  const Tree& tree_;
  const LookAhead& look_ahead_;
  const SquareKinds& kinds_;
  FreeSides sides_;
  std::size_t places_ = 0;
  std::map<SquareKind, std::uint32_t> first_rows_;
  std::map<std::tuple<SquareKind, std::uint32_t, int>, std::size_t> first_moves_;
  std::vector<PrunedBatchLevel> levels_;
  std::vector<BoardMove> moves_;
  Words rows_;
  Words toggles_;
  Words replays_;
};

}  // namespace

std::optional<Layout> pruned_batch_layout(const LayoutRequest& request) {
  const auto kinds = SquareKinds::of(request.tree);
  if (!kinds) return std::nullopt;
  const PrunedBatchBuilder builder(request.tree, *kinds);
  const auto arena = fit_arena(request, builder.sizes());
  if (!arena) return std::nullopt;

  Layout layout = base_layout(BucketTables(request.tree), request.mode);
  layout.source_file = "pruned_batch.cl";
  layout.defines.insert({{"FREE_WORDS", builder.free_words()},
                         {"BOARD_WORDS", builder.board_words()},
                         {"FILTERS", kinds->needs_filters()},
                         {"MOVES", builder.moves()}});
  layout.search_tables = builder.arguments(*arena);
  add_batch_lanes(layout, request, *arena);
  layout.description = concat("batch with look-ahead, ", arena->widest_batch, " boards of ",
                              4 * builder.board_words(), " bytes at a time");
  return layout;
}

}  // namespace edgematch::detail
