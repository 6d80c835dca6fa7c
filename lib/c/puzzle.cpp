// Puzzles, and the files of their boards.
#include "call.hpp"
#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

edgematch_puzzle::edgematch_puzzle(Puzzle given) : puzzle(std::move(given)) {
  check_puzzle(puzzle);
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) colours.push_back(static_cast<std::uint8_t>(colour));
  }
  Board board(puzzle.size);
  for (const Hint& hint : puzzle.hints) board[hint.square] = hint.placement;
  hints = array_of(board);
}

template <class Read>
static edgematch_puzzle* read_with(const edgematch_options* options, edgematch_error** error, Read read) {
  return create(error, [&] {
    Call call(options, "reading a puzzle");
    return edgematch_puzzle(read(call.read<ReadOptions>()));
  });
}

edgematch_puzzle* edgematch_puzzle_load(const char* path, const edgematch_options* options,
                                        edgematch_error** error) {
  return read_with(options, error, [&](const ReadOptions& own) { return load_puzzle(path_at(path), own); });
}

edgematch_puzzle* edgematch_puzzle_parse(const char* bytes, size_t length, const edgematch_options* options,
                                         edgematch_error** error) {
  return read_with(options, error, [&](const ReadOptions& own) {
    return parse_puzzle({array_at(bytes, length, "bytes").data(), length}, own).puzzle;
  });
}

edgematch_puzzle* edgematch_puzzle_new(int width, int height, const uint8_t* colours, size_t length,
                                       unsigned flags, edgematch_error** error) {
  return create(error, [&] {
    if ((flags & ~unsigned{EDGEMATCH_NO_RIM | EDGEMATCH_NO_TURNS | EDGEMATCH_HALVES}) != 0)
      throw InputError("the flags " + std::to_string(flags) + " have a bit that this release does not know");
    if (length % 4 != 0 || length > 4 * max_pieces)
      throw InputError(std::to_string(length) + " colours are not four for each of at most 1,024 pieces");
    Puzzle puzzle{.size = {width, height},
                  .pieces = std::vector<Piece>(length / 4),
                  .has_rim = (flags & EDGEMATCH_NO_RIM) == 0,
                  .pieces_turn = (flags & EDGEMATCH_NO_TURNS) == 0,
                  .match = (flags & EDGEMATCH_HALVES) == 0 ? Match::same : Match::halves};
    const auto sides = array_at(colours, length, "colours");
    for (std::size_t side = 0; side < length; ++side) puzzle.pieces[side / 4][side % 4] = Colour{sides[side]};
    return edgematch_puzzle(std::move(puzzle));
  });
}

edgematch_puzzle* edgematch_puzzle_with_hints(const edgematch_puzzle* puzzle, const int16_t* board,
                                              size_t length, edgematch_error** error) {
  return create(error, [&] {
    Puzzle copy = puzzle_of(puzzle);
    copy.hints = length == 0 ? std::vector<Hint>{} : board_at(puzzle, board, length).as_hints();
    return edgematch_puzzle(std::move(copy));
  });
}

edgematch_puzzle* edgematch_puzzle_with_rule(const edgematch_puzzle* puzzle, const char* rule,
                                             edgematch_error** error) {
  return create(error, [&] {
    Puzzle copy = puzzle_of(puzzle);
    copy.rules.push_back(parse_rule(required(rule, "rule")));
    return edgematch_puzzle(std::move(copy));
  });
}

void edgematch_puzzle_free(edgematch_puzzle* puzzle) { delete puzzle; }

int edgematch_puzzle_width(const edgematch_puzzle* puzzle) { return puzzle ? puzzle->puzzle.size.width : 0; }
int edgematch_puzzle_height(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->puzzle.size.height : 0;
}
size_t edgematch_puzzle_piece_count(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->puzzle.pieces.size() : 0;
}
const uint8_t* edgematch_puzzle_colours(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->colours.data() : nullptr;
}
size_t edgematch_puzzle_board_length(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->hints.size() : 0;
}
const int16_t* edgematch_puzzle_hints(const edgematch_puzzle* puzzle) {
  return puzzle ? puzzle->hints.data() : nullptr;
}

edgematch_code edgematch_board_load(const edgematch_puzzle* puzzle, const char* path, int16_t* board,
                                    size_t length, const edgematch_options* options,
                                    edgematch_error** error) {
  return attempt(error, [&] {
    Call call(options, "reading a board");
    auto own = call.read<BoardReadOptions>();
    own.on_note = call.on_warning();
    board_to_array(load_board(path_at(path), puzzle_of(puzzle), own), array_at(board, length, "board"));
  });
}

/// A copy for the caller of the text that `make` returns.
template <class Make>
static char* new_text(edgematch_error** error, Make make) {
  std::unique_ptr<char[]> copy;
  attempt(error, [&] {
    const std::string text = make();
    copy = std::make_unique<char[]>(text.size() + 1);
    text.copy(copy.get(), text.size());
  });
  return copy.release();
}

char* edgematch_board_format(const edgematch_puzzle* puzzle, const int16_t* board, size_t length,
                             const char* format, edgematch_error** error) {
  return new_text(error, [&] {
    return format_board(puzzle_of(puzzle), board_at(puzzle, board, length),
                        parse_board_format(required(format, "format")));
  });
}

char* edgematch_puzzle_format(const edgematch_puzzle* puzzle, const char* format, edgematch_error** error) {
  return new_text(error, [&] {
    return format_puzzle(puzzle_of(puzzle), parse_puzzle_format(required(format, "format")));
  });
}

void edgematch_text_free(char* text) { delete[] text; }
