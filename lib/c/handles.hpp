#pragma once

// The handles that several files use. Each holds all that its functions return, so that those cannot fail.
#include "errors.hpp"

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
  std::string json;
};

namespace edgematch::c {

inline const Puzzle& puzzle_of(const edgematch_puzzle* handle) { return required(handle, "puzzle")->puzzle; }
inline Solver& solver_of(edgematch_solver* handle) { return required(handle, "solver")->solver; }

inline Board board_at(const edgematch_puzzle* puzzle, const std::int16_t* board, std::size_t length) {
  return board_from_array(puzzle_of(puzzle).size, array_at(board, length, "board"));
}

inline std::vector<std::int16_t> array_of(const Board& board) { return boards_to_array({&board, 1}); }

}  // namespace edgematch::c
