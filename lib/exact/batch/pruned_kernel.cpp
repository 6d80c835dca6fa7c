// Fits kernels/pruned_batch.cl to a tree.
#include "exact/batch/pruned_kernel.hpp"

#include <bit>
#include <cstring>
#include <map>
#include <set>

#include "exact/batch/arena.hpp"
#include "exact/bucket_tables.hpp"
#include "plan/square_kinds.hpp"

namespace edgematch::detail {
namespace {

#include "kernels/pruned_batch.h"

constexpr std::size_t vector_words = 8;

using Words = std::vector<std::uint32_t>;

Side key_side(const SquareKind& kind) { return kind.near ? *kind.near : kind.source.value(); }

/// Which bit of a board's free sides each side of a piece has.
class FreeSides {
 public:
  FreeSides(const Tree& tree, const SquareKinds& kinds) : used_(kinds.inner_colours()) {
    std::map<std::pair<bool, int>, std::set<int>> sides_with;
    for (int level = tree.host_depth(); level < tree.depth(); ++level) {
      const SquareKind& kind = kinds.at(level);
      const Side key = key_side(kind);
      for (const Move move : tree.table_at(level).moves)
        sides_with[{kind.along_rim[key], kinds.number(kind, move, key)}].insert(side_of_piece(move, key));
    }
    for (const auto& [colour, sides] : sides_with) {
      const auto& [is_frame, number] = colour;
      std::size_t word = is_frame ? 0 : number;
      while (word < used_.size() && used_[word] + sides.size() > 32) ++word;
      used_.resize(std::max(used_.size(), word + 1));
      Colour& found = colours_[colour] = {narrow(word), 0};
      for (const int side : sides) {
        found.mask |= 1U << used_[word];
        bits_[side] = 32 * word + used_[word]++;
      }
    }
  }

  struct Colour {
    std::uint32_t word = 0;
    std::uint32_t mask = 0;
  };

  [[nodiscard]] std::size_t words() const { return round_up(used_.size(), vector_words); }
  [[nodiscard]] std::size_t bit_of(const SquareKind& kind, Move move) const {
    return bits_.at(side_of_piece(move, key_side(kind)));
  }
  /// Where the key sides of this kind of square lie, if they have the colour with this number.
  [[nodiscard]] Colour colour(const SquareKind& kind, int number) const {
    const auto found = colours_.find({kind.along_rim[key_side(kind)], number});
    return found == colours_.end() ? Colour{} : found->second;
  }
  void flip(Words& board, int piece) const {
    for (auto side = bits_.lower_bound(4 * piece); side != bits_.lower_bound(4 * piece + 4); ++side)
      board[side->second / 32] ^= 1U << side->second % 32;
  }

 private:
  std::vector<std::size_t> used_;
  std::map<int, std::size_t> bits_;
  std::map<std::pair<bool, int>, Colour> colours_;
};

class Builder {
 public:
  Builder(const Tree& tree, const SquareKinds& kinds)
      : tree_(tree),
        look_ahead_(tree.look_ahead().value()),
        kinds_(kinds),
        sides_(tree, kinds),
        levels_(tree.depth() + 1),
        rows_(sides_.words(), UINT32_MAX),
        replays_(tree.depth() * moves()) {
    for (int level = 0; level < tree.depth(); ++level) places_ = std::max(places_, place_of(level) + 1);
    for (int level = 0; level < tree.depth(); ++level) add_level(level);
  }

  [[nodiscard]] std::size_t moves() const { return 4 * static_cast<std::size_t>(tree_.pieces()); }
  [[nodiscard]] std::size_t free_words() const { return sides_.words(); }
  [[nodiscard]] std::size_t board_words() const {
    return free_words() + round_up(sizeof(BoardHead) + 2 * places_, 4 * vector_words) / 4;
  }

  [[nodiscard]] BatchSizes sizes() const {
    BatchSizes sizes{.board_bytes = 4 * board_words(), .pending_item_bytes = 4, .needs = {}};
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
    return {bytes_of(levels), bytes_of(rows_), bytes_of(changes_), bytes_of(keeps_), bytes_of(replays_), bytes_of(root)};
  }

 private:
  /// Levels that the host fills have no rows.
  [[nodiscard]] bool is_searched(int level) const { return level >= tree_.host_depth() && level < tree_.depth(); }
  [[nodiscard]] std::size_t place_of(int level) const { return look_ahead_.level(level).place; }
  /// The bits that the set takes in a level's slot.
  [[nodiscard]] std::uint32_t shift_of(int level) const {
    return is_searched(level) && kinds_.at(level).onward ? kinds_.inner_colours() : 0;
  }

