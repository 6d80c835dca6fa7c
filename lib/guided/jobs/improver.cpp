#include "guided/jobs/improver.hpp"

#include <cmath>

#include "guided/constants.hpp"
#include "guided/parts.hpp"
#include "guided/proof.hpp"
#include "model/refill.hpp"

namespace edgematch::detail {
namespace {

constexpr Seconds forever{HUGE_VAL};

class Improver {
 public:
  Improver(const DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options,
           BoardKeeper& keeper)
      : whole_(whole),
        problem_(whole.problem),
        options_(options),
        keeper_(keeper),
        end_(time_limit_of(options).value_or(forever)),
        random_(static_cast<std::uint64_t>(options.seed)),
        rate_(pool.rate(guided::guessed_rate)) {
    if (options.strategy.order)
      order_ = named_order(problem_, {.order = Order::listed, .squares = *options.strategy.order});
    if (order_.empty() && options.goal == Goal::rows) order_ = problem_.open;
  }

  bool run() {
    const Board start =
        cut_to_goal(problem_, options_.goal, order_,
                    options_.from ? legal_start(problem_.puzzle, *options_.from) : problem_.hinted);
    std::vector<Square> empty_squares;
    std::ranges::copy_if(problem_.open, std::back_inserter(empty_squares),
                         [&](Square square) { return !start[square]; });
    if (empty_squares.empty() || options_.goal != Goal::joins) keeper_.offer(start);
    const GuidedPlan gaps = plan_for(start, empty_squares);
    if (gaps.depth() > 0) keeper_.search_on_host(gaps, options_.seed, guided::first_board_width);
    if (!options_.region.empty()) return options_.keep ? list_region() : settle(whole_, end_);

    // Whoever emptied these squares wants them filled, unless a ledger has gone on from there.
    const bool fills_gaps =
        options_.goal == Goal::joins && gaps.depth() > 0 &&
        refill_problem(problem_, keeper_.latest(), empty_squares).hinted == gaps.problem.hinted;
    if (fills_gaps && settle(gaps, std::min(end_, MaximizeOptions::default_time_limit) * 0.75) &&
        gaps.depth() == whole_.depth())
      return true;
    for (int before = -1; before < keeper_.measure();) {
      before = keeper_.measure();
      refill_on_host();
    }
    for (Seconds time = guided::first_time_per_square; !is_over(); time *= guided::turn_growth) {
      if (refill_on_devices(time)) return true;
      if (options_.width) break;
    }
    return keeper_.faults_in(whole_) == 0;
  }

 private:
  [[nodiscard]] bool is_over() const {
    return keeper_.has_met_target() || keeper_.faults_in(whole_) == 0 || options_.stop.stop_requested() ||
           keeper_.elapsed() >= end_;
  }

  [[nodiscard]] GuidedPlan plan_for(const Board& board, const std::vector<Square>& squares) const {
    GuidedPlan plan(refill_problem(problem_, board, squares), options_.goal,
                    {.order = options_.strategy.order}, options_.recipe, options_.guidance);
    plan.keep = options_.keep;
    return plan;
  }

  /// A proof looks only for better boards, so one series of passes takes all the time.
  bool list_region() {
    const auto time_left = time_left_after(time_limit_of(options_), keeper_.elapsed());
    return proves_best(whole_, keeper_.search(whole_, options_.seed, time_left), keeper_) ||
           keeper_.faults_in(whole_) == 0;
  }

  /// Rows have no gap, so a part of them is the last `size` filled squares, and all the empty ones.
  GuidedPlan next_part(PartKind kind, std::size_t size) {
    if (options_.goal == Goal::rows) {
      kind = PartKind::end_of_order;
      size += keeper_.faults_in(whole_);
    }
    return plan_for(keeper_.latest(), choose_part(problem_, keeper_.latest(), kind, size, order_, random_));
  }

  void refill_on_host() {
    // This undoes swapped pieces, before other parts move those around them.
    if (options_.goal != Goal::rows && !is_over()) {
      const GuidedPlan faults = plan_for(keeper_.latest(), squares_with_faults(problem_, keeper_.latest()));
      keeper_.search_on_host(faults, options_.seed, guided::small_part_width);
    }
    for (const std::size_t size : part_sizes(problem_)) {
      for (const PartKind kind :
           {PartKind::around_one_fault, PartKind::around_all_faults, PartKind::end_of_order}) {
        if (is_over()) return;
        keeper_.search_on_host(next_part(kind, size), Seed{random_.next()}, guided::first_board_width);
        keeper_.report_progress();
      }
    }
  }

