// A hunt's wide passes, which the exact kernels walk with cuts.
#include <cmath>
#include <set>

#include "exact/kernel_table.hpp"
#include "guided/depth_first/cut_search.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

struct CutCount {
  std::vector<std::uint64_t> by_depth;
  std::set<Path> leaves{};
};

/// Works out each merit afresh from the pieces that are free.
void count_with_cuts(const GuidedPlan& plan, const Tree& tree, const MeritCuts& cuts, Path& path,
                     CutCount& count) {
  if (std::ssize(path) == tree.depth()) {
    count.leaves.insert(path);
    return;
  }
  const Path parent = path;
  tree.for_each_child(parent, tree.state_after(parent), [&](Move move) {
    path.push_back(move);
    std::vector<int> sides(plan.groups.colours);
    for (const std::vector<int>& twins : plan.groups.pieces) {
      for (const int piece : twins) {
        if (std::ranges::find(path, piece, piece_of) != path.end()) continue;
        for (const Colour colour : plan.problem.puzzle.pieces[piece]) ++sides[plan.groups.index_of(colour)];
      }
    }
    std::uint32_t merit = 0;
    for (int colour = 1; colour <= SideMerit::most_colours; ++colour) {
      const int count =
          colour < plan.groups.colours ? sides[colour] * plan.side_weights.value().by_colour[colour] : 0;
      merit += count * count + 128 * std::abs(count - 40);
    }
    for (int level = 0; level < std::ssize(path) && !plan.weights.empty(); ++level) {
      const int weight =
          plan.weights.of(plan.weights.row_of(tree.level(level).square),
                          plan.groups.move_by_role.at(plan.problem.moves.role_of(path[level])));
      merit += tree.merit().value().per_weight * ((weight + 16 * merit_unit + 4) / 8);
    }
    if (merit >= cuts[parent.size()]) {
      ++count.by_depth[parent.size()];
      count_with_cuts(plan, tree, cuts, path, count);
    }
    path.pop_back();
  });
}

std::vector<Path> first_moves(const Tree& tree) {
  std::vector<Path> roots;
  tree.for_each_child({}, tree.state_after({}), [&](Move move) { roots.push_back({move}); });
  return roots;
}

Device& test_device() {
  static auto devices = open_devices(on_device().devices, Seconds{60});
  return devices.front();
}

/// `cuts` is asked before each launch.
CutCount search_with_cuts(const CutTree& cut_tree, const Tuning& tuning,
                          const std::function<MeritCuts()>& cuts) {
  SubtreeSearch search(test_device(),
                       {KernelSources({}), cut_tree.exact(), {.collect = true, .by_depth = true}, {tuning}});
  CutCount count{std::vector<std::uint64_t>(cut_tree.tree().depth())};
  const auto on_leaves = [&](const std::vector<Leaf>& leaves) {
    for (const Leaf& leaf : leaves) CHECK(count.leaves.emplace(leaf.path.begin(), leaf.path.end()).second);
  };
  const auto on_sample = [&](const MeritSample& sample) {
    for (std::size_t level = 0; level < sample.size(); ++level) count.by_depth[level] += sample[level].nodes;
  };
  CHECK(search.run(first_moves(cut_tree.tree()), {on_leaves, {}, cuts, on_sample}).finished);
  return count;
}

CutCount count_cut_tree(const GuidedPlan& plan, const Tree& tree, const MeritCuts& cuts) {
  CutCount count{std::vector<std::uint64_t>(tree.depth())};
  for (Path root : first_moves(tree)) count_with_cuts(plan, tree, cuts, root, count);
  return count;
}

MeritCuts usual_cuts(const Tree& tree, double share) {
  const SideMerit& merit = tree.merit().value();
  MeritCuts cuts;
  // Every move has most of the highest weight, so that part is left whole.
  std::uint32_t of_weights = 0;
  for (const std::uint32_t usual : merit.usual) {
    of_weights += 500 * merit.per_weight;
    cuts.push_back(usual == 0 ? 0 : of_weights + static_cast<std::uint32_t>(share * (usual - of_weights)));
  }
  return cuts;
}