  std::uint32_t first_row(int level) {
    if (!is_searched(level)) return 0;
    const SquareKind& kind = kinds_.at(level);
    const std::size_t words = free_words();
    const auto [known, is_new] = first_rows_.try_emplace(kind, narrow(rows_.size() / words));
    const std::uint32_t shift = shift_of(level);
    for (int colour = 0; is_new && colour < kinds_.colours_on(kind, kind.source); ++colour) {
      const std::size_t first = rows_.size();
      rows_.resize(first + (words << shift));
      Words by_onward(words * kinds_.colours_on(kind, kind.onward));
      for (const Move move : tree_.table_at(level).moves) {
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

  void set_head(Words& board, const BoardHead& head) const { std::memcpy(&board[free_words()], &head, sizeof head); }
  void set_slot(Words& board, std::size_t place, std::uint32_t value) const {
    const auto slot = static_cast<std::uint16_t>(value);
    const auto slots = std::as_writable_bytes(std::span(board)).subspan(4 * free_words() + sizeof(BoardHead));
    std::memcpy(&slots[2 * place], &slot, sizeof slot);
  }

  [[nodiscard]] Words change_of(int level, Move move) const {
    const SquareKind& kind = kinds_.at(level);
    Words change(board_words());
    sides_.flip(change, piece_of(move));
    sides_.flip(change, tree_.next_twin(piece_of(move)));
    const auto next = kind.next && is_searched(level + 1)
                          ? sides_.colour(kinds_.at(level + 1), kinds_.number(kind, move, kind.next))
                          : FreeSides::Colour{};
    set_head(change, {.untried = next.mask, .parent = 0, .move = move, .word = static_cast<std::uint16_t>(next.word)});
    if (const int target = look_ahead_.level(level).target; is_searched(target))
      set_slot(change, place_of(level), kinds_.number(kind, move, kind.target) << shift_of(target));
    return change;
  }

  void add_level(int index) {
    const int target = look_ahead_.level(index).target;
    PrunedBatchLevel& level = levels_[index];
    level.place = narrow(place_of(index));
    level.target_rows = first_row(target);
    level.next_place = narrow(place_of(std::min(index + 1, tree_.depth() - 1)));
    level.next_rows = first_row(index + 1);
    level.next_shift = shift_of(index + 1);
    level.keyed_by_source = is_searched(index + 1) && !kinds_.at(index + 1).near ? 1 : 0;
    for (int colour = 0; level.keyed_by_source != 0 && colour < std::ssize(level.source_words); ++colour)
      level.source_words[colour] = sides_.colour(kinds_.at(index + 1), colour).word;

    Words keep(board_words(), UINT32_MAX);
    set_head(keep, {});
    set_slot(keep, level.place, (1U << shift_of(target)) - 1);
    // The slot of a square without a source may hold what an earlier line left.
    if (!is_searched(index + 1) || !kinds_.at(index + 1).source) set_slot(keep, level.next_place, 0);
    keeps_.insert(keeps_.end(), keep.begin(), keep.end());
    add_changes(index);
  }

  /// The host's levels are only replayed, so their changes go by the move's number.
  void add_changes(int index) {
    const SquareKind& kind = kinds_.at(index);
    const bool searched = is_searched(index);
    const std::size_t words = board_words();
    const auto [first, is_new] =
        first_changes_.try_emplace({kind, place_of(index), shift_of(look_ahead_.level(index).target), searched ? -1 : index},
                                   changes_.size() / words);
    levels_[index].first_change = narrow(first->second);
    if (is_new) changes_.resize(changes_.size() + words * (searched ? 32 * free_words() : moves()));
    for (const Move move : tree_.table_at(index).moves) {
      const std::size_t change = first->second + (searched ? sides_.bit_of(kind, move) : move);
      replays_[index * moves() + move] = narrow(change);
      if (is_new) std::ranges::copy(change_of(index, move), &changes_[words * change]);
    }
  }

  const Tree& tree_;
  const LookAhead& look_ahead_;
  const SquareKinds& kinds_;
  FreeSides sides_;
  std::size_t places_ = 0;
  std::map<SquareKind, std::uint32_t> first_rows_;
  std::map<std::tuple<SquareKind, std::size_t, std::uint32_t, int>, std::size_t> first_changes_;
  std::vector<PrunedBatchLevel> levels_;
  Words rows_;
  Words changes_;
  Words keeps_;
  Words replays_;
};

}  // namespace

std::optional<Layout> pruned_batch_layout(const LayoutRequest& request) {
  const auto kinds = SquareKinds::of(request.tree);
  if (!kinds) return std::nullopt;
  const Builder builder(request.tree, *kinds);
  const auto arena = fit_arena(request, builder.sizes(), exact::batch::pruned_boards);
  if (!arena) return std::nullopt;

  Layout layout = base_layout(BucketTables(request.tree), request.mode);
  layout.source_file = "pruned_batch.cl";
  layout.defines.insert(
      {{"FREE_WORDS", builder.free_words()}, {"BOARD_WORDS", builder.board_words()}, {"MOVES", builder.moves()}});
  layout.search_tables = builder.arguments(*arena);
  add_batch_lanes(layout, request, *arena);
  layout.description = concat("batch with look-ahead, ", arena->widest_batch, " boards of ", 4 * builder.board_words(),
                              " bytes at a time");
  return layout;
}

}  // namespace edgematch::detail
