#include "support.hpp"

#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <set>

#include "exact/reference.hpp"
#include "model/text.hpp"

namespace test {

std::filesystem::path fresh_path() {
  struct Folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / detail::concat("edgematch-test-", std::random_device()());
    int files = 0;
    ~Folder() {
      std::error_code ignored;
      std::filesystem::remove_all(path, ignored);
    }
  };
  static Folder folder;
  std::filesystem::create_directories(folder.path);
  return folder.path / std::to_string(++folder.files);
}

std::string bytes_in(const std::filesystem::path& file) {
  return detail::concat(std::ifstream(file, std::ios::binary).rdbuf());
}

SolverOptions on_device(const Tuning& tuning, std::size_t devices) {
  const char* setting = std::getenv("EDGEMATCH_DEVICE");
  const auto selection = DeviceSelection::parse(setting == nullptr || *setting == '\0' ? "cpu" : setting);
  const DeviceIndex device =
      Solver({.devices = selection, .tuning_file = fresh_path()}).devices().front().index;
  return {.devices = {DeviceSelection::Kind::listed, std::vector(devices, device)},
          .tuning = tuning,
          .tuning_file = fresh_path()};
}

Generated planted(Size size, std::uint64_t seed, int frame_colours, int inner_colours) {
  return generate({.size = size,
                   .seed = Seed{seed},
                   .frame_colours = frame_colours,
                   .inner_colours = inner_colours,
                   .allow_twins = true});
}

const Puzzle& small_puzzle() {
  static const Puzzle puzzle =
      generate({.size = {5, 5}, .seed = Seed{1}, .frame_colours = 2, .inner_colours = 4}).puzzle;
  return puzzle;
}

static std::string picture(const Puzzle& puzzle, const Board& board, int quarter_turns) {
  Size size = board.size();
  std::vector<Hint> pieces = board.as_hints();
  for (int turn = 0; turn < quarter_turns; ++turn) {
    for (Hint& hint : pieces) {
      hint.square = {hint.square.column, size.height - 1 - hint.square.row};
      hint.placement.turns = static_cast<Turns>((static_cast<int>(hint.placement.turns) + 1) % 4);
    }
    std::swap(size.width, size.height);
  }
  std::string text(static_cast<std::size_t>(4) * size.squares(), '.');
  for (const Hint& hint : pieces) {
    for (int side = 0; side < 4; ++side) {
      text[4 * (hint.square.row * size.width + hint.square.column) + side] =
          static_cast<char>('0' + static_cast<int>(puzzle.shown(hint.placement)[side]));
    }
  }
  return to_string(size) + text;
}

std::string look_of(const Problem& problem, const Board& board) {
  const Puzzle& puzzle = problem.puzzle;
  Board hints(puzzle.size);
  for (const Hint& hint : puzzle.hints) hints[hint.square] = hint.placement;
  std::string least = picture(puzzle, board, 0);
  const bool rotates = puzzle.pieces_turn && std::ssize(board.as_hints()) == puzzle.size.squares();
  for (int turns = 1; rotates && turns < 4; ++turns) {
    if (picture(puzzle, hints, turns) == picture(puzzle, hints, 0))
      least = std::min(least, picture(puzzle, board, turns));
  }
  return least;
}

static void for_each_solution(const Problem& problem, const std::function<void(const Board&)>& visit) {
  const detail::CheckedProblem checked(problem);
  detail::reference_search(checked, {.order = checked.open, .pin = {}}, {}, [&](const detail::Path& leaf) {
    Board board = checked.hinted;
    for (std::size_t level = 0; level < leaf.size(); ++level)
      board[checked.open[level]] = detail::placement_of(leaf[level]);
    visit(board);
  });
}

std::vector<Board> solutions_of(const Problem& problem) {
  std::vector<Board> boards;
  for_each_solution(problem, [&](const Board& board) { boards.push_back(board); });
  return boards;
}

Truth truth_of(const Problem& problem) {
  Count solutions;
  std::set<std::string> looks;
  for_each_solution(problem, [&](const Board& board) {
    solutions += 1;
    looks.insert(look_of(problem, board));
  });
  const bool whole_board = detail::CheckedProblem(problem).whole_board;
  return {solutions, whole_board ? std::optional<Count>(looks.size()) : std::nullopt, looks.size()};
}

Tally tally_of(const Problem& problem, const std::vector<Board>& solutions) {
  std::map<std::pair<Square, Placement>, Count> counts;
  for (const Board& board : solutions) {
    for (const auto& [square, placement] : board.as_hints()) {
      if (problem.region.empty() || std::ranges::count(problem.region, square) > 0)
        counts[{square, placement}] += 1;
    }
  }
  Tally tally;
  for (const auto& [key, count] : counts) tally.push_back({key.first, key.second, count});
  return tally;
}

}  // namespace test
