// Builds the tables that kernels/tolerance.cl describes.
#include "solver/tolerant/round.hpp"

#include <map>

#include "opencl/exchange.hpp"

namespace edgematch::detail {
namespace {

constexpr Move device_move(Move move, bool breaks) {
  return static_cast<Move>(8 * piece_of(move) + (breaks ? 4 : 0) + move % 4);
}
constexpr Move host_move(Move move) { return make_move(move / 8, move % 4); }
constexpr int breaks_of(Move move) { return move / 4 % 2; }

}  // namespace

Opening make_opening(const ScoreTree& score_tree, const RoundScope& scope, Random& random) {
  HostBeam first_pass(score_tree, {}, guided::opening_width, random);
  first_pass.grow_to(scope.start, HostBeam::Breaks::if_stuck);
  Opening opening{first_pass.members().front().path, {}};
  opening.shared.resize(scope.folded);
  HostBeam beam(score_tree, opening.shared, guided::opening_width, random);
  beam.grow_to(scope.start, HostBeam::Breaks::if_stuck);
  opening.breaks = beam.members().front().breaks;
  for (const HostBeam::Member& member : beam.members()) {
    if (member.breaks == opening.breaks) opening.boards.push_back(member.path);
  }
  return opening;
}

Round::Round(const ScoreTree& score_tree, const Opening& opening, const DepthLimits& depth_limits,
             int hand_over, Random& random)
    : score_tree_(score_tree),
      opening_(opening),
      available_(score_tree.matching().available_after(opening.shared)) {
  tables_.tolerant = true;
  tables_.colours = score_tree.matching().colours();
  tables_.keyed_links = score_tree.matching().keyed_links();
  for (int level = 0; level < score_tree.depth(); ++level)
    tables_.most_links =
        std::max(tables_.most_links, static_cast<int>(score_tree.matching().level(level).links.size()));
  add_pieces();
  tables_.heads = {0, 0};

  int folded_breaks = 0;
  int folded_weight = 0;
  for (int level = 0; level < folded(); ++level) {
    folded_breaks += score_tree.mismatches(level, opening.shared);
    folded_weight += score_tree.weight(opening.shared[level]);
  }
  const auto start = static_cast<int>(opening.boards.front().size());
  const auto breaks_at = [&](int level) {
    const auto due = std::upper_bound(depth_limits.breaks.begin(), depth_limits.breaks.end(), level);
    return std::max(static_cast<int>(due - depth_limits.breaks.begin()) - folded_breaks, 0);
  };
  // Late levels come first, so that early ones can use the matching part of their tables.
  std::map<Shape, std::uint32_t> known;
  std::vector<std::uint32_t> first_key(hand_over);
  for (int level = hand_over - 1; level >= start; --level) {
    const auto links = links_at(level);
    Shape shape = shape_at(level, links, true);
    if (breaks_at(level) == 0 && !known.contains(shape)) shape = shape_at(level, links, false);
    const auto [table, is_new] = known.try_emplace(shape);
    if (is_new) table->second = add_table(shape, random);
    first_key[level] = table->second;
  }

  const int depth = hand_over - folded();
  for (int level = folded(); level < hand_over; ++level) {
    const auto quota = static_cast<std::uint32_t>(std::max(depth_limits.quota[level] - folded_weight, 0));
    tables_.add_level(first_key[level], links_at(level), depth,
                      static_cast<std::uint32_t>(breaks_at(level)) << 4U | quota << 16U);
  }
  tables_.add_level(0, {}, depth);
}

void Round::add_pieces() {
  const Tree& tree = score_tree_.matching();
  tables_.root.resize(std::max(2, tree.pieces() / 32 + 1));
  for (int piece = 0; piece <= tree.pieces(); ++piece) {
    const bool is_real = piece < tree.pieces();
    if (is_real && available_[piece]) tables_.root[piece / 32] |= 1U << piece % 32;
    const auto weight = static_cast<std::uint32_t>(is_real ? score_tree_.weight(make_move(piece, 0)) : 0);
    for (const bool breaks : {false, true}) {
      tables_.pieces.push_back(tree.sides(make_move(piece, 0)));
      tables_.pieces.push_back(weight << 16U | (breaks ? 1U : 0U));
      for (int turns = 0; turns < 4; ++turns)
        tables_.entries.push_back(device_move(make_move(piece, turns), breaks) | LAST_ENTRY);
    }
  }
}

std::vector<Link> Round::links_at(int level) const {
  std::vector<Link> links;
  for (const Link& link : score_tree_.matching().level(level).links) {
    if (link.level >= folded()) links.push_back({link.level - folded(), link.side});
  }
  // By side, so that rows and columns share a table.
  std::sort(links.begin(), links.end(), [](Link a, Link b) { return a.side < b.side; });
  return links;
}

Round::Shape Round::shape_at(int level, const std::vector<Link>& links, bool may_break) const {
  const Demand fixed = score_tree_.demand(level, opening_.shared);
  Shape shape{score_tree_.kind_at(level), fixed.colours, fixed.sides, {}};
  for (const Link& link : links) {
    if (std::ssize(shape.keyed) < tables_.keyed_links) shape.keyed.push_back(link.side);
  }
  for (const Side side : all_sides) {
    if (may_break &&
        !is_frame_join(score_tree_.problem().puzzle, score_tree_.matching().level(level).square, side))
      shape.breakable_sides |= Demand::side_mask(side);
  }
  return shape;
}

std::uint32_t Round::add_table(const Shape& shape, Random& random) {
  const Tree& tree = score_tree_.matching();
  const std::array<int, 3> strides{1, tree.colours(), tree.colours() * tree.colours()};
  const auto keys = static_cast<std::size_t>(strides[shape.keyed.size()]);
  std::vector<std::vector<Move>> matching(keys);
  std::vector<std::vector<Move>> breaking(keys);
  const Demand fixed{shape.fixed_colours, shape.fixed_sides};
  const Demand strict{shape.fixed_colours, shape.fixed_sides & ~shape.breakable_sides};
  std::vector<Move> moves = score_tree_.moves_by_kind()[shape.kind];
  random.shuffle(moves);
  std::stable_sort(moves.begin(), moves.end(),
                   [&](Move a, Move b) { return score_tree_.weight(a) > score_tree_.weight(b); });
  for (const Move move : moves) {
    const int breaks = fixed.mismatches(tree.sides(move));
    if (!available_[piece_of(move)] || breaks > 1 || strict.mismatches(tree.sides(move)) > 0) continue;
    int key = 0;
    for (std::size_t i = 0; i < shape.keyed.size(); ++i)
      key += strides[i] * tree.colour(move, shape.keyed[i]);
    (breaks == 0 ? matching : breaking)[key].push_back(move);
    for (std::size_t i = 0; breaks == 0 && i < shape.keyed.size(); ++i) {
      if ((shape.breakable_sides & Demand::side_mask(shape.keyed[i])) == 0) continue;
      const int own = tree.colour(move, shape.keyed[i]);
      for (const int other : score_tree_.inner_colours()) {
        if (other != own) breaking[key + (other - own) * strides[i]].push_back(move);
      }
    }
  }
  const auto first_key = static_cast<std::uint32_t>(tables_.heads.size() / 2);
  for (std::size_t key = 0; key < keys; ++key) add_bucket(breaking[key], matching[key]);
  return first_key;
}

void Round::add_bucket(const std::vector<Move>& breaking, const std::vector<Move>& matching) {
  auto& entries = tables_.entries;
  const auto first = static_cast<std::uint32_t>(entries.size());
  for (const Move move : breaking) entries.push_back(device_move(move, true));
  tables_.heads.push_back(matching.empty() ? 0 : static_cast<std::uint32_t>(entries.size()));
  for (const Move move : matching) entries.push_back(device_move(move, false));
  tables_.heads.push_back(entries.size() == first ? 0 : first);
  entries.back() |= LAST_ENTRY;
}

std::vector<Path> Round::roots() const {
  std::vector<Path> roots;
  for (const Path& board : opening_.boards) {
    Path& subtree = roots.emplace_back();
    for (int level = folded(); level < std::ssize(board); ++level)
      subtree.push_back(device_move(board[level], score_tree_.mismatches(level, board) > 0));
  }
  return roots;
}

std::ptrdiff_t Round::breaks_in(const Path& leaf) {
  return std::count_if(leaf.begin(), leaf.end(), breaks_of);
}

Path Round::path_of(const Path& leaf) const {
  Path path = opening_.shared;
  PieceSet available = available_;
  for (const Move flagged : leaf) {
    const auto level = static_cast<int>(path.size());
    const Move move = path.emplace_back(host_move(flagged));
    const bool is_searched = level >= std::ssize(opening_.boards.front());
    if (is_searched) {
      expect(score_tree_.suits(level, move) && available[piece_of(move)] &&
                 score_tree_.mismatches(level, path) == breaks_of(flagged),
             "a board that is not in the search");
    }
    available.reset(piece_of(move));
  }
  return path;
}

}  // namespace edgematch::detail
