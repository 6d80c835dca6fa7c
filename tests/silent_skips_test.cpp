// Nothing in a file that looks like data is skipped in silence, and what is plainly no data is still allowed.
#include "model/text.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::concat;

const Puzzle& hinted() {
  static const Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/tests/fixtures/inputs/hinted-4x3.json");
  return puzzle;
}

std::string hints_error(const std::string& text) {
  return error_of([&] { return parse_board(text, hinted(), "f"); });
}

/// The puzzle without its hints, and with these keys on line 2.
std::string json_with(const std::string& keys) {
  const std::string text = format_puzzle(hinted());
  const auto pieces = text.find("\"pieces\"");
  return "{\"width\": 4, \"height\": 3,\n" + keys + ",\n" + text.substr(pieces, text.rfind("],\n") - pieces) +
         "]}";
}

}  // namespace

TEST_CASE("hints are read with labels, blanks and titles", "[host]") {
  for (const char* text :
       {"B2=11/1\nB4=6/1", "Clues: B2=11/1 \nB4=6/1", "B2 = 11/1\nB4=6/1", "B4=6/1\nB2 = 11 / 1",
        "Hint 1: B2=11/1\nHint 2: B4=6/1", "E2 clues\nB2=11/1, B4=6/1", "2\nB2=11/1 B4=6/1",
        "Clues:\nB2=11/1\nB4=6/1", "score=17, 2007/07/28\nB2=11/1\nB4=6/1"}) {
    INFO(text);
    CHECK(parse_board(text, hinted()).as_hints() == hinted().hints);
  }
}

TEST_CASE("a faulty hint is refused on the first line as on any other", "[host]") {
  for (const std::string line :
       {"B2=11", "B2=11/l", "B2 11/1", "B2 11 1", "B2: 11/1", "B2:11/1", "B2", "11/1", "B=11/1", "BB2=11",
        "B2=11/4", "B2=", "Hint B2=11/1", "Clue at B2 is 11/1", "Clue B2 11", "5 11 1", "B2-11-1"}) {
    INFO(line);
    CHECK(hints_error(line + "\nB4=6/1") == Mentions{"f:1: "});
    CHECK(hints_error("B4=6/1\n" + line) == Mentions{"f:2: "});
  }
}

TEST_CASE("no slip of one key drops a hint", "[host]") {
  const std::string line = "B2=11/1";
  for (std::size_t at = 0; at < line.size(); ++at) {
    for (const std::size_t replaced : {0, 1}) {
      for (const std::string typed : {"", " ", "l", "O", "x", "-", ":", ".", ",", "=", "7", "?"}) {
        const std::string text = std::string(line).replace(at, replaced, typed) + "\nC4=6/1";
        INFO(text);
        if (hints_error(text) == Mentions{"f:1: "}) continue;
        CHECK(parse_board(text, hinted()).as_hints().size() == 2);
      }
    }
  }
}

TEST_CASE("hints beside a URL or above JSON are refused", "[host]") {
  const Board empty(hinted().size);
  CHECK(hints_error("B2=11/1\n" + format_board(hinted(), empty, BoardFormat::url)) == Mentions{"f:1: "});
  CHECK(hints_error("B2=11/1\n" + format_board(hinted(), empty, BoardFormat::json)) == Mentions{"f:1: "});
  CHECK(error_of([] { return parse_puzzle("0 0 1 2\n" + format_puzzle(hinted()), {}, "f"); }) ==
        Mentions{"f:1: "});
}

TEST_CASE("a URL in a comment does not displace the data", "[host]") {
  const auto [puzzle, planted] = generate({.size = {4, 4}});
  const std::string comment = "# from " + format_board(puzzle, planted, BoardFormat::url) + "\n";
  Board corner(puzzle.size);
  corner[{0, 0}] = planted[{0, 0}];
  CHECK(parse_board(comment + format_board(puzzle, corner), puzzle) == corner);
  CHECK(parse_board("A1=" + to_string(corner[{0, 0}].value()) + " " + comment, puzzle) == corner);
  CHECK(parse_puzzle(comment + format_puzzle(puzzle, PuzzleFormat::brendan)).puzzle.pieces == puzzle.pieces);
  CHECK(parse_board(comment, puzzle) == planted);
}

