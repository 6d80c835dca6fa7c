// The guided kernels and the beams that they walk, against plain searches.
#include <cmath>
#include <future>
#include <set>

#include "dispatch/device_pool.hpp"
#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/constants.hpp"
#include "guided/guided_orders.hpp"
#include "guided/host/host_beams.hpp"
#include "guided/jobs/pass_queue.hpp"
#include "guided/kernel/device_walker.hpp"
#include "guided/kernel/member_format.hpp"
#include "guided/strategy.hpp"
#include "ledger/overlaps.hpp"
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
           {std::nullopt, 101'016}, {Goal::joins, 169'189}, {Goal::pieces, 159'183}, {Goal::rows, 50'152}})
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

TEST_CASE("a race drops the worse half of its orders in each round", "[host]") {
  constexpr std::uint64_t units = 1'000'000;
  OrderRace race(7, 2, units, 1);
  CHECK(race.leader() == 2);
  std::map<std::size_t, std::uint64_t> run;
  std::uint64_t all = 0;
  while (const auto heat = race.next_heat()) {
    run[heat->order] += heat->units;
    all += heat->units;
    // Order 0 has one lucky board, and order 5 the most good ones.
    const std::uint64_t quality = heat->order == 5 ? 10 : heat->order + 1;
    std::map<int, Count> boards{{100, 4 * quality}, {99, 80 * quality}};
    if (heat->order == 0) boards[103] = 1;
    race.report(*heat, boards);
  }
  CHECK(race.leader() == 5);
  CHECK((run.size() == 7 && all <= units && run[5] > 4 * run[0]));
  CHECK(!OrderRace(7, 2, 1000, 1).next_heat());
}

TEST_CASE("no line of an order runs into a lone hint", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  for (const int index : {5 * 12 + 5, 6 * 12 + 4, 4 * 12 + 7}) {
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[index]};
    const Square hint = puzzle.hints.front().square;
    const OrderChoice choice = guided_orders(CheckedProblem(puzzle), true);
    for (const FillOrder& order : std::span(choice.orders).first(choice.favoured)) {
      for (const Side side : all_sides) {
        const Square square = neighbour(puzzle.size, hint, side).value();
        const auto filled_neighbours =
            std::count_if(order.begin(), std::ranges::find(order, square), [&](Square earlier) {
              return std::abs(earlier.row - square.row) + std::abs(earlier.column - square.column) == 1;
            });
        CHECK(filled_neighbours == 1);
      }
    }
  }
}

TEST_CASE("an order has each open square once, and none closes three joins", "[host]") {
  Random random(5);
  for (std::uint64_t round = 0; round < 30; ++round) {
    const Generated made = planted({between(random, 2, 16), between(random, 2, 16)}, round, 4, 10);
    Puzzle puzzle = made.puzzle;
    puzzle.has_rim = round % 3 != 0;
    for (const Hint& hint : made.planted.as_hints()) {
      if (random.below(40) == 0) puzzle.hints.push_back(hint);
    }
    const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), Goal::joins, {});
    INFO("round " << round);
    for (const GuidedOrder& order : plan.orders) {
      REQUIRE(std::ranges::is_permutation(squares_of(order), plan.problem.open));
      REQUIRE(
          std::ranges::all_of(order, [](const GuidedSquare& square) { return square.closing.size() <= 2; }));
    }
  }
}

