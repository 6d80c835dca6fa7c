#include "plan/tree.hpp"

#include <map>
#include <numeric>
#include <set>

namespace edgematch::detail {
namespace {

// With more colours, tables keyed by two of them would be mostly empty, and too big.
constexpr int most_colours_for_pairs = 48;

/// Ascending, with the rim's. Halves come in pairs: the positive one, and then the other.
std::vector<Colour> colours_of(const Puzzle& puzzle) {
  std::set<int> sizes{0};
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) sizes.insert(std::abs(signed_colour(puzzle.match, colour)));
  }
  std::vector<Colour> colours;
  for (const int size : sizes) {
    colours.push_back(static_cast<Colour>(size));
    if (puzzle.match == Match::halves && size != 0) colours.push_back(other_half(colours.back()));
  }
  return colours;
}

enum class PinRule { ignored, banned, alone };

PinRule pin_rule(const std::optional<Pin>& pin, Square square) {
  if (!pin) return PinRule::ignored;
  if (std::find(pin->squares.begin(), pin->squares.end(), square) == pin->squares.end())
    return PinRule::banned;
  return pin->squares.size() == 1 ? PinRule::alone : PinRule::ignored;
}

}  // namespace

std::size_t Table::longest_bucket() const {
  std::size_t longest = 0;
  for (int key = 0; key < keys(); ++key) longest = std::max(longest, bucket(key).size());
  return longest;
}

int count_colours(const Puzzle& puzzle) { return static_cast<int>(colours_of(puzzle).size()); }

Tree::Tree(const CheckedProblem& problem, const TreeSpec& spec)
    : joins_halves_(problem.puzzle.match == Match::halves) {
  number_colours(problem.puzzle);
  chain_twins(problem, spec.merge_alike);
  link_levels(problem, spec);

  using Setting = std::tuple<FixedColours, PinRule, std::vector<Side>>;
  std::map<std::pair<int, Setting>, int> known;
  std::map<std::pair<std::array<bool, 4>, Setting>, int> families;
  for (int index = 0; index < depth(); ++index) {
    Level& level = levels_[index];
    const PinRule rule = pin_rule(spec.pin, level.square);
    std::vector<Side> keyed;
    for (const Link& link : level.links) {
      if (std::ssize(keyed) < keyed_links_) keyed.push_back(link.side);
    }
    const Setting setting{fixed_colours_at(problem, level.square), rule, keyed};
    level.family = families.try_emplace({level.rim, setting}, families.size()).first->second;
    const auto [entry, is_new] =
        known.try_emplace({problem.moves.kind_at(level.square), setting}, tables_.size());
    level.table = entry->second;
    if (is_new) {
      auto moves = suitable_moves(problem, level.square, spec.merge_alike);
      if (rule != PinRule::ignored) {
        std::erase_if(moves, [&](Move move) {
          return (piece_of(move) == spec.pin->piece) != (rule == PinRule::alone);
        });
      }
      tables_.push_back(make_table(moves, level.links));
    }
    if (spec.pin && spec.pin->forced && rule != PinRule::banned) {
      forced_level_ = index;
      forced_piece_ = spec.pin->piece;
    }
  }
  // The first square has no neighbour to key on, and kernels are simpler without that case.
  host_depth_ = std::min(depth(), std::max({1, spec.given, forced_level_ + 1}));
  if (spec.look_ahead) look_ahead_.emplace(*this, *spec.look_ahead);
}

void Tree::number_colours(const Puzzle& puzzle) {
  std::map<Colour, std::uint32_t> dense;
  for (const Colour colour : colours_of(puzzle)) dense[colour] = colours_++;
  keyed_links_ = colours_ <= most_colours_for_pairs ? 2 : 1;
  sides_.resize(4 * (puzzle.pieces.size() + 1));
  for (std::size_t move = 0; move < 4 * puzzle.pieces.size(); ++move) {
    Piece shown = puzzle.shown(placement_of(static_cast<Move>(move)));
    for (const Side side : {up, left}) shown[side] = partner_of(puzzle.match, shown[side]);
    for (const Side side : all_sides) sides_[move] |= dense[shown[side]] << (8 * side);
  }
}

void Tree::chain_twins(const CheckedProblem& problem, bool merge) {
  const int none = static_cast<int>(problem.puzzle.pieces.size());
  next_twin_.assign(none + 1, none);
  std::map<Role, int> latest;
  for (const int piece : problem.pool) {
    const auto [entry, is_first] = latest.try_emplace(problem.moves.twin_key(piece), piece);
    if (is_first || !merge) {
      available_.set(piece);
    } else {
      next_twin_[std::exchange(entry->second, piece)] = piece;
    }
  }
}

