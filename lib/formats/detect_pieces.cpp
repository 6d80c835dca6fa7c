// Chooses among the readings of a table of pieces. docs/formats.md lists the evidence.
#include <map>

#include "formats/halves.hpp"
#include "formats/piece_table.hpp"
#include "model/evidence.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr const char* header_or_piece =
    "this may be a header or a spare piece: put # before it, or move it down";

/// What speaks for a reading, the weakest first.
enum class Proof {
  none,
  fits_unturned,
  other_rim_closes,
  tetravex_digits,
  rim_closes,
  tetravex_digits_that_fit,
};

struct PieceReading {
  RawPuzzle raw;
  Columns columns;
  std::vector<Row> records;
  Proof proof = Proof::none;
  /// Between equal proofs: what every solvable set has, then votes, then having skipped nothing.
  std::array<int, 5> signs{};
  /// For pieces with no rim that are taken not to turn.
  std::optional<bool> fits_as_they_lie{};
  /// Whether it has a rim that may be a colour like the others.
  bool has_weak_rim = false;
  /// Why it needs an option, if it wins.
  std::optional<LineError> doubt{};

  [[nodiscard]] auto rank() const { return std::pair(proof, signs); }
};

/// Judges the readings of one table under one layout, which differ in their rim.
class Judge {
 public:
  Judge(const TextTable& table, const PieceLayout& layout, const ReadOptions& options)
      : table_(table),
        layout_(layout),
        options_(options),
        numbers_(header_numbers(table)),
        records_(table.records(layout.columns, "a piece")),
        raw_(read_pieces(records_, layout)) {
    check_piece_count(records_.size());
    const std::size_t per_row = table.width / layout.columns.fields.size();
    const bool is_grid =
        numbers_.empty() && table.rows.size() > 1 && (per_row > 1 || options.format == PuzzleFormat::editor);
    raw_.size = size_among(is_grid ? std::vector<std::uint64_t>{per_row, table.rows.size()} : numbers_,
                           records_.size());
    if (raw_.size && options.format == PuzzleFormat::julia && !is_grid)
      std::swap(raw_.size->width, raw_.size->height);
    if (options.size) raw_.size = options.size;
    for (const Row& title : table.titles) {
      if (title.line < records_[0].line) raw_.last_title_line = title.line;
    }

    if (numbers_.empty() && per_row > 1) usual_format_ = PuzzleFormat::editor;
    if (raw_.size && numbers_.size() == 1) usual_format_ = PuzzleFormat::inf6102;
    if (raw_.size && numbers_.size() == 2) usual_format_ = PuzzleFormat::brendan;
    if (table.is_packed) usual_format_ = PuzzleFormat::tetravex;
    // Nothing proves the order of such pieces' sides, but their lists go round each piece.
    if (!usual_format_ && (options.match == Match::halves || options.rim_inside))
      usual_format_ = PuzzleFormat::cyclic;
    if (options.format || layout.format == PuzzleFormat::csv) usual_format_ = layout.format;
    is_usual_order_ = usual_format_ && sides_of(*usual_format_) == sides_of(layout.format);
    if (is_usual_order_) raw_.format = *usual_format_;
    if (layout.format != PuzzleFormat::csv && layout.columns != parse_columns(sides_of(raw_.format)))
      raw_.columns = layout.columns;
  }

  /// The plainest first. Besides 0, a colour may be the rim if it has as many sides as a rim.
  [[nodiscard]] std::vector<std::string> rims() const {
    if (options_.rim || options_.format == PuzzleFormat::tetravex) return {options_.rim.value_or(no_rim)};
    if (options_.rim_inside) return {"0"};
    std::map<std::string, std::size_t> sides;
    for (const RawPiece& piece : raw_.pieces) {
      for (const std::string& colour : piece) ++sides[colour];
    }
    std::vector<std::string> rims{sides.contains("0") ? "0" : no_rim};
    for (const auto& [colour, count] : sides) {
      const auto size = options_.size ? options_.size : size_by_rim(records_.size(), count);
      if (colour != "0" && size && std::cmp_equal(count, 2 * (size->width + size->height)))
        rims.push_back(colour);
    }
    if (rims[0] != no_rim) rims.emplace_back(no_rim);
    return rims;
  }