TEST_CASE("with no frame, the favoured orders grow from the hint", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  Puzzle puzzle = made.puzzle;
  puzzle.has_rim = false;
  puzzle.hints = {made.planted.as_hints()[5 * 12 + 6]};
  const OrderChoice choice = guided_orders(CheckedProblem(puzzle, Purpose::best_board), true);
  for (const FillOrder& order : std::span(choice.orders).first(choice.favoured)) {
    for (const Square square : std::span(order).first(8))
      CHECK(std::max(std::abs(square.row - 5), std::abs(square.column - 6)) <= 2);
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

TEST_CASE("a row that runs outwards from a hint counts only from its left end", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  Puzzle puzzle = made.puzzle;
  puzzle.hints = {made.planted.as_hints()[4 * 12 + 5]};
  const GuidedPlan plan(CheckedProblem(puzzle), Goal::rows, {});
  const GuidedOrder& order = plan.orders.front();
  REQUIRE(order[3 * 12].square == Square{3, 5});

  const GroupPath path =
      finish_on_host(plan, PartialBoard(shape_of(plan, {}, {})), guided::first_board_width).path();
  REQUIRE(path.size() > 60);
  // The row above the hint reaches its left end with its sixth move, and the hint's row with its fifth.
  for (const auto& [depth, counted] : {std::pair{36, 36}, {41, 36}, {42, 42}, {52, 48}, {53, 53}, {60, 60}}) {
    CHECK(plan.squares_counted(depth) == counted);
    const Board board = plan.board(order, {path.begin(), path.begin() + depth});
    for (int index = 0; index < plan.depth(); ++index)
      REQUIRE(board[plan.problem.open[index]].has_value() == (index < counted));
  }

  const Strategy printed = completed_strategy(plan, {}, order, 0);
  CHECK(GuidedPlan(CheckedProblem(puzzle), Goal::rows, printed).fingerprint() == plan.fingerprint());

  // The same hint as far from the bottom, with rows from there.
  puzzle.hints = {made.planted.as_hints()[7 * 12 + 5]};
  FillOrder upwards = all_squares(puzzle.size);
  std::ranges::stable_sort(upwards, std::greater{}, &Square::row);
  const GuidedPlan from_bottom(CheckedProblem(puzzle), Goal::rows, {.order = upwards});
  CHECK(from_bottom.orders.front()[3 * 12].square == Square{8, 5});
  CHECK((from_bottom.squares_counted(41) == 36 && from_bottom.squares_counted(42) == 42));
}

TEST_CASE("rows in which a search may end run from the left", "[host]") {
  for (const auto& [size, hinted] : {std::pair{Size{5, 5}, 2 * 5 + 2}, {Size{12, 12}, 10 * 12 + 5}}) {
    const Generated made = planted(size, 1, 4, 10);
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[hinted]};
    const CheckedProblem problem(puzzle);
    CHECK(rows_order(problem, problem.open) == problem.open);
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

TEST_CASE("a series goes on with an unfinished pass, in the order that won its race", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}, .hints = 2}).puzzle), Goal::joins, {});
  const PassId id{plan.fingerprint(), {}, Width{1'000'000'000}};
  const auto first_chunk = [&](std::uint64_t finished_units) {
    FinishedPasses finished;
    finished.add({.pass = id, .units = {0, 100}, .order = 1});
    finished.add({.pass = id, .units = {100, finished_units}, .order = 3});
    PassChunk chunk = PassQueue(plan, {.follows_clock = true}, finished).take(1e6, 1).value();
    CHECK((chunk.pass->id() == id && chunk.units.first == finished_units));
    return chunk;
  };
  CHECK(first_chunk(1000).heat_order.has_value());
  const PassChunk after_race = first_chunk(pass_units / 2);
  CHECK(!after_race.heat_order);
  CHECK(after_race.pass->with_race([](OrderRace& race) { return race.leader(); }) == 3);
}

TEST_CASE("a series ends in a pass that outlasts its time, whose race takes a tenth of that", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}, .hints = 2}).puzzle), Goal::joins, {});
  const NodeBudget budget{1e7, 2e6, Seconds{100}};
  PassQueue queue(plan, {.follows_clock = true, .has_time_limit = true, .budget = [&] { return budget; }},
                  {});
  CHECK(queue.take(HUGE_VAL, 1).value().pass->id().width == guided::first_width);
  CHECK(queue.take(HUGE_VAL, 1).value().nodes() < 1e7);
  double race_nodes = 0;
  for (PassChunk chunk; (chunk = queue.take(1e6, 1).value()).heat_order;) {
    REQUIRE((chunk.pass->nodes() > 1e9 && chunk.pass->nodes() < 1e10));
    race_nodes += chunk.nodes();
    chunk.pass->with_race([&](OrderRace& race) {
      race.report({chunk.heat_order.value(), chunk.units.size()}, {});
    });
  }
  CHECK((race_nodes > 5e7 && race_nodes <= 1.0001e8));
}

TEST_CASE("a set of units has the gaps that a plain list has", "[host]") {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    FinishedPasses ranges;
    std::vector<bool> plain(30);
    for (int added = between(random, 0, 6); added > 0; --added) {
      const std::uint64_t first = random.below(24);
      const UnitRange range{first, first + random.below(7)};
      ranges.add({.units = range});
      for (std::uint64_t unit = range.first; unit < range.end; ++unit) plain[unit] = true;
    }
    std::vector<UnitRange> gaps;
    for (std::uint64_t unit = 3; unit < 26; ++unit) {
      if (plain[unit]) continue;
      if (gaps.empty() || gaps.back().end != unit) gaps.push_back({unit, unit});
      ++gaps.back().end;
    }
    REQUIRE(ranges.gaps_in({}, {3, 26}) == gaps);
  }
}

TEST_CASE("records that vary are added up without overlap, and with as many units as can be", "[host]") {
  const std::vector<CountedRange> twice{
      {{0, 4}, 10}, {{0, 3}, 90}, {{4, 10}, 20}, {{3, 8}, 90}, {{0, 4}, 11}};
  const OverlapSum sum = sum_disjoint(twice);
  CHECK((sum.is_exact && sum.conflicts.empty()));
  CHECK(sum.times == std::vector{1, 0, 1, 0, 0});
  CHECK(!sum_disjoint(std::vector<CountedRange>{{{0, 4}, 10}, {{3, 8}, 10}}).is_exact);
}

TEST_CASE("widths and amounts of memory as people type them", "[host]") {
  CHECK(parse_width("2e9") == Width{2'000'000'000});
  CHECK(parse_width(" 1.5E3") == Width{1500});
  CHECK(parse_width("9007199254740993") == Width{9'007'199'254'740'993});
  for (const char* bad : {"", "0", "-5", "1.5", "2e19", "nan", "1e9x", "1,000"})
    CHECK(error_of([&] { return parse_width(bad); }) == Mentions{"is not a width"});
  CHECK(parse_memory_size("4G") == MemorySize{std::uint64_t{4} << 30U});
  CHECK(parse_memory_size("512 MiB") == MemorySize{512U << 20U});
  CHECK(parse_memory_size("1.5kb") == MemorySize{1536});
  CHECK(parse_memory_size("1000") == MemorySize{1000});
  for (const char* bad : {"", "0", "G", "-1G", "4X", "1e30", "inf"})
    CHECK(error_of([&] { return parse_memory_size(bad); }) == Mentions{"is not an amount of memory"});
}

}  // namespace test
