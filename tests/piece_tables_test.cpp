// Lists of pieces in other people's layouts: each is read rightly, or the message names the option that is.
#include <map>

#include "model/random.hpp"
#include "model/text.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::concat;

/// The colours numbered as they first appear, with the rim still 0.
std::vector<Piece> in_own_numbers(std::vector<Piece> pieces) {
  std::map<Colour, Colour> numbers{{Colour::rim, Colour::rim}};
  for (Piece& piece : pieces) {
    for (Colour& colour : piece)
      colour = numbers.emplace(colour, static_cast<Colour>(numbers.size())).first->second;
  }
  return pieces;
}

struct Style {
  std::string header;
  Columns columns;
  std::string separator = " ";
  int first_id = 1;
  /// By the colour's number.
  std::vector<std::string> colours{};
};

std::string table_of(const std::vector<Piece>& pieces, const Style& style) {
  std::string text = style.header;
  for (int id = style.first_id; const Piece& piece : pieces) {
    for (std::string separator; const Column field : style.columns.fields) {
      text += std::exchange(separator, style.separator);
      if (field == Column::id || field == Column::skipped) {
        text += field == Column::id ? std::to_string(id++) : "piece";
        continue;
      }
      const auto colour = static_cast<int>(piece.at(static_cast<int>(field) - static_cast<int>(Column::up)));
      text += style.colours.empty() ? std::to_string(colour) : style.colours.at(colour);
    }
    text += '\n';
  }
  return text;
}

Style random_style(detail::Random& random, Size size) {
  const auto one_of = [&](const std::vector<std::string>& choices) {
    return choices[random.below(choices.size())];
  };
  const std::string both = concat(size.width, " ", size.height, "\n");
  Style style{one_of({"", "My puzzle\n", both, "1 0 " + both, concat(size.squares(), "\n"),
                      concat(size.width, "\n", size.height, "\n30\n"),
                      concat("width = ", size.width, ";\nheight = ", size.height, ";\n")}),
              parse_columns(one_of({"", "id,"}) + one_of({"up,right,down,left", "up,down,left,right"})),
              one_of({" ", ",", "\t", ";", " | "}), static_cast<int>(random.below(2))};
  const auto naming = random.below(3);
  for (int colour = 0; naming > 0 && colour < 25; ++colour) {
    style.colours.push_back(naming == 1 ? std::to_string(colour == 0 ? 99 : colour - 1)
                                        : std::string(1, static_cast<char>('Z' - colour)));
  }
  return style;
}

std::vector<std::string> warnings_of(const std::string& text, ReadOptions options = {}) {
  std::vector<std::string> warnings;
  options.on_warning = [&](const std::string& warning) { warnings.push_back(warning); };
  static_cast<void>(parse_puzzle(text, options));
  return warnings;
}

}  // namespace

TEST_CASE("a list of pieces is read rightly, or the right option is named", "[host]") {
  constexpr int lists = 300;
  int unaided = 0;
  for (std::uint64_t seed = 0; seed < lists; ++seed) {
    detail::Random random(seed);
    const int height = 3 + static_cast<int>(random.below(6));
    const Size size{height + static_cast<int>(random.below(3)), height};
    const Puzzle puzzle = generate({.size = size, .seed = Seed{seed}, .allow_twins = true}).puzzle;
    const Style style = random_style(random, size);
    const std::string text = table_of(puzzle.pieces, style);
    INFO(text);
    ReadOptions options;
    if (const auto error = error_of([&] { return parse_puzzle(text); }); error == "nothing was thrown") {
      ++unaided;
    } else {
      CHECK(error == Mentions{"--columns " + to_string(style.columns)});
      options.columns = style.columns;
    }
    const Puzzle read = parse_puzzle(text, options).puzzle;
    CHECK(read.size == size);
    CHECK((read.has_rim && read.pieces_turn));
    CHECK(in_own_numbers(read.pieces) == in_own_numbers(puzzle.pieces));
  }
  CHECK(unaided > lists * 9 / 10);
}

TEST_CASE("any order of the fields can be given, or named in the file", "[host]") {
  const Puzzle puzzle = planted({5, 4}, 1, 2, 4).puzzle;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Style style{"", parse_columns("id,up,right,down,left,-")};
    detail::Random(seed).shuffle(style.columns.fields);
    INFO(to_string(style.columns));
    CHECK(parse_columns(to_string(style.columns)) == style.columns);
    CHECK(parse_puzzle(table_of(puzzle.pieces, style), {.columns = style.columns}).puzzle.pieces ==
          puzzle.pieces);
    style.header = to_string(style.columns) + "\n";
    style.header.replace(style.header.find('-'), 1, "kind");
    CHECK(parse_puzzle(table_of(puzzle.pieces, style)).puzzle.pieces == puzzle.pieces);
  }
}