  /// Empty if the reading is a guess that nothing proves. Throws InputError if it cannot be right.
  [[nodiscard]] std::optional<PieceReading> reading(const std::string& rim, bool is_plainest_rim) const {
    PieceReading reading{raw_, layout_.columns, records_};
    RawPuzzle& raw = reading.raw;
    raw.rim = rim;
    raw.pieces_turn = options_.pieces_turn;
    raw.match = options_.match;
    // A rim is often -1, beside a colour 1. Any other that is half of a colour may close only by chance.
    if (!options_.match) expect_no_halves(records_, layout_.columns, options_.rim || rim == "-1" ? rim : "");
    const bool has_words = has_words_as_colours(rim);
    Puzzle puzzle{.pieces = joining_themselves(raw.pieces, rim),
                  .has_rim = rim != no_rim && !options_.rim_inside,
                  .pieces_turn = options_.pieces_turn.value_or(true)};
    const bool closes = settle_size(raw, puzzle);
    if (closes) reading.proof = rim == "0" || options_.rim ? Proof::rim_closes : Proof::other_rim_closes;
    if (puzzle.has_rim) {
      const FrameSigns frame = frame_signs(puzzle.pieces);
      reading.signs = {colours_can_pair(puzzle), frame.has_corners, frame.pairs_up,
                       int{frame.has_own_colours} + int{is_usual_order_}};
      reading.has_weak_rim = is_weak_rim(puzzle, frame);
    }
    const bool turns_by_default = options_.match == Match::halves || options_.rim_inside;
    if (!puzzle.has_rim && turns_by_default) {
      raw.pieces_turn = puzzle.pieces_turn;
      reading.signs = {0, 0, 0, is_usual_order_};
    }
    const bool is_order_proven =
        !puzzle.has_rim && !turns_by_default && weigh_tiles(puzzle, has_words, reading);
    const bool is_proven = closes || is_order_proven;

    const bool is_whole = is_proven && std::ssize(records_) == puzzle.size.squares();
    reading.signs.back() = is_whole && !table_.is_header_in_doubt && !layout_.skips_by_guess;
    if (!is_whole && !is_header_plain()) refuse_header();
    if (table_.is_header_in_doubt && !(closes && is_doubt_resolved(puzzle.size))) return std::nullopt;
    if (layout_.skips_by_guess && !closes) {
      throw LineError(records_[0].line,
                      concat("a piece has 4 numbers, but this line has ", table_.width, ": give --columns"));
    }
    if (has_words && !is_proven && !options_.rim && !turns_by_default)
      throw InputError("no colour closes the rim: give --rim");
    if (!is_plainest_rim && reading.proof == Proof::none) return std::nullopt;
    // Only TetraVex has this order.
    if (layout_.format == PuzzleFormat::tetravex && !is_usual_order_ && !is_order_proven) return std::nullopt;
    note_guesses(reading);
    add_pins(table_, records_, raw);
    return reading;
  }

 private:
  /// For the evidence, the halves of a colour count as that colour.
  [[nodiscard]] std::vector<Piece> joining_themselves(const std::vector<RawPiece>& named,
                                                      const std::string& rim) const {
    if (options_.match != Match::halves) return numbered(named, rim).pieces;
    std::vector<Piece> pieces = numbered_halves(named, rim).pieces;
    for (Piece& piece : pieces) {
      for (Colour& colour : piece) colour = std::min(colour, other_half(colour));
    }
    return pieces;
  }

  [[nodiscard]] bool is_weak_rim(Puzzle puzzle, const FrameSigns& frame) const {
    // A search for solutions refuses these later, with their reason.
    if (!colours_can_pair(puzzle) || !frame_fault(puzzle).empty()) return !options_.must_be_fillable;
    // Among more tiles, no colour makes just the right corners and edges by chance.
    constexpr int most_tiles = 25;
    if (puzzle.size.squares() > most_tiles || frame.has_own_colours || !frame.pairs_up) return false;
    puzzle.pieces_turn = false;
    return !frame_closes(puzzle);
  }

