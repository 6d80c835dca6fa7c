// The guided kernels and the beams that they walk, against plain searches.
#include <cmath>
#include <future>
#include <set>

#include "dispatch/device_pool.hpp"
#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/constants.hpp"
#include "guided/host/host_beams.hpp"
#include "guided/kernel/device_walker.hpp"
#include "guided/kernel/member_format.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

PassCounts count_on_device(const GuidedPlan& plan, Seed seed, Width width,
                           const SolverOptions& options = on_device(),
                           const std::vector<UnitRange>& ranges = {{0, pass_units}}) {
  DevicePool pool(options);
  DeviceWalker walker(pool.devices.front(), pool.sources, pool.tuning, plan);
  PassCounts sum(plan);
  for (const UnitRange units : ranges) sum += count_pass(walker, shape_of(plan, seed, width), width, units);
  return sum;
}

PassCounts count_on_host(const GuidedPlan& plan, Seed seed, Width width) {
  HostWalker host;
  return count_pass(host, shape_of(plan, seed, width), width);
}

/// Counts the boards by their mismatches or their holes, with `verify` as the only judge.
void count_boards(const Puzzle& puzzle, Goal goal, Board& board, int index,
                  std::vector<std::uint64_t>& by_faults) {
  const Verdict verdict = verify(puzzle, board);
  if (!verdict.valid || (goal == Goal::pieces && !verdict.mismatches.empty())) return;
  if (index == puzzle.size.squares()) {
    ++by_faults.at(goal == Goal::joins ? verdict.mismatches.size() : index - verdict.placed);
    return;
  }
  Board::Cell& cell = board[square_at(puzzle.size, index)];
  if (cell || goal == Goal::pieces) count_boards(puzzle, goal, board, index + 1, by_faults);
  if (cell) return;
  for (std::size_t move = 0; move < 4 * puzzle.pieces.size(); ++move) {
    cell = placement_of(static_cast<Move>(move));
    count_boards(puzzle, goal, board, index + 1, by_faults);
  }
  cell.reset();
}

}  // namespace

TEST_CASE("with no cuts, a pass holds every board once, whatever its faults", "[guided]") {
  Random random(3);
  for (int round = 0; round < 4; ++round) {
    const Goal goal = round % 2 == 0 ? Goal::joins : Goal::pieces;
    const Generated made = planted(round < 2 ? Size{3, 3} : Size{2, 2}, 5, 4, 4);
    Puzzle puzzle = made.puzzle;
    puzzle.has_rim = round < 2;
    puzzle.hints = {made.planted.as_hints()[1]};
    FillOrder order = all_squares(puzzle.size);
    random.shuffle(order);
    const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), goal, {.order = order});
    REQUIRE(plan.groups.count_bits == 1);
    const Width width = exhaustive_width(plan, max_width).value();

    std::vector<std::uint64_t> expected(plan.most_faults() + 1);
    Board board = plan.problem.hinted;
    count_boards(puzzle, goal, board, 0, expected);
    INFO("round " << round);
    CHECK(count_on_host(plan, {}, width).leaves_by_faults == expected);
    CHECK(count_on_device(plan, {}, width).leaves_by_faults == expected);
  }
}

TEST_CASE("a pass's units add up to what the host counts, on any layout", "[guided][long]") {
  Random random(11);
  for (std::uint64_t round = 0; round < 12; ++round) {
    // The big board has more sides of a colour than a byte can number.
    const Size size = round == 4 ? Size{20, 20} : Size{between(random, 4, 8), between(random, 3, 8)};
    const Generated made = planted(size, round, 3, round % 3 == 0 || round == 4 ? 3 : 8);
    Puzzle puzzle = made.puzzle;
    puzzle.has_rim = round % 5 != 1;
    for (const Hint& hint : made.planted.as_hints()) {
      if (random.below(15) == 0) puzzle.hints.push_back(hint);
    }
    const auto goal = round % 4 == 3 ? std::nullopt : std::optional(static_cast<Goal>(round % 4));
    Strategy strategy;
    if (round % 3 == 1) random.shuffle(strategy.order.emplace(all_squares(size)));
    if (round == 8) strategy = {{}, {{Colour{4}}}, {{{Depth{8}, 2}}}, {{Depth{9}, Depth{10}}}};
    const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), goal, strategy);
    if (round == 4) REQUIRE(MemberFormat(plan).side_bits > 8);

    INFO("round " << round);
    // Small tiles spill often.
    const Tuning tuning = round % 2 == 0   ? Tuning{}
                          : round % 4 == 1 ? Tuning{.group_size = 8}
                                           : Tuning{.local_memory_bytes = 16384};
    const Width width{round == 4 ? 50U : 700U};
    const std::uint64_t middle = random.below(pass_units);
    const PassCounts sum =
        count_on_device(plan, Seed{round}, width, on_device(tuning), {{0, middle}, {middle, pass_units}});
    REQUIRE(sum.nodes() > 20);
    REQUIRE(sum == count_on_host(plan, Seed{round}, width));
  }
}

