// Fits kernels/exact/batch.cl to a tree.
#include <map>

#include "exact/batch/arena.hpp"
#include "exact/batch/pruned_kernel.hpp"
#include "exact/bucket_tables.hpp"
#include "exact/kernel_table.hpp"
#include "exact/piece_bits.hpp"

namespace edgematch::detail {
namespace {

#include "kernels/exact/batch.h"

/// A table's buckets, once for each word of free pieces that its moves lie in.
struct Layers {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::size_t first_entry = 0;
  std::size_t end_entry = 0;
};

class BatchBuilder {
 public:
  explicit BatchBuilder(const Tree& tree) : tree_(tree), piece_bits_(tree), levels_(tree.depth() + 1) {
    number_bits();
    assign_colour_bytes();
    for (const int table : searched_tables(tree)) layers_of_[table] = add_layers(tree.tables()[table]);
  }

  [[nodiscard]] std::size_t state_words() const {
    const std::size_t words = free_words_ + (colour_bytes_ + 7) / 8;
    return words <= 2 ? 2 : round_up(words, 4);
  }

  /// A change is what a move does to a board, as one XOR. Levels with the same table and exits share theirs.
  /// Returns false if they would take too much memory.
  bool make_changes() {
    const std::size_t words = state_words();
    toggles_.resize(words * tree_.pieces());
    for (int piece = 0; piece < tree_.pieces(); ++piece) {
      set_bits(&toggles_[words * piece], piece);
      set_bits(&toggles_[words * piece], tree_.next_twin(piece));
    }
    keeps_.assign(words * tree_.depth(), UINT64_MAX);
    std::map<std::tuple<int, std::array<std::uint32_t, 4>, std::array<std::uint32_t, 4>>, std::int32_t> known;
    for (int index = tree_.host_depth(); index < tree_.depth(); ++index) {
      BatchLevel& level = levels_[index];
      const Layers& layers = layers_of_.at(tree_.level(index).table);
      level.first_layer = layers.first;
      level.layers = layers.count;
      const auto set_exits = [&](std::uint64_t* state, std::uint32_t sides) {
        for (std::size_t exit = 0; exit < level.exits; ++exit) {
          std::as_writable_bytes(std::span(state, words))[level.exit_byte[exit]] =
              static_cast<std::byte>(sides >> 8 * level.exit_side[exit]);
        }
      };
      set_exits(&keeps_[words * index], 0);
      const auto [offset, is_new] = known.try_emplace(
          {tree_.level(index).table, std::to_array(level.exit_byte), std::to_array(level.exit_side)},
          static_cast<std::int32_t>(changes_.size() / words - layers.first_entry));
      level.change_offset = offset->second;
      for (std::size_t entry = layers.first_entry; is_new && entry < layers.end_entry; ++entry) {
        const std::uint64_t* toggle = &toggles_[words * (entries_[2 * entry] / 4)];
        changes_.insert(changes_.end(), toggle, toggle + words);
        set_exits(&changes_[changes_.size() - words], entries_[2 * entry + 1]);
      }
      if (8 * changes_.size() > exact::batch::most_change_bytes) return false;
    }
    return true;
  }

  [[nodiscard]] BatchSizes sizes() const {
    BatchSizes sizes{8 * state_words(), 4, sizeof(Pending), std::vector<ParentNeeds>(tree_.depth())};
    for (int index = tree_.host_depth(); index < tree_.depth(); ++index)
      sizes.needs[index] = {std::max<std::size_t>(tree_.table_at(index).longest_bucket(), 1),
                            levels_[index].layers};
    return sizes;
  }

  [[nodiscard]] std::vector<Bytes> arguments(const Arena& arena, const BucketTables& general) const {
    auto levels = levels_;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      levels[level].first_state = arena.first_board[level];
      levels[level].batch = arena.batch[level];
    }
    std::vector<std::uint64_t> root(state_words());
    for (int piece = 0; piece < tree_.pieces(); ++piece) {
      if (tree_.available_at_root()[piece]) set_bits(root.data(), piece);
    }
    return {bytes_of(levels),   bytes_of(layers_),        bytes_of(buckets_),
            bytes_of(entries_), bytes_of(keeps_),         bytes_of(changes_),
            bytes_of(toggles_), bytes_of(general.pieces), bytes_of(root)};
  }

 private:
  void set_bits(std::uint64_t* state, int piece) const {
    for (int bit = first_bit_[piece]; bit < first_bit_[piece] + piece_bits_.count[piece]; ++bit) {
      state[bit / 64] |= std::uint64_t{1} << bit % 64;
    }
  }

  /// Inner pieces come first, and frame pieces start a new word if that saves a layer.
  void number_bits() {
    first_bit_.resize(tree_.pieces() + 1);
    int next = 0;
    for (const bool frame : {false, true}) {
      std::vector<int> members;
      int bits = 0;
      for (int piece = 0; piece < tree_.pieces(); ++piece) {
        const auto shows_rim = [&](Side side) { return tree_.colour(make_move(piece, 0), side) == 0; };
        if (std::any_of(all_sides.begin(), all_sides.end(), shows_rim) != frame) continue;
        members.push_back(piece);
        bits += piece_bits_.count[piece];
      }
      if ((next % 64 + bits + 63) / 64 > (bits + 63) / 64) next = static_cast<int>(round_up(next, 64));
      for (const int piece : members)
        first_bit_[piece] = std::exchange(next, next + piece_bits_.count[piece]);
    }
    free_words_ = std::max(1, (next + 63) / 64);
  }

