#include <map>

#include "model/random.hpp"
#include "support.hpp"

namespace test {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string as_utf16(const std::string& text, bool big_endian) {
  std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : text) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

/// The text as people and their programs save it.
std::vector<std::string> resaved(const std::string& text, bool is_table) {
  std::vector<std::string> copies{text,
                                  replaced(text, "\n", "\r\n"),
                                  replaced(text, "\n", "\r"),
                                  "\xEF\xBB\xBF" + text,
                                  as_utf16(text, false),
                                  as_utf16(text, true),
                                  replaced(text, "\n", "\n\n"),
                                  "My puzzle, version 2\n" + text,
                                  text.substr(0, text.size() - 1),
                                  replaced(text, " ", "\t"),
                                  replaced(text, " ", "\xC2\xA0")};
  if (is_table) {
    for (const char* separator : {",", ";", ", ", "\",\""}) copies.push_back(replaced(text, " ", separator));
    copies.push_back("# 4 4\n" + replaced(text, "\n", " # a note\n"));
    copies.push_back(replaced(text, "\n", ",,\n"));
  }
  return copies;
}

std::string refusal(const std::string& text) {
  return error_of([&] { return parse_puzzle(text, {}, "f"); });
}

Puzzle unnamed(Puzzle puzzle) {
  puzzle.name.clear();
  return puzzle;
}

}  // namespace

TEST_CASE("a board is the same after it has been an array", "[host]") {
  Board board({2, 2});
  board[{0, 1}] = Placement{PieceNumber{7}, Turns{3}};
  board[{1, 0}] = Placement{PieceNumber{0}, Turns{0}};
  const std::vector<std::int16_t> array{0, 0, 7, 3, unknown_piece_in_array, 0, 0, 0};
  CHECK(boards_to_array({&board, 1}) == array);
  CHECK(board_from_array({2, 2}, array) == board);
  CHECK(error_of([] {
          return board_from_array({1, 1}, std::vector<std::int16_t>{-1, 0});
        }) == Mentions{"0 for an empty square"});
}

TEST_CASE("UTF-16 is decoded beyond ASCII, and refused if it is broken", "[host]") {
  const std::string json = format_puzzle(generate({.size = {2, 2}, .allow_twins = true}).puzzle);
  const auto name_with = [&](const std::string& units) {
    const std::string wide = replaced(as_utf16(json, true), as_utf16("2x2 seed 0", true).substr(2), units);
    return parse_puzzle(wide).puzzle.name;
  };
  // A euro sign, and a jigsaw piece, which takes a pair of surrogates.
  CHECK(name_with("\x20\xAC\xD8\x3E\xDD\xE9") == "\xE2\x82\xAC\xF0\x9F\xA7\xA9");
  CHECK(error_of([&] { return name_with("\xD8\x3E"); }) == Mentions{"not a text file"});
}

TEST_CASE("puzzles survive every format that can hold them, however resaved", "[host]") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    detail::Random random(seed);
    const int height = 4 + static_cast<int>(random.below(4));
    const Size size{height + static_cast<int>(seed % 2), height};
    Puzzle puzzle =
        unnamed(generate({.size = size, .seed = Seed{seed}, .hints = seed % 3 == 0 ? 3 : 0}).puzzle);
    int held = 0;
    for (const char* name : {"json", "brendan", "cyclic", "nswe", "julia", "inf6102", "csv", "editor"}) {
      INFO(name << ", seed " << seed);
      const PuzzleFormat format = parse_puzzle_format(name);
      if (error_of([&] { return format_puzzle(puzzle, format); }) == Mentions{"cannot hold"}) continue;
      ++held;
      ReadOptions options;
      if (format == PuzzleFormat::julia) options.format = format;
      for (const std::string& copy : resaved(format_puzzle(puzzle, format), format != PuzzleFormat::json)) {
        REQUIRE(parse_puzzle(copy, options).puzzle == puzzle);
      }
    }
    if (puzzle.hints.empty()) CHECK(held == (seed % 2 == 0 ? 8 : 6));
    CHECK(held >= 1);
  }
}

