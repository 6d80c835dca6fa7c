#include "exact/mask/mask_tables.hpp"

#include <bit>
#include <map>
#include <set>

namespace edgematch::detail {
namespace {

constexpr int no_side = 4;
constexpr std::size_t most_records = 1U << RECORD_BITS;
constexpr std::size_t most_entries = 16384;
/// An offset that takes every key to the first filter.
constexpr int unfiltered = -static_cast<int>(most_records);

/// Which neighbours a level reads its colours from. The near one is the square before it, and the far one is
/// any other.
struct LevelLinks {
  int far_level = -1;
  bool has_near = false;
  /// The sides of this level that later ones read.
  int near_exit = no_side;
  int far_exit = no_side;
};

/// A bucket: for each bit position in it, the entry and the move.
using Row = std::map<int, std::pair<std::uint32_t, Move>>;
/// Four selectors, then the first entry.
using Record = std::array<std::uint32_t, 5>;

/// Adds a level's items to a table, and returns where its key 0 lies. To save local memory, levels overlap
/// wherever their items are equal, or one level never reads that key.
template <class Item>
std::uint32_t overlay(std::vector<std::optional<Item>>& table, const std::map<int, Item>& items) {
  const auto collides = [&](std::size_t first) {
    return std::any_of(items.begin(), items.end(), [&](const auto& item) {
      const std::size_t index = first + item.first;
      return index < table.size() && table[index] && table[index] != item.second;
    });
  };
  std::size_t first = 0;
  while (collides(first)) ++first;
  for (const auto& [key, item] : items) {
    table.resize(std::max(table.size(), first + key + 1));
    table[first + key] = item;
  }
  return static_cast<std::uint32_t>(first);
}

class MaskBuilder {
 public:
  MaskBuilder(const Tree& tree, const Tree& wider, const BitPositions& positions)
      : tree_(tree), wider_(wider), positions_(positions), links_(tree.depth() + 1) {
    for (int level = tree.host_depth(); level < tree.depth(); ++level) {
      for (const Link& link : tree.level(level).links) {
        if (link.level == level - 1) {
          links_[level].has_near = true;
          links_[link.level].near_exit = opposite(link.side);
        } else {
          links_[level].far_level = link.level;
          links_[link.level].far_exit = opposite(link.side);
          tables_.far_span = std::max(tables_.far_span, level - link.level);
        }
      }
    }
  }

  std::optional<MaskTables> build() {
    for (int level = 0; level <= tree_.depth(); ++level) {
      const LevelLinks& links = links_[level];
      const std::uint32_t first_record =
          level < tree_.host_depth() ? 0 : overlay(records_, records_of(level));
      if (records_.size() > most_records || used_.size() > most_entries) return std::nullopt;
      tables_.levels.push_back((links.far_level < 0 ? tree_.depth() : links.far_level) << 16U | first_record);
      tables_.exits.push_back(links.near_exit | links.far_exit << 8U);
      tables_.filter_offsets.push_back(needs_filters(level)
                                           ? static_cast<int>(overlay(filters_, filters_of(level))) -
                                                 static_cast<int>(first_record)
                                           : unfiltered);
    }
    add_moves();
    // Rounded up so that similar problems share a compiled kernel.
    records_.resize(round_up(records_.size(), 32));
    tables_.entries.resize(round_up(used_.size() + 1, 32));
    tables_.entry_moves.resize(tables_.entries.size());
    for (const auto& cell : records_) {
      const Record record = cell.value_or(record_of({}));
      tables_.records.insert(tables_.records.end(), {record[0], record[1], record[2], record[4] << 16U});
      tables_.fourth_selectors.push_back(record[3]);
    }
    if (filters_.size() > 1) {
      filters_.resize(round_up(filters_.size(), 256));
      for (const auto& filter : filters_) tables_.filters.push_back(filter.value_or(0));
    }
    return std::move(tables_);
  }

 private:
  [[nodiscard]] int exit_colour(Move move, int side) const {
    return side == no_side ? 0 : tree_.colour(move, static_cast<Side>(side));
  }

  [[nodiscard]] std::uint32_t toggled_bits(int piece) const {
    return positions_.bits[piece] | positions_.bits[tree_.next_twin(piece)];
  }

  [[nodiscard]] std::uint32_t word_flag(int piece) const {
    return 1U << (WORD_SHIFT + positions_.word[piece]);
  }

  /// The colours that a level can show on a side.
  [[nodiscard]] std::set<int> possible_colours(int level, int side) const {
    if (side == no_side) return {0};
    std::set<int> colours;
    for (const Move move : wider_.table_at(level).moves) colours.insert(exit_colour(move, side));
    return colours;
  }

