// Reading a puzzle has two steps. The reader of its format says what the file holds, as a RawPuzzle. Then the
// size is worked out, the colours are numbered, and the result is checked, in the same way for every format.
#include <set>

#include "formats/halves.hpp"
#include "formats/json_files.hpp"
#include "formats/piece_table.hpp"
#include "formats/text_file.hpp"
#include "formats/viewer_url.hpp"
#include "model/evidence.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// For the formats that are not tables. The options fill in what the file leaves out.
RawPuzzle with_options(RawPuzzle raw, const ReadOptions& options) {
  if (options.columns)
    throw InputError(concat("--columns is for tables, not for format ", to_string(raw.format)));
  if (raw.rim && options.rim && (raw.rim == no_rim) != (options.rim == no_rim))
    throw InputError("--rim contradicts the file's \"rim\"");
  if (raw.pieces_turn && options.pieces_turn && raw.pieces_turn != options.pieces_turn)
    throw InputError("--turning contradicts the file's \"turning\"");
  if (raw.match && options.match && raw.match != options.match)
    throw InputError("--match contradicts the file's \"match\"");
  if (options.match) raw.match = options.match;
  if (options.pieces_turn) raw.pieces_turn = options.pieces_turn;
  if (options.rim) raw.rim = options.rim;
  if (options.size) raw.size = options.size;
  return raw;
}

RawPuzzle parse_any(const std::string& text, const ReadOptions& options) {
  const auto allows = [&](PuzzleFormat format) { return !options.format || options.format == format; };
  const std::string json = json_part(text);
  const bool lists_pieces = lower_case(json).find("\"pieces\"") != std::string::npos;
  if (options.format == PuzzleFormat::url ||
      (allows(PuzzleFormat::url) && !lists_pieces && has_viewer_url(text)))
    return with_options(pieces_of_url(text), options);
  if (allows(PuzzleFormat::json) && !json.empty())
    return with_options(parse_puzzle_json(json, options), options);
  if (options.format == PuzzleFormat::json)
    throw InputError(R"(a JSON puzzle is an object, with "width", "height" and "pieces")");
  return read_piece_table(tables_in(text, TableOf::pieces), options);
}

std::string description_of(const RawPuzzle& raw, const Puzzle& puzzle, const NumberedPieces& colours,
                           bool rim_inside) {
  std::string description =
      concat(raw.columns ? "columns " + to_string(*raw.columns)
                         : concat("format ", to_string(raw.format), " (sides ", sides_of(raw.format), ")"),
             ": ", to_string(puzzle.size), raw.size || !puzzle.has_rim ? "" : " by its rim", ", ",
             puzzle.pieces.size(), " pieces");
  if (raw.last_title_line > 0)
    description += concat(" below a title that ends on line ", raw.last_title_line);
  if (!puzzle.has_rim) description += rim_inside ? ", a rim that may meet inside" : ", no rim";
  if (puzzle.match == Match::halves) description += ", halves join";
  if (colours.names[0] != "0") description += ", rim " + in_quotes(colours.names[0]);
  if (!puzzle.pieces_turn) description += ", no turning";
  if (!raw.ids.empty()) description += ", pieces renumbered from 1";
  if (colours.is_renumbered) description += ", colours renumbered in order";
  return description;
}

/// Throws InputError if counting shows that the pieces have no solution. A wrong reading shows in the same
/// way, so one that was detected is held to more, and is named.
void check_reading(const RawPuzzle& raw, const PuzzleReading& reading, const ColourNames& names,
                   const ReadOptions& options) {
  const Puzzle& puzzle = reading.puzzle;
  FirstError error;
  error.attempt([&] { check_fillable(puzzle, names); });
  const std::string for_tiles = concat(
      puzzle.has_rim && !rim_closes(puzzle) ? "; if the rim's colour may also meet inside, --rim-inside" : "",
      "; for TetraVex, --rim none --turning no");
  if (raw.confirmation.empty()) {
    const bool is_rim_in_doubt = puzzle.has_rim && !options.rim && !rim_closes(puzzle);
    return error.rethrow(is_rim_in_doubt ? ". If 0 is not the rim, give --rim" + for_tiles : "");
  }
  const std::string advice =
      concat(". It was read as ", reading.description, puzzle.has_rim && names[0] == "0" ? ", rim '0'" : "",
             ". If that is wrong, give --columns or --rim", for_tiles);
  error.rethrow(advice);
  if (const std::string fault = puzzle.match == Match::same ? frame_fault(puzzle) : ""; !fault.empty()) {
    throw InputError(concat("the pieces cannot fill a ", to_string(puzzle.size), " board: ", fault, advice,
                            ". If it is right, give ", raw.confirmation));
  }
}