TEST_CASE("walkers with queues of their own share a device, and each counts as the host does", "[guided]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {6, 6}}).puzzle), Goal::joins, {});
  constexpr Width width{500};
  DevicePool pool(on_device());
  const auto count = [&](Seed seed) {
    Device queue = pool.devices.front().with_own_queue();
    // This is more than a queue's pinned memory holds.
    const Bytes sent(1U << 20U, std::byte{7});
    Bytes received(sent.size());
    queue.read(queue.upload(sent), received);
    DeviceWalker walker(queue, pool.sources, pool.tuning, plan, 2);
    return received == sent &&
           count_pass(walker, shape_of(plan, seed, width), width) == count_on_host(plan, seed, width);
  };
  auto other = std::async(std::launch::async, count, Seed{1});
  CHECK(count(Seed{2}));
  CHECK(other.get());
}

TEST_CASE("each preset's pass has the nodes that its version had", "[host]") {
  // If one of these changes, so have the passes that ledgers name: raise `guided::pass_version`.
  const CheckedProblem problem(generate({.size = {10, 10}, .hints = 1}).puzzle);
  for (const auto& [goal, nodes] : std::map<std::optional<Goal>, std::uint64_t>{
           {std::nullopt, 69'044}, {Goal::joins, 169'189}, {Goal::pieces, 168'804}, {Goal::rows, 46'006}})
    CHECK(count_on_host(GuidedPlan(problem, goal, {}), {}, Width{3000}).nodes() == nodes);
}

TEST_CASE("a recipe's changes are checked, and name another pass", "[host]") {
  const CheckedProblem problem(small_puzzle());
  const auto plan_with = [&](const char* recipe) {
    return GuidedPlan(problem, Goal::joins, {}, parse_recipe(recipe));
  };
  CHECK(plan_with(" taper = 0.5; fault-cost=3").recipe.taper == 0.5);
  CHECK(to_string(parse_recipe("taper=0.5,fault-cost=3")) == "fault-cost=3,taper=0.5");
  std::set<std::string> fingerprints;
  for (const char* recipe :
       {"", "taper=0.5", "fault-cost=3", "shuffle=7", "open-join-share=0.1", "stage-levels=2"})
    CHECK(fingerprints.insert(plan_with(recipe).fingerprint()).second);
  for (const auto& [recipe, message] : std::map<std::string, std::string>{{"tapir=1", "The parts are"},
                                                                          {"taper=2", "must be from 0 to 1"},
                                                                          {"taper=nan", "must be from"},
                                                                          {"taper", "NAME=NUMBER"},
                                                                          {"taper=0,taper=1", "twice"}}) {
    const char* text = recipe.c_str();
    CHECK(error_of([&] { return plan_with(text); }) == Mentions{message});
  }
}