  /// Each part needs a kernel of its own, so only two parts of each size are tried. Returns true if the whole
  /// board is proved optimal.
  bool refill_on_devices(Seconds time_per_square) {
    for (const std::size_t size : part_sizes(problem_)) {
      const PartKind around =
          random_.below(2) == 0 ? PartKind::around_one_fault : PartKind::around_all_faults;
      for (const PartKind kind : {PartKind::end_of_order, around}) {
        if (is_over()) return false;
        const GuidedPlan part = next_part(kind, size);
        const bool is_whole = part.depth() == whole_.depth();
        if (settle(part, keeper_.elapsed() + time_per_square * part.depth()) && is_whole) return true;
        if (is_whole || options_.goal == Goal::rows) break;
      }
    }
    return false;
  }

  /// Returns false if the time runs out, or a better board turns up. A later try skips the proof's finished
  /// units.
  bool prove(const Proof& proof, Seconds time) {
    const Seconds end = keeper_.elapsed() + time;
    return std::ranges::all_of(proof.plans, [&](const GuidedPlan& plan) {
      return keeper_.search(plan, Seed{}, std::max(end - keeper_.elapsed(), Seconds{})).complete();
    });
  }

  /// Searches one part until the keeper's clock shows `end`. Returns true if the part is proved to have no
  /// better filling.
  bool settle(const GuidedPlan& part, Seconds end) {
    // With a width, the boards must not depend on the clock.
    end = options_.width ? end_ : std::min(end, end_);
    const auto time_left = [&] { return std::max(end - keeper_.elapsed(), Seconds{}); };
    const auto goes_on = [&] { return keeper_.faults_in(part) > 0 && !is_over() && time_left() > Seconds{}; };
    const std::size_t orders = part.problem.has_fixed_pieces() ? part.favoured_orders : 1;
    const auto seed_for = [&](std::size_t order) {
      return Seed{static_cast<std::uint64_t>(options_.seed) + order};
    };
    for (std::size_t order = 0;
         order < orders && goes_on() && part.problem.open.size() <= guided::most_small_part_squares; ++order)
      keeper_.search_on_host(part, seed_for(order), guided::small_part_width);

    // A proof has at least the nodes of the tree without faults. Theory says too many if there are twins.
    const bool is_in_reach = part.theory.empty() ||
                             std::ranges::max(part.theory) < guided::hopeless_proof_width ||
                             part.groups.count_bits > 1;
    const bool may_prove =
        part.allows_faults() && is_in_reach && !options_.width && options_.shard.count == 1;
    std::optional<Proof> proof;
    // Turns are short at first only if there is something to take turns with.
    for (Seconds turn = may_prove || orders > 1 ? guided::first_turn : forever; goes_on();) {
      const int faults = keeper_.faults_in(part);
      if (may_prove && (!proof || proof->most_faults != faults - 1))
        proof.emplace(plan_proof(part.problem, options_.goal, faults - 1));
      const Seconds proof_turn = std::min(turn * guided::turn_growth, time_left());
      if (proof && proof->nodes / rate_ <= proof_turn.count()) {
        if (prove(*proof, proof_turn)) return true;
        if (keeper_.faults_in(part) < faults) continue;
      }
      // With a width, each order's pass runs to its end. Otherwise the orders share the turn, but each gets a
      // useful least time.
      const Seconds share =
          std::max(std::min(turn, time_left()) / static_cast<double>(orders), guided::least_order_time);
      bool has_ended = true;
      for (std::size_t order = 0; order < orders && goes_on(); ++order) {
        const Seconds time = options_.width ? time_left() : std::min(share, time_left());
        const Result passes =
            keeper_.search(part, seed_for(order), time == forever ? std::nullopt : std::optional(time));
        if (proves_best(part, passes, keeper_)) return true;
        has_ended = has_ended && passes.status != Status::time_limit;
      }
      if (has_ended) break;
      turn *= guided::turn_growth;
    }
    return keeper_.faults_in(part) == 0;
  }

  const GuidedPlan& whole_;
  const CheckedProblem& problem_;
  const MaximizeOptions& options_;
  BoardKeeper& keeper_;
  /// When the search must end, on the keeper's clock.
  Seconds end_;
  Random random_;
  /// The order that the user or the goal demands. Empty if the search may choose.
  FillOrder order_;
  /// Guessed nodes a second.
  double rate_;
};

}  // namespace

bool improve(DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options, BoardKeeper& keeper) {
  return Improver(pool, whole, options, keeper).run();
}

bool proves_best(const GuidedPlan& plan, const Result& passes, const BoardKeeper& keeper) {
  if (!passes.whole || plan.has_limits()) return false;
  if (plan.goal != Goal::rows) return true;
  // A better board would have a node one level below the best, if the order fills the same squares by then.
  const int missing = keeper.faults_in(plan);
  const int better = plan.depth() - missing + 1;
  const std::vector<Count> nodes = keeper.standings().nodes_by_depth;
  return missing == 0 || (plan.squares_counted(better) == better && std::ssize(nodes) >= missing &&
                          nodes[nodes.size() - missing] == 0);
}

}  // namespace edgematch::detail