  /// The buckets that a level can be asked for, by key.
  [[nodiscard]] std::map<int, std::span<const Move>> buckets_of(int level) const {
    const LevelLinks& links = links_[level];
    const auto far_colours = links.far_level < 0
                                 ? std::set{0}
                                 : possible_colours(links.far_level, links_[links.far_level].far_exit);
    std::map<int, std::span<const Move>> buckets;
    for (const int near : possible_colours(level - 1, links_[level - 1].near_exit)) {
      for (const int far : far_colours) {
        const int key = near + tree_.colours() * far;
        buckets[key] = wider_.table_at(level).bucket(links.has_near ? key : far);
      }
    }
    return buckets;
  }

  std::map<int, Record> records_of(int level) {
    if (level == tree_.depth()) return {{0, record_of({})}};
    std::map<int, Record> records;
    for (const auto& [key, bucket] : buckets_of(level))
      records[key] = record_of(row_of(bucket, links_[level]));
    return records;
  }

  [[nodiscard]] bool needs_filters(int level) const {
    return tree_.is_searched(level) &&
           tree_.table_at(level).moves.size() < wider_.table_at(level).moves.size();
  }

  [[nodiscard]] std::map<int, std::uint32_t> filters_of(int level) const {
    std::map<int, std::uint32_t> filters;
    for (const auto& [key, bucket] : buckets_of(level)) {
      std::uint32_t& filter = filters[key] = UINT32_MAX;
      for (const Move move : bucket) {
        if (!tree_.table_at(level).has(move)) filter &= ~(1U << positions_.position[move]);
      }
    }
    return filters;
  }

  [[nodiscard]] Row row_of(std::span<const Move> bucket, const LevelLinks& links) const {
    Row row;
    for (const Move move : bucket) {
      const int position = positions_.position[move];
      const std::uint32_t other_bit = toggled_bits(piece_of(move)) & ~(1U << position);
      const std::uint32_t entry = static_cast<std::uint32_t>(exit_colour(move, links.near_exit)) << 24U |
                                  static_cast<std::uint32_t>(exit_colour(move, links.far_exit)) << 16U |
                                  word_flag(piece_of(move)) |
                                  (other_bit == 0 ? position : std::countr_zero(other_bit));
      row[position] = {entry, move};
    }
    return row;
  }

  Record record_of(const Row& row) {
    const auto [known, is_new] = known_rows_.try_emplace(row);
    Record& record = known->second;
    if (!is_new) return record;
    for (int position = 0; position < 32; ++position) {
      const auto found = row.find(position);
      const int word =
          found == row.end() ? positions_.words : positions_.word[piece_of(found->second.second)];
      for (int selector = 0; selector < 4; ++selector)
        record[selector] |= (word >> selector & 1U) << position;
    }
    record[4] = place_entries(row);
    return record;
  }

  /// A bucket uses few of its 32 positions, so its entries go into the gaps that others leave.
  std::uint32_t place_entries(const Row& row) {
    const auto collides = [&](std::size_t first) {
      return std::any_of(row.begin(), row.end(), [&](const auto& item) {
        return first + item.first < used_.size() && used_[first + item.first];
      });
    };
    constexpr std::size_t look_back = 1024;
    std::size_t first = row.empty() || used_.size() < look_back ? 0 : used_.size() - look_back;
    while (collides(first)) ++first;
    for (const auto& [position, contents] : row) {
      const std::size_t index = first + position;
      used_.resize(std::max(used_.size(), index + 1));
      tables_.entries.resize(used_.size());
      tables_.entry_moves.resize(used_.size());
      used_[index] = true;
      std::tie(tables_.entries[index], tables_.entry_moves[index]) = contents;
    }
    return static_cast<std::uint32_t>(first);
  }

  void add_moves() {
    tables_.root.resize(positions_.words);
    for (int piece = 0; piece < tree_.pieces(); ++piece) {
      if (tree_.available_at_root()[piece]) tables_.root[positions_.word[piece]] |= positions_.bits[piece];
      for (int turns = 0; turns < 4; ++turns) {
        const Move move = make_move(piece, turns);
        tables_.moves.insert(tables_.moves.end(),
                             {toggled_bits(piece), word_flag(piece),
                              static_cast<std::uint32_t>(positions_.position[move]), tree_.sides(move)});
      }
    }
  }

  const Tree& tree_;
  const Tree& wider_;
  const BitPositions& positions_;
  std::vector<LevelLinks> links_;
  std::map<Row, Record> known_rows_;
  std::vector<std::optional<Record>> records_;
  std::vector<std::optional<std::uint32_t>> filters_{UINT32_MAX};
  std::vector<bool> used_;
  MaskTables tables_;
};

}  // namespace

std::vector<Bytes> MaskTables::arguments() const {
  return {bytes_of(levels),  bytes_of(records), bytes_of(fourth_selectors), bytes_of(filter_offsets),
          bytes_of(filters), bytes_of(entries), bytes_of(entry_moves),      bytes_of(moves),
          bytes_of(exits),   bytes_of(root)};
}

std::optional<MaskTables> make_mask_tables(const Tree& tree, const Tree& wider,
                                           const BitPositions& positions) {
  return MaskBuilder(tree, wider, positions).build();
}

}  // namespace edgematch::detail