TEST_CASE("boards survive every format, however resaved", "[host]") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    auto [puzzle, board] = generate({.size = {5, 3 + static_cast<int>(seed % 3)}, .seed = Seed{seed}});
    puzzle.name.clear();
    if (seed % 2 == 1) board[{0, 0}] = board[{1, 2}] = std::nullopt;
    for (const BoardFormat format : {BoardFormat::tokens, BoardFormat::url, BoardFormat::json,
                                     BoardFormat::brendan, BoardFormat::editor}) {
      if (format == BoardFormat::brendan && seed % 2 == 1) continue;
      INFO(to_string(format) << ", seed " << seed);
      for (const std::string& copy :
           resaved(format_board(puzzle, board, format), format != BoardFormat::json))
        REQUIRE(parse_board(copy, puzzle) == board);
    }
  }
  CHECK(parse_board("b2=9/1\n", small_puzzle())[{1, 1}] == Placement{PieceNumber{9}, Turns{1}});
}

TEST_CASE("a header may be typed as a size", "[host]") {
  const Puzzle tall = unnamed(generate({.size = {3, 5}}).puzzle);
  const std::string pieces = format_puzzle(tall, PuzzleFormat::brendan).substr(3);
  for (const char* header : {"3x5", "3 X 5"}) CHECK(parse_puzzle(header + pieces).puzzle == tall);
  CHECK(parse_puzzle("2x1\n0123\n4256\n").puzzle.size == Size{2, 1});
}

TEST_CASE("TetraVex has no rim and no turning", "[host]") {
  const Puzzle puzzle = parse_puzzle("0123\n4256 @\n3780\n6891\n").puzzle;
  CHECK(puzzle.pieces[0] == Piece{Colour{0}, Colour{2}, Colour{3}, Colour{1}});
  CHECK_FALSE(puzzle.has_rim);
  CHECK_FALSE(puzzle.pieces_turn);
  CHECK(puzzle.hints == std::vector{parse_hint("A2=2/0")});
  CHECK(truth_of(puzzle).solutions == 1);
  CHECK(parse_puzzle(format_puzzle(puzzle)).puzzle == puzzle);
  CHECK(format_puzzle(puzzle, PuzzleFormat::tetravex) == "0123\n4256 @\n3780\n6891\n");
}

TEST_CASE("bad puzzles are refused with file, line and cause", "[host]") {
  const std::string corners = "0 0 1 2\n0 0 2 1\n0 0 1 2\n";
  CHECK(refusal("2 2\n" + corners + "0 0 2 x\n") == Mentions{"f:5: 'x' is not a whole number"});
  CHECK(refusal("2 2\n" + corners + "0 0 2\n") ==
        Mentions{"f:5: a piece has 4 numbers, but this line has 3"});
  CHECK(refusal("2 2\n" + corners) == Mentions{"f:1: a 2x2 board has 4 pieces, but the file lists 3"});
  CHECK(refusal("2 2\n" + corners + "0 3 2 1\n") == Mentions{"needs 4 corner pieces and there are 3"});
  CHECK(refusal("2 2\n" + corners + "0 0 2 7000\n") == Mentions{"colours 1 and 7000 occur an odd number"});
  CHECK(refusal("27 2\n" + corners) == Mentions{"26x26"});
  CHECK(refusal("1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n") == Mentions{"give --format"});
  CHECK(refusal("{\"pieces\": [\n[0,0,1,2],\n[0,0,1]]}") == Mentions{"f:3: pieces[1] must be four"});
  CHECK(refusal("{\n\"pieces\": [,") == Mentions{"f:2: this is not valid JSON"});
  CHECK(refusal("{\"format_version\": 3}") == Mentions{"format_version"});
  CHECK(refusal("{\"a\":" + std::string(1'000'000, '[')) == Mentions{"nested"});
  CHECK(refusal(replaced(std::string(1025, 'x'), "x", "0 0 1 1\n")) == Mentions{"1,024"});
  CHECK(refusal(std::string(max_file_bytes + 1, ' ')) == Mentions{"16 MiB"});
  CHECK(refusal("{\"name\":\"" + std::string(5'000'000, 'a') + "\"}") == Mentions{"1,024"});
  CHECK(refusal("") == Mentions{"no pieces"});
  CHECK(parse_puzzle("2 2\n0 0 500 9000\n0 0 9000 500\n0 0 500 9000\n0 0 9000 500\n").puzzle ==
        parse_puzzle("2 2\n" + corners + "0 0 2 1").puzzle);
}

