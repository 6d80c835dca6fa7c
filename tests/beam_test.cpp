// The beam search on a device.
#include "guided/device_beam.hpp"
#include "guided/host_beam.hpp"
#include "guided/score_plan.hpp"
#include "support.hpp"

namespace test {
namespace {

using namespace detail;

// A CPU's, a GPU's, and one whose groups overflow their stage.
const std::array<BeamLayout, 3> layouts{{{1, 128}, {32, 128}, {4, 2}}};

std::size_t mismatches_of(const ScoreTree& score_tree, const Path& path) {
  Board board = score_tree.problem().hinted;
  for (int level = 0; level < std::ssize(path); ++level)
    board[score_tree.matching().level(level).square] = placement_of(path[level]);
  return verify(score_tree.problem().puzzle, board).mismatches.size();
}

std::size_t fewest_mismatches(const ScoreTree& score_tree, const std::vector<Path>& paths) {
  std::size_t fewest = SIZE_MAX;
  for (const Path& path : paths) fewest = std::min(fewest, mismatches_of(score_tree, path));
  return fewest;
}

std::vector<Path> children_of(const ScoreTree& score_tree, const Path& parent, std::size_t most_wrong) {
  const Square square = score_tree.matching().level(static_cast<int>(parent.size())).square;
  const std::size_t allowed = mismatches_of(score_tree, parent) + most_wrong;
  std::vector<Path> children;
  for (const Move move : legal_moves(score_tree.problem(), square)) {
    if (!score_tree.matching().available_after(parent)[piece_of(move)]) continue;
    Path child = parent;
    child.push_back(move);
    if (mismatches_of(score_tree, child) <= allowed) children.push_back(child);
  }
  return children;
}

/// The next level of a beam that has room for everything, from the rules alone.
std::vector<Path> next_level(const ScoreTree& score_tree, const std::vector<Path>& parents, bool may_break) {
  std::vector<Path> level;
  for (const Path& parent : parents) {
    std::vector<Path> children = children_of(score_tree, parent, may_break ? 1 : 0);
    if (children.empty() && may_break) children = children_of(score_tree, parent, 4);
    level.insert(level.end(), children.begin(), children.end());
  }
  return level.empty() && !may_break ? next_level(score_tree, parents, true) : level;
}

bool go_on(int /*level*/, std::uint64_t /*members*/) { return true; }

}  // namespace

TEST_CASE("a beam with room for everything has every member, and picks the best", "[maximize]") {
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  for (std::uint64_t seed = 0; seed < 18; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const bool has_rim = seed % 4 != 3;
    Puzzle puzzle = generate({.size = has_rim ? Size{4, 3} : Size{3, 2},
                              .seed = Seed{seed},
                              .frame_colours = 4,
                              .inner_colours = 3,
                              .hints = static_cast<int>(seed % 2 + 1)})
                        .puzzle;
    puzzle.has_rim = has_rim;
    for (int spoilt = 0; spoilt < 3; ++spoilt) {
      Piece& piece = puzzle.pieces[random.below(puzzle.pieces.size())];
      *std::max_element(piece.begin(), piece.end()) = Colour{9};
    }
    const CheckedProblem problem(puzzle, Goal::best_board);
    FillOrder order = problem.open;
    if (seed % 5 < 2) random.shuffle(order);
    const ScoreTree score_tree(problem, order, {});
    const Path start = seed % 2 == 0 ? children_of(score_tree, {}, 4).back() : Path{};
    BeamRun run{start, score_tree.depth(), 200'000, static_cast<int>(seed % 7) + 2, 200'000};

    std::vector<Path> expected{start};
    std::vector<std::uint64_t> expected_widths;
    for (auto level = static_cast<int>(start.size()); level < score_tree.depth(); ++level) {
      expected = next_level(score_tree, expected, level >= run.first_break);
      expected_widths.push_back(expected.size());
    }

    DeviceBeam beam(devices.front(), sources, score_tree, layouts[seed % layouts.size()]);
    std::vector<std::uint64_t> widths;
    std::vector<Path> paths = beam.run(run, random, [&](int /*level*/, std::uint64_t members) {
      widths.push_back(members);
      return true;
    });
    REQUIRE(widths == expected_widths);
    std::sort(paths.begin(), paths.end());
    REQUIRE(paths == expected);

    run.wanted = 1;
    REQUIRE(fewest_mismatches(score_tree, beam.run(run, random, go_on)) ==
            fewest_mismatches(score_tree, expected));
  }
}

TEST_CASE("a beam stays nearly full, and beats one that only counts mismatches", "[maximize]") {
  constexpr std::size_t width = 3000;
  auto devices = open_devices(on_device().devices, Seconds{60});
  const CheckedProblem problem(generate({.size = {14, 14}, .hints = 1}).puzzle, Goal::best_board);
  const ScoreTree score_tree(problem, problem.open, {});
  Random random(0);
  const std::size_t plain =
      verify(problem.puzzle, finish_board(score_tree, {}, width, random)).mismatches.size();
  for (const BeamLayout layout : layouts) {
    DeviceBeam beam(devices.front(), KernelSources({}), score_tree, layout);
    std::uint64_t nodes = 0;
    const auto paths =
        beam.run({{}, score_tree.depth(), width, 120, 10}, random, [&](int /*level*/, std::uint64_t members) {
          nodes += members;
          return members <= width;
        });
    CHECK(fewest_mismatches(score_tree, paths) < plain);
    CHECK(paths.size() <= 10);
    CHECK(nodes > width * score_tree.depth() * 3 / 4);
    CHECK(beam.run({{}, score_tree.depth(), width, 120, 10}, random,
                   [](int level, std::uint64_t) { return level < 50; })
              .empty());
  }
}

}  // namespace test
