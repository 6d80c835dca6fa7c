// The verbs that need no device: verify, render, convert and generate.
#include <iostream>

#include "inputs.hpp"
#include "output.hpp"

namespace cli {

using namespace edgematch;

static void deliver(const Arguments& arguments, const std::string& text, Json json) {
  if (is_for_json(arguments, arguments.output)) {
    json["text"] = text;
  } else {
    write_output(arguments.output, text);
    json["file"] = arguments.output;
  }
  if (arguments.json) print_json(json);
}

ExitStatus run_verify(const Arguments& arguments) {
  const Puzzle puzzle = puzzle_of(arguments, Fillable::optional);
  const Verdict verdict = verify(puzzle, board_of(arguments.board, puzzle));
  if (arguments.json) {
    constexpr std::array kinds{"unknown_piece", "repeated_piece", "turned_piece", "rim", "mismatch", "hint"};
    Json faults = Json::array();
    for (const Fault& fault : verdict.faults) {
      Json squares = Json::array();
      for (const Square square : fault.squares) squares.push_back(to_string(square));
      faults.push_back({{"kind", kinds.at(static_cast<std::size_t>(fault.kind))},
                        {"squares", squares},
                        {"description", fault.description}});
    }
    print_json({{"valid", verdict.valid},
                {"solved", verdict.solved},
                {"score", verdict.score},
                {"joins", verdict.joins},
                {"placed", verdict.placed},
                {"hints_held", verdict.hints_held},
                {"faults", faults}});
  } else {
    for (const Fault& fault : verdict.faults) std::cout << fault.description << '\n';
    std::cout << (verdict.solved  ? "solved"
                  : verdict.valid ? "valid, but not solved"
                                  : "not valid")
              << ": " << verdict.score << " of " << verdict.joins << " joins match, " << verdict.placed
              << " of " << puzzle.size.squares() << " squares are filled"
              << (puzzle.hints.empty() ? ""
                  : verdict.hints_held ? ", the hints are held"
                                       : ", the hints are not held")
              << '\n';
  }
  return verdict.faults.empty() ? finished : fault_found;
}

ExitStatus run_render(const Arguments& arguments) {
  const Puzzle puzzle = puzzle_of(arguments, Fillable::optional);
  Board board(puzzle.size);
  for (const Hint& hint : puzzle.hints) board[hint.square] = hint.placement;
  if (!arguments.board.empty()) board = board_of(arguments.board, puzzle);
  const auto url = verify(puzzle, board).valid ? viewer_url(puzzle, board) : std::nullopt;
  const Json json{{"url", url ? Json(*url) : Json()}};
  if (!arguments.output.empty()) {
    deliver(arguments, render_svg(puzzle, board), json);
  } else {
    deliver(
        arguments,
        arguments.json ? render_text(puzzle, board) : board_picture(puzzle, board) + (url ? *url + "\n" : ""),
        json);
  }
  return finished;
}

static PuzzleFormat output_format(const Arguments& arguments) {
  if (!arguments.to.empty()) return parse_puzzle_format(arguments.to);
  return arguments.output.ends_with(".csv") ? PuzzleFormat::csv : PuzzleFormat::json;
}

ExitStatus run_convert(const Arguments& arguments) {
  const Puzzle puzzle = puzzle_of(arguments);
  if (arguments.board.empty()) {
    deliver(arguments, format_puzzle(puzzle, output_format(arguments)),
            {{"format", to_string(output_format(arguments))}});
    return finished;
  }
  const BoardFormat by_name = arguments.output.ends_with(".json") ? BoardFormat::json : BoardFormat::tokens;
  const BoardFormat format = arguments.to.empty() ? by_name : parse_board_format(arguments.to);
  const Board board = board_of(arguments.board, puzzle);
  for (const Fault& fault : verify(puzzle, board).faults) {
    if (fault.kind == Fault::Kind::unknown_piece) throw InputError(fault.description);
  }
  deliver(arguments, format_board(puzzle, board, format), {{"format", to_string(format)}});
  return finished;
}

ExitStatus run_generate(const Arguments& arguments) {
  GenerateOptions options = arguments.generate;
  options.size = parse_size(arguments.size);
  options.seed = Seed{arguments.seed};
  const auto [puzzle, planted] = generate(options);
  const std::string text = format_puzzle(puzzle, output_format(arguments));
  const std::string board_file = planted_file(arguments);
  deliver(arguments, text, {{"planted", board_json(puzzle, planted)}});
  if (!board_file.empty() && !is_for_json(arguments, board_file)) {
    write_output(board_file, format_board(puzzle, planted));
    note(arguments, "the planted board is in " + board_file);
  }
  return finished;
}

}  // namespace cli
