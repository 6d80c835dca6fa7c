// Streams ways to fill a region, and stops from the callback.
#include <edgematch/edgematch.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) throw edgematch::InputError("usage: list_blocks PUZZLE");
  edgematch::Problem problem = edgematch::load_puzzle(argv[1]);
  problem.region = edgematch::parse_squares("A1:B2");

  edgematch::Solver solver;
  int shown = 0;
  solver.solve(problem, [&](const edgematch::Board& board) {
    for (const edgematch::Square square : problem.region)
      std::cout << edgematch::to_string(*board[square]) << ' ';
    std::cout << '\n';
    return ++shown < 10 ? edgematch::Next::more : edgematch::Next::stop;
  });
  std::cout << "of " << solver.count(problem).solutions << " corner blocks\n";
  return 0;
} catch (const edgematch::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