const std::vector<Tuning>& small_launches() {
  static const std::vector<Tuning> tunings{
      {.kernel = Kernel::mask, .group_size = 8, .window = 2, .table_copies = 8, .step_budget = 40},
      {.kernel = Kernel::walk, .step_budget = 200},
      {.kernel = Kernel::batch, .stretch = 7, .step_budget = 300}};
  return tunings;
}

Result hunt_all(Solver& solver, const Problem& problem, SearchOptions options) {
  options.search = Search::guided;
  options.by_depth = true;
  return solver.solve(
      problem, [](const Board&) { return Next::more; }, options);
}

}  // namespace

TEST_CASE("every kernel cuts the nodes that the host does", "[guided][long]") {
  const Puzzle with_twins = generate({{5, 5}, Seed{3}, 2, 5, true}).puzzle;
  REQUIRE(twin_groups(CheckedProblem(with_twins)).size() < with_twins.pieces.size());
  Problem hinted = generate({.size = {6, 6}, .seed = Seed{2}, .hints = 2}).puzzle;
  hinted.region = parse_squares("A1:B6");
  // Each share of the usual merits cuts part of its tree, and leaves some solutions.
  Random random(1);
  for (const auto& [problem, recipe, share, is_weighed] :
       {std::tuple<Problem, const char*, double, bool>{with_twins, "", 0.93, false},
        {hinted, "look-ahead=0", 0.99, false},
        {with_twins, "", 0.93, true},
        {hinted, "look-ahead=0", 0.99, true}}) {
    const GuidedPlan plan(CheckedProblem(problem), {}, {}, parse_recipe(recipe),
                          {is_weighed ? random_weights(problem.puzzle, random, 0.7) : Weights{}});
    const CutTree cut_tree(plan, plan.orders.front());
    const Tree& tree = cut_tree.tree();
    CHECK(tree.look_ahead().has_value() == (*recipe == 0));
    const MeritCuts cuts = usual_cuts(tree, share);
    const MeritCuts low_cuts = usual_cuts(tree, share - 0.08);
    const CutCount wanted = count_cut_tree(plan, tree, cuts);
    REQUIRE(!wanted.leaves.empty());
    REQUIRE(wanted.by_depth != count_cut_tree(plan, tree, low_cuts).by_depth);
    for (const Tuning& tuning : small_launches()) {
      INFO(to_string(tuning.kernel) << ", " << recipe << ", weights: " << is_weighed);
      const CutCount count = search_with_cuts(cut_tree, tuning, [&] { return MeritCuts(cuts); });
      CHECK(count.by_depth == wanted.by_depth);
      CHECK(count.leaves == wanted.leaves);

      // Cuts that change between launches lose nothing that the higher ones keep, and repeat nothing.
      int launches = 0;
      const CutCount mixed =
          search_with_cuts(cut_tree, tuning, [&] { return ++launches % 2 == 0 ? cuts : low_cuts; });
      CHECK(mixed.by_depth > wanted.by_depth);
      CHECK(std::ranges::includes(mixed.leaves, wanted.leaves));
    }
  }
}

