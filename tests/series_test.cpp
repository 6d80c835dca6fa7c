// A series of passes: which comes next, the race of its orders, and the units that are left.
#include <cmath>

#include "guided/constants.hpp"
#include "guided/jobs/pass_queue.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

}  // namespace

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

}  // namespace test
