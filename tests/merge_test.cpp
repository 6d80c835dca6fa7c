// A merge does not depend on its files' order or names. It is exact, or says that it is not.
#include <bitset>
#include <fstream>
#include <set>

#include "ledger/overlaps.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using Files = std::vector<std::filesystem::path>;
using Sixths = std::bitset<6>;

const Puzzle& unsolved_puzzle() {
  static const Puzzle puzzle = generate({.size = {9, 9}, .hints = 1}).puzzle;
  return puzzle;
}

/// What a merge says of the work, without its times.
struct Summary {
  Count nodes;
  bool is_exact = true;
  std::vector<Count> more_counts{};
  std::vector<Board> boards{};

  friend bool operator==(const Summary&, const Summary&) = default;
};

/// A search that can be run in shards, and merged.
struct LedgerKind {
  std::string name;
  bool is_guided = false;
  std::function<void(Solver&, Shard, const std::filesystem::path&)> run;
  std::function<Summary(const Files&)> merge;
};

Summary merged_counts(const Files& files) {
  bool is_exact = true;
  const Merged merged = merge_ledgers(files, {.on_warning = [&](const std::string& warning) {
                                        is_exact = is_exact && !(warning == Mentions{"lower bounds"});
                                      }});
  CHECK((is_exact || !merged.complete()));
  Summary summary{
      merged.nodes, is_exact, {merged.solutions, merged.distinct.value_or(0), merged.boards.size()}};
  if (merged.search == Search::guided)
    summary.more_counts.insert(summary.more_counts.end(), merged.nodes_by_depth.begin(),
                               merged.nodes_by_depth.end());
  return summary;
}

Summary merged_scores(const Files& files) {
  const MergedStandings merged = merge_score_ledgers(files);
  Summary summary{merged.nodes, !merged.lower_bounds, merged.nodes_by_depth, merged.boards};
  for (const auto& [score, boards] : merged.boards_by_score) summary.more_counts.push_back(boards);
  for (const auto& [placed, boards] : merged.boards_by_placed) summary.more_counts.push_back(boards);
  return summary;
}

std::vector<LedgerKind> ledger_kinds() {
  const auto more = [](const Board&) { return Next::more; };
  const PlanOptions unpinned{.symmetry = Symmetry::none, .split_depth = 4};
  std::vector<LedgerKind> kinds;
  for (const bool tally : {false, true}) {
    kinds.push_back({tally ? "tally" : "count", false,
                     [=](Solver& solver, Shard shard, const auto& file) {
                       static_cast<void>(
                           solver.count(small_puzzle(), {.shard = shard, .ledger = file, .tally = tally}));
                     },
                     merged_counts});
  }
  kinds.push_back({"solve", false,
                   [=](Solver& solver, Shard shard, const auto& file) {
                     solver.solve(small_puzzle(), more, {.plan = unpinned, .shard = shard, .ledger = file});
                   },
                   merged_counts});
  kinds.push_back(
      {"hunt", true,
       [=](Solver& solver, Shard shard, const auto& file) {
         solver.solve(small_puzzle(), more,
                      {.shard = shard, .ledger = file, .search = Search::guided, .width = Width{1'000'000}});
       },
       merged_counts});
  for (const Goal goal : {Goal::joins, Goal::pieces, Goal::rows}) {
    kinds.push_back(
        {std::string(to_string(goal)), true,
         [=](Solver& solver, Shard shard, const auto& file) {
           static_cast<void>(solver.maximize(
               unsolved_puzzle(), {.shard = shard, .ledger = file, .goal = goal, .width = Width{1500}}));
         },
         merged_scores});
  }
  return kinds;
}

/// A guided search's shards are runs of units, and an exact one's are interleaved.
Sixths sixths_of(Shard shard, bool is_guided) {
  Sixths sixths;
  for (std::uint32_t sixth = 0; sixth < 6; ++sixth)
    sixths[sixth] = (is_guided ? sixth * shard.count / 6 : sixth % shard.count) == shard.index - 1;
  return sixths;
}

