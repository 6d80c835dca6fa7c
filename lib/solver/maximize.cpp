// One call of `maximize`. The host gives a first board, and then every better one goes to the ledger at once.
#include "solver/maximize.hpp"

#include "edgematch/errors.hpp"
#include "guided/pilot.hpp"
#include "guided/strategy.hpp"
#include "ledger/best_boards.hpp"
#include "solver/pass_search.hpp"

namespace edgematch::detail {
namespace {

// `derive_strategy` searches one pass, to see how many mismatches a board needs. Unlike a time, a width gives
// the same answer on every machine.
constexpr Width strategy_trial{2000};

void check_targets(const Puzzle& puzzle, const MaximizeOptions& options) {
  const bool counts_joins = options.goal == Goal::joins;
  if (counts_joins ? options.target_placed.has_value() : options.target.has_value()) {
    throw InputError(concat("the goal is ", to_string(options.goal), ", so the target must be a number of ",
                            counts_joins ? "joins" : "pieces"));
  }
  const int target = counts_joins ? static_cast<int>(options.target.value_or(Score{}))
                                  : static_cast<int>(options.target_placed.value_or(Placed{}));
  const int most = counts_joins ? static_cast<int>(perfect_score(puzzle.size)) : puzzle.size.squares();
  if (target < 0 || target > most) {
    throw InputError(concat("the target is ", target, ", but a ", to_string(puzzle.size), " board ",
                            counts_joins ? "scores" : "holds", " from 0 to ", most));
  }
}

PassSearchOptions pass_options(const MaximizeOptions& options) {
  const bool has_end = options.time_limit || options.target || options.target_placed || options.width;
  return {.seed = options.seed,
          .shard = options.shard,
          .width = options.width,
          .ledger = options.ledger,
          .time_limit = has_end ? options.time_limit : MaximizeOptions::default_time_limit,
          .stop = options.stop,
          .progress_interval = options.progress_interval,
          .on_warning = options.on_warning};
}

GuidedPlan checked_plan(const Puzzle& puzzle, const MaximizeOptions& options) {
  CheckedProblem problem(puzzle, Purpose::best_board);
  check_options(pass_options(options));
  check_targets(puzzle, options);
  return {std::move(problem), options.goal, options.strategy};
}

class Maximizer {
 public:
  Maximizer(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options)
      : options_(options),
        plan_(checked_plan(puzzle, options)),
        search_(pool, plan_, pass_options(options)),
        best_(puzzle, options.goal),
        best_order_(&plan_.orders.front()) {}

  MaximizeResult run() {
    Result ended;
    search_.with_ledger(
        [&](const WorkCounts& counts) { best_.add(counts); },
        [&](const Board& board) { best_.offer(scored(plan_.problem.puzzle, options_.goal, board)); },
        [&] { ended = search(); });
    MaximizeResult result;
    static_cast<Standings&>(result) = best_.standings();
    result.nodes_by_depth.resize(plan_.depth());
    const Score aim = std::min(options_.target.value_or(result.score), result.perfect);
    result.strategy = completed_strategy(plan_, options_.strategy, *best_order_,
                                         static_cast<int>(result.perfect) - static_cast<int>(aim));
    result.seconds = ended.seconds;
    result.devices = std::move(ended.devices);
    using Ending = MaximizeResult::Ending;
    result.ending = best_.rank() == perfect()            ? Ending::perfect
                    : is_satisfied()                     ? Ending::target
                    : ended.status == Status::cancelled  ? Ending::cancelled
                    : ended.status == Status::time_limit ? Ending::time_limit
                                                         : Ending::width;
    return result;
  }

 private:
  [[nodiscard]] std::pair<Placed, Score> perfect() const {
    const Size size = plan_.problem.puzzle.size;
    return {Placed{size.squares()}, perfect_score(size)};
  }

  [[nodiscard]] bool is_satisfied() const {
    const auto [placed, score] = best_.rank();
    return options_.goal == Goal::joins ? score >= options_.target.value_or(perfect().second)
                                        : placed >= options_.target_placed.value_or(perfect().first);
  }

