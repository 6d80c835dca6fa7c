#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct GenerateArguments : Arguments {
  std::string to;
  std::string output;
  std::string planted;
  bool unique = false;
};

/// Empty if the planted board is not to be written.
std::string planted_file(const GenerateArguments& options) {
  if (!options.planted.empty()) return options.planted;
  if (is_standard_output(options.output) || is_device_name(options.output)) return "";
  return path_from(options.output).replace_extension(".planted.txt").string();
}

/// True if the file is just what an earlier run wrote beside the puzzle that this run replaces.
bool is_planted_in_output(const std::string& text, const GenerateArguments& options) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path_from(options.output), unreadable)) return false;
  const Puzzle earlier = load_puzzle(path_from(options.output));
  const Board board = parse_board(text, earlier);
  return verify(earlier, board).solved && format_board(earlier, board) == text;
}

/// The user did not name the file beside the output, so it is replaced only if that loses nothing.
void check_unnamed_file(const GenerateArguments& options, const std::string& new_text) {
  const std::string file = planted_file(options);
  std::error_code unreadable;
  if (!options.planted.empty() || !std::filesystem::exists(path_from(file), unreadable)) return;
  try {
    if (std::filesystem::is_regular_file(path_from(file), unreadable)) {
      const std::string text = read_text_file(path_from(file));
      if (text == new_text || is_planted_in_output(text, options)) return;
    }
  } catch (const InputError&) {
    // Then it is no board of that puzzle.
  }
  throw InputError(
      file + " exists, and the planted board would replace it: give --planted, with that name or another");
}

/// Empty if it is stopped.
std::optional<Generated> unique_puzzle(const GenerateArguments& options, const GenerateOptions& wanted) {
  Waiting waiting(options, "planning the count");
  const auto on_progress = [&](int attempt, const Progress& now) {
    waiting.set_text("puzzle " + std::to_string(attempt) + ", " + percent(now.share_done) + " counted");
  };
  return options.solver().generate_unique(wanted,
                                          options.values.read(UniqueOptions{.on_progress = on_progress}));
}

ExitStatus run_generate(const GenerateArguments& options) {
  const auto wanted = options.values.read<GenerateOptions>();
  if (options.unique) check_unnamed_file(options, "");
  const auto made = options.unique ? unique_puzzle(options, wanted) : generate(wanted);
  if (!made) {
    Console::warn("no puzzle was proved unique, so this size is out of reach within the time limit");
    return stopped_early;
  }
  const auto& [puzzle, planted] = *made;
  const std::string text = format_puzzle(puzzle, puzzle_format_for(options.to, options.output));
  const std::string board_file = planted_file(options);
  const std::string board_text = format_board(puzzle, planted);
  check_unnamed_file(options, board_text);
  options.deliver(text, options.output, {{"planted", Json::parse(format_json(puzzle, planted))}});
  if (!board_file.empty() && !options.is_for_json(board_file)) {
    write_output(board_file, board_text);
    options.note("the planted board is in " + board_file);
  }
  return finished;
}

}  // namespace

void add_generate(CommandLine& line) {
  GenerateArguments& options = line.verb("generate", run_generate, "Make a puzzle that has a solution",
                                         "generate --size 8x8 --seed 3 -o eight.json --planted board.txt");
  line.offer<GenerateOptions>();
  line.option("--size").required();
  line.text("--to", options.to, "NAME", "The puzzle's format (default json)");
  line.output_file("-o,--output", options.output, "FILE", "Default: standard output");
  line.text("--planted", options.planted, "FILE",
            "Where to write the planted board (default: beside the output)");
  line.flag("--unique", options.unique, "Prove by a count that it has one distinct solution");
  line.offer<UniqueOptions>();
  line.option("--time-limit").needs("--unique");
  line.offer<SolverOptions>({"Tuning"});
  line.uses_files([&](NamedFiles& files) { files.writes("the planted board", planted_file(options)); });
}

}  // namespace cli
