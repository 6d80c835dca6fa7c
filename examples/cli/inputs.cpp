#include "inputs.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <sstream>

#include "file_safety.hpp"
#include "output.hpp"

namespace cli {

using namespace edgematch;

/// Parses each line of a file that is not blank or a comment, and names the line of a fault.
static void for_each_line(const std::string& file, const std::function<void(const std::string&)>& parse) {
  std::istringstream lines(read_text_file(file));
  lines.exceptions(std::ios::badbit);  // otherwise a lack of memory would look like the end
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line.erase(std::min(line.find('#'), line.size()));
    std::erase(line, '"');
    try {
      if (line.find_first_not_of(" \t,;") != std::string::npos) parse(line);
    } catch (const InputError& error) {
      throw InputError(file + ":" + std::to_string(number) + ": " + error.what());
    }
  }
}

Board board_of(const std::string& file_or_url, const Puzzle& puzzle) {
  const bool is_url = file_or_url.find("board_edges=") != std::string::npos;
  return is_url ? parse_board(file_or_url, puzzle, "the URL") : load_board(file_or_url, puzzle);
}

Puzzle puzzle_of(const Arguments& arguments, Fillable fillable) {
  ReadOptions options{.must_be_fillable = fillable == Fillable::required};
  if (!arguments.format.empty()) options.format = parse_puzzle_format(arguments.format);
  if (!arguments.size.empty()) options.size = parse_size(arguments.size);
  const bool is_url = arguments.puzzle.find("board_edges=") != std::string::npos;
  auto [puzzle, format, description] =
      is_url ? parse_puzzle(arguments.puzzle, options, "the URL") : read_puzzle(arguments.puzzle, options);

  if (arguments.no_hints) puzzle.hints.clear();
  std::vector<Hint> more;
  for (const std::string& hint : arguments.hints) puzzle.hints.push_back(parse_hint(hint));
  if (!arguments.hints_file.empty()) more = board_of(arguments.hints_file, puzzle).as_hints();
  puzzle.hints.insert(puzzle.hints.end(), more.begin(), more.end());
  std::set<Square> hinted;
  for (const Hint& hint : puzzle.hints) hinted.insert(hint.square);
  if (!hinted.empty())
    description += ", " + std::to_string(hinted.size()) + (hinted.size() == 1 ? " hint" : " hints");
  note(arguments, "read as " + description);
  check_puzzle(puzzle);
  Board once(puzzle.size);
  for (const Hint& hint : puzzle.hints) once[hint.square] = hint.placement;
  puzzle.hints = once.as_hints();
  return puzzle;
}

Problem problem_of(const Arguments& arguments, Fillable fillable) {
  Problem problem = puzzle_of(arguments, fillable);
  if (!arguments.region.empty()) problem.region = parse_squares(arguments.region);
  for (std::string list : arguments.exclude) {
    std::replace_if(
        list.begin(), list.end(), [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    if (list.find_first_not_of(" \t\r\n") == std::string::npos) throw InputError("--exclude names no piece");
    std::istringstream words(list);
    for (std::string word; words >> word;) {
      std::uint16_t piece = 0;
      const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), piece);
      if (error != std::errc{} || end != word.data() + word.size())
        throw InputError("--exclude takes piece numbers, such as 139,208, not " + word);
      problem.excluded.push_back(PieceNumber{piece});
    }
  }
  return problem;
}

std::string order_file(const Arguments& arguments) {
  const std::string& order = arguments.order;
  return order == "auto" || order == "rows" || order == "rows-up" ? "" : order;
}

std::string units_file(const Arguments& arguments) {
  const std::string& text = arguments.units;
  if (text == "@") throw InputError("--units has no file name after the @");
  if (text.starts_with('@')) return text.substr(1);
  std::error_code unreadable;
  const bool is_bare_file = text.find_first_not_of("0123456789,-/ ") != std::string::npos &&
                            std::filesystem::exists(text, unreadable);
  return is_bare_file ? text : "";
}

std::string planted_file(const Arguments& arguments) {
  if (arguments.verb != run_generate || !arguments.planted.empty()) return arguments.planted;
  if (is_standard_output(arguments.output) || arguments.output.starts_with("/dev/")) return "";
  return std::filesystem::path(arguments.output).replace_extension(".planted.txt");
}

PlanOptions plan_of(const Arguments& arguments) {
  PlanOptions plan{.symmetry = arguments.symmetry == "none" ? Symmetry::none : Symmetry::automatic,
                   .split_depth = arguments.split_depth};
  if (arguments.order == "rows") {
    plan.order = Order::rows;
  } else if (arguments.order == "rows-up") {
    plan.order = Order::rows_up;
  } else if (!order_file(arguments).empty()) {
    std::error_code unreadable;
    if (arguments.order != "-" && !std::filesystem::exists(arguments.order, unreadable)) {
      throw InputError("--order takes auto, rows, rows-up or a file of squares, and there is no file " +
                       arguments.order);
    }
    plan.order = Order::listed;
    for_each_line(arguments.order, [&](const std::string& line) {
      if (plan.squares.size() > max_pieces) throw InputError("there are more squares than a board has");
      for (const Square square : parse_squares(line)) plan.squares.push_back(square);
    });
  }
  return plan;
}

UnitList units_of(const Arguments& arguments) {
  if (arguments.units.empty()) return {};
  const std::string file = units_file(arguments);
  if (file.empty()) return parse_units(arguments.units);
  UnitList units;
  for_each_line(file, [&](const std::string& line) {
    for (const UnitRun& run : parse_units(line)) units.push_back(run);
  });
  if (units.empty()) throw InputError(file + ": it names no units");
  return units;
}

Shard shard_of(const Arguments& arguments) {
  return arguments.shard.empty() ? Shard{} : parse_shard(arguments.shard);
}

MaximizeOptions maximize_options_of(const Arguments& arguments, const Puzzle& puzzle) {
  MaximizeOptions options{
      .seed = Seed{arguments.seed}, .shard = shard_of(arguments), .ledger = arguments.ledger};
  if (arguments.target) options.target = Score{*arguments.target};
  if (arguments.time_limit) options.time_limit = Seconds{*arguments.time_limit};
  if (!arguments.strategy.empty())
    options.strategy = parse_strategy(read_text_file(arguments.strategy), arguments.strategy);
  PlanOptions plan = plan_of(arguments);
  if (plan.order == Order::rows || plan.order == Order::rows_up) {
    plan.squares = rectangle({}, {puzzle.size.height - 1, puzzle.size.width - 1});
    if (plan.order == Order::rows_up)
      std::stable_sort(plan.squares.begin(), plan.squares.end(),
                       [](Square a, Square b) { return a.row > b.row; });
  }
  if (plan.order != Order::automatic) options.strategy.order = plan.squares;
  return options;
}

SolverOptions solver_options_of(const Arguments& arguments) {
  SolverOptions options{.devices = DeviceSelection::parse(arguments.device),
                        .kernel_folder = arguments.kernel_folder,
                        .tuning = arguments.tuning};
  options.tuning.kernel = parse_kernel(arguments.kernel);
  return options;
}

Solver solver_of(const Arguments& arguments) {
  Solver solver(solver_options_of(arguments));
  if (arguments.device == "auto" && solver.devices().front().kind != DeviceKind::gpu) {
    if (std::string advice = device_advice(); !advice.empty())
      note(arguments, advice.erase(advice.size() - 1));
  }
  return solver;
}

}  // namespace cli
