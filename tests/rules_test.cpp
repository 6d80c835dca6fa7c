// Rules for squares, halves and a rim that meets inside, in every search.
#include <set>

#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "opencl/device.hpp"
#include "plan/plan.hpp"
#include "plan/square_kinds.hpp"
#include "ruled_problems.hpp"
#include "ruled_squares.hpp"

namespace test {
namespace {

/// Every third problem has halves, unless the search cannot join those.
void for_ruled_problems(int wanted, Pruning pruning, bool with_halves,
                        const std::function<void(const RuledProblem&)>& check) {
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed);
    const auto ruled =
        random_ruled_problem(random, pruning, with_halves && seed % 3 == 0 ? Match::halves : Match::same);
    if (!ruled) continue;
    INFO("seed " << seed << "\n" << format_puzzle(ruled->problem.puzzle));
    check(*ruled);
    --wanted;
  }
}

void check_counts(const RuledProblem& ruled, const Result& result) {
  CHECK(result.complete());
  CHECK(result.solutions == ruled.solutions.size());
  const bool is_whole_board = detail::CheckedProblem(ruled.problem).whole_board;
  CHECK(result.distinct == (is_whole_board ? std::optional<Count>(ruled.looks()) : std::nullopt));
}

void check_list(Solver& solver, const RuledProblem& ruled, const SearchOptions& options) {
  std::set<std::string> looks;
  const auto keep = [&](const Board& board) {
    REQUIRE(std::ranges::count(ruled.solutions, board) == 1);
    REQUIRE(looks.insert(ruled.look_of(board)).second);
    return Next::more;
  };
  check_counts(ruled, solver.solve(ruled.problem, keep, options));
  CHECK(looks.size() == ruled.looks());
}

void check_kernel(Kernel kernel, int problems, Pruning pruning) {
  Solver solver(on_device({.kernel = kernel}));
  int searched = 0;
  for_ruled_problems(problems, pruning, true, [&](const RuledProblem& ruled) {
    const detail::Plan plan = detail::make_plan(ruled.problem, ruled.plan);
    try {
      const Result counted = solver.count(ruled.problem, {.plan = ruled.plan});
      check_counts(ruled, counted);
      CHECK(counted.nodes == detail::reference_search(plan.problem, plan.spec).total.nodes);
      check_list(solver, ruled, {.plan = ruled.plan});
      ++searched;
    } catch (const InputError& error) {
      REQUIRE(kernel != Kernel::walk);
      REQUIRE(error.what() == Mentions{"kernel cannot run this problem"});
    }
  });
  CHECK(3 * searched > problems);
}

/// Gives the mask kernel so little local memory that its layout's description has this ending.
Tuning tuning_for_layout(const detail::Tree& tree, const std::string& ending) {
  const detail::Traits traits = detail::open_devices(on_device().devices, {}).front().traits();
  Tuning tuning{.kernel = Kernel::mask, .group_size = 8, .window = 3};
  for (std::size_t bytes = 256;; bytes += bytes / 8) {
    REQUIRE(bytes <= traits.possible_local_bytes);
    tuning.local_memory_bytes = bytes;
    const auto layout = detail::descriptor_of(Kernel::mask).fit({{traits, tuning, {}, bytes}, tree});
    if (layout && layout->description.ends_with(ending)) return tuning;
  }
}

void check_filters(const Puzzle& puzzle, const std::string& layout_ending) {
  const RuledProblem ruled{
      puzzle, {.order = Order::rows, .pruning = Pruning::none}, solutions_of(puzzle), {Turns{0}}};
  const detail::Plan plan = detail::make_plan(puzzle, ruled.plan);
  Solver solver(on_device(tuning_for_layout(plan.tree, layout_ending)));
  const Result counted = solver.count(puzzle, {.plan = ruled.plan, .merging = Merging::none});
  CHECK(counted.devices.at(0).kernel == Mentions{layout_ending + ","});
  CHECK(counted.nodes == detail::reference_search(plan.problem, plan.spec).total.nodes);
  check_counts(ruled, counted);
  check_list(solver, ruled, {.plan = ruled.plan});
}

/// A rule about colours treats twins alike, so they stay twins.
Puzzle with_twins_and_side_rules(Generated made, std::uint64_t seed) {
  Random random(seed);
  Puzzle& puzzle = made.puzzle;
  for (Piece& piece : puzzle.pieces) std::ranges::replace(piece, Colour{8}, Colour{7});
  for (const auto& [square, placement] : made.planted.as_hints()) {
    const std::size_t side = random.below(4);
    Rule rule{.kind = Rule::Kind::side, .squares = {square}, .side = static_cast<Rule::Side>(side)};
    rule.colours = {puzzle.shown(placement)[side]};
    for (int colour = 1; colour < 8; ++colour) {
      if (random.below(2) == 0) rule.colours.push_back(static_cast<Colour>(colour));
    }
    puzzle.rules.push_back(rule);
  }
  return puzzle;
}