TEST_CASE("the mask kernel cuts the nodes of a 10x10 that the walk kernel does, in little local memory",
          "[guided][long]") {
  const GuidedPlan plan(CheckedProblem(generate({{10, 10}, Seed{1}, 4, 10}).puzzle), {}, {});
  const auto shared_tree = std::make_shared<CutTree>(plan, plan.orders.front());
  const CutTree& cut_tree = *shared_tree;
  const Tuning small{
      .kernel = Kernel::mask, .group_size = 8, .window = 3, .table_copies = 1, .local_memory_bytes = 20'000};
  const Layout layout =
      choose_layout({{test_device().traits(), small, {true, true}, 20'000}, cut_tree.tree()});
  // With four words, a lane peeks at its choices.
  REQUIRE(layout.defines.at("WORDS") == 4);
  REQUIRE(layout.defines.at("LOCAL_TABLES") > layout.defines.at("LOCAL_ENTRIES"));
  const MeritCuts cuts = CutPass({&plan, &plan.orders.front()}, Width{1'100'000}, shared_tree).start(1);
  const auto count_with = [&](const Tuning& tuning) {
    return search_with_cuts(cut_tree, tuning, [&] { return MeritCuts(cuts); }).by_depth;
  };
  const std::vector<std::uint64_t> by_depth = count_with(small);
  CHECK(by_depth[40] > 0);
  CHECK(by_depth == count_with({.kernel = Kernel::walk}));
}

TEST_CASE("any ranges of a depth-first pass's units have each root and each node above them once", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({{8, 8}, Seed{1}, 3, 8}).puzzle), {}, {});
  constexpr Width width{100'000'000'000};
  const PassShape shape = shape_of(plan, {}, width);
  const CutPass pass(shape, width, std::make_shared<CutTree>(plan, *shape.order));
  DealtRoots whole = pass.deal({0, pass_units});
  CHECK(whole.roots.size() == whole.nodes_by_level.back());
  // If this changes, so have the units that ledgers name: raise `guided::pass_version`.
  CHECK(pass.deal({0, pass_units / 64}).roots.size() == 8981);
  DealtRoots parts{{}, std::vector<std::uint64_t>(whole.nodes_by_level.size())};
  std::uint64_t first = 0;
  for (const std::uint64_t end :
       {std::uint64_t{5}, pass_units / 7, pass_units / 7 + 12'345'678'901, pass_units / 2, pass_units}) {
    const UnitRange units{std::exchange(first, end), end};
    const DealtRoots part = pass.deal(units);
    const double due = units.share() * static_cast<double>(whole.roots.size());
    CHECK(std::abs(static_cast<double>(part.roots.size()) - due) < due / 4 + 10);
    parts.roots.insert(parts.roots.end(), part.roots.begin(), part.roots.end());
    std::ranges::transform(part.nodes_by_level, parts.nodes_by_level, parts.nodes_by_level.begin(),
                           std::plus{});
  }
  std::ranges::sort(whole.roots);
  std::ranges::sort(parts.roots);
  CHECK((parts.roots == whole.roots));
  CHECK(parts.nodes_by_level == whole.nodes_by_level);
}

TEST_CASE("a depth-first pass, or a sliver of one, has about the nodes that its width asks for",
          "[guided][long]") {
  // Cuts change between launches and between descents, so neither is sized by the clock here.
  DevicePool pool(on_device({.step_budget = 1U << 17U}));
  const Puzzle puzzle = generate({{10, 10}, Seed{1}, 4, 10}).puzzle;
  Random random(1);
  // A sliver has only a few dozen subtrees, which may all be poor. So several are added up.
  for (const auto& [width, units, seeds, most_factor, weights] :
       {std::tuple{Width{3'000'000}, pass_units, 1U, 4, Weights{}},
        {Width{3'000'000}, pass_units, 1U, 4, random_weights(puzzle, random, 4)},
        {Width{1'000'000'000'000}, pass_units / 200'000, 4U, 8, Weights{}}}) {
    const GuidedPlan plan(CheckedProblem(puzzle), {}, {}, {}, {weights});
    PassCounts counts(plan);
    std::vector<double> due(plan.depth());
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const PassShape shape = shape_of(plan, Seed{seed}, width);
      CutPass pass(shape, width, std::make_shared<CutTree>(plan, *shape.order));
      CutSearch search(pool, pool.devices.front(), pass.tree());
      for (std::uint64_t end = 0; end < units;) {
        const std::uint64_t first = std::exchange(end, std::min(end + pass.units_per_descent(), units));
        const DescentOutcome outcome = search.descend(pass, {first, end}, {});
        CHECK(outcome.was_cut);
        counts += outcome.counts;
      }
      const std::vector<double> wanted = level_widths(plan, width, pass.tree()->level_nodes());
      for (int level = 0; level < plan.depth(); ++level)
        due[level] += wanted[level] * UnitRange{0, units}.share();
    }
    for (int level = 25; level < plan.widest_level - 10; ++level) {
      INFO("width " << static_cast<double>(width) << ", level " << level);
      CHECK(std::abs(std::log2(static_cast<double>(counts.nodes_by_depth[level]) / due[level])) <
            std::log2(most_factor));
    }
  }
}

TEST_CASE("a depth-first pass's widths swell where its tree does", "[host]") {
  const GuidedPlan plan(CheckedProblem(generate({{10, 10}, Seed{1}, 4, 10}).puzzle), {}, {},
                        parse_recipe("first-share=1"));
  std::vector<double> tree(plan.depth());
  for (int level = 0; level < plan.depth(); ++level) tree[level] = std::ldexp(level == 30 ? 2 : 1, level);
  tree[90] = 0;
  const std::vector<double> widths = level_widths(plan, Width{10'000'000}, tree);
  // Of the 121 weights in a level's mean, 11 are its own and 10 its neighbour's.
  CHECK(widths[30] == std::round(1e7 * std::exp2(110.0 / 121)));
  CHECK(widths[31] == std::round(1e7 * std::exp2(-10.0 / 121)));
  CHECK(widths[50] == 1e7);
  CHECK(widths[85] == 1e7);
  CHECK(level_widths(plan, Width{1'000'000}, tree)[30] == 1e6);
}

TEST_CASE("depth-first shards that cut nothing have the exact counts, and merge", "[guided]") {
  Solver solver(on_device());
  Random random(33);
  for (int tried = 0; tried < 6;) {
    const Problem problem = random_problem_in_lines(random);
    if (!GuidedPlan(CheckedProblem(problem), {}, {}).side_weights) continue;
    INFO("problem " << tried++);
    std::vector<std::filesystem::path> ledgers;
    for (std::uint32_t index = 1; index <= 3; ++index)
      hunt_all(
          solver, problem,
          {.shard = {index, 3}, .ledger = ledgers.emplace_back(fresh_path()), .width = Width{1'000'000'000}});
    const Merged merged = merge_ledgers(ledgers);
    const Result exact = solver.count(problem);
    CHECK(merged.complete());
    CHECK(merged.solutions == exact.solutions);
    CHECK(merged.distinct == exact.distinct);
  }
}

TEST_CASE("a histogram's cut keeps the best moves of all its samples", "[host]") {
  LevelSample sample{
      .cut = 10 * merit_bin_width, .nodes = std::uint64_t{300} * MOVES_PER_SAMPLE, .first_bin = 8};
  sample.moves[1] = 400;
  sample.moves[2] = 200;
  sample.moves[3] = 100;
  MeritHistogram seen;
  CHECK(seen.cut_for(1) == 0);
  seen.add(sample);
  CHECK(seen.cut_for(300.0 * int{MOVES_PER_SAMPLE}) == 10 * merit_bin_width);
  CHECK(seen.cut_for(500.0 * int{MOVES_PER_SAMPLE}) == 19 * merit_bin_width / 2);
  CHECK(seen.cut_for(701.0 * int{MOVES_PER_SAMPLE}) == 0);
  seen.add(sample);
  CHECK(seen.cut_for(100.0 * int{MOVES_PER_SAMPLE}) == 23 * merit_bin_width / 2);
}

TEST_CASE("only hunts in lines with few enough squares, colours and sides go depth first", "[host]") {
  const auto goes = [](const Puzzle& puzzle, std::optional<Goal> goal = {}, const Strategy& strategy = {},
                       const char* recipe = "") {
    return GuidedPlan(CheckedProblem(puzzle), goal, strategy, parse_recipe(recipe)).side_weights.has_value();
  };
  const Puzzle puzzle = generate({{8, 8}, Seed{1}, 4, 12}).puzzle;
  CHECK(goes(puzzle));
  CHECK_FALSE(goes(generate({{8, 8}, Seed{1}, 4, 13}).puzzle));
  CHECK_FALSE(GuidedPlan(CheckedProblem(puzzle), {}, {}, {}, {Weights(puzzle)}).side_weights);
  CHECK_FALSE(goes(generate({{8, 8}, Seed{1}, 2, 3, true}).puzzle));
  CHECK_FALSE(goes(generate({{12, 11}, Seed{1}, 4, 12}).puzzle));
  Problem corner = generate({{26, 26}, Seed{1}, 2, 5, true}).puzzle;
  corner.region = parse_squares("A1:C3");
  CHECK_FALSE(GuidedPlan(CheckedProblem(corner), {}, {}).side_weights);
  CHECK_FALSE(goes(puzzle, Goal::rows));
  CHECK_FALSE(goes(puzzle, {}, {}, "depth-first=0"));
  std::vector<Square> scattered = CheckedProblem(puzzle).open;
  std::ranges::stable_sort(scattered, {}, [](Square square) { return (square.row + square.column) % 2; });
  CHECK_FALSE(goes(puzzle, {}, {.order = scattered}));
}

}  // namespace test
