#include "random_problems.hpp"

namespace test {
namespace {

void check_random_tallies(const Tuning& tuning, int wanted, Pruning pruning) {
  Solver solver(on_device(tuning));
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed * 4 + static_cast<int>(tuning.kernel));
    const auto [problem, options] = random_problem_for(random, pruning);
    if (!is_small(problem, options)) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    try {
      const Result result = solver.count(problem, {.plan = options, .tally = true});
      CHECK(result.tally == true_tally(problem));
      --wanted;
    } catch (const InputError& error) {
      REQUIRE(error.what() == Mentions{"kernel cannot run this problem"});
      REQUIRE(seed < 10'000);
    }
  }
}

/// It has too many solutions for a ledger to keep them, so the device tallies.
Problem many_blocks() {
  Problem problem = load_puzzle(EDGEMATCH_SOURCE_DIR "/data/6x6.json");
  problem.region = parse_squares("A1:B3");
  return problem;
}

}  // namespace

TEST_CASE("a tally agrees with the reference", "[questions]") {
  check_random_tallies({.kernel = Kernel::batch}, 250, Pruning::automatic);
  check_random_tallies({.kernel = Kernel::batch}, 40, Pruning::look_ahead);
  // Short launches park lanes on leaves.
  check_random_tallies({.kernel = Kernel::walk, .step_budget = 3}, 30, Pruning::automatic);
}

TEST_CASE("every kernel tallies alike, in local memory and beyond it", "[solver]") {
  const Problem problem = many_blocks();
  const Tally truth = true_tally(problem);
  for (const Kernel kernel : all_kernels()) {
    Solver solver(
        on_device({.kernel = kernel, .group_size = 8, .step_budget = 50, .local_memory_bytes = 12000}));
    for (const Pruning pruning : {Pruning::none, Pruning::look_ahead})
      CHECK(solver.count(problem, {.plan = {.pruning = pruning}, .tally = true}).tally == truth);
  }
}

TEST_CASE("a tally shards, resumes and merges", "[ledger]") {
  Solver solver(on_device());
  for (const Problem& problem : {many_blocks(), Problem(small_puzzle())}) {
    const Tally truth = true_tally(problem);
    const auto search = [&](Shard shard, const std::filesystem::path& ledger, bool tally = true) {
      return solver.count(problem,
                          {.plan = {.split_depth = 3}, .shard = shard, .ledger = ledger, .tally = tally});
    };
    const std::vector files{fresh_path(), fresh_path(), fresh_path(), fresh_path(), fresh_path()};
    const Tally first = search({1, 2}, files[0]).tally.value();
    CHECK(first != truth);
    search({2, 2}, files[1]);
    CHECK(merge_ledgers({files[0], files[1]}).tally == truth);
    CHECK(merge_ledgers({files[0]}).tally == first);

    // A run that does not ask for the tally still records it.
    search({1, 2}, files[2]);
    CHECK_FALSE(search({}, files[2], false).tally);
    CHECK(search({}, files[2]).tally == truth);
    CHECK(search({1, 2}, files[2]).tally == first);
    CHECK(merge_ledgers({files[0], files[2], files[1]}).tally == truth);
    CHECK(error_of([&] {
            return search({1, 3}, files[2]);
          }) == Mentions{"does not have a tally for just these units"});

    search({2, 2}, files[3], false);
    CHECK(error_of([&] { return search({2, 2}, files[3]); }) == Mentions{"a count with no tally"});
    search({1, 3}, files[4]);
    for (const auto& other : {files[3], files[4]}) {
      std::string warning;
      const Merged merged =
          merge_ledgers({files[0], other}, {.on_warning = [&](const std::string& text) { warning = text; }});
      CHECK_FALSE(merged.tally);
      CHECK(warning == Mentions{"there is no tally"});
    }
  }
}

TEST_CASE("a stored tally still opens", "[host]") {
  const Merged merged = merge_ledgers({EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-3.ledger"});
  Problem problem = merged.puzzle;
  problem.region = merged.region;
  CHECK(merged.whole);
  CHECK(merged.tally == true_tally(problem));
}

TEST_CASE("a heat map marks forced pieces, and keeps its title as text", "[host]") {
  const Placement one{PieceNumber{1}, Turns{0}};
  const Placement two{PieceNumber{2}, Turns{1}};
  const std::string svg = plot_tally_svg("<b>", {{{0, 0}, one, 100}, {{0, 1}, one, 1}, {{0, 1}, two, 99}});
  CHECK(svg == Mentions{"&#60;b&#62;"});
  CHECK(svg == Mentions{"fill='#d62728'><title>A1, piece 1: 100<"});
  CHECK(svg == Mentions{"fill='rgb(115,142,177)'><title>A2, piece 1: 1<"});
}

}  // namespace test
