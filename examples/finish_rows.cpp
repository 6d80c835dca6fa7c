// Your own solver makes the first rows of many boards; the device finishes them, all with one kernel.
#include <edgematch/edgematch.hpp>
#include <iostream>

namespace em = edgematch;

// Stands in for your solver: a backtracker that lists the ways to fill the first `squares` squares.
static void list_starts(const em::Puzzle& puzzle, int squares, em::Board& board, int next,
                        std::vector<em::Board>& starts) {
  constexpr std::size_t enough = 20'000;
  if (next == squares) {
    starts.push_back(board);
    return;
  }
  const em::Square square{next / puzzle.size.width, next % puzzle.size.width};
  for (std::size_t move = 0; move < 4 * puzzle.pieces.size() && starts.size() < enough; ++move) {
    const em::Placement placement{static_cast<em::PieceNumber>(move / 4 + 1),
                                  static_cast<em::Turns>(move % 4)};
    if (square.column > 0 &&
        puzzle.shown(placement)[3] != puzzle.shown(*board[{square.row, square.column - 1}])[1])
      continue;
    board[square] = placement;
    if (em::verify(puzzle, board).faults.empty()) list_starts(puzzle, squares, board, next + 1, starts);
  }
  board[square].reset();
}

int main(int argc, char** argv) try {
  if (argc != 2) throw em::InputError("usage: finish_rows PUZZLE");
  em::Puzzle puzzle = em::load_puzzle(argv[1]);
  puzzle.hints.clear();
  em::Board board(puzzle.size);
  std::vector<em::Board> starts;
  list_starts(puzzle, puzzle.size.width, board, 0, starts);

  em::Solver solver;
  em::Count solutions;
  for (const em::Completion& completion : solver.complete(puzzle, starts, {.boards_each = 1})) {
    if (solutions == 0 && !completion.boards.empty()) {
      std::cout << "start " << completion.index << " leads to\n"
                << em::format_board(puzzle, completion.boards.front());
    }
    solutions += completion.solutions;
  }
  std::cout << starts.size() << " starts have " << solutions << " solutions\n";
  return 0;
} catch (const em::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