/// Without any, the option was a mistake, and every count would be 0.
void expect_some_halves(const Puzzle& puzzle) {
  std::set<Colour> colours;
  for (const Piece& piece : puzzle.pieces) colours.insert(piece.begin(), piece.end());
  const auto has_other_half = [&](Colour colour) {
    return colour != Colour::rim && colours.contains(other_half(colour));
  };
  if (puzzle.size.squares() > 1 && std::ranges::none_of(colours, has_other_half))
    throw InputError(
        "--match halves needs colours that differ by a mark, such as A and a, 2 and -2, or 1H and 1T");
}

PuzzleReading finish(RawPuzzle& raw, const ReadOptions& options) {
  const Size size = size_of(raw, options.rim_inside);
  const std::string rim = raw.rim.value_or(sides_showing(raw.pieces, "0") > 0 ? "0" : no_rim);
  if (options.rim && rim != no_rim && sides_showing(raw.pieces, rim) == 0)
    throw InputError(concat("--rim is ", in_quotes(rim), ", but no side has that colour"));
  if (options.rim_inside && sides_showing(raw.pieces, rim) == 0)
    throw InputError("--rim-inside needs the rim's colour: give --rim");
  const Match match = raw.match.value_or(Match::same);
  const NumberedPieces colours = (match == Match::halves ? numbered_halves : numbered)(raw.pieces, rim);
  const std::vector<std::string> names(colours.names.begin(), colours.names.end());
  Puzzle puzzle{size,
                colours.pieces,
                raw.hints,
                rim != no_rim && !options.rim_inside,
                raw.pieces_turn.value_or(true),
                raw.name};
  puzzle.match = match;
  if (options.rim_inside) puzzle.rules = rim_rules(size, Colour::rim);
  for (const std::string& rule : raw.rules)
    puzzle.rules.push_back(parse_rule(rule, colours.is_renumbered ? names : std::vector<std::string>{}));
  if (match == Match::halves && options.match) expect_some_halves(puzzle);
  std::ranges::stable_sort(puzzle.hints, {}, &Hint::square);
  check_puzzle(puzzle);
  if (!options.renumber && !raw.ids.empty()) {
    puzzle.ids = raw.ids;
    raw.warnings.push_back(concat("its ids are not 1 to ", raw.ids.size(),
                                  ", and results number the pieces so: --renumber confirms that"));
  }
  PuzzleReading reading{puzzle, raw.format, description_of(raw, puzzle, colours, options.rim_inside), names};
  try {
    check_reading(raw, reading, colours.names, options);
  } catch (const InputError& error) {
    if (options.must_be_fillable) throw;
    if (!raw.confirmation.empty()) raw.warnings.emplace_back(error.what());
  }
  return reading;
}

ReadOptions checked(ReadOptions options) {
  if (options.size) check_size(*options.size);
  if (options.rim) options.rim = lower_case(*options.rim) == no_rim ? no_rim : colour_name(*options.rim);
  if (const auto& columns = options.columns) {
    const auto is_for_boards = [](Column field) { return field > Column::piece0; };
    if (!has_all_sides(*columns) || columns->rows_up || std::ranges::any_of(columns->fields, is_for_boards))
      throw InputError("--columns takes each of the four sides once, and perhaps id and -, not " +
                       in_quotes(to_string(*columns)));
    if (options.format == PuzzleFormat::csv) throw InputError("format csv has its own columns");
  }
  return options;
}

}  // namespace

PuzzleReading parse_puzzle(std::string_view bytes, const ReadOptions& options, std::string_view source) {
  const ReadOptions settings = checked(options);
  RawPuzzle raw;
  PuzzleReading reading = with_source(source, [&] {
    raw = parse_any(decoded_text(bytes), settings);
    return finish(raw, settings);
  });
  for (const std::string& warning : raw.warnings) {
    if (options.on_warning) options.on_warning(concat(source, ": ", warning));
  }
  return reading;
}

PuzzleReading read_puzzle(const std::filesystem::path& file, const ReadOptions& options) {
  return parse_puzzle(read_bytes(file), options, source_name(file));
}

Puzzle load_puzzle(const std::filesystem::path& file, const ReadOptions& options) {
  return read_puzzle(file, options).puzzle;
}

}  // namespace edgematch