TEST_CASE("verify scores a board and names its faults", "[host]") {
  auto [puzzle, board] = generate({.size = {4, 4}, .frame_colours = 12, .inner_colours = 12});
  puzzle.hints = {{{1, 1}, *board[{1, 1}]}};
  CHECK(verify(puzzle, board).solved);
  CHECK(verify(puzzle, board).score == 24);

  board[{1, 1}]->turns = static_cast<Turns>((static_cast<int>(board[{1, 1}]->turns) + 1) % 4);
  Verdict verdict = verify(puzzle, board);
  CHECK((verdict.valid && !verdict.solved && !verdict.hints_held));
  CHECK(verdict.score == 20);
  CHECK(verdict.mismatches.front() == Join{{0, 1}, {1, 1}});
  CHECK(render_svg(puzzle, board) == Mentions{"class='mismatch'"});
  CHECK(render_svg(puzzle, board) == Mentions{"class='hint'"});
  CHECK(render_text(puzzle, board) == Mentions{"!"});

  board[{2, 2}] = board[{1, 1}];
  verdict = verify(puzzle, board);
  CHECK_FALSE(verdict.valid);
  CHECK(verdict.faults.front().description == Mentions{"twice, on B2 and C3"});
}

TEST_CASE("a puzzle's name stays text", "[host]") {
  auto [puzzle, board] = generate({.size = {3, 3}});
  puzzle.name = "</title><script>&board_w=9\x01\xFF";
  CHECK(render_svg(puzzle, board).find("<script") == std::string::npos);
  CHECK(plot_depths_svg(puzzle.name, estimate(puzzle)).find("<script") == std::string::npos);
  CHECK(*viewer_url(puzzle, board) == Mentions{"%3Cscript%3E%26board_w%3D9%01%FF&"});
  CHECK(parse_puzzle(format_puzzle(puzzle)).puzzle.pieces == puzzle.pieces);
}

TEST_CASE("generated puzzles are solved by their planted board, with even colours and no twins", "[host]") {
  for (const Size size : {Size{1, 1}, {1, 7}, {2, 2}, {26, 2}, {3, 3}, {7, 5}, {16, 16}, {26, 26}}) {
    const auto [puzzle, board] = generate({.size = size, .seed = Seed{3}, .hints = 1});
    CHECK(verify(puzzle, board).solved);
    std::map<Piece, int> looks;
    for (const Piece& piece : puzzle.pieces) {
      for (const Turns turns : {Turns{0}, Turns{1}, Turns{2}, Turns{3}}) ++looks[turned(piece, turns)];
    }
    if (size.squares() > 1) CHECK(looks.size() == 4 * puzzle.pieces.size());
  }
  std::map<int, int> sides;
  for (const Piece& piece : generate({.size = {16, 16}}).puzzle.pieces) {
    for (const Colour colour : piece) ++sides[static_cast<int>(colour)];
  }
  REQUIRE(sides.size() == 23);
  for (int colour = 1; colour <= 22; ++colour)
    CHECK((colour <= 5 ? sides[colour] == 24 : sides[colour] == 48 || sides[colour] == 50));
  CHECK(error_of([] {
          return generate({.size = {5, 5}, .frame_colours = 1, .inner_colours = 1});
        }) == Mentions{"without twins"});
}

}  // namespace test
