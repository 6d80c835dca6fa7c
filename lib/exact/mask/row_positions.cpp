// A row may take up nearly all 32 positions, which is too tight for a greedy colouring. So a piece that finds
// no free place pushes others out, and they wait for their turn. A piece gets heavier each time that it is
// pushed out, so the hard ones end up staying.
#include "exact/mask/row_positions.hpp"

#include <deque>
#include <set>

#include "model/random.hpp"

namespace edgematch::detail {
namespace {

constexpr int nobody = -1;
constexpr int placements_per_family = 40;

/// Moves of one piece that share a bit, since they share no row.
struct Bit {
  std::vector<Move> moves;
  std::vector<int> rows;
  int position = 0;
  /// If so, it takes no place in a word: it is the family's first bit, as the rotated word shows it.
  bool is_rotated = false;
};

/// A piece and its twins.
struct Family {
  std::vector<Move> moves;
  std::vector<Bit> bits{};
  int word = nobody;
  int weight = 1;
};

class Placer {
 public:
  Placer(const Tree& tree, const std::vector<std::vector<Move>>& rows)
      : rows_of_(4 * (tree.pieces() + std::size_t{1})) {
    for (const auto& row : std::set(rows.begin(), rows.end())) {
      for (const Move move : row) rows_of_[move].push_back(rows_);
      ++rows_;
    }
    for (int first = 0; first < tree.pieces(); ++first) {
      Family family;
      for (int piece = first; tree.available_at_root()[first] && piece != tree.pieces();
           piece = tree.next_twin(piece)) {
        for (int turns = 0; turns < 4; ++turns) {
          if (!rows_of_[make_move(piece, turns)].empty()) family.moves.push_back(make_move(piece, turns));
        }
      }
      if (!family.moves.empty()) families_.push_back(std::move(family));
    }
  }

  [[nodiscard]] int families() const { return static_cast<int>(families_.size()); }

  int least_words() {
    std::size_t bits = 0;
    for (Family& family : families_) {
      share_bits(family, false);
      bits += family.bits.size();
    }
    return std::max(1, static_cast<int>(bits + 31) / 32);
  }

  /// With fewer words than the bits need, it uses the rotated word. With more, a family that is often pushed
  /// out takes a bit for each move.
  bool place_all(int words, int span, int words_needed) {
    constexpr int heavy = 8;
    std::array<int, 32> vacant{};
    vacant.fill(nobody);
    in_word_.assign(words, vacant);
    in_row_.assign(rows_, vacant);
    waiting_.clear();
    for (int index = 0; index < std::ssize(families_); ++index) {
      families_[index].weight = 1;
      waiting_.push_front(index);
    }
    for (auto left = placements_per_family * families_.size(); left > 0 && !waiting_.empty(); --left) {
      const int index = waiting_.front();
      waiting_.pop_front();
      share_bits(families_[index], words > words_needed && families_[index].weight > heavy);
      if (std::ssize(families_[index].bits) > span) return false;
      const int cost = choose_place(families_[index], families_[index].bits.size() == 1 ? 1 : span);
      if (words < words_needed) prefer_rotated_word(families_[index], cost);
      occupy(index);
    }
    return waiting_.empty();
  }

  [[nodiscard]] RowPositions positions() const {
    RowPositions positions{
        {static_cast<int>(in_word_.size()), std::vector<int>(rows_of_.size() / 4),
         std::vector<std::uint32_t>(rows_of_.size() / 4), std::vector<int>(rows_of_.size())},
        std::vector<int>(rows_of_.size()),
        false};
    for (const Family& family : families_) {
      for (const Bit& bit : family.bits) {
        positions.word[piece_of(bit.moves.front())] = family.word;
        if (!bit.is_rotated) positions.bits[piece_of(bit.moves.front())] |= 1U << bit.position;
        positions.has_rotated_word |= bit.is_rotated;
        for (const Move move : bit.moves) {
          positions.position[move] = bit.position;
          positions.word_shown[move] = bit.is_rotated ? positions.words : family.word;
        }
      }
    }
    return positions;
  }

 private:
  /// Deals the moves out to as few bits as it can, in another way each time.
  void share_bits(Family& family, bool one_each) {
    random_.shuffle(family.moves);
    family.bits.clear();
    for (const Move move : family.moves) {
      const std::vector<int>& rows = rows_of_[move];
      random_.shuffle(family.bits);
      auto bit = std::find_if(family.bits.begin(), family.bits.end(), [&](const Bit& other) {
        return !one_each && piece_of(other.moves.front()) == piece_of(move) &&
               std::find_first_of(rows.begin(), rows.end(), other.rows.begin(), other.rows.end()) ==
                   rows.end();
      });
      if (bit == family.bits.end()) bit = family.bits.emplace(bit);
      bit->moves.push_back(move);
      bit->rows.insert(bit->rows.end(), rows.begin(), rows.end());
    }
  }