TEST_CASE("a first piece that looks like a header stays a piece", "[host]") {
  // The other 15 pieces have the rim of a 5x3 board.
  const Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/tests/fixtures/inputs/layouts/base.txt");
  auto pieces = puzzle.pieces;
  std::swap(pieces[0], pieces[14]);
  const std::string text = table_of(pieces, {"", parse_columns("up,right,down,left")});
  REQUIRE(text.starts_with("3 5 "));
  CHECK(parse_puzzle(text).puzzle.pieces == pieces);
  CHECK(parse_puzzle("2 2\n3 1 2 2\n3 1 2 3\n2 3 2 3\n3 3 1 1\n", {.pieces_turn = true}).puzzle.size ==
        Size{2, 2});
  CHECK(parse_puzzle("1312\n3123\n2323\n3311\n", {.must_be_fillable = false}).puzzle.size == Size{2, 2});
}

TEST_CASE("pieces are numbered by their ids", "[host]") {
  const auto pieces =
      parse_puzzle("0 0 1 2\n0 0 2 3\n0 0 3 4\n0 0 4 1\n", {.format = PuzzleFormat::cyclic}).puzzle.pieces;
  const ReadOptions options{.columns = parse_columns("id,up,right,down,left")};
  CHECK(parse_puzzle("3 0 0 3 4\n1 0 0 1 2\n4 0 0 4 1\n2 0 0 2 3\n", options).puzzle.pieces == pieces);
}

TEST_CASE("what spreadsheets and chats add to a table is read, or named", "[host]") {
  const std::string names = "no,up,right,down,left\n";
  const std::string rest = "2,0,0,2,3\n3,0,0,3,4\n4,0,0,4,1\n";
  const auto read = [](const std::string& text) { return parse_puzzle(text, {}, "f").puzzle; };
  const Puzzle clean = read(names + "1,0,0,1,2\n" + rest);
  CHECK(read("```csv\n" + names + "1,0E+00,0.0,1.000e+00,2.\n" + rest + "```\n") == clean);
  CHECK(error_of([&] { return read(names + "1,0,0,1.5,2\n" + rest); }) == Mentions{"f:2: '1.5'"});
  CHECK(error_of([&] { return read(names + "1,#REF!,0,1,2\n" + rest); }) == Mentions{"f:2: '#REF!'"});
  CHECK(error_of([&] { return read(names + "1,0,0,1,2\n" + rest + "Total,0,0,10,10\n"); }) ==
        Mentions{"f:6: 'Total'"});
}

TEST_CASE("prose below a number is refused", "[host]") {
  CHECK(error_of([] {
          return parse_puzzle("3\nis it a list of the pieces\nno it is not a list yet\n3 4\n");
        }) != "nothing was thrown");
}

TEST_CASE("rimless pieces are refused, until an option says whether they turn", "[host]") {
  const std::string tiles = "2 2\n1 2 3 4\n5 6 7 2\n3 8 9 1\n7 5 6 8\n";
  CHECK(error_of([&] { return parse_puzzle(tiles); }) == Mentions{"--turning no"});
  for (const bool turn : {false, true}) {
    CHECK(warnings_of(tiles, {.pieces_turn = turn}).empty());
    CHECK(parse_puzzle(tiles, {.pieces_turn = turn}).puzzle.pieces_turn == turn);
  }
  const Puzzle digits =
      parse_puzzle("3641 2267 9368\n8933 7032 0300\n0425 4680 5817\n", {.pieces_turn = true}).puzzle;
  CHECK((digits.pieces_turn && !digits.has_rim));

  const std::string json = format_puzzle(parse_puzzle(tiles, {.pieces_turn = false}).puzzle);
  CHECK(warnings_of(json).empty());
  CHECK(error_of([&] { return parse_puzzle(json, {.pieces_turn = true}); }) == Mentions{"contradicts"});
}

TEST_CASE("a mistyped list is not explained away by another layout", "[host]") {
  const Puzzle puzzle = planted({6, 6}, 3, 3, 6).puzzle;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    detail::Random random(seed);
    auto pieces = puzzle.pieces;
    const auto wrong = pieces.begin() + static_cast<std::ptrdiff_t>(random.below(pieces.size()));
    if (seed % 2 == 0) {
      pieces.erase(wrong);
    } else {
      Colour& colour = wrong->at(random.below(4));
      colour = static_cast<Colour>((static_cast<int>(colour) + 1 + random.below(9)) % 10);
    }
    const std::string text = table_of(pieces, random_style(random, puzzle.size));
    INFO(text);
    CHECK(error_of([&] { return parse_puzzle(text); }) != "nothing was thrown");
  }
}

}  // namespace test