  void note_guesses(PieceReading& reading) const {
    RawPuzzle& raw = reading.raw;
    const std::string columns = "--columns " + to_string(layout_.columns);
    if (!layout_.is_named || !(options_.rim || options_.format || layout_.format == PuzzleFormat::csv))
      raw.confirmation = concat(columns, " --rim ", raw.rim.value_or(""));
    // One number cannot be both a square and turns.
    const std::size_t skipped = layout_.skips_by_guess ? skipped_numbers(records_, layout_) : 0;
    if (skipped == 1) raw.warnings.push_back(concat("a field is skipped: ", columns, " confirms that"));
    if (skipped > 1) {
      reading.doubt.emplace(records_[0].line,
                            concat("beside the sides there are numbers that may place a piece. "
                                   "If they can be skipped, give ",
                                   columns));
    }
    if (table_.is_header_in_doubt && options_.size)
      reading.doubt.emplace(table_.header.back().line, header_or_piece);
    if (reading.fits_as_they_lie == false && !layout_.is_named) {
      raw.warnings.push_back(
          concat("the tiles cannot fill the board unturned if they are read as ", columns,
                 ". Give that to confirm it, or the right order of the sides, or --turning yes"));
      reading.doubt.emplace(records_[0].line, raw.warnings.back());
    }
  }

  /// A few words among numbers are mistakes, and throw LineError.
  [[nodiscard]] bool has_words_as_colours(const std::string& rim) const {
    std::size_t words = 0;
    for (const RawPiece& piece : raw_.pieces)
      words += std::ranges::count_if(
          piece, [&](const std::string& name) { return name != rim && !is_number(name); });
    if (words == 0) return false;
    if (4 * words > 4 * raw_.pieces.size() - sides_showing(raw_.pieces, rim)) return true;
    for (const Row& record : records_) {
      for (const Column side : side_columns) {
        const std::size_t place = place_of(layout_.columns, side).value_or(0);
        if (record.words[place] != rim) static_cast<void>(record.number(place));
      }
    }
    return false;
  }

  /// Returns whether the rim closes. If it closes only in a size of its own, that replaces the file's.
  bool settle_size(RawPuzzle& raw, Puzzle& puzzle) const {
    const auto closes_as = [&](std::optional<Size> size) {
      return size && frame_closes({*size, puzzle.pieces, {}, puzzle.has_rim, puzzle.pieces_turn});
    };
    const auto by_rim = size_by_rim(records_.size(), sides_showing(raw.pieces, raw.rim.value_or("")));
    // Two numbers are a width and a height, unless one is the side or the count of the pieces.
    const bool is_allowed = numbers_.size() != 2 || std::ranges::any_of(numbers_, [&](std::uint64_t number) {
                              return number == records_.size() || size_among({number}, records_.size());
                            });
    if (!options_.size && is_allowed && !closes_as(raw.size) && closes_as(by_rim)) raw.size.reset();
    if (!raw.size && !(is_allowed && by_rim) && !is_header_plain()) refuse_header();
    puzzle.size = size_of(raw, options_.rim_inside);
    return closes_as(puzzle.size);
  }

  /// Weighs pieces without a rim. Returns true if they may well not turn, and fit as they lie.
  bool weigh_tiles(const Puzzle& puzzle, bool has_words, PieceReading& reading) const {
    RawPuzzle& raw = reading.raw;
    const auto zeros = static_cast<int>(sides_showing(raw.pieces, "0"));
    const bool is_tetravex =
        raw.format == PuzzleFormat::tetravex && is_usual_order_ && (options_.format || !has_words);
    // A typing error moves the number of zeros little from that of a rim.
    const bool is_like_tetravex =
        zeros > 0 ? std::abs(zeros - 2 * (puzzle.size.width + puzzle.size.height)) > 2 : numbers_.size() > 2;
    const bool is_guess = !is_tetravex && !options_.pieces_turn && !options_.rim && is_like_tetravex;
    const bool may_not_turn = !options_.pieces_turn.value_or(!is_tetravex && !is_guess);
    const bool may_fit = may_not_turn && may_fill_unturned(puzzle);
    const bool fits = may_fit && std::ssize(puzzle.pieces) == puzzle.size.squares();

    if (fits) reading.proof = Proof::fits_unturned;
    if (is_tetravex) reading.proof = may_fit ? Proof::tetravex_digits_that_fit : Proof::tetravex_digits;
    // Lists of tiles in every order begin with the side, so that header speaks for none.
    const bool is_usual = is_usual_order_ && (options_.format || usual_format_ != PuzzleFormat::inf6102);
    reading.signs = {fits, 0, 0, is_usual && !is_guess};
    if (may_not_turn && !is_guess) {
      raw.pieces_turn = false;
      reading.fits_as_they_lie = may_fit;
    }
    return fits;
  }