  /// Gives each open side a byte of the board. The byte is free again once a later square has met that side.
  void assign_colour_bytes() {
    std::vector<std::vector<std::pair<int, int>>> readers(tree_.depth());  // level, and which of its links
    for (int index = tree_.host_depth(); index < tree_.depth(); ++index) {
      const auto& links = tree_.level(index).links;
      for (int i = 0; i < std::ssize(links); ++i) readers[links[i].level].emplace_back(index, i);
      levels_[index].links = static_cast<std::uint32_t>(links.size());
      const int keyed = tree_.table_at(index).keyed_links;
      levels_[index].key_stride[0] = keyed > 0 ? 1 : 0;
      levels_[index].key_stride[1] = keyed > 1 ? narrow(tree_.colours()) : 0;
    }
    std::vector<int> held_until;
    const auto claim_byte = [&](int from, int until) {
      auto byte =
          std::find_if(held_until.begin(), held_until.end(), [&](int level) { return level <= from; });
      if (byte == held_until.end()) byte = held_until.insert(byte, 0);
      *byte = until;
      return static_cast<std::uint32_t>(8 * free_words_ + (byte - held_until.begin()));
    };
    for (int index = 0; index < tree_.depth(); ++index) {
      BatchLevel& level = levels_[index];
      level.exits = static_cast<std::uint32_t>(readers[index].size());
      for (std::size_t exit = 0; exit < readers[index].size(); ++exit) {
        const auto [reader, link] = readers[index][exit];
        const Side side = tree_.level(reader).links[link].side;
        levels_[reader].link_byte[link] = claim_byte(index, reader);
        levels_[reader].link_side[link] = side;
        level.exit_byte[exit] = levels_[reader].link_byte[link];
        level.exit_side[exit] = opposite(side);
      }
    }
    colour_bytes_ = held_until.size();
  }

  Layers add_layers(const Table& table) {
    const auto bit_of = [&](Move move) { return first_bit_[piece_of(move)] + piece_bits_.index[move]; };
    std::map<int, std::vector<std::map<int, Move>>> by_word;
    Layers layers{.first = static_cast<std::uint32_t>(layers_.size() / 2),
                  .first_entry = entries_.size() / 2};
    for (int key = 0; key < table.keys(); ++key) {
      for (const Move move : table.bucket(key)) {
        by_word.try_emplace(bit_of(move) / 64, table.keys()).first->second[key][bit_of(move) % 64] = move;
      }
    }
    for (const auto& [word, buckets] : by_word) {
      layers_.insert(layers_.end(),
                     {static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(buckets_.size())});
      for (const auto& bucket : buckets) {
        std::uint64_t mask = 0;
        for (const auto& [bit, move] : bucket) mask |= std::uint64_t{1} << bit;
        buckets_.push_back({mask, entries_.size() / 2});
        for (const auto& [bit, move] : bucket) entries_.insert(entries_.end(), {move, tree_.sides(move)});
      }
    }
    layers.end_entry = entries_.size() / 2;
    layers.count = static_cast<std::uint32_t>(by_word.size());
    return layers;
  }

  const Tree& tree_;
  PieceBits piece_bits_;
  std::vector<int> first_bit_;
  std::size_t free_words_ = 0;
  std::size_t colour_bytes_ = 0;
  std::vector<BatchLevel> levels_;
  std::map<int, Layers> layers_of_;
  std::vector<std::uint32_t> layers_;
  std::vector<BatchBucket> buckets_;
  std::vector<std::uint32_t> entries_;
  std::vector<std::uint64_t> toggles_;
  std::vector<std::uint64_t> keeps_;
  std::vector<std::uint64_t> changes_;
};

std::optional<Layout> batch_layout(const LayoutRequest& request) {
  const Tree& tree = request.tree;
  if (tree.look_ahead()) return pruned_batch_layout(request);
  BatchBuilder builder(tree);
  if (!builder.make_changes()) return std::nullopt;
  const auto arena = fit_arena(request, builder.sizes());
  if (!arena) return std::nullopt;

  const BucketTables general(tree);
  Layout layout = base_layout(general, request.mode);
  layout.defines.insert({{"STATE_WORDS", builder.state_words()},
                         {"MOST_LINKS", most_links(tree) > tree.keyed_links() ? 4 : tree.keyed_links()}});
  layout.search_tables = builder.arguments(*arena, general);
  add_batch_lanes(layout, request, *arena);
  layout.description =
      concat("batch, ", arena->widest_batch, " boards of ", 8 * builder.state_words(), " bytes at a time");
  return layout;
}

}  // namespace

KernelDescriptor batch_kernel() {
  return {.name = "batch",
          .gpu_priority = 0,
          .cpu_priority = 3,
          .looks_ahead = true,
          .fit = batch_layout,
          .tunables = {{&Tuning::stretch, {64, 128, 256, 512, 1024, 2048}}}};
}

}  // namespace edgematch::detail
