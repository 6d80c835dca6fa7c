#include "guided/piece_groups.hpp"

#include <bit>
#include <set>

#include "opencl/exchange.hpp"
#include "plan/symmetries.hpp"

namespace edgematch::detail {
namespace {

/// Returns the number of colours, with the blank one.
int number_colours(const Puzzle& puzzle, std::span<ColourIndex> index_of_colour) {
  std::set<Colour> colours;
  for (const Piece& piece : puzzle.pieces) colours.insert(piece.begin(), piece.end());
  if (puzzle.has_rim) colours.erase(Colour::rim);
  if (colours.size() > max_colours) throw InputError("256 colours are more than the limit of 255");
  int count = 1;
  for (const Colour colour : colours)
    index_of_colour[static_cast<int>(colour)] = static_cast<ColourIndex>(count++);
  return count;
}

}  // namespace

PieceGroups::PieceGroups(const CheckedProblem& problem, bool has_hole)
    : colours(number_colours(problem.puzzle, index_of_colour)) {
  const Puzzle& puzzle = problem.puzzle;
  std::map<int, std::vector<Move>> suitable;
  std::vector<bool> is_usable(puzzle.pieces.size());
  for (const Square square : problem.open) {
    const auto [entry, is_new] = suitable.try_emplace(problem.moves.kind_at(square));
    if (!is_new) continue;
    entry->second = problem.moves.at(square, true);
    for (const Move move : entry->second) is_usable[piece_of(move)] = true;
  }

  std::map<int, int> group_led_by;
  for (std::vector<int>& twins : twin_groups(problem)) {
    if (!is_usable[twins.front()]) continue;
    group_led_by[twins.front()] = static_cast<int>(pieces.size());
    while (twins.size() >> count_bits != 0) count_bits *= 2;
    for (int turns = 0; turns < 4; ++turns) {
      const Piece piece = puzzle.shown(placement_of(make_move(twins.front(), turns)));
      std::uint32_t& bytes = shown.emplace_back();
      for (const Side side : all_sides) bytes |= std::uint32_t{index_of(piece[side])} << 8U * side;
    }
    pieces.push_back(std::move(twins));
  }
  constexpr std::size_t bits_in_quad = 128;
  shown.resize(4 * std::bit_ceil(
                       std::max<std::size_t>(pieces.size() + (has_hole ? 1 : 0), bits_in_quad / count_bits)));
  if (has_hole) hole = shown.size() - 1;

  for (const auto& [kind, moves] : suitable) {
    std::vector<GroupMove>& own = moves_by_kind[kind];
    for (const Move move : moves) {
      if (const auto group = group_led_by.find(piece_of(move)); group != group_led_by.end())
        move_by_role[problem.moves.role_of(move)] = own.emplace_back(make_move(group->second, move % 4));
    }
  }
}

Move PieceGroups::first_unused(const SquareMoves& moves, GroupMove move, const PieceSet& used) const {
  const int twin = *std::ranges::find_if(pieces[piece_of(move)], [&](int piece) { return !used[piece]; });
  return moves.turned_like(twin, first_piece_in(move));
}

}  // namespace edgematch::detail
