// Weights as a table of square, piece, turns and weight. docs/heuristics.md describes it.
#include <charconv>
#include <cmath>
#include <span>

#include "edgematch/formats.hpp"
#include "formats/rows.hpp"
#include "formats/text_file.hpp"
#include "model/compass.hpp"
#include "model/grid.hpp"
#include "model/rectangle.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array<std::string_view, 4> weight_columns{"square", "piece", "turns", "weight"};

struct WeightLayout {
  /// The field of each of `weight_columns`.
  std::array<std::size_t, 4> places{0, 1, 2, 3};
  std::size_t fields = 4;
};

/// Empty unless the row is a header, which may have the columns in any order, and others too.
std::optional<WeightLayout> layout_in_header(const Row& row, std::string_view line) {
  // pandas and R write a first column of row numbers, with no name.
  const std::size_t unnamed = line.starts_with(',') || line.starts_with(R"("",)") ? 1 : 0;
  WeightLayout layout{.fields = unnamed + row.size()};
  for (std::size_t column = 0; column < weight_columns.size(); ++column) {
    const auto found = std::ranges::find(row.words, weight_columns[column], lower_case);
    if (found == row.words.end()) return std::nullopt;
    layout.places[column] = unnamed + (found - row.words.begin());
  }
  return layout;
}

double nats_in(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
  double nats = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), nats);
  if (failure != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(nats))
    throw InputError(in_quotes(word) + " is not a weight: write a finite number, such as -1.5");
  return nats;
}

/// The first, and one beyond the last.
std::pair<int, int> pieces_in(std::string_view word, const Puzzle& puzzle) {
  if (word == "*") return {0, static_cast<int>(puzzle.pieces.size())};
  const auto number = number_in(word);
  if (!number || *number > max_pieces)
    throw InputError(in_quotes(word) + " is not the number of a piece, or *");
  check_piece_number(puzzle, static_cast<PieceNumber>(*number));
  return {static_cast<int>(*number) - 1, static_cast<int>(*number)};
}

std::pair<int, int> turns_in(std::string_view word) {
  if (word == "*") return {0, 4};
  const auto number = compass_turns(word) ? compass_turns(word) : number_in(word);
  if (!number || *number > 3) throw InputError(in_quotes(word) + " is not turns from 0 to 3, or *");
  return {static_cast<int>(*number), static_cast<int>(*number) + 1};
}

void add_row(const Row& row, const WeightLayout& layout, const Puzzle& puzzle, Weights& weights) {
  if (row.size() != layout.fields)
    throw InputError(
        concat("a row has ", layout.fields,
               " fields, with a square, a piece, turns and a weight such as -1.5, but this one has ",
               row.size(), " fields"));
  const auto word = [&](int column) { return row.words[layout.places[column]]; };
  const std::vector<Square> squares = word(0) == "*" ? all_squares(puzzle.size) : parse_squares(word(0));
  static_cast<void>(rectangle_around(squares, puzzle.size));
  const auto [first_piece, end_piece] = pieces_in(word(1), puzzle);
  const auto [first_turn, end_turn] = turns_in(word(2));
  const double nats = nats_in(word(3));
  for (const Square square : squares) {
    for (int piece = first_piece; piece < end_piece; ++piece) {
      for (int turns = first_turn; turns < end_turn; ++turns)
        weights(square, placement_of(make_move(piece, turns))) += nats;
    }
  }
}

}  // namespace

Weights parse_weights(std::string_view bytes, const Puzzle& puzzle, std::string_view source) {
  Weights weights(puzzle);
  with_source(source, [&] {
    const std::string text = decoded_text(bytes, max_list_bytes);
    std::optional<WeightLayout> layout;
    std::string_view left = text;
    for (std::size_t line = 1; !left.empty(); ++line) {
      try {
        const std::string_view own = take_line(left);
        for (const Row& row : text_rows(own)) {
          if (!layout && (layout = layout_in_header(row, own))) continue;
          if (!layout) layout = WeightLayout{};
          add_row(row, *layout, puzzle, weights);
        }
      } catch (const InputError& error) {
        throw LineError(line, error.what());
      }
    }
    if (!layout) throw InputError("there are no weights in it");
  });
  return weights;
}

Weights load_weights(const std::filesystem::path& file, const Puzzle& puzzle) {
  return parse_weights(read_bytes(file, max_list_bytes), puzzle, source_name(file));
}

std::string format_weights(const Weights& weights) {
  std::string text = "square,piece,turns,weight\n";
  const auto add_line = [&](const std::string& start, double nats) {
    std::array<char, 32> digits{};
    text.append(start).append(digits.data(), std::to_chars(digits.data(), &digits.back(), nats).ptr) += '\n';
  };
  const std::size_t moves = weights.nats.size() / std::max(weights.size.squares(), 1);
  for (int index = 0; index < weights.size.squares() && moves > 0; ++index) {
    const std::string square = to_string(square_at(weights.size, index)) + ",";
    const auto own = std::span(weights.nats).subspan(index * moves, moves);
    for (std::size_t move = 0; move < moves; ++move) {
      if (own[move] != 0)
        add_line(square + std::to_string(move / 4 + 1) + "," + std::to_string(move % 4) + ",", own[move]);
    }
  }
  return text;
}

}  // namespace edgematch
