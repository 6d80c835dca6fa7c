#include "guided/jobs/board_keeper.hpp"

#include "edgematch/errors.hpp"
#include "guided/constants.hpp"
#include "guided/host/host_beams.hpp"
#include "model/refill.hpp"

namespace edgematch::detail {

std::optional<Seconds> time_limit_of(const MaximizeOptions& options) {
  const bool has_end = options.time_limit || options.target || options.target_placed || options.width;
  return has_end ? options.time_limit : MaximizeOptions::default_time_limit;
}

BoardKeeper::BoardKeeper(DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options)
    : pool_(pool),
      whole_(whole),
      options_(options),
      ledger_({whole.problem, options.goal, whole.counting_order}, options.ledger),
      best_(whole.problem, options.goal),
      best_order_(&whole.orders.front()) {
  check_kernel(pool);
  for (const Device& device : pool.devices) devices_.push_back({.device = device.traits().info});
}

void BoardKeeper::with_ledger(const std::function<void()>& search) {
  const auto on_board = [&](const Board& board) {
    const ScoredBoard entry = scored(whole_.problem, options_.goal, board);
    if (best_.offer(entry)) latest_ = board;
    if (is_new_to_keep(entry)) options_.on_kept(board, entry.rank.second);
  };
  ledger_.keep_during({[&](const WorkCounts& counts) { best_.add(counts); }, on_board, options_.on_warning},
                      [&] {
                        started_ = Dispatcher::Clock::now();
                        if (!empty()) announce();
                        search();
                      });
}

int BoardKeeper::measure() const {
  return options_.goal == Goal::joins ? static_cast<int>(best_.rank().second)
                                      : static_cast<int>(best_.rank().first);
}

bool BoardKeeper::has_met_target() const {
  const auto [placed, score] = best_.rank();
  return (options_.target && score >= *options_.target) ||
         (options_.target_placed && placed >= *options_.target_placed);
}

TargetForecast BoardKeeper::forecast() const {
  const int target = options_.target          ? static_cast<int>(*options_.target)
                     : options_.target_placed ? static_cast<int>(*options_.target_placed)
                                              : measure() + 1;
  if (target > whole_.faultless) return {target};
  return {target, time_to_reach(best_.counts(), target, static_cast<double>(devices_.size()))};
}

void BoardKeeper::offer(const Board& board) { keep({scored(whole_.problem, options_.goal, board)}); }

void BoardKeeper::search_on_host(const GuidedPlan& plan, Seed seed, Width width) {
  const PassShape shape = shape_of(plan, seed, width);
  for (std::size_t outline = 0; outline < std::max<std::size_t>(plan.outlines.size(), 1); ++outline) {
    const PassShape own = outline > 0 ? shape.in_order(outline) : shape;
    for (const Start& start : own.starts) {
      if (finish(node_of(own, start.path).value(), width)) return;
    }
  }
  throw InputError(concat("the pieces that are left cannot fill the squares: ",
                          plan.problem.puzzle.rules.empty() ? "there are too few corner, edge or inner ones"
                                                            : "the rules leave some squares too few"));
}

bool BoardKeeper::finish(const PartialBoard& node, Width width) {
  const GuidedPlan& plan = *node.shape().plan;
  const PartialBoard deepest = finish_on_host(plan, node, width);
  std::optional<Board> board = deepest.board();
  if (plan.allows_mismatches() && std::ssize(deepest.path()) < plan.depth())
    board = filled_anyhow(plan.problem, *board, plan.outline_of(*node.shape().order).squares);
  if (board) keep(node.shape(), {scored(whole_.problem, options_.goal, *board)});
  return board.has_value();
}

Result BoardKeeper::search(const GuidedPlan& plan, Seed seed, std::optional<Seconds> time_limit) {
  const Seconds started = elapsed();
  RunOptions run = RunOptions::of(options_);
  run.seed = seed;
  run.time_limit = time_limit;
  PassSearch passes(pool_, plan, ledger_, run, plan.proof_nodes ? guided::proof_width : options_.width);
  const int before = measure();
  const auto is_over = [&] {
    return has_met_target() || (faults_in(plan) == 0 && !plan.keep) ||
           (plan.proof_nodes && measure() > before);
  };
  if (is_over()) passes.enough_found();
  const auto on_boards = [&](const std::vector<PartialBoard>& nodes) {
    accept(nodes);
    return is_over() ? Next::stop : Next::more;
  };
  const bool is_first = !uncounted_;
  const auto on_progress = [&](const PassProgress& now) {
    if (is_first) uncounted_ = Dispatcher::Clock::now() - started_ - started - now.elapsed;
    report_progress(plan.proof_nodes.has_value(), now);
  };
  Result result = passes.run({[&] { return report_limits(plan); }, on_boards,
                              [&](const WorkCounts& counts) { best_.add(counts); }, on_progress});
  if (is_first) uncounted_ = Dispatcher::Clock::now() - started_ - started - result.seconds;
  add_statistics(devices_, result.devices);
  return result;
}

/// Boards that only equal the best are wanted too.
ReportLimits BoardKeeper::report_limits(const GuidedPlan& plan) const {
  if (options_.goal == Goal::rows) return {plan.depth() - faults_in(plan), 0};
  return {plan.has_limits() && !plan.proof_nodes ? std::min(deepest_ + 1, plan.depth()) : plan.depth(),
          faults_in(plan)};
}

void BoardKeeper::accept(const std::vector<PartialBoard>& nodes) {
  const PassShape& shape = nodes.front().shape();
  const auto depth = static_cast<int>(nodes.front().path().size());
  deepest_ = std::max(deepest_, depth);
  // A strategy's limits may stop every board short of the end. Then the host finishes one of the deepest.
  if (options_.goal != Goal::rows && depth < shape.plan->depth()) {
    finish(nodes.front(), guided::first_board_width);
    return;
  }
  std::vector<ScoredBoard> boards;
  boards.reserve(nodes.size());
  for (const PartialBoard& node : nodes)
    boards.push_back(scored(whole_.problem, options_.goal, node.board()));
  keep(shape, std::move(boards));
}

void BoardKeeper::keep(const PassShape& shape, std::vector<ScoredBoard> boards) {
  if (keep(std::move(boards)) && shape.plan == &whole_) best_order_ = shape.order;
}

bool BoardKeeper::is_new_to_keep(const ScoredBoard& entry) {
  return options_.keep && entry.measure(options_.goal) >= *options_.keep && kept_.insert(entry.look);
}

bool BoardKeeper::keep(std::vector<ScoredBoard> boards) {
  std::ranges::stable_sort(boards, std::greater{}, &ScoredBoard::rank);
  const bool improves = empty() || boards.front().rank > best_.rank();
  std::vector<Board> recorded;
  std::vector<const ScoredBoard*> kept;
  for (const ScoredBoard& entry : boards) {
    const bool is_best = best_.offer(entry);
    const bool is_kept = is_new_to_keep(entry);
    if (is_best) latest_ = entry.board;
    if (is_kept) kept.push_back(&entry);
    if (is_best || is_kept) recorded.push_back(entry.board);
  }
  ledger_.record(recorded);
  if (improves) announce();
  for (const ScoredBoard* entry : kept) options_.on_kept(entry->board, entry->rank.second);
  return improves;
}

void BoardKeeper::announce() const {
  if (options_.on_improvement) options_.on_improvement(best_.first(), best_.rank().second);
}

void BoardKeeper::report_progress(bool is_proof, const PassProgress& now) {
  const bool is_between_searches = now.width == Width{};
  if (!options_.on_progress ||
      (is_between_searches && elapsed() < last_report_ + options_.progress_interval / 2))
    return;
  last_report_ = elapsed();
  Count nodes = now.nodes;
  for (const DeviceStatistics& device : devices_) nodes += device.nodes;
  const auto [placed, score] = best_.rank();
  const TargetForecast forecast = this->forecast();
  options_.on_progress({score, nodes, last_report_, placed, is_proof ? Width{} : now.width, now.share_done,
                        is_proof, now.time_left, forecast.target, forecast.time});
}

}  // namespace edgematch::detail