  Result search() {
    if (best_.empty()) {
      const PassShape shape = shape_of(plan_, options_.seed, guided::first_board_width);
      keep(shape, {finish_on_host(plan_, PartialBoard(shape))});
    } else {
      announce();
    }
    if (is_satisfied()) search_.enough_found();
    return search_.run(
        {[&](const Pass& pass) { return report_limits(pass); },
         [&](const Pass& pass, std::vector<PartialBoard>& nodes) { return accept(pass, nodes); },
         [&](const WorkCounts& counts) { best_.add(counts); },
         [&](const PassProgress& now) { report_progress(now); }});
  }

  /// Boards that only equal the best are wanted too.
  [[nodiscard]] ReportLimits report_limits(const Pass& pass) const {
    const int holes = static_cast<int>(perfect().first) - static_cast<int>(best_.rank().first);
    const int mismatches = static_cast<int>(perfect().second) - static_cast<int>(best_.rank().second);
    if (options_.goal == Goal::rows) return {std::max(pass.depth_reached, plan_.depth() - holes), 0};
    return {plan_.has_limits() ? std::max(pass.depth_reached, deepest_ + 1) : plan_.depth(),
            plan_.allows_holes() ? holes : mismatches};
  }

  Next accept(const Pass& pass, std::vector<PartialBoard>& nodes) {
    if (options_.goal != Goal::rows) {
      // A strategy's limits may stop every board short of the end. Then the host finishes the deepest.
      const auto depth_of = [](const PartialBoard& node) { return static_cast<int>(node.path().size()); };
      PartialBoard& deepest = *std::ranges::max_element(nodes, {}, depth_of);
      deepest_ = std::max(deepest_, depth_of(deepest));
      deepest = finish_on_host(plan_, deepest);
      std::erase_if(nodes, [&](const PartialBoard& node) { return depth_of(node) < plan_.depth(); });
    }
    keep(pass.shape, nodes);
    return is_satisfied() ? Next::stop : Next::more;
  }

  void keep(const PassShape& shape, const std::vector<PartialBoard>& nodes) {
    std::vector<ScoredBoard> boards;
    boards.reserve(nodes.size());
    for (const PartialBoard& node : nodes)
      boards.push_back(scored(plan_.problem.puzzle, options_.goal, plan_.board(*shape.order, node.path())));
    std::ranges::stable_sort(boards, std::greater{}, &ScoredBoard::rank);
    const bool improves = best_.empty() || boards.front().rank > best_.rank();
    std::vector<Board> kept;
    for (const ScoredBoard& entry : boards) {
      if (best_.offer(entry)) kept.push_back(entry.board);
    }
    search_.record(kept);
    if (!improves) return;
    best_order_ = shape.order;
    announce();
  }

  void announce() const {
    if (options_.on_improvement) options_.on_improvement(best_.first(), best_.rank().second);
  }

  void report_progress(const PassProgress& now) const {
    const auto [placed, score] = best_.rank();
    if (options_.on_progress)
      options_.on_progress({score, now.nodes, now.elapsed, placed, now.width, now.share_done});
  }

  const MaximizeOptions& options_;
  GuidedPlan plan_;
  PassSearch search_;
  BestBoards best_;
  const GuidedOrder* best_order_;
  /// The most levels that a device's board has filled.
  int deepest_ = 0;
};

}  // namespace

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  return Maximizer(pool, puzzle, options).run();
}

Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  check_maximize(puzzle, options);
  const bool knows_breaks = options.target || options.strategy.breaks || options.goal != Goal::joins;
  return run_maximize(pool, puzzle,
                      {.target = options.target,
                       .time_limit = knows_breaks ? Seconds{} : options.time_limit,
                       .strategy = options.strategy,
                       .seed = options.seed,
                       .stop = options.stop,
                       .goal = options.goal,
                       .width = strategy_trial})
      .strategy;
}

}  // namespace edgematch::detail

void edgematch::check_maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  static_cast<void>(detail::checked_plan(puzzle, options));
}