  /// True for a header that needs no proof: none, the size, or the count of the pieces.
  [[nodiscard]] bool is_header_plain() const {
    if (table_.is_header_in_doubt) return false;
    return table_.header.empty() || numbers_ == std::vector<std::uint64_t>{records_.size()} ||
           (options_.size ? numbers_.size() <= 2 : raw_.size.has_value());
  }

  /// A row as wide as a piece is header if it gives the size, or ends a long header.
  [[nodiscard]] bool is_doubt_resolved(Size size) const {
    const auto own = numbers_.end() - std::ssize(table_.header.back().words);
    const auto given = size_among({own, numbers_.end()}, records_.size());
    return own - numbers_.begin() > 2 || given == size || given == Size{size.height, size.width};
  }

  [[noreturn]] void refuse_header() const {
    const Row& last = table_.header.back();
    if (numbers_.size() > 2 || numbers_.empty())
      throw LineError(last.line,
                      concat("a piece has ", layout_.columns.fields.size(), " numbers, but this line has ",
                             last.size(), ", and nothing shows that it is a header"));
    Size size;
    try {
      size = checked_size(numbers_.front(), numbers_.back());
    } catch (const InputError& error) {
      throw LineError(last.line, error.what());
    }
    throw LineError(last.line, concat("a ", to_string(size), " board has ", size.squares(),
                                      " pieces, but the file lists ", records_.size()));
  }

  const TextTable& table_;
  const PieceLayout& layout_;
  const ReadOptions& options_;
  std::vector<std::uint64_t> numbers_;
  std::vector<Row> records_;
  RawPuzzle raw_;
  /// The format that the options name, or that files of this shape usually have.
  std::optional<PuzzleFormat> usual_format_;
  bool is_usual_order_ = false;
};

bool lacks_turning(const PieceReading& reading) {
  return reading.raw.rim == no_rim && !reading.raw.pieces_turn.has_value();
}

[[noreturn]] void refuse_all(const std::vector<PieceReading>& readings) {
  std::vector<Alternative> alternatives;
  for (const PieceReading& reading : readings) {
    if (reading.records.size() != readings[0].records.size())
      throw LineError(readings[0].records[0].line, header_or_piece);
    const bool has_own_rim =
        reading.raw.rim != readings[0].raw.rim || reading.raw.rim != readings.back().raw.rim;
    Alternative& alternative = alternatives.emplace_back(
        Alternative{concat("--columns ", to_string(reading.columns),
                           has_own_rim ? " --rim " + reading.raw.rim.value_or("") : "")});
    for (const Row& record : reading.records) {
      const RawPiece piece = sides_in(record, reading.columns);
      alternative.meanings.push_back(concat("up ", in_quotes(piece[up]), ", right ", in_quotes(piece[right]),
                                            ", down ", in_quotes(piece[down]), ", left ",
                                            in_quotes(piece[left])));
    }
  }
  refuse_as_ambiguous(
      readings[0].records, alternatives,
      concat(lacks_turning(readings[0]) ? "with no rim it needs --turning yes or no, and " : "",
             "give --format, or one of these"));
}

struct Contest {
  /// The different readings of the highest rank.
  std::vector<PieceReading> best;
  /// A colour other than 0 that would close a rim.
  std::optional<std::string> closing_rim;
  /// Whether the tiles of some reading fit as they lie.
  bool has_fitting_tiles = false;
  FirstError first_error;
  bool plainest_reads = false;
};

