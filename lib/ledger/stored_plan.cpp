#include "ledger/stored_plan.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "model/text.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

static void refuse_if(const std::string& difference, const LedgerFile& ledger) {
  if (!difference.empty())
    throw InputError(concat(path_text(ledger.path()), ": this is the ledger of ", difference));
}

Plan plan_for(const CheckedProblem& problem, const PlanOptions& options) {
  if (options.from_ledger.empty()) return make_plan(problem, options);
  LedgerFile ledger(options.from_ledger, LedgerFile::Access::read);
  const auto stored = read_header(ledger);
  if (!stored) throw InputError(path_text(ledger.path()) + ": this ledger has no record, and so no plan");
  Header wanted{problem, stored->spec, options.split_depth.value_or(stored->split_depth)};
  if (options.order != Order::automatic) wanted.spec.order = named_order(problem, options);
  if (options.symmetry == Symmetry::none) wanted.spec.pin.reset();
  if (options.pruning == Pruning::none) wanted.spec.look_ahead.reset();
  if (options.pruning == Pruning::look_ahead) wanted.spec.look_ahead = stored->spec.look_ahead.value_or(down);
  refuse_if(difference(*stored, wanted), ledger);
  return {problem, stored->spec, stored->split_depth};
}

Plan plan_with_ledger(const CheckedProblem& problem, const SearchOptions& options, bool lists_boards,
                      LedgerFile& ledger) {
  Plan plan = plan_for(problem, options.plan);
  Header wanted{problem, plan.spec, plan.split_depth, lists_boards, options.by_depth, options.tally};
  const auto stored = read_header(ledger);
  if (!stored) {
    ledger.append(encode(wanted));
    return plan;
  }
  if (options.plan.from_ledger.empty()) {
    const bool pruning_agrees = options.plan.pruning == Pruning::automatic ||
                                wanted.spec.look_ahead.has_value() == stored->spec.look_ahead.has_value();
    if (options.plan.order == Order::automatic && pruning_agrees &&
        wanted.spec.pin.has_value() == stored->spec.pin.has_value())
      wanted.spec = stored->spec;
    if (!options.plan.split_depth) wanted.split_depth = stored->split_depth;
  }
  refuse_if(difference(*stored, wanted), ledger);
  if (lists_boards != stored->lists_boards)
    refuse_if(
        lists_boards ? "a count, which does not keep every board" : "a search for boards, not of a count",
        ledger);
  if (options.by_depth && !stored->by_depth) refuse_if("a search that did not count nodes by depth", ledger);
  if (options.tally && !stored->tallies) refuse_if("a count with no tally", ledger);
  if (wanted.spec == plan.spec && wanted.split_depth == plan.split_depth) return plan;
  return {problem, wanted.spec, wanted.split_depth};
}

}  // namespace edgematch::detail

std::string edgematch::format_plan(const Problem& problem, const PlanOptions& options,
                                   std::uint64_t least_units) {
  using namespace detail;
  const Plan plan = plan_for(CheckedProblem(problem), options);
  const bool may_deepen = !options.split_depth && options.from_ledger.empty();
  const int depth = depth_with(plan.profile, may_deepen ? static_cast<double>(least_units) : 0);
  return LedgerFile::text_of(encode(Header{plan.problem, plan.spec, std::max(plan.split_depth, depth)}));
}
