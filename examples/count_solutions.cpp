// Counts a puzzle's solutions, with a progress callback and a time limit.
#include <edgematch/edgematch.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw edgematch::InputError("usage: count_solutions PUZZLE");
  const edgematch::Puzzle puzzle = edgematch::load_puzzle(argv[1]);
  edgematch::Solver solver;  // every GPU, or else the CPU

  const auto show = [](const edgematch::Progress& now) {
    std::cerr << static_cast<int>(100 * now.share_done) << "%\r";
  };
  const auto warn = [](const std::string& message) { std::cerr << message << '\n'; };
  const edgematch::Result result =
      solver.count(puzzle, {.time_limit = std::chrono::minutes(1), .on_progress = show, .on_warning = warn});

  // A search that was stopped gives only a lower bound.
  std::cout << (result.complete() ? "exactly " : "at least ") << result.solutions << " solutions\n";
  return 0;
} catch (const edgematch::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
