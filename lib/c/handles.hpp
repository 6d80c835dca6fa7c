#pragma once

// The handles that several files use. Each holds all that its functions return, so that those cannot fail.
#include "call.hpp"

struct edgematch_puzzle {
  /// Throws InputError if it is beyond the limits, or its hints contradict each other.
  explicit edgematch_puzzle(edgematch::Puzzle given);

  edgematch::Puzzle puzzle;
  std::vector<std::uint8_t> colours;
  std::vector<std::int16_t> hints;
};

struct edgematch_solver {
  edgematch::Solver solver;
  std::string json;
};

struct edgematch_result {
  explicit edgematch_result(const edgematch::Result& result);

  edgematch_status status;
  bool is_whole;
  std::string solutions;
  std::optional<std::string> distinct;
  std::string nodes;
  std::optional<edgematch::Tally> tally;
  std::string json;
};

namespace edgematch::c {

inline const Puzzle& puzzle_of(const edgematch_puzzle* handle) { return required(handle, "puzzle")->puzzle; }
inline Solver& solver_of(edgematch_solver* handle) { return required(handle, "solver")->solver; }

inline Board board_at(const edgematch_puzzle* puzzle, const std::int16_t* board, std::size_t length) {
  return board_from_array(puzzle_of(puzzle).size, array_at(board, length, "board"));
}

inline std::vector<std::int16_t> array_of(const Board& board) { return boards_to_array({&board, 1}); }

inline std::filesystem::path path_at(const char* utf8) {
  const std::string_view text = required(utf8, "path");
  return std::u8string(text.begin(), text.end());
}

/// Hands each board to a caller's callback, as an array.
inline BoardCallback handing_to(edgematch_board_callback on_board, void* user) {
  return [on_board = required(on_board, "on_board"), user,
          array = std::vector<std::int16_t>()](const Board& board) mutable {
    array.resize(array_length(board.size()));
    board_to_array(board, array);
    return Call::next_after(on_board(user, array.data(), array.size()));
  };
}

}  // namespace edgematch::c
