#include <set>

#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "exact/subtree_search.hpp"
#include "plan/plan.hpp"
#include "support.hpp"

namespace test {
namespace {

const SearchOptions by_rows{.plan = {.order = Order::rows}};

Count reference_nodes(const Problem& problem, const PlanOptions& options) {
  const detail::Plan plan = detail::make_plan(problem, options);
  return detail::reference_search(plan.problem, plan.spec).total.nodes;
}

Next more(const Board& /*board*/) { return Next::more; }

/// The planted board's squares but for the last `open`.
Puzzle nearly_done(const Generated& made, std::size_t open) {
  Puzzle puzzle = made.puzzle;
  puzzle.hints = made.planted.as_hints();
  puzzle.hints.resize(puzzle.hints.size() - open);
  return puzzle;
}

}  // namespace

TEST_CASE("counts do not depend on tuning, devices or split depth", "[solver][long]") {
  const Truth truth = truth_of(small_puzzle());
  const Count nodes = reference_nodes(small_puzzle(), by_rows.plan);
  const auto check = [&](const Tuning& tuning, std::size_t devices) {
    INFO(to_string(tuning.kernel) << ", budget " << tuning.step_budget.value_or(0) << ", group "
                                  << tuning.group_size.value_or(0));
    const Result result = Solver(on_device(tuning, devices)).count(small_puzzle(), by_rows);
    CHECK(result.solutions == truth.solutions);
    CHECK(result.distinct == truth.distinct);
    CHECK(result.nodes == nodes);
    Count by_device;
    for (const DeviceStatistics& device : result.devices) by_device += device.nodes;
    CHECK(by_device == nodes);
  };
  for (const Kernel kernel : all_kernels()) {
    for (const unsigned budget : {1U, 2U, 7U, UINT32_MAX})
      check({.kernel = kernel, .step_budget = budget}, 1);
    for (const unsigned group : {1U, 5U, 32U})
      check({.kernel = kernel, .group_size = group, .window = 2, .table_copies = 8, .stretch = group}, 1);
    for (const std::size_t devices : {2, 3}) check({.kernel = kernel}, devices);
  }
  Solver solver(on_device());
  for (int depth = 0; depth <= 25; ++depth) {
    Result sum;
    for (std::uint32_t shard = 1; shard <= 3; ++shard) {
      const Result part = solver.count(
          small_puzzle(), {.plan = {.order = Order::rows, .split_depth = depth}, .shard = {shard, 3}});
      sum.nodes += part.nodes;
      sum.solutions += part.solutions;
    }
    CHECK(sum.nodes == nodes);
    CHECK(sum.solutions == truth.solutions);
  }
}

TEST_CASE("a full board buffer pauses the search, and loses no board", "[solver]") {
  using namespace detail;
  Problem problem = generate({.size = {8, 8}, .seed = Seed{1}}).puzzle;
  problem.region = parse_squares("A1:A6");
  const Plan plan = make_plan(problem, by_rows.plan);
  std::vector<Path> expected;
  reference_search(plan.problem, plan.spec, {}, [&](const Path& leaf) { expected.push_back(leaf); });
  std::sort(expected.begin(), expected.end());
  std::vector<Path> roots;
  plan.tree.for_each_child({}, plan.tree.state_after({}), [&](Move move) { roots.push_back({move}); });

  auto devices = open_devices(on_device().devices, Seconds{60});
  const Traits& traits = devices.front().traits();
  const OutputMode mode{.collect = true};
  for (const Kernel kernel : all_kernels()) {
    INFO(to_string(kernel));
    // Lone lanes, since a group ends its launch as soon as some of its lanes are idle.
    Layout layout = choose_layout(
        {{traits, {.kernel = kernel, .group_size = 1}, mode, traits.info.local_memory_bytes}, plan.tree});
    layout.groups = 1;
    TaskPool pool(devices.front(), KernelSources({}), std::move(layout), mode);
    pool.fill(roots);
    int pauses = 0;
    std::vector<Path> found;
    while (!pool.finished()) {
      const TaskPool::Launch launch = pool.search(1U << 24U);
      pauses += launch.overflowed ? 1 : 0;
      for (const Leaf& leaf : launch.leaves) found.emplace_back(leaf.path.begin(), leaf.path.end());
    }
    // Under a limit on loops, launches are too short to fill the buffer.
    CHECK((pauses > 0) != traits.loop_limit.has_value());
    std::sort(found.begin(), found.end());
    CHECK((found == expected));
  }
  std::set<std::string> looks;
  const auto keep = [&](const Board& board) {
    return looks.insert(format_board(problem.puzzle, board)), Next::more;
  };
  CHECK(Solver(on_device({}, 2)).solve(problem, keep).solutions == expected.size());
  CHECK(looks.size() == expected.size());
}

TEST_CASE("twins are multiplied, past 2^64", "[solver]") {
  const Result result = Solver(on_device()).count(planted({6, 6}, 0, 1, 1).puzzle);
  // 4! corners, 16! edges, 16! inner pieces and their 4^16 turns.
  CHECK(result.solutions == Count(24) * 20922789888000 * 20922789888000 * (1ULL << 32U));
  CHECK(result.distinct == Count(1));
  CHECK(result.nodes == 36);

  Problem region = planted({8, 8}, 0, 1, 1).puzzle;
  region.region = parse_squares("C3:D4");
  CHECK(Solver(on_device()).count(region).solutions == Count(36) * 35 * 34 * 33 * 256);
}

TEST_CASE("the biggest problems run in 32 KiB of local memory", "[solver]") {
  for (const int colours : {30, 150}) {
    const Generated made = planted({26, 26}, 1, colours == 30 ? 15 : 100, colours);
    Problem problem = made.puzzle;
    problem.puzzle.pieces.resize(max_pieces, {Colour{255}, Colour{255}, Colour{255}, Colour{254}});
    problem.region = detail::all_squares({26, 26});
    problem.region.pop_back();
    if (colours == 30) problem.puzzle.hints = nearly_done(made, 130).hints;
    for (const Kernel kernel : {Kernel::walk, Kernel::automatic}) {
      Board found;
      const auto keep = [&](const Board& board) { return found = board, Next::stop; };
      Solver(on_device({.kernel = kernel, .local_memory_bytes = 32768}))
          .solve(problem, keep, {.plan = by_rows.plan, .time_limit = Seconds{60}});
      CHECK(found.as_hints().size() == 675);
      CHECK(verify(problem.puzzle, found).faults.empty());
    }
  }
}

TEST_CASE("the mask kernel holds up to 256 pieces", "[solver]") {
  using namespace detail;
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  for (const int side : {9, 12, 16}) {
    const Generated made =
        generate({.size = {side, side}, .frame_colours = side, .inner_colours = side * 2 - 4});
    const Plan plan = make_plan(made.puzzle, {.order = Order::rows, .symmetry = Symmetry::none});
    // The shortest start of the planted board whose subtree is still quick for the reference search.
    Path root;
    for (const Square square : plan.spec.order) root.push_back(move_of(made.planted[square].value()));
    SubtreeCount expected;
    while (expected.nodes < 50'000 && root.size() > 1) {
      root.pop_back();
      expected = reference_search(plan.problem, plan.spec, root).total;
    }
    SubtreeSearch search(devices.front(), {sources, plan, {}, {{.kernel = Kernel::mask}}});
    const RunOutcome outcome = search.run({root});
    CHECK(outcome.finished);
    CHECK(outcome.counts.subtrees.at(0).nodes == expected.nodes);
    CHECK(outcome.counts.subtrees.at(0).leaves == expected.leaves);
  }
}

TEST_CASE("the mask kernel counts the same however little local memory it has", "[solver]") {
  using namespace detail;
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  const Generated made = generate({{16, 16}, Seed{1}, 5, 17});
  const Plan plan = make_plan(made.puzzle, {.order = Order::rows, .symmetry = Symmetry::none});
  const OutputMode mode{.collect = true, .by_depth = true};
  // Below a start of the planted board, lanes go back and forth over more levels than a ring holds.
  Path root;
  for (const Square square : plan.spec.order) root.push_back(move_of(made.planted[square].value()));
  SubtreeSearch walk(devices.front(), {sources, plan, mode, {{.kernel = Kernel::walk}}});
  SubtreeCounts expected = walk.run({root}).counts;
  while (expected.subtrees.at(0).nodes < 200'000) {
    root.resize(root.size() - 2);
    expected = walk.run({root}).counts;
  }
  REQUIRE(std::ssize(root) + 64 < plan.tree.depth());

  std::string layouts;
  for (Tuning tuning : {Tuning{.group_size = 8, .window = 4, .local_memory_bytes = 5560},
                        {.group_size = 8, .window = 16, .step_budget = 40, .local_memory_bytes = 9760},
                        {.group_size = 3, .window = 2}}) {
    tuning.kernel = Kernel::mask;
    SubtreeSearch search(devices.front(), {sources, plan, mode, {tuning}});
    const SubtreeCounts counts = search.run({root}).counts;
    CHECK((counts.subtrees == expected.subtrees && counts.by_depth == expected.by_depth));
    DeviceStatistics statistics;
    search.describe(statistics);
    layouts += statistics.kernel;
  }
  CHECK(layouts == Mentions{"window 4, tables in global memory, colours in a ring"});
  CHECK(layouts == Mentions{"window 16, tables in global memory, colours in a ring"});
}

TEST_CASE("hints that contradict are named", "[solver]") {
  const Generated made = planted({4, 4}, 2, 6, 9);
  const auto error_with = [&](std::vector<Hint> hints) {
    Puzzle puzzle = made.puzzle;
    puzzle.hints = std::move(hints);
    return error_of([&] { return Solver(on_device()).count(puzzle); });
  };
  const Placement inner = *made.planted[{1, 1}];
  CHECK(error_with({{{0, 0}, inner}}) == Mentions{"A1 shows a colour where the rim must be"});
  CHECK(error_with({{{1, 1}, inner}, {{2, 2}, inner}}) == Mentions{"used twice, on B2 and C3"});
  CHECK(error_with({{{1, 1}, inner}, {{1, 1}, *made.planted[{2, 2}]}}) == Mentions{"B2 has two hints"});
  CHECK(error_with({{{0, 0}, *made.planted[{0, 0}]}, {{0, 1}, *made.planted[{0, 2}]}}) ==
        Mentions{"A1 and A2 do not match"});
  CHECK(error_with({{{4, 0}, inner}}) == Mentions{"E1 is not on a 4x4 board"});
}

TEST_CASE("a search stops when told to, and says so", "[solver]") {
  const Puzzle endless = generate({.size = {16, 16}}).puzzle;
  Solver solver(on_device());
  std::string warning;
  CHECK(solver
            .count(endless, {.plan = by_rows.plan,
                             .time_limit = Seconds{0.05},
                             .on_warning = [&](const std::string& text) { warning = text; }})
            .status == Status::time_limit);
  CHECK(warning == Mentions{"hopeless"});
  std::stop_source source;
  const auto stop_once_running = [&](const Progress& now) { return now.nodes > 0 && source.request_stop(); };
  CHECK(solver
            .count(endless,
                   {.plan = by_rows.plan, .stop = source.get_token(), .on_progress = stop_once_running})
            .status == Status::cancelled);
  CHECK(solver.solve(small_puzzle(), [](const Board&) { return Next::stop; }).status == Status::enough_found);
  CHECK(error_of<std::logic_error>([&] {
          return solver.solve(small_puzzle(), [](const Board&) -> Next { throw std::logic_error("mine"); });
        }) == "mine");
  CHECK(solver.solve(small_puzzle(), more).complete());
}

TEST_CASE("the nodes by depth of a stopped search add up", "[solver]") {
  const Puzzle endless = generate({.size = {16, 16}}).puzzle;
  for (const std::size_t devices : {1, 2}) {
    const std::stop_source source;
    const auto stop_once_running = [&](const Progress& now) {
      return now.nodes > 0 && source.request_stop();
    };
    const Result result = Solver(on_device({}, devices))
                              .count(endless, {.plan = by_rows.plan,
                                               .stop = source.get_token(),
                                               .by_depth = true,
                                               .on_progress = stop_once_running});
    Count sum;
    for (const Count& nodes : result.nodes_by_depth) sum += nodes;
    CHECK(result.nodes > 0);
    CHECK(sum == result.nodes);
    CHECK_FALSE(result.whole);
  }
}

TEST_CASE("the time limit and a stop end the numbering of units", "[solver]") {
  const Puzzle endless = generate({.size = {16, 16}}).puzzle;
  const PlanOptions plan{.order = Order::rows, .split_depth = 40};
  Solver solver(on_device());
  for (const char* units : {"999999999999999", "0-999999999999999/999999999999999"}) {
    CHECK(solver.count(endless, {.plan = plan, .units = parse_units(units), .time_limit = Seconds{0.05}})
              .status == Status::time_limit);
    const std::stop_source source;
    source.request_stop();
    CHECK(solver.count(endless, {.plan = plan, .units = parse_units(units), .stop = source.get_token()})
              .status == Status::cancelled);
  }
}

TEST_CASE("a result is whole only if it covers every unit", "[solver]") {
  Solver solver(on_device());
  const PlanOptions plan{.order = Order::rows, .split_depth = 2};
  const std::size_t units = rank_units(small_puzzle(), {.plan = plan}).size();
  const auto is_whole = [&](const std::string& list, Shard shard = {}) {
    const Result result =
        solver.count(small_puzzle(),
                     {.plan = plan, .units = list.empty() ? UnitList{} : parse_units(list), .shard = shard});
    REQUIRE(result.complete());
    return result.whole;
  };
  CHECK(is_whole(""));
  CHECK(is_whole("1-,0"));
  CHECK(is_whole("0-" + std::to_string(units - 1)));
  CHECK_FALSE(is_whole("0-" + std::to_string(units - 2)));
  CHECK_FALSE(is_whole("1-"));
  CHECK_FALSE(is_whole("", {1, 2}));
}

TEST_CASE("a DeviceError from a callback is the caller's own, and is rethrown", "[solver]") {
  const Puzzle endless = generate({.size = {12, 12}}).puzzle;
  Problem first_row = small_puzzle();
  first_row.region = parse_squares("A1:A5");
  std::vector<Board> starts;
  Solver(on_device()).solve(first_row, [&](const Board& board) {
    return starts.push_back(board), Next::more;
  });
  for (const std::size_t devices : {1, 2}) {
    Solver solver(on_device({}, devices));
    int calls = 0;
    // It throws only once, so a search that took that for a fault of one device could carry on.
    const auto fail_on = [&](int call) {
      if (++calls == call) throw NoDeviceError("mine");
    };
    const auto check = [&](const std::function<void()>& search) {
      calls = 0;
      CHECK(error_of<NoDeviceError>(search) == "mine");
    };
    std::size_t next = 0;
    const auto source = [&] { return next < starts.size() ? std::optional(starts[next++]) : std::nullopt; };
    const auto go_on = [](const Completion&) { return Next::more; };
    for (const int call : {2, 65}) {
      check([&] {
        next = 0, solver.complete(small_puzzle(), [&] { return fail_on(call), source(); }, go_on,
                                  {.devices_only = devices > 1});
      });
      check([&] {
        next = 0,
        solver.complete(small_puzzle(), source, [&](const Completion&) { return fail_on(call), Next::more; },
                        {.devices_only = devices > 1});
      });
    }
    check([&] { solver.solve(small_puzzle(), [&](const Board&) { return fail_on(2), Next::more; }); });
    check([&] {
      solver.solve(endless, more,
                   {.plan = by_rows.plan, .on_progress = [&](const Progress&) { fail_on(1); }});
    });
    check([&] {
      static_cast<void>(solver.maximize(
          endless, {.time_limit = Seconds{600}, .on_improvement = [&](const Board&, Score) { fail_on(2); }}));
    });
  }
}

TEST_CASE("a kernel folder overrides the built-in kernels", "[solver]") {
  SolverOptions options = on_device({.kernel = Kernel::batch});
  options.kernel_folder = fresh_path();
  CHECK(error_of([&] { return Solver(options); }) == Mentions{"does not exist"});
  std::filesystem::create_directory(options.kernel_folder);
  write_text_file(options.kernel_folder / "split.cl", "\nnot_a_type x;\n");
  const std::string log = error_of<BuildError>([&] { return Solver(options).count(small_puzzle()); });
  // Nvidia's compiler ignores the marks that name files and lines.
  if (Solver(options).devices().front().vendor != "NVIDIA Corporation") CHECK(log == Mentions{"split.cl:2"});
  CHECK(log == Mentions{"not_a_type"});

  std::string wrong = bytes_in(EDGEMATCH_SOURCE_DIR "/kernels/exact/batch.cl");
  wrong.replace(wrong.find("candidates != 0"), 15, "candidates > 64");
  std::filesystem::remove(options.kernel_folder / "split.cl");
  write_text_file(options.kernel_folder / "batch.cl", wrong);
  CHECK(error_of<DeviceError>([&] { return Solver(options).count(small_puzzle()); }) ==
        Mentions{"known-answer test"});
}

TEST_CASE("partial boards are finished one by one", "[solver]") {
  Problem first_row = small_puzzle();
  first_row.region = parse_squares("A1:A5");
  const std::vector<Board> starts = solutions_of(first_row);
  for (const Kernel kernel : all_kernels()) {
    Solver solver(on_device({.kernel = kernel}, 2));
    const auto completions = solver.complete(small_puzzle(), starts,
                                             {.plan = by_rows.plan, .boards_each = 2, .devices_only = true});
    REQUIRE(completions.size() == starts.size());
    Count total;
    for (const Completion& completion : completions) {
      total += completion.solutions;
      CHECK(completion.boards.size() == std::min(completion.solutions, Count(2)));
      if (completion.index % 50 != 0) continue;
      Puzzle hinted = small_puzzle();
      hinted.hints = starts[completion.index].as_hints();
      CHECK(completion.nodes == reference_nodes(hinted, by_rows.plan));
      CHECK(completion.solutions == truth_of(hinted).solutions);
      for (const Board& board : completion.boards) CHECK(verify(hinted, board).solved);
    }
    CHECK(total == truth_of(small_puzzle()).solutions);
  }
}

TEST_CASE("a count ends with any progress interval", "[solver]") {
  Solver solver(on_device());
  using Limits = std::numeric_limits<double>;
  for (const double interval : {-1.0, 0.0, Limits::infinity(), Limits::quiet_NaN()})
    CHECK(solver.count(small_puzzle(), {.progress_interval = Seconds{interval}}).complete());
}

TEST_CASE("a callback may use the Solver that calls it", "[solver]") {
  Solver solver(on_device());
  std::optional<Result> inner;
  const Result outer = solver.solve(small_puzzle(), [&](const Board&) {
    if (!inner) inner = solver.count(small_puzzle());
    return Next::more;
  });
  CHECK(outer.solutions == truth_of(small_puzzle()).solutions);
  CHECK(inner.value().solutions == outer.solutions);
}

TEST_CASE("a tuning is stored, and used later", "[solver][long]") {
  const SolverOptions options = on_device();
  const Tuned tuned = tune(small_puzzle(), options, {.trial_time = Seconds{2}});
  REQUIRE(tuned.best.size() == 1);
  CHECK(bytes_in(options.tuning_file) == Mentions{tuned.best[0].device.name});

  const DeviceInfo& device = tuned.best[0].device;
  const std::string family = device.vendor + " " + std::string(to_string(device.kind));
  const auto stored_for = [&](const std::string& name, const std::string& its_family) {
    write_text_file(
        options.tuning_file,
        R"({"version": 1, "tunings": [{"device": ")" + name + R"(", "family": ")" + its_family +
            R"(", "problems": "scan lines, up to 32 pieces", "kernel": "walk", "group_size": 32}]})");
    return Solver(options).count(small_puzzle()).devices[0].kernel;
  };
  CHECK(stored_for(device.name, family) == Mentions{"walk, groups of 32"});
  CHECK(stored_for("its sibling", family) == Mentions{"walk, groups of 32"});
  CHECK(stored_for("a stranger", "another vendor cpu") ==
        Mentions{device.kind == DeviceKind::gpu ? "mask" : "batch"});
  write_text_file(options.tuning_file, "{");
  CHECK(error_of([&] { return Solver(options); }) == Mentions{"cannot use this tuning file"});
}

}  // namespace test
