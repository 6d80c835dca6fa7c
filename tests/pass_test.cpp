// The guided kernel and the pilot, against plain searches.
#include <cmath>

#include "guided/cuts/node_sample.hpp"
#include "guided/cuts/pilot.hpp"
#include "guided/guided_orders.hpp"
#include "guided/jobs/pass_queue.hpp"
#include "guided/strategy.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

class Walker {
 public:
  Walker(const GuidedPlan& plan, const Tuning& tuning)
      : devices_(open_devices(on_device().devices, Seconds{60})),
        walker_(devices_.front(), KernelSources({}), tuning, plan) {}

  PassCounts count(const Pass& pass, UnitRange units = {0, pass_units}) {
    const auto limits = [&] { return ReportLimits{pass.plan().depth(), 1}; };
    return walker_.walk(pass, units, {limits, [](const auto&, std::uint64_t) { return true; }}).counts;
  }
  Pass pilot(const GuidedPlan& plan, Seed seed, Width width) {
    return pilot_pass(plan, seed, width, {&walker_});
  }
  NodeSample sample(const Pass& pass, std::size_t size) {
    return sample_nodes(walker_, pass, {size, guided::merit_unit, HUGE_VAL, [] {}}).value();
  }

 private:
  std::vector<Device> devices_;
  PassWalker walker_;
};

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

void add(std::vector<std::uint64_t>& sum, const std::vector<std::uint64_t>& more) {
  sum.resize(more.size());
  std::transform(sum.begin(), sum.end(), more.begin(), sum.begin(), std::plus{});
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
    REQUIRE(!plan.lists.has_twins());
    Pass pass{shape_of(plan, {}, {}),
              {},
              std::vector<LevelCuts>(plan.depth(), {any_merit, any_merit, any_merit, no_merit})};

    std::vector<std::uint64_t> expected(plan.most_faults() + 1);
    Board board = plan.problem.hinted;
    count_boards(puzzle, goal, board, 0, expected);
    INFO("round " << round);
    CHECK(count_on_host(pass).leaves_by_faults == expected);
    CHECK(Walker(plan, {}).count(pass).leaves_by_faults == expected);
  }
}

TEST_CASE("a pass's units add up to what the host counts, on any layout", "[guided][long]") {
  Random random(11);
  for (std::uint64_t round = 0; round < 12; ++round) {
    // The big board has colours that need several words, and more open joins than a byte can number.
    const Size size = round == 4 ? Size{20, 20} : Size{between(random, 4, 8), between(random, 3, 8)};
    const Generated made = planted(size, round, 3, round % 3 == 0 ? 3 : 8);
    Puzzle puzzle = made.puzzle;
    puzzle.has_rim = round % 5 != 1;
    for (const Hint& hint : made.planted.as_hints()) {
      if (random.below(15) == 0) puzzle.hints.push_back(hint);
    }
    const auto goal = round % 4 == 3 ? std::nullopt : std::optional(static_cast<Goal>(round % 4));
    Strategy strategy;
    if (round % 3 == 1) random.shuffle(strategy.order.emplace(all_squares(size)));
    if (round == 8) strategy = {{}, {{Colour{4}}}, {{{Depth{8}, 2}}}, {{Depth{9}, Depth{10}}}};
    const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), goal, strategy,
                          round == 11 ? Pruning::look_ahead : Pruning::none);
    if (round == 4) REQUIRE((plan.first_slots.size() > 256 && plan.lists.words() > plan.lists.colours()));

    INFO("round " << round);
    Walker walker(plan,
                  round % 2 == 0 ? Tuning{} : Tuning{.group_size = 8, .stretch = 5, .step_budget = 200});
    const Pass pass = walker.pilot(plan, Seed{round}, Width{round == 4 ? 50U : 700U});
    const std::uint64_t middle = random.below(pass_units);
    PassCounts sum;
    for (const UnitRange units : {UnitRange{0, middle}, UnitRange{middle, pass_units}}) {
      const PassCounts part = walker.count(pass, units);
      add(sum.nodes_by_depth, part.nodes_by_depth);
      add(sum.leaves_by_faults, part.leaves_by_faults);
    }
    REQUIRE(sum.nodes() > 20);
    REQUIRE(sum == count_on_host(pass));
  }
}