TEST_CASE("a narrow pass for rows gets past the widest level of its tree", "[guided]") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const GuidedPlan plan(CheckedProblem(generate({.size = {18, 18}, .seed = Seed{seed}}).puzzle), Goal::rows,
                          {});
    INFO("seed " << seed);
    CHECK(count_on_device(plan, {}, Width{10'000}).nodes_by_depth[plan.widest_level] > 0);
  }
}

TEST_CASE("a pass has about the nodes that its width asks for, at every level", "[guided][long]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}}).puzzle), Goal::joins, {});
  // The first fits one batch, the second is sliced, and the third takes many descents.
  for (const Width width : {Width{20'000}, Width{400'000}, Width{1'500'000}}) {
    const PassCounts counts = count_on_device(plan, {}, width);
    const std::vector<double> wanted = level_widths(plan, width);
    for (int level = 16; level < plan.depth(); ++level) {
      INFO("width " << static_cast<double>(width) << ", level " << level);
      const double share = static_cast<double>(counts.nodes_by_depth[level]) / wanted[level];
      // Where matching moves are scarce, a level has fewer nodes however low its cut is.
      CHECK(share > (plan.faults_at(level) == Faults::none ? 1.0 / 16 : 1.0 / 4));
      CHECK(share < 4);
    }
    CHECK(std::abs(std::log2(static_cast<double>(counts.nodes()) / nodes_of_pass(plan, width))) < 1);
  }
}

TEST_CASE("a sliced pass is the same on any layout", "[guided][long]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {9, 9}, .hints = 2}).puzzle), Goal::joins, {});
  constexpr Width width{300'000};
  CHECK(count_on_device(plan, {}, width) == count_on_device(plan, {}, width, on_device({.group_size = 8})));
}

TEST_CASE("a sliver of the widest pass has its share of the nodes", "[guided]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {14, 14}}).puzzle), Goal::joins, {});
  for (const Width width : {Width{10'000'000'000'000}, max_width}) {
    const auto units = static_cast<std::uint64_t>(3e4 / static_cast<double>(width) * pass_units);
    const UnitRange sliver{pass_units / 3, pass_units / 3 + units};
    const PassCounts counts = count_on_device(plan, {}, width, on_device(), {sliver});
    CHECK(std::abs(std::log2(static_cast<double>(counts.nodes()) /
                             (sliver.share() * nodes_of_pass(plan, width)))) < 2);
    CHECK(counts.nodes_by_depth.back() > 0);
  }
}

TEST_CASE("a pass has about the nodes that its width asks for, however fast its tree grows", "[guided]") {
  // With no frame, the first line has dozens of moves on each square, and one member can fill a level.
  Puzzle puzzle = planted({14, 14}, 1, 17, 17).puzzle;
  puzzle.has_rim = false;
  const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), Goal::joins,
                        {.order = all_squares(puzzle.size)});
  const Width width{10'000};
  const std::vector<double> widths = level_widths(plan, width);
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const PassCounts counts = count_on_device(plan, Seed{seed}, width);
    for (int level = 4; level < plan.depth(); ++level) {
      INFO("seed " << seed << ", level " << level);
      REQUIRE(static_cast<double>(counts.nodes_by_depth[level]) < 4 * widths[level]);
    }
    CHECK(static_cast<double>(counts.nodes()) > nodes_of_pass(plan, width) / 2);
  }
}

TEST_CASE("a stage that is fitted to other members keeps its levels and its ranks", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {10, 10}}).puzzle), Goal::joins, {});
  const PassShape shape = shape_of(plan, {}, {});
  const auto member_for = [&](Width width) {
    GroupPath path = finish_on_host(plan, PartialBoard(shape), width).path();
    path.resize(60);
    const PartialBoard node = node_of(shape, path).value();
    return std::array{TracedMember{path, node.exact_merit(), node.faults(), node.stocks()}};
  };
  Stage planned(shape, member_for(Width{1}));
  Stage own(shape, member_for(Width{64}));
  for (Stage* stage : {&planned, &own}) stage->add_level(Faults::one, 123);
  const Stage fitted = planned.fitted_to(member_for(Width{64}));
  CHECK((fitted.origin() == planned.origin() && fitted.level(0).window == 123 &&
         fitted.level(0).allows_faults()));
  CHECK(fitted.entries() != planned.entries());
  for (const GroupMove move : plan.lists[own.square(0).lists].moves_for({})) {
    REQUIRE(planned.level(0).best_gain - fitted.loss_of(0, move, BOTH_MATCH).value() ==
            own.level(0).best_gain - own.loss_of(0, move, BOTH_MATCH).value());
  }
}

TEST_CASE("the host refuses a board that is not in the pass", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {6, 6}}).puzzle), Goal::joins, {});
  const PassShape shape = shape_of(plan, {}, {});
  const PartialBoard board = finish_on_host(plan, PartialBoard(shape), guided::first_board_width);
  const TracedMember right{board.path(), board.exact_merit(), board.faults(), board.stocks()};
  REQUIRE(checked_node(shape, right).path() == board.path());
  std::array wrong{right, right, right, right};
  wrong[0].path[2] = wrong[0].path[1];
  ++wrong[1].merit;
  ++wrong[2].faults;
  ++wrong[3].stocks[1];
  for (const TracedMember& member : wrong)
    CHECK(error_of<DeviceError>([&] { return checked_node(shape, member); }) ==
          Mentions{"not in the search"});
}

}  // namespace test
