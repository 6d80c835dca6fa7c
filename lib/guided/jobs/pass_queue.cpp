#include "guided/jobs/pass_queue.hpp"

#include <cmath>

#include "guided/constants.hpp"
#include "guided/pass.hpp"

namespace edgematch::detail {

static OrderRace race_for(const PassShape& shape, const PassId& id, UnitRange selected, double most_nodes,
                          const FinishedPasses& finished) {
  const GuidedPlan& plan = *shape.plan;
  const auto favourite = static_cast<std::size_t>(shape.order - plan.orders.data());
  // Units of different orders do not add up to one tree, so a pass that is to cut nothing keeps to one. The
  // caller tries each order of a part by itself.
  if (is_narrow(plan, id.width) || is_proof(plan, id.width) || !plan.allows_faults() ||
      plan.problem.has_fixed_pieces() || plan.outlines.size() > 1 || exhaustive_width(plan, id.width))
    return OrderRace(favourite);
  const double share =
      plan.recipe.race_share * std::min(selected.share(), most_nodes / nodes_of_pass(plan, id.width));
  const auto units = static_cast<std::uint64_t>(share * pass_units);
  // The order that has had the most units of a pass is the one that won its race.
  const auto earlier = finished.main_order(id);
  const auto gaps = finished.gaps_in(id, selected);
  const bool has_raced = finished.share_done(id, selected) * selected.share() >= share;
  if (earlier && *earlier < plan.orders.size() && (has_raced || gaps.front().size() < units))
    return OrderRace(*earlier);
  return {plan.orders.size(), favourite, std::min(units, gaps.front().size()),
          static_cast<double>(id.width) / pass_units};
}

RunningPass::RunningPass(const GuidedPlan& plan, PassId id, UnitRange selected, double most_nodes,
                         const FinishedPasses& finished)
    : shape_(shape_of(plan, id.seed, id.width)),
      id_(std::move(id)),
      nodes_(nodes_of_pass(plan, id_.width)),
      beams_(plan.orders.size()),
      race_(race_for(shape_, id_, selected, most_nodes, finished)) {}

bool RunningPass::is_narrow() const { return detail::is_narrow(*shape_.plan, id_.width); }

Beam& RunningPass::beam(std::size_t order) {
  LazyBeam& lazy = beams_[order];
  const std::lock_guard lock(lazy.mutex);
  return lazy.beam ? *lazy.beam : lazy.beam.emplace(shape_.in_order(order), id_.width);
}

CutPass& RunningPass::cut_pass(const std::shared_ptr<const CutTree>& tree) {
  const std::lock_guard lock(cut_pass_mutex_);
  return cut_pass_ ? *cut_pass_ : cut_pass_.emplace(shape_, id_.width, tree);
}

PassQueue::PassQueue(const GuidedPlan& plan, const PassSelection& selection, FinishedPasses finished)
    : plan_(plan),
      fingerprint_(plan.fingerprint()),
      selection_(selection),
      finished_(std::move(finished)),
      // With no square to fill, the hints are the only board.
      was_exhausted_(plan.depth() == 0) {
  const Width resumed = selection.follows_clock ? finished_.widest(id_of({})).width : Width{};
  if (resumed != Width{} && !finished_.gaps_in(id_of(resumed), selection.units).empty()) {
    next_width_ = resumed;
  } else if (selection.units.size() > 0) {
    was_exhausted_ = was_exhausted_ || finished_.cuts_nothing(id_of(resumed));
    prepare_after(resumed);
  }
}

void PassQueue::prepare_after(Width last) {
  next_width_.reset();
  while (!was_exhausted_ && last != selection_.only_width) {
    last =
        selection_.only_width ? *selection_.only_width : next_width(plan_, last, !selection_.follows_clock);
    if (!finished_.gaps_in(id_of(last), selection_.units).empty()) {
      next_width_ = last;
      return;
    }
    was_exhausted_ = finished_.cuts_nothing(id_of(last));
  }
}

void PassQueue::start_pass(Width width) {
  const NodeBudget budget = selection_.budget();
  double most_nodes = selection_.has_time_limit
                          ? std::max(budget.measured_rate, budget.guessed_rate / 2) * budget.time.count()
                          : HUGE_VAL;
  if (selection_.follows_clock && passes_started_++ > 0) {
    // The first pass gives a good board at once, and the second one measures the rate. The third is meant to
    // take all the time that is left. It is better too wide than too narrow, since its units are all alike.
    const bool is_trial = passes_started_ == 2 || budget.measured_rate == 0;
    const double nodes = is_trial
                             ? budget.guessed_rate * std::min(guided::trial_pass, budget.time / 4).count()
                             : guided::oversize * budget.measured_rate * budget.time.count();
    const double growth = nodes / nodes_of_pass(plan_, width);
    width = Width{static_cast<std::uint64_t>(
        std::clamp(static_cast<double>(width) * growth, static_cast<double>(width),
                   std::max(static_cast<double>(width), static_cast<double>(max_width))))};
    most_nodes = is_trial                    ? 0
                 : selection_.has_time_limit ? budget.measured_rate * budget.time.count()
                                             : HUGE_VAL;
  }
  const auto pass =
      std::make_shared<RunningPass>(plan_, id_of(width), selection_.units, most_nodes, finished_);
  for (const UnitRange gap : finished_.gaps_in(pass->id(), selection_.units)) waiting_.push_back({pass, gap});
  prepare_after(width);
}

std::optional<PassChunk> PassQueue::take(double nodes, double most_share) {
  if (waiting_.empty()) {
    if (!next_width_) return std::nullopt;
    start_pass(*next_width_);
  }
  PassChunk chunk = waiting_.front();
  const auto all = static_cast<double>(chunk.units.size());
  double units = std::min(nodes / chunk.pass->nodes() * pass_units,
                          most_share * static_cast<double>(selection_.units.size())) +
                 1;
  // A small remainder would cost as much to start and to end as a whole chunk.
  if (chunk.pass->is_narrow() || chunk.heat_order || 1.25 * units >= all) units = all;
  if (!chunk.heat_order) {
    if (const auto heat = chunk.pass->with_race([](OrderRace& race) { return race.next_heat(); })) {
      chunk.heat_order = heat->order;
      units = std::min(static_cast<double>(heat->units), all);
    }
  }
  chunk.units.end = waiting_.front().units.first += static_cast<std::uint64_t>(units);
  if (waiting_.front().units.size() == 0) waiting_.pop_front();
  return chunk;
}

}  // namespace edgematch::detail