TEST_CASE("a pilot gives the same cuts on any layout, and a beam of about its width", "[guided][long]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}, .hints = 2}).puzzle), Goal::joins, {});
  constexpr double width = 20'000;
  Walker plain(plan, {});
  Walker grouped(plan, {.group_size = 8, .step_budget = 3000});
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    const Pass pass = plain.pilot(plan, Seed{seed}, Width{20'000});
    REQUIRE(pass.levels == grouped.pilot(plan, Seed{seed}, Width{20'000}).levels);
    const PassCounts counts = plain.count(pass);
    // Over all its levels, a pass has about half of its width.
    CHECK(std::abs(std::log2(static_cast<double>(counts.nodes()) / (width / 2 * plan.depth()))) < 1.5);
    CHECK(static_cast<double>(counts.nodes_by_depth[31]) < width / 4);
    CHECK(counts.nodes_by_depth.back() > 0);
  }
}

TEST_CASE("a sample's weights add up to about the nodes of its level", "[guided]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}, .hints = 2}).puzzle), Goal::joins, {});
  Walker walker(plan, {});
  Pass pass = pilot_pass(plan, {}, Width{320'000}, {});
  pass.levels[20].cut = no_merit;
  const auto nodes = static_cast<double>(count_on_host(pass).nodes_by_depth[19]);
  pass.levels.resize(20);
  const NodeSample sample = walker.sample(pass, 1000);
  double weight = 0;
  for (const SampleBeam::Member& member : sample.members) weight += member.weight;
  CHECK(static_cast<double>(sample.members.size()) < nodes / 4);
  CHECK(std::abs(weight / nodes - 1) < 0.25);
}

TEST_CASE("no line of an order runs into a lone hint", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  for (const int index : {5 * 12 + 5, 6 * 12 + 4, 4 * 12 + 7}) {
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[index]};
    const Square hint = puzzle.hints.front().square;
    for (const FillOrder& order : guided_orders(CheckedProblem(puzzle), Goal::joins)) {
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

TEST_CASE("a row that runs outwards from a hint counts only from its left end", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  Puzzle puzzle = made.puzzle;
  puzzle.hints = {made.planted.as_hints()[4 * 12 + 5]};
  const GuidedPlan plan(CheckedProblem(puzzle), Goal::rows, {});
  const GuidedOrder& order = plan.orders.front();
  REQUIRE(order[3 * 12].square == Square{3, 5});

  const SidePath path = finish_on_host(plan, PartialBoard(shape_of(plan, {}, {}))).path();
  REQUIRE(path.size() > 60);
  // The row above the hint reaches its left end with its sixth move, and the hint's row with its fifth.
  for (const auto& [depth, counted] : {std::pair{36, 36}, {41, 36}, {42, 42}, {52, 48}, {53, 53}, {60, 60}}) {
    CHECK(plan.squares_counted(depth) == counted);
    const Board board = plan.board(order, {path.begin(), path.begin() + depth});
    for (int index = 0; index < plan.depth(); ++index)
      REQUIRE(board[plan.problem.open[index]].has_value() == (index < counted));
  }

  const Strategy given = completed_strategy(plan, {}, order, 0);
  CHECK(GuidedPlan(CheckedProblem(puzzle), Goal::rows, given).squares_counted(41) == 41);
}

TEST_CASE("rows in which a search may end run from the left", "[host]") {
  for (const auto& [size, hinted] : {std::pair{Size{5, 5}, 2 * 5 + 2}, {Size{12, 12}, 10 * 12 + 5}}) {
    const Generated made = planted(size, 1, 4, 10);
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[hinted]};
    const CheckedProblem problem(puzzle);
    CHECK(guided_orders(problem, Goal::rows).front() == problem.open);
  }
}

TEST_CASE("the host refuses a board that is not in the pass", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {6, 6}}).puzzle), Goal::joins, {});
  Pass pass = pilot_pass(plan, {}, guided::first_board_width, {});
  const SidePath path = finish_on_host(plan, PartialBoard(pass.shape)).path();
  REQUIRE(node_of(pass, path));
  SidePath repeated = path;
  repeated[2] = repeated[1];
  CHECK(!node_of(pass, repeated));
  pass.levels[20].cut = no_merit;
  CHECK(error_of<DeviceError>([&] {
          return checked_node(pass, {0, path});
        }) == Mentions{"not in the search"});
}

TEST_CASE("a series goes on with an unfinished pass, and with the pilot that began it", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {6, 6}}).puzzle), Goal::joins, {});
  const PassSelection series{.affordable_nodes = [] { return 0.0; }};
  constexpr Width width{5000};
  const PassQueue single(plan, {.only_width = width}, {});
  const PassQueue fresh(plan, series, {});
  REQUIRE(single.id_of(width) != fresh.id_of(width));
  for (const PassQueue* first : {&single, &fresh}) {
    FinishedPasses finished;
    REQUIRE(finished.add({first->id_of(width), {0, 100}}));
    PassQueue resumed(plan, series, finished);
    const PassChunk chunk =
        resumed.take(HUGE_VAL, 1, [&](Width next) { return pilot_pass(plan, {}, next, {}); }).value();
    CHECK(chunk.pass->width == width);
    CHECK(chunk.units == UnitRange{100, pass_units});
    CHECK(resumed.has_brief_pilot(width) == (first == &fresh));
    CHECK(resumed.has_brief_pilot(Width{10'000}));
  }
}

TEST_CASE("a series widens to the nodes that there is time for, however thin its last pass was", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({.size = {12, 12}}).puzzle), Goal::joins, {});
  constexpr double nodes = 1e7;
  PassQueue queue(plan, {.affordable_nodes = [&] { return nodes; }}, {});
  const auto next = [&] {
    const auto empty_pass = [&](Width width) { return Pass{shape_of(plan, {}, width), width, {}}; };
    return queue.take(HUGE_VAL, 1, empty_pass).value().pass->width;
  };
  CHECK(next() == Width{guided::first_width});
  const Width widened = next();
  CHECK(room_of_pass(plan, widened) > nodes / 4);
  CHECK(room_of_pass(plan, widened) <= nodes);
  CHECK(next() > widened);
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
