#include "puzzle_arguments.hpp"

#include <algorithm>
#include <set>

#include "system.hpp"

namespace cli {

using namespace edgematch;

void PuzzleArguments::add_puzzle_to(CommandLine& line, const char* optional_help) {
  Option own = line.text(
      "puzzle", file, "FILE",
      optional_help != nullptr ? optional_help : "A puzzle in any known format; - is standard input");
  if (optional_help == nullptr) own.required();
  line.offer<ReadOptions>();
  line.offer<BoardReadOptions>({"region"});
  line.texts("--hint", hints, "I8=139/0",
             "Fix a piece on a square, in any turn if it has none; may be repeated")
      .group("Problem");
  line.texts("--allow", allowed, "A2:A15=5-40,139/2", "These squares take only these pieces; may be repeated")
      .group("Problem");
  line.texts("--forbid", forbidden, "SQUARES=PIECES",
             "These squares take none of these pieces; may be repeated")
      .group("Problem");
  line.texts("--side", sides, "C1:C16.down=6,9",
             "That side of these squares shows one of these colours; may be repeated")
      .group("Problem");
  line.text("--hints", hints_file, "BOARD", "Fix every piece of a partial board (a file or a viewer URL)")
      .group("Problem");
  line.flag("--no-hints", no_hints, "Drop the hints in the puzzle file").group("Problem");
  line.uses_files([this](NamedFiles& files) {
    files.reads("the puzzle", file);
    files.reads("--hints", hints_file);
  });
}

void PuzzleArguments::add_guidance_to(CommandLine& line) {
  line.text("--weights", weights_file, "FILE",
            "Nats to add to the merit: a CSV file of square,piece,turns,weight")
      .group("Guided search");
  line.text("--starts", starts_file, "FILE", "Partial boards, one to a line, to search on from as one beam")
      .group("Guided search");
  line.uses_files([this](NamedFiles& files) {
    files.reads("--weights", weights_file);
    files.reads("--starts", starts_file);
  });
}

Puzzle PuzzleArguments::puzzle(Fillable fillable) const {
  const auto options =
      values.read(ReadOptions{.must_be_fillable = fillable == Fillable::required, .on_warning = warn});
  auto [read, format, description, colour_names] =
      is_viewer_url(file) ? parse_puzzle(file, options, "the URL") : read_puzzle(path_from(file), options);

  if (no_hints) {
    read.hints.clear();
    std::erase_if(read.rules, [](const Rule& rule) { return rule.kind == Rule::Kind::hint; });
  }
  for (const std::string& hint : hints) {
    if (hint.find('/') == std::string::npos) {
      read.rules.push_back(parse_rule("hint " + hint));
    } else {
      check_piece_number(read, read.hints.emplace_back(parse_hint(hint)).placement.piece);
    }
  }
  for (const auto& [kind, texts] :
       {std::pair{"allow ", &allowed}, {"forbid ", &forbidden}, {"side ", &sides}}) {
    for (const std::string& text : *texts) read.rules.push_back(parse_rule(kind + text, colour_names));
  }
  for (const Rule& rule : read.rules) {
    for (const Placement placement : rule.placements) check_piece_number(read, placement.piece);
  }
  if (!hints_file.empty())
    std::ranges::copy(board(hints_file, read).as_hints(), std::back_inserter(read.hints));
  std::set<Square> hinted;
  for (const Hint& hint : read.hints) hinted.insert(hint.square);
  if (!hinted.empty())
    description += ", " + std::to_string(hinted.size()) + (hinted.size() == 1 ? " hint" : " hints");
  if (!read.rules.empty())
    description += ", " + std::to_string(read.rules.size()) + (read.rules.size() == 1 ? " rule" : " rules");
  note("read as " + description);
  check_puzzle(read);
  Board once(read.size);
  for (const Hint& hint : read.hints) once[hint.square] = hint.placement;
  read.hints = once.as_hints();
  return read;
}

Board PuzzleArguments::board(const std::string& file_or_url, const Puzzle& of) const {
  const BoardReadOptions options{values.read<BoardReadOptions>().columns,
                                 [&](const std::string& text) { note(text); }};
  return is_viewer_url(file_or_url) ? parse_board(file_or_url, of, "the URL", options)
                                    : load_board(path_from(file_or_url), of, options);
}

Problem PuzzleArguments::problem_of(const Puzzle& as_read) const {
  auto whole = values.read<Problem>(as_read);
  for (const PieceNumber piece : whole.excluded) check_piece_number(as_read, piece);
  whole.puzzle.ids.clear();
  return whole;
}

Guidance PuzzleArguments::guidance(const Puzzle& as_read) const {
  Guidance own = values.read<MaximizeOptions>().guidance;
  if (!weights_file.empty()) own.weights = load_weights(path_from(weights_file), as_read);
  if (!starts_file.empty())
    own.starts = load_boards(path_from(starts_file), as_read, values.read<BoardReadOptions>());
  return own;
}

MaximizeOptions PuzzleArguments::maximize_options(const Puzzle& as_read) const {
  const Size size = as_read.size;
  auto options = values.read<MaximizeOptions>();
  options.guidance = guidance(as_read);
  auto plan = values.read<PlanOptions>();
  if (plan.order != Order::listed) plan.squares = rectangle({}, {size.height - 1, size.width - 1});
  if (plan.order == Order::rows_up) std::ranges::stable_sort(plan.squares, std::greater{}, &Square::row);
  if (plan.order != Order::automatic) options.strategy.order = plan.squares;
  return options;
}

}  // namespace cli