Contest weigh_readings(const std::vector<TextTable>& tables, const ReadOptions& options) {
  Contest contest;
  auto& best = contest.best;
  const auto consider = [&](const PieceReading& reading) {
    if (reading.proof == Proof::other_rim_closes) contest.closing_rim = reading.raw.rim;
    contest.has_fitting_tiles |= reading.raw.rim == no_rim && reading.signs[0] != 0;
    if (!best.empty() && reading.rank() > best[0].rank()) best.clear();
    const auto is_same = [&](const PieceReading& other) {
      return other.raw.pieces == reading.raw.pieces && other.raw.rim == reading.raw.rim;
    };
    if (best.empty() || (reading.rank() == best[0].rank() && std::ranges::none_of(best, is_same)))
      best.push_back(reading);
  };
  for (const TextTable& table : tables) {
    for (const PieceLayout& layout : piece_layouts(table, options)) {
      contest.first_error.attempt([&] {
        const Judge judge(table, layout, options);
        const auto rims = judge.rims();
        for (const std::string& rim : rims) {
          contest.first_error.attempt([&] {
            if (const auto reading = judge.reading(rim, rim == rims[0])) consider(*reading);
          });
          contest.plainest_reads |= !best.empty() && !contest.first_error.has_error();
        }
      });
    }
  }
  return contest;
}

/// Throws if a count of the winning reading would rest on a guess.
void expect_no_doubt(const Contest& contest, const ReadOptions& options) {
  const PieceReading& reading = contest.best[0];
  const RawPuzzle& raw = reading.raw;
  if (contest.closing_rim && raw.rim == no_rim && reading.proof != Proof::tetravex_digits_that_fit) {
    throw InputError(concat("the colour ", in_quotes(*contest.closing_rim), " would close a rim: give --rim ",
                            *contest.closing_rim, ", or else --rim none and --turning yes or no"));
  }
  if (contest.best.size() > 1) refuse_all(contest.best);
  if (lacks_turning(reading)) {
    const bool needs_rim = !options.rim && sides_showing(raw.pieces, "0") > 0;
    throw InputError(
        concat("the pieces have no rim, and the file does not say whether they turn: give --turning "
               "no if they keep their direction, as in TetraVex, or else --turning yes",
               needs_rim ? " --rim none" : ""));
  }
  // A caller who wants no solution may well have tiles that have none.
  const bool may_be_unsolvable =
      reading.fits_as_they_lie == false && !options.must_be_fillable && !contest.has_fitting_tiles;
  if (reading.doubt && !may_be_unsolvable) throw LineError(*reading.doubt);
}

void expect_no_rim_by_chance(const std::vector<TextTable>& tables, const PieceReading& reading,
                             ReadOptions options) {
  if (!reading.has_weak_rim || options.match == Match::halves || options.rim || options.format ||
      options.pieces_turn)
    return;
  options.rim = no_rim;
  options.pieces_turn = false;
  if (!weigh_readings(tables, options).has_fitting_tiles) return;
  throw InputError(
      concat("the pieces also fit as TetraVex tiles, so their rim may be a colour by chance: give --rim ",
             reading.raw.rim.value_or(""), ", or --rim none --turning no"));
}

}  // namespace

RawPuzzle read_piece_table(const std::vector<TextTable>& tables, const ReadOptions& options) {
  if (tables.empty()) throw InputError("there are no pieces in it");
  if (const TextTable& table = tables[0]; table.width == 3 && header_numbers(table).size() == 2)
    throw LineError(table.rows[0].line,
                    "lines of three numbers make a board in Brendan's format, not a puzzle");
  const Contest contest = weigh_readings(tables, options);
  const auto& best = contest.best;
  if (best.empty() || (best[0].proof == Proof::none && !contest.plainest_reads))
    contest.first_error.rethrow();
  if (best.empty()) throw InputError("no layout reads it as a list of pieces: give --columns");
  expect_no_doubt(contest, options);
  expect_no_rim_by_chance(tables, best[0], options);
  return best[0].raw;
}

}  // namespace edgematch::detail