Puzzle four_by_four() { return generate({.size = {4, 4}, .seed = Seed{11}}).puzzle; }

Puzzle with_rules(Puzzle puzzle, std::initializer_list<const char*> rules) {
  for (const char* rule : rules) puzzle.rules.push_back(parse_rule(rule));
  return puzzle;
}

}  // namespace

TEST_CASE("every kernel keeps rules and joins halves", "[rules]") {
  for (const Kernel kernel : all_kernels()) {
    const int problems = kernel == Kernel::batch ? 400 : kernel == Kernel::walk ? 100 : 24;
    DYNAMIC_SECTION(to_string(kernel)) { check_kernel(kernel, problems, Pruning::automatic); }
  }
}

TEST_CASE("every kernel keeps rules and joins halves when it looks ahead", "[rules][long]") {
  for (const Kernel kernel : detail::kernels_that_look_ahead()) {
    const int problems = kernel == Kernel::batch ? 150 : kernel == Kernel::walk ? 40 : 15;
    DYNAMIC_SECTION(to_string(kernel)) { check_kernel(kernel, problems, Pruning::look_ahead); }
  }
}

TEST_CASE("the fast kernels look ahead even if each square has a rule of its own", "[rules]") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Puzzle puzzle = with_rule_on_each_square(planted({6, 6}, seed, 3, 9), seed);
    const PlanOptions options{.pruning = Pruning::look_ahead};
    const detail::Plan plan = detail::make_plan(puzzle, options);
    REQUIRE(detail::SquareKinds::of(plan.tree).value().needs_filters());
    const auto reference = detail::reference_search(plan.problem, plan.spec).total;
    for (const Kernel kernel : {Kernel::mask, Kernel::batch}) {
      const Result counted = Solver(on_device({.kernel = kernel})).count(puzzle, {.plan = options});
      CHECK(counted.nodes == reference.nodes);
      CHECK(counted.solutions == truth_of(puzzle).solutions);
    }
  }
}

TEST_CASE("the mask kernel keeps rules with filters where their tables would not fit", "[rules]") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    INFO("seed " << seed);
    check_filters(with_rule_on_each_square(planted({5, 5}, seed, 3, 5), seed), "filters");
    const Puzzle twins = with_twins_and_side_rules(planted({5, 5}, seed, 3, 5), seed);
    REQUIRE(detail::make_plan(twins, {}).tree.has_twin_chains());
    check_filters(twins, "filters");
  }
  check_filters(with_rule_on_each_square(planted({12, 12}, 1, 12, 30)), "ring, filters in global memory");
}

TEST_CASE("tallies, samples, merged states, attempts and completions keep rules and join halves", "[rules]") {
  Solver solver(on_device());
  int merged = 0;
  for_ruled_problems(200, Pruning::automatic, true, [&](const RuledProblem& ruled) {
    const auto is_solution = [&](const Board& board) {
      REQUIRE(std::ranges::count(ruled.solutions, board) == 1);
      return Next::more;
    };
    for (const Merging merging : {Merging::none, Merging::states}) {
      try {
        const Result counted = solver.count(ruled.problem, {.tally = true, .merging = merging});
        check_counts(ruled, counted);
        CHECK(counted.tally == ruled.tally());
        solver.sample(ruled.problem, SampleSize{5}, is_solution, {.merging = merging});
        merged += merging == Merging::states ? 1 : 0;
      } catch (const InputError& error) {
        REQUIRE(error.what() == Mentions{"merging states cannot tell"});
      }
    }
    check_list(solver, ruled, {});
    CHECK((estimate(ruled.problem, {.samples = 100}).theory.nodes >= 0));

    if (ruled.solutions.empty()) return;
    const std::vector<Square> open = detail::CheckedProblem(ruled.problem).open;
    Board start(ruled.problem.puzzle.size);
    if (!open.empty()) start[open.back()] = ruled.solutions.front()[open.back()];
    const auto due = std::ranges::count_if(ruled.solutions, [&](const Board& board) {
      return open.empty() || board[open.back()] == start[open.back()];
    });
    for (const bool devices_only : {false, true})
      CHECK(solver.complete(ruled.problem, {&start, 1}, {.devices_only = devices_only}).at(0).solutions ==
            static_cast<std::uint64_t>(due));
  });
  CHECK(merged > 100);
}

