// The C++ side of complete_batch.py: prints the solutions of a file of board arrays, and the median time.
#include <algorithm>
#include <edgematch/edgematch.hpp>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
  using namespace edgematch;
  if (argc != 4) {
    std::cerr << "usage: complete_batch PUZZLE ARRAYS REPEATS\n";
    return 2;
  }
  const Puzzle puzzle = load_puzzle(argv[1]);
  std::vector<Board> boards;
  std::vector<std::int16_t> array(array_length(puzzle.size));
  std::ifstream file(argv[2], std::ios::binary);
  while (file.read(reinterpret_cast<char*>(array.data()), std::ssize(array) * 2))
    boards.push_back(board_from_array(puzzle.size, array));

  Solver solver;
  Count solutions;
  std::vector<Seconds> times(std::stoul(argv[3]));
  for (Seconds& time : times) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Completion> completions = solver.complete(puzzle, boards);
    time = std::chrono::steady_clock::now() - start;
    solutions = 0;
    for (const Completion& completion : completions) solutions += completion.solutions;
  }
  std::ranges::sort(times);
  std::cout << solutions << ' ' << times.at(times.size() / 2).count() << '\n';
}
