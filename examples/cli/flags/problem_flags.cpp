#include "flags/problem_flags.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include "inputs.hpp"
#include "system.hpp"

namespace cli {

using namespace edgematch;

void PuzzleFlags::add_to(CommandLine& line, const char* optional_help) {
  if (optional_help != nullptr) {
    line.text("puzzle", file, "FILE", optional_help);
  } else {
    line.text("puzzle", file, "FILE", "A puzzle in any known format; - is standard input").required();
  }
  line.group("Problem");
  line.text("--format", format, "NAME",
            "json, brendan, cyclic, nswe, julia, inf6102, csv, editor, tetravex or url");
  line.text("--size", size, "WxH", "The board's size, if the file does not give it");
  line.text("--columns", columns, "id,up,right,down,left,-", "What each field of a piece is; - skips one");
  line.text("--rim", rim, "COLOUR|none", "The rim's colour, as the file writes it");
  line.text("--turning", turning, "yes|no", "Whether pieces may be turned").one_of({"yes", "no"});
  line.text("--match", match, "same", "Colours such as A and a, or 2 and -2, are two, and each joins itself");
  line.flag("--renumber", renumber, "Piece numbers count from 1 in the file's order, whatever its ids are");
  line.text(
      "--board-columns", board_columns, "piece,row,column,turns",
      "The fields of a board or of hints. Also square, turns-ccw, rows-up; piece0 and the like count from 0");
  line.texts("--hint", hints, "I8=139/0", "Fix a turned piece on a square; may be repeated");
  line.text("--hints", hints_file, "BOARD", "Fix every piece of a partial board (a file or a viewer URL)");
  line.flag("--no-hints", no_hints, "Drop the hints in the puzzle file");
  line.uses_files([this](NamedFiles& files) {
    files.reads("the puzzle", file);
    files.reads("--hints", hints_file);
  });
}

Puzzle PuzzleFlags::read(const Console& console, Fillable fillable) const {
  ReadOptions options{.must_be_fillable = fillable == Fillable::required};
  if (!format.empty()) options.format = parse_puzzle_format(format);
  if (!size.empty()) options.size = parse_size(size);
  if (!columns.empty()) options.columns = parse_columns(columns);
  if (!rim.empty()) options.rim = rim;
  if (!turning.empty()) options.pieces_turn = turning == "yes";
  if (!match.empty()) options.match = parse_match(match);
  options.renumber = renumber;
  options.on_warning = Console::warn;
  auto [puzzle, format_read, description] =
      is_viewer_url(file) ? parse_puzzle(file, options, "the URL") : read_puzzle(path_from(file), options);

  if (no_hints) puzzle.hints.clear();
  std::vector<Hint> more;
  for (const std::string& hint : hints)
    check_piece_number(puzzle, puzzle.hints.emplace_back(parse_hint(hint)).placement.piece);
  if (!hints_file.empty()) more = read_board(console, hints_file, puzzle).as_hints();
  puzzle.hints.insert(puzzle.hints.end(), more.begin(), more.end());
  std::set<Square> hinted;
  for (const Hint& hint : puzzle.hints) hinted.insert(hint.square);
  if (!hinted.empty())
    description += ", " + std::to_string(hinted.size()) + (hinted.size() == 1 ? " hint" : " hints");
  console.note("read as " + description);
  check_puzzle(puzzle);
  Board once(puzzle.size);
  for (const Hint& hint : puzzle.hints) once[hint.square] = hint.placement;
  puzzle.hints = once.as_hints();
  return puzzle;
}

BoardReadOptions PuzzleFlags::board_reading() const {
  return {.columns = board_columns.empty() ? std::nullopt : std::optional(parse_columns(board_columns))};
}

Board PuzzleFlags::read_board(const Console& console, const std::string& file_or_url,
                              const Puzzle& puzzle) const {
  BoardReadOptions options = board_reading();
  options.on_note = [&](const std::string& note) { console.note(note); };
  return is_viewer_url(file_or_url) ? parse_board(file_or_url, puzzle, "the URL", options)
                                    : load_board(path_from(file_or_url), puzzle, options);
}

static bool names_a_file(const std::string& order) {
  return order != "auto" && order != "rows" && order != "rows-up";
}

void OrderFlag::add_to(CommandLine& line) {
  line.text("--order", text, "auto|rows|rows-up|FILE", "The fill order; a file lists the squares");
  line.uses_files([this](NamedFiles& files) { files.reads("--order", names_a_file(text) ? text : ""); });
}

PlanOptions OrderFlag::read() const {
  if (!names_a_file(text)) return parse_order(text);
  std::error_code unreadable;
  if (text != "-" && !std::filesystem::exists(path_from(text), unreadable))
    throw InputError("--order takes auto, rows, rows-up or a file of squares, and there is no file " + text);
  PlanOptions plan{.order = Order::listed};
  for_each_line(text, [&](const std::string& line) {
    if (plan.squares.size() > max_pieces) throw InputError("there are more squares than a board has");
    for (const Square square : parse_squares(line)) plan.squares.push_back(square);
  });
  return plan;
}

void ProblemFlags::add_to(CommandLine& line, const char* optional_help) {
  puzzle.add_to(line, optional_help);
  part.add_to(line, "Fill only these squares and rectangles");
  line.group("Plan");
  order.add_to(line);
  line.text("--symmetry", symmetry, "auto|none", "Whether to search one rotation and multiply")
      .one_of({"auto", "none"});
  line.text("--pruning", pruning, "auto|none|look-ahead", "Whether --order auto looks ahead to the next line")
      .one_of({"auto", "none", "look-ahead"});
  line.number("--split-depth", split_depth, "The pieces in a work unit");
}

void RegionFlags::add_to(CommandLine& line, const char* region_help) {
  line.text("--region", squares, "A1:C3", region_help);
  line.texts("--exclude", pieces, "139,208", "Leave these pieces out");
}

std::vector<Square> RegionFlags::region() const {
  return squares.empty() ? std::vector<Square>{} : parse_squares(squares);
}

std::vector<PieceNumber> RegionFlags::excluded(const Puzzle& puzzle) const {
  std::vector<PieceNumber> numbers;
  for (std::string list : pieces) {
    std::replace_if(
        list.begin(), list.end(), [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    if (list.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("--exclude names no piece");
    std::istringstream words(list);
    for (std::string word; words >> word;) {
      std::uint16_t piece = 0;
      const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), piece);
      if (error != std::errc{} || end != word.data() + word.size())
        throw InputError("--exclude takes piece numbers, such as 139,208, not " + word);
      check_piece_number(puzzle, numbers.emplace_back(PieceNumber{piece}));
    }
  }
  return numbers;
}

Problem ProblemFlags::read(const Console& console) const {
  return problem_of(puzzle.read(console, Fillable::required));
}

Problem ProblemFlags::problem_of(const Puzzle& as_read) const {
  Problem problem = as_read;
  problem.region = part.region();
  problem.excluded = part.excluded(as_read);
  problem.puzzle.ids.clear();
  return problem;
}

PlanOptions ProblemFlags::plan() const {
  PlanOptions options = order.read();
  options.symmetry = parse_symmetry(symmetry);
  options.pruning = parse_pruning(pruning);
  options.split_depth = split_depth;
  return options;
}

}  // namespace cli