TEST_CASE("a hunt that ends has every solution that keeps the rules", "[rules]") {
  Solver solver(on_device());
  for_ruled_problems(25, Pruning::automatic, false, [&](const RuledProblem& ruled) {
    check_list(solver, ruled, {.search = Search::guided});
  });
}

TEST_CASE("a hunt that goes depth first keeps the rules too", "[rules]") {
  const auto [plain, solution] = planted({5, 5}, 1, 3, 5);
  Random random(2);
  Puzzle puzzle = plain;
  for (const Square square : rectangle({1, 0}, {1, 4})) {
    puzzle.rules.push_back(random_rule(random, puzzle, {square, solution[square].value()}));
    if (!keeps_rules(puzzle, solution)) puzzle.rules.pop_back();
  }
  const auto due = std::ranges::count_if(solutions_of(plain),
                                         [&](const Board& board) { return keeps_rules(puzzle, board); });
  const Result result = Solver(on_device())
                            .solve(puzzle, [](const Board&) { return Next::more; },
                                   {.search = Search::guided, .width = Width{10'000'000}});
  CHECK(result.devices.at(0).kernel.find("guided") == std::string::npos);
  CHECK(result.solutions == static_cast<std::uint64_t>(due));
}

TEST_CASE("best boards keep the rules, even those that leave a beam no way to the end", "[rules]") {
  Solver solver(on_device());
  const auto [plain, planted_board] = generate({.size = {7, 7}, .seed = Seed{3}});
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Puzzle puzzle = plain;
    for (const Hint& piece : planted_board.as_hints()) {
      puzzle.rules.push_back(random_rule(random, puzzle, piece));
      if (!keeps_rules(puzzle, planted_board) || random.below(2) == 0) puzzle.rules.pop_back();
    }
    for (const Goal goal : {Goal::joins, Goal::pieces, Goal::rows}) {
      const MaximizeResult result =
          solver.maximize(puzzle, {.time_limit = Seconds{0}, .goal = goal, .width = Width{1}});
      CHECK(keeps_rules(puzzle, result.boards.at(0)));
      CHECK((goal != Goal::joins || result.placed == Placed{49}));
    }
  }
}

TEST_CASE("a proof is of the best board that keeps the rules", "[rules]") {
  Solver solver(on_device());
  const Generated made = generate({.size = {5, 5}, .seed = Seed{2}, .frame_colours = 3, .inner_colours = 7});
  const Board& solution = made.planted;
  Puzzle puzzle = made.puzzle;
  const Placement centre = solution[{2, 2}].value();
  puzzle.rules = {{Rule::Kind::forbid, {{2, 2}}, {centre}}};
  Board start = solution;
  start[{2, 2}].reset();
  const MaximizeResult result = solver.maximize(puzzle, {.from = start, .region = rectangle({2, 1}, {2, 3})});
  CHECK(result.optimal);
  CHECK(result.score < result.perfect);
  CHECK(result.boards.at(0)[{2, 2}] != centre);
  CHECK(error_of([&] { return solver.maximize(puzzle, {.from = solution}); }) ==
        Mentions{"against the rule 'forbid C3="});
}

TEST_CASE("rules as people type them", "[host]") {
  for (const char* text :
       {"allow A2:A15=5-40,139/2", "forbid A1,C1:D2=7", "side C1:C16.down=6,9", "hint B2=139"})
    CHECK(to_string(parse_rule(text)) == text);
  CHECK(parse_rule(" ALLOW a15 : a2 = 139 / 2; 5 - 40") == parse_rule("allow A2:A15=5-40,139/2"));
  CHECK(to_string(parse_rule("side A1.Up=-2,+3"), Match::halves) == "side A1.up=3,-2");
  CHECK(parse_rule("side A1.up=b,07", {"0", "7", "b"}).colours == std::vector{Colour{1}, Colour{2}});
  for (const auto& [text, cause] : {std::pair{"allow A1", "no ="},
                                    {"allow A1=", "nothing follows"},
                                    {"allow =3", "no square"},
                                    {"allow A1=9-3", "rising range"},
                                    {"allow A1=0", "from 1"},
                                    {"allow A1=3/4", "turns"},
                                    {"side A1=3", ".up"},
                                    {"side A1.top=3", ".up"},
                                    {"side A1.up=256", "colour"},
                                    {"ban A1=3", "begin with"}})
    CHECK(error_of([text = text] { return parse_rule(text); }) == Mentions{cause});
}

