#include "inputs.hpp"
#include "system.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct Options : Console {
  std::string size;
  std::optional<std::uint64_t> seed;
  std::optional<int> frame_colours;
  std::optional<int> inner_colours;
  bool twins = false;
  std::optional<int> hints;
  std::string to;
  std::string output;
  std::string planted;
};

/// Empty if the planted board is not to be written.
std::string planted_file(const Options& options) {
  if (!options.planted.empty()) return options.planted;
  if (is_standard_output(options.output) || is_device_name(options.output)) return "";
  return path_from(options.output).replace_extension(".planted.txt").string();
}

ExitStatus run(const Options& options) {
  const auto [puzzle, planted] = generate({.size = parse_size(options.size),
                                           .seed = Seed{options.seed.value_or(0)},
                                           .frame_colours = options.frame_colours,
                                           .inner_colours = options.inner_colours,
                                           .allow_twins = options.twins,
                                           .hints = options.hints.value_or(0)});
  const std::string text = format_puzzle(puzzle, puzzle_format_for(options.to, options.output));
  const std::string board_file = planted_file(options);
  options.deliver(text, options.output, {{"planted", Json::parse(format_json(puzzle, planted))}});
  if (!board_file.empty() && !options.is_for_json(board_file)) {
    write_output(board_file, format_board(puzzle, planted));
    options.note("the planted board is in " + board_file);
  }
  return finished;
}

}  // namespace

void add_generate(CommandLine& line) {
  Options& options = line.verb("generate", run, "Make a puzzle that has a solution",
                               "generate --size 8x8 --seed 3 -o eight.json --planted board.txt");
  line.text("--size", options.size, "WxH", "Up to 26x26").required();
  line.number("--seed", options.seed, "The same seed gives the same puzzle everywhere");
  line.number("--frame-colours", options.frame_colours, "Default: the hardest for the size");
  line.number("--inner-colours", options.inner_colours, "Default: the hardest for the size");
  line.flag("--twins", options.twins, "Allow twins and symmetric pieces");
  line.number("--hints", options.hints, "Squares of the planted board to give away");
  line.text("--to", options.to, "NAME", "The puzzle's format (default json)");
  line.text("-o,--output", options.output, "FILE", "Default: standard output");
  line.text("--planted", options.planted, "FILE",
            "Where to write the planted board (default: beside the output)");
  line.uses_files([&](NamedFiles& files) {
    files.writes("--output", options.output);
    files.writes("the planted board", planted_file(options));
  });
}

}  // namespace cli
