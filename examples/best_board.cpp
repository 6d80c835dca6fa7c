// Looks for a puzzle's best board for a few seconds, and shows each better one.
#include <edgematch/edgematch.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw edgematch::InputError("usage: best_board PUZZLE");
  const edgematch::Puzzle puzzle = edgematch::load_puzzle(argv[1]);
  edgematch::Solver solver;

  const auto show = [&](const edgematch::Board& board, edgematch::Score score) {
    std::cerr << static_cast<int>(score) << ' ' << edgematch::viewer_url(puzzle, board).value_or("") << '\n';
  };
  const edgematch::MaximizeResult result =
      solver.maximize(puzzle, {.time_limit = std::chrono::seconds(5), .on_improvement = show});

  std::cout << edgematch::format_board(puzzle, result.boards.front());
  return 0;
} catch (const edgematch::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