TEST_CASE("a rule that cannot hold is named", "[host]") {
  const auto refusal = [](std::initializer_list<const char*> rules) {
    return error_of([&] { return estimate(with_rules(four_by_four(), rules)); });
  };
  CHECK(refusal({"allow B2=1"}) == "no free piece suits B2 under the rule 'allow B2=1'");
  CHECK(refusal({"allow B2=13-14", "forbid B1:B4=13-15"}) ==
        Mentions{"'allow B2=13-14' and 'forbid B1:B4=13-15'"});
  CHECK(refusal({"allow E1=1"}) == Mentions{"'allow E1=1' cannot be used: square E1 is not on"});
  CHECK(refusal({"forbid A1=17"}) == Mentions{"there is no piece 17"});
  CHECK(refusal({"hint B2=13,14"}) == Mentions{"one square and one piece"});
  Problem corner = with_rules(four_by_four(), {"hint B2=15"});
  corner.region = rectangle({}, {0, 1});
  CHECK(error_of([&] { return estimate(corner); }) == Mentions{"hint B2=15 touches the region"});
  corner.puzzle.hints = {parse_hint("C3=15/0")};
  CHECK(error_of([&] {
          check_puzzle(corner.puzzle);
          return 0;
        }) == Mentions{"C3 holds 15/0, against the rule 'hint B2=15'"});
}

TEST_CASE("rules and halves are saved in JSON, and other formats refuse to lose them", "[host]") {
  const Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-2.puzzle.json");
  CHECK(puzzle.match == Match::halves);
  CHECK(puzzle.pieces.at(0)[0] == other_half(Colour{4}));
  CHECK(puzzle.rules == std::vector{parse_rule("hint B2=9"), parse_rule("side A1.up=1,-2")});
  CHECK(parse_puzzle(format_puzzle(puzzle)).puzzle == puzzle);
  CHECK(error_of([] {
          return format_puzzle(with_rules(four_by_four(), {"hint B2=15"}), PuzzleFormat::brendan);
        }) == Mentions{"its rules"});
  const std::string start = R"({"width": 1, "height": 1, "pieces": [[0,0,0,0]], )";
  CHECK(parse_puzzle(start + R"("rules": "see the box", "match": 3})").puzzle.rules.empty());
  CHECK(parse_puzzle(start + R"("Rules": ["allow A1=1"]})").puzzle.rules.size() == 1);
  CHECK(error_of([&] { return parse_puzzle(start + R"("allow": ["A1=1"]})"); }) ==
        Mentions{"seems to mean \"rules\""});
}

TEST_CASE("rules are part of a ledger's identity, however they are spelt", "[rules]") {
  Solver solver(on_device());
  const Puzzle puzzle = with_rules(four_by_four(), {"forbid A1=1,2", "forbid A4=3"});
  const Puzzle respelt = with_rules(four_by_four(), {"forbid A4=3", "forbid A1=1-2"});
  const auto ledger = fresh_path();
  const Count solutions = solver.count(puzzle, {.ledger = ledger}).solutions;
  CHECK(solver.count(respelt, {.ledger = ledger}).solutions == solutions);
  CHECK(merge_ledgers({ledger}).solutions == solutions);
  CHECK(merge_ledgers({ledger}).puzzle.rules.size() == 2);
  CHECK(error_of([&] { return solver.count(four_by_four(), {.ledger = ledger}); }) ==
        Mentions{"other rules"});
  const auto best = fresh_path();
  static_cast<void>(solver.maximize(puzzle, {.ledger = best}));
  CHECK(solver.maximize(respelt, {.ledger = best}).optimal);
  CHECK(error_of([&] { return solver.maximize(four_by_four(), {.ledger = best}); }) ==
        Mentions{"other rules"});
}

// The published count leaves out reflections, rotations and the names of the colours.
TEST_CASE("MacMahon's squares make 13,328 rectangles", "[rules][long]") {
  std::set<Piece> pieces;
  for (int code = 0; code < 81; ++code)
    pieces.insert(detail::least_turn(
        {Colour(code % 3), Colour(code / 3 % 3), Colour(code / 9 % 3), Colour(code / 27)}));
  const Puzzle puzzle{.size = {6, 4},
                      .pieces = {pieces.begin(), pieces.end()},
                      .has_rim = false,
                      .rules = rim_rules({6, 4}, Colour::rim)};
  // Each has a mirror image, and two ways to name its other colours.
  CHECK(Solver(on_device()).count(puzzle).distinct == Count(4 * 13'328));
}

}  // namespace test