  [[nodiscard]] int weight_of(int index) const { return index == nobody ? 0 : families_[index].weight; }

  /// For each position.
  [[nodiscard]] std::array<int, 32> weights_in_rows(const Bit& bit) const {
    std::array<int, 32> weights{};
    for (const int row : bit.rows) {
      for (int position = 0; position < 32; ++position)
        weights[position] += weight_of(in_row_[row][position]);
    }
    return weights;
  }

  /// Finds the word and the positions that push out the least weight, and returns that.
  int choose_place(Family& family, int span) {
    std::vector<std::array<int, 32>> in_the_way;
    for (const Bit& bit : family.bits) in_the_way.push_back(weights_in_rows(bit));
    const std::size_t places = 32 * in_word_.size();
    const std::size_t offset = random_.below(places);
    std::vector<int> chosen(family.bits.size());
    int least = INT32_MAX;
    for (std::size_t tried = 0; tried < places && least > 0; ++tried) {
      const auto place = static_cast<int>((tried + offset) % places);
      int cost = 0;
      std::uint32_t taken = 0;
      for (std::size_t bit = 0; bit < chosen.size() && cost < least; ++bit) {
        int cheapest = INT32_MAX;
        for (int step = 0; step < span; ++step) {
          const int position = (place + step) % 32;
          const int here = in_the_way[bit][position] + weight_of(in_word_[place / 32][position]);
          if (here >= cheapest || (taken >> position & 1U) != 0) continue;
          cheapest = here;
          chosen[bit] = position;
        }
        taken |= 1U << chosen[bit];
        cost += cheapest;
      }
      if (cost >= least) continue;
      least = cost;
      family.word = place / 32;
      for (std::size_t bit = 0; bit < chosen.size(); ++bit) family.bits[bit].position = chosen[bit];
    }
    return least;
  }

  /// Moves a piece with two bits to word 0 and its rotation, unless that pushes out more than `cost`.
  void prefer_rotated_word(Family& family, int cost) {
    if (family.bits.size() != 2 || piece_of(family.bits[0].moves[0]) != piece_of(family.bits[1].moves[0]))
      return;
    const auto first = weights_in_rows(family.bits[0]);
    const auto second = weights_in_rows(family.bits[1]);
    const std::size_t offset = random_.below(32);
    for (std::size_t tried = 0; tried < 32; ++tried) {
      const auto position = static_cast<int>((tried + offset) % 32);
      const int here = first[position] + second[(position + 1) % 32] + weight_of(in_word_[0][position]);
      if (here > cost) continue;
      cost = here;
      family.word = 0;
      family.bits[0].position = position;
      family.bits[1].position = (position + 1) % 32;
      family.bits[1].is_rotated = true;
    }
  }

  template <class Visit>
  void for_each_cell(const Family& family, Visit visit) {
    for (const Bit& bit : family.bits) {
      if (!bit.is_rotated) visit(in_word_[family.word][bit.position]);
      for (const int row : bit.rows) visit(in_row_[row][bit.position]);
    }
  }

  void occupy(int index) {
    for_each_cell(families_[index], [&](int& holder) {
      if (const int other = holder; other != nobody) {
        for_each_cell(families_[other], [](int& cell) { cell = nobody; });
        ++families_[other].weight;
        waiting_.push_front(other);
      }
      holder = index;
    });
  }

  int rows_ = 0;
  std::vector<std::vector<int>> rows_of_;
  std::vector<Family> families_;
  /// The family that holds each position.
  std::vector<std::array<int, 32>> in_word_;
  std::vector<std::array<int, 32>> in_row_;
  std::deque<int> waiting_;
  Random random_{0};
};

}  // namespace

std::optional<RowPositions> find_row_positions(const Tree& tree, const std::vector<std::vector<Move>>& rows,
                                               int most_words, int room) {
  Placer placer(tree, rows);
  const int least = placer.least_words();
  const bool may_save_a_word = 32 * (least - 1) > placer.families();
  for (int words = may_save_a_word ? least - 1 : least; std::max(words, least) <= most_words; ++words) {
    if (placer.place_all(words, room - words, least)) return placer.positions();
  }
  return std::nullopt;
}

}  // namespace edgematch::detail