TEST_CASE("a faulty first piece or header is no title", "[host]") {
  Puzzle puzzle = hinted();
  puzzle.hints.clear();
  const std::string pieces = format_puzzle(puzzle, PuzzleFormat::cyclic);
  const ReadOptions options{.format = PuzzleFormat::cyclic, .size = puzzle.size};
  for (const std::string line :
       {"3 3 l x", "O O l 1", "3 3 NaN NaN", "3 -3 -3 3.5", "spare 3 3 3 3", "3 a", "lO 3"}) {
    INFO(line);
    CHECK(error_of([&] { return parse_puzzle(concat(line, "\n", pieces), options, "f"); }) ==
          Mentions{"f:1: "});
  }
  CHECK(parse_puzzle("Pieces: " + pieces).puzzle.pieces == puzzle.pieces);
  for (const std::string title : {"N E S W", "up,right,down,left", "c1 c2 c3 c4", "E2 16x16", "Puzzle 4 by 3",
                                  "Seed: 5", "n = 12", "2007-07-28"}) {
    INFO(title);
    const PuzzleReading reading = parse_puzzle(concat(title, "\n", pieces));
    CHECK(reading.puzzle.pieces == puzzle.pieces);
    CHECK(reading.description == Mentions{"a title that ends on line 1"});
  }
}

TEST_CASE("a JSON key is read in any capitals, refused if misspelt, and allowed if it is plainly another",
          "[host]") {
  const std::string hints = R"([{"pos": 5, "piece": 10, "rot": 1}, {"pos": 7, "piece": 5, "rot": 1}])";
  for (const std::string key : {"hints", "Hints", "HINTS", "hints "})
    CHECK(parse_puzzle(json_with(concat('"', key, "\": ", hints))).puzzle.hints == hinted().hints);
  CHECK_FALSE(parse_puzzle(json_with(R"("Turning": false)")).puzzle.pieces_turn);

  const auto refusal = [](const std::string& keys) {
    return error_of([&] { return parse_puzzle(json_with(keys), {}, "f"); });
  };
  for (const std::string key : {"hint", "hnits", "hintss", "clues", "hint_list", "start"})
    CHECK(refusal(concat('"', key, "\": ", hints)) == Mentions{"f:2: the key '" + key + "'"});
  for (const std::string& keys :
       std::vector<std::string>{R"("hints": [], "Hints": )" + hints, R"("meta": {"hints": )" + hints + "}",
                                R"("clues": [[5, 10, 1]])", R"("hint": "B2=11/1")", R"("turnig": false)",
                                R"("rotation": false)", R"("rims": false)"}) {
    INFO(keys);
    CHECK(refusal(keys) == Mentions{"seems to mean"});
  }
  CHECK(error_of([] { return parse_puzzle(R"({"size": 2, "heigth": 1, "pieces": []})"); }) ==
        Mentions{"seems to mean \"height\""});

  for (const char* keys :
       {R"("numColors": 4)", R"("weight": 3)", R"("hint_count": 0)", R"("hint": "start with the corners")",
        R"("clues": [])", R"("tags": ["hard", 3])", R"("published": false)"}) {
    INFO(keys);
    CHECK(parse_puzzle(json_with(keys)).puzzle.pieces == hinted().pieces);
  }
}

TEST_CASE("a rectangle runs from its first corner to its second", "[host]") {
  CHECK(parse_squares("B3:B1") == parse_squares("B3 B2 B1"));
  CHECK(parse_squares("C1:A1") == parse_squares("C1 B1 A1"));
  CHECK(parse_squares("B1:A2") == parse_squares("B1 B2 A1 A2"));
  CHECK(parse_squares("A1:B2") == parse_squares("A1 A2 B1 B2"));
}

}  // namespace test