void Tree::link_levels(const CheckedProblem& problem, const TreeSpec& spec) {
  const Size size = problem.puzzle.size;
  std::vector<int> level_of(size.squares(), -1);
  for (const Square square : spec.order) {
    Level level{.square = square, .links = {}};
    for (const Side side : all_sides) {
      const auto next = neighbour(size, square, side);
      level.rim[side] = !next && problem.puzzle.has_rim;
      if (next && level_of[index_of(size, *next)] >= 0)
        level.links.push_back({level_of[index_of(size, *next)], side});
    }
    std::sort(level.links.begin(), level.links.end(), [](Link a, Link b) { return a.level > b.level; });
    level_of[index_of(size, square)] = depth();
    levels_.push_back(std::move(level));
  }
}

Table Tree::make_table(const std::vector<Move>& moves, const std::vector<Link>& links) const {
  Table table{
      .keyed_links = std::min(static_cast<int>(links.size()), keyed_links_), .starts = {}, .moves = moves};
  const auto key_of = [&](Move move) {
    return (table.keyed_links > 0 ? colour(move, links[0].side) : 0) +
           (table.keyed_links > 1 ? colour(move, links[1].side) * colours_ : 0);
  };
  std::stable_sort(table.moves.begin(), table.moves.end(),
                   [&](Move a, Move b) { return key_of(a) < key_of(b); });
  const int keys = table.keyed_links == 0 ? 1 : table.keyed_links == 1 ? colours_ : colours_ * colours_;
  table.starts.resize(keys + 1);
  for (const Move move : moves) ++table.starts[key_of(move) + 1];
  std::partial_sum(table.starts.begin(), table.starts.end(), table.starts.begin());
  table.is_listed.resize(sides_.size());
  for (const Move move : moves) table.is_listed[move] = 1;
  return table;
}

bool Tree::has_twin_chains() const {
  return std::any_of(next_twin_.begin(), next_twin_.end(), [&](int next) { return next != pieces(); });
}

NodeState Tree::state_after(std::span<const Move> path) const {
  NodeState state{available_};
  for (std::size_t length = 1; length <= path.size(); ++length) advance(state, path.first(length));
  return state;
}

bool Tree::contains(std::span<const Move> path) const {
  if (std::ssize(path) > depth()) return false;
  NodeState state{available_};
  for (int index = 0; index < std::ssize(path); ++index) {
    const Move move = path[index];
    if (!table_at(index).has(move) || !allows(state, index, move)) return false;
    for (const Link& link : levels_[index].links) {
      if (colour(move, link.side) != colour(path[link.level], opposite(link.side))) return false;
    }
    advance(state, path.first(index + 1));
  }
  return true;
}

void Tree::sort_buckets(const std::function<bool(Move, Move)>& before) {
  for (Table& table : tables_) {
    for (int key = 0; key < table.keys(); ++key) {
      std::sort(table.moves.begin() + table.starts[key], table.moves.begin() + table.starts[key + 1], before);
    }
  }
}

std::optional<Tree> Tree::by_family() const {
  std::map<int, std::set<int>> tables_of;
  for (const Level& level : levels_) tables_of[level.family].insert(level.table);
  if (std::ranges::all_of(tables_of, [](const auto& family) { return family.second.size() == 1; }))
    return std::nullopt;
  Tree wider = *this;
  wider.tables_.clear();
  for (Level& level : wider.levels_) {
    level.table = level.family;
    // Families are numbered as they first occur.
    if (level.family < std::ssize(wider.tables_)) continue;
    std::set<Move> moves;
    for (const int table : tables_of[level.family])
      moves.insert(tables_[table].moves.begin(), tables_[table].moves.end());
    wider.tables_.push_back(make_table({moves.begin(), moves.end()}, level.links));
  }
  return wider;
}

int most_links(const Tree& tree) {
  std::size_t most = 0;
  for (int level = tree.host_depth(); level < tree.depth(); ++level)
    most = std::max(most, tree.level(level).links.size());
  return static_cast<int>(most);
}

std::size_t longest_bucket(const Tree& tree) {
  std::size_t longest = 0;
  for (const int number : searched_tables(tree))
    longest = std::max(longest, tree.tables()[number].longest_bucket());
  return longest;
}

std::vector<int> searched_tables(const Tree& tree) {
  std::set<int> tables;
  for (int level = tree.host_depth(); level < tree.depth(); ++level) tables.insert(tree.level(level).table);
  return {tables.begin(), tables.end()};
}

}  // namespace edgematch::detail