/// In another order, and under new names.
Files shuffled_copies(Files files, Random& random) {
  random.shuffle(files);
  for (auto& file : files) {
    const auto original = std::exchange(file, fresh_path());
    std::filesystem::copy_file(original, file);
  }
  return files;
}

/// True if the records' units can be added and subtracted so that each is taken once.
bool can_be_exact(const std::vector<detail::CountedRange>& records, std::vector<int> surplus,
                  std::size_t next = 0) {
  if (next == records.size()) return std::ranges::count(surplus, 0) == std::ssize(surplus);
  for (const int times : {0, 1, -2}) {
    for (auto unit = records[next].units.first; unit < records[next].units.end; ++unit)
      surplus[unit] += times;
    if (can_be_exact(records, surplus, next + 1)) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("overlapping records add up exactly wherever they can", "[host]") {
  constexpr int units = 7;
  int inexact = 0;
  int subtracted = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    std::vector<std::uint64_t> nodes_before{0};
    for (int unit = 0; unit < units; ++unit) nodes_before.push_back(nodes_before.back() + random.below(4));
    std::vector<detail::CountedRange> records(between(random, 1, 5));
    std::vector<int> surplus(units);
    for (auto& [range, nodes] : records) {
      range.first = between(random, 0, units - 1);
      range.end = between(random, static_cast<int>(range.first) + 1, units);
      nodes = nodes_before[range.end] - nodes_before[range.first];
      for (auto unit = range.first; unit < range.end; ++unit) surplus[unit] = -1;
    }
    const detail::OverlapSum sum = detail::sum_once(records);
    REQUIRE(sum.conflicts.empty());
    REQUIRE(sum.is_exact == can_be_exact(records, surplus));
    for (std::size_t i = 0; i < records.size(); ++i) {
      for (auto unit = records[i].units.first; unit < records[i].units.end; ++unit)
        surplus[unit] += sum.times[i];
    }
    REQUIRE(std::ranges::max(surplus) <= 0);
    REQUIRE(std::ranges::min(surplus) == (sum.is_exact ? 0 : -1));
    inexact += int{!sum.is_exact};
    subtracted += int{std::ranges::min(sum.times) < 0};
  }
  CHECK(inexact > 100);
  CHECK(subtracted > 10);
}

TEST_CASE("records that disagree are left out, and the rest still count", "[host]") {
  const std::vector<detail::CountedRange> records{{{0, 5}, 10}, {{0, 5}, 11}, {{5, 9}, 7}};
  const detail::OverlapSum sum = detail::sum_once(records);
  CHECK(sum.times == std::vector{0, 0, 1});
  CHECK(sum.conflicts == std::vector<detail::UnitRange>{{0, 5}});
  CHECK_FALSE(sum.is_exact);
}

TEST_CASE("any ledgers of any kind merge alike in any order, exactly or as lower bounds", "[ledger]") {
  Solver solver(on_device());
  Random random(30);
  const std::vector<Shard> shards{{1, 1}, {1, 2}, {2, 2}, {1, 3}, {2, 3}, {3, 3}};
  for (const LedgerKind& kind : ledger_kinds()) {
    INFO(kind.name);
    Files of_shards;
    Files of_sixths;
    for (const Shard shard : shards) kind.run(solver, shard, of_shards.emplace_back(fresh_path()));
    for (std::uint32_t index = 1; index <= 6; ++index)
      kind.run(solver, {index, 6}, of_sixths.emplace_back(fresh_path()));
    // The whole and a third; a half and a third that overlap; a half, and the two thirds that cross it; any.
    for (const Sixths chosen : {0b001001U, 0b010010U, 0b110010U, 0b111111U, 0b011110U, 0b101100U}) {
      INFO("shards " << chosen);
      Files files;
      Sixths covered;
      for (std::size_t i = 0; i < shards.size(); ++i) {
        if (chosen[i]) files.push_back(of_shards[i]);
        if (chosen[i]) covered |= sixths_of(shards[i], kind.is_guided);
      }
      Files disjoint;
      for (std::size_t i = 0; i < 6; ++i) {
        if (covered[i]) disjoint.push_back(of_sixths[i]);
      }
      const Summary truth = kind.merge(disjoint);
      REQUIRE(truth.is_exact);
      const Summary merged = kind.merge(files);
      CHECK((merged.is_exact ? merged == truth : merged.nodes < truth.nodes));
      CHECK(merged.is_exact == (!kind.is_guided || (chosen != 0b010010U && chosen != 0b110010U)));
      for (int again = 0; again < 2; ++again) CHECK(kind.merge(shuffled_copies(files, random)) == merged);
    }
    const auto unfinished = unfinished_shards({of_shards[4], of_sixths[0]}, 3);
    REQUIRE(unfinished.size() == 2);
    CHECK((unfinished[0].index == 1 && unfinished[1].index == 3));
    CHECK(unfinished_shards({of_shards[0]}, 7).empty());
  }
  CHECK(unfinished_shards({}, 5).size() == 5);
}

TEST_CASE("a merge of any kind names the ledgers that are torn", "[ledger]") {
  Solver solver(on_device());
  for (const LedgerKind& kind : ledger_kinds()) {
    INFO(kind.name);
    const Files files{fresh_path()};
    kind.run(solver, {}, files[0]);
    const auto torn = [&] {
      return is_score_ledger(files[0]) ? merge_score_ledgers(files).torn : merge_ledgers(files).torn;
    };
    CHECK(torn().empty());
    std::ofstream(files[0], std::ios::app) << "half a record";
    CHECK(torn() == files);
  }
}

TEST_CASE("repeated work does not cost a merge its nodes by depth", "[ledger]") {
  Solver solver(on_device());
  const Files files{fresh_path(), fresh_path()};
  static_cast<void>(solver.count(small_puzzle(), {.shard = {1, 3}, .ledger = files[0], .by_depth = true}));
  const Result whole = solver.count(small_puzzle(), {.ledger = files[1], .by_depth = true});
  CHECK(merge_ledgers(files).nodes_by_depth == whole.nodes_by_depth);
}

TEST_CASE("a shard's distinct solutions are a true count, or none", "[ledger]") {
  Solver solver(on_device());
  for (const Symmetry symmetry : {Symmetry::automatic, Symmetry::none}) {
    SearchOptions options{.plan = {.symmetry = symmetry}, .shard = {1, 3}, .ledger = fresh_path()};
    std::set<std::string> looks;
    const auto keep = [&](const Board& board) {
      return looks.insert(look_of(small_puzzle(), board)), Next::more;
    };
    const Result listed = solver.solve(small_puzzle(), keep, options);
    CHECK(listed.distinct == Count(looks.size()));
    CHECK(merge_ledgers({options.ledger}).distinct == listed.distinct);
    options.ledger = fresh_path();
    const auto counted = solver.count(small_puzzle(), options).distinct;
    CHECK(counted == (symmetry == Symmetry::none ? std::nullopt : listed.distinct));
    CHECK(merge_ledgers({options.ledger}).distinct == counted);
  }
}

TEST_CASE("records that vary are added up without overlap, and with as many units as can be", "[host]") {
  const std::vector<detail::CountedRange> twice{
      {{0, 4}, 10}, {{0, 3}, 90}, {{4, 10}, 20}, {{3, 8}, 90}, {{0, 4}, 11}};
  const detail::OverlapSum sum = detail::sum_disjoint(twice);
  CHECK((sum.is_exact && sum.conflicts.empty()));
  CHECK(sum.times == std::vector{1, 0, 1, 0, 0});
  CHECK(!detail::sum_disjoint(std::vector<detail::CountedRange>{{{0, 4}, 10}, {{3, 8}, 10}}).is_exact);
}

}  // namespace test
