#include "guided/jobs/pass_queue.hpp"

#include "guided/cuts/pilot.hpp"

namespace edgematch::detail {
namespace {

/// A brief pilot makes other cuts, so its pass has another name.
constexpr const char* brief_mark = "-brief";

}  // namespace

PassQueue::PassQueue(const GuidedPlan& plan, const PassSelection& selection, FinishedPasses finished)
    : plan_(plan),
      fingerprint_(plan.fingerprint()),
      selection_(selection),
      finished_(std::move(finished)),
      single_width_(selection.only_width) {
  // With no square to fill, the hints are the only board.
  cuts_nothing_ = plan.depth() == 0;
  Width resumed{};
  if (selection.affordable_nodes) {
    const auto widest = [&](const char* mark) {
      return finished_.widest(PassId{fingerprint_ + mark, selection.seed}).width;
    };
    single_width_ = widest("");
    resumed = std::max(*single_width_, widest(brief_mark));
  }
  if (!finished_.gaps_in(id_of(resumed), selection.units).empty() && resumed != Width{}) {
    next_width_ = resumed;
  } else if (selection.units.size() > 0) {
    cuts_nothing_ = cuts_nothing_ || finished_.cuts_nothing(id_of(resumed));
    prepare_after(resumed);
  }
}

bool PassQueue::has_brief_pilot(Width width) const {
  // Deep samples keep a pass near its width, but cost time. A series spends that time better on its passes,
  // provided that faults are allowed: without them, a beam that has grown thin dies at the next hint.
  return width != single_width_ && plan_.allows_faults();
}

PassId PassQueue::id_of(Width width) const {
  return {fingerprint_ + (has_brief_pilot(width) ? brief_mark : ""), selection_.seed, width};
}

void PassQueue::prepare_after(Width last) {
  next_width_.reset();
  while (!cuts_nothing_ && last != selection_.only_width) {
    last = selection_.only_width.value_or(next_width(plan_, last, !selection_.affordable_nodes));
    if (!finished_.gaps_in(id_of(last), selection_.units).empty()) {
      next_width_ = last;
      return;
    }
    cuts_nothing_ = finished_.cuts_nothing(id_of(last));
  }
}

std::optional<PassChunk> PassQueue::take(double nodes, double most_share,
                                         const std::function<Pass(Width)>& make_pass) {
  if (waiting_.empty()) {
    if (!next_width_) return std::nullopt;
    if (selection_.affordable_nodes && last_width_ != Width{}) {
      const double growth = std::clamp(selection_.affordable_nodes() / room_of_pass(plan_, last_width_), 0.0,
                                       guided::most_growth);
      const double widest =
          std::min(static_cast<double>(last_width_) * growth, static_cast<double>(max_width));
      next_width_ = std::max(*next_width_, Width{static_cast<std::uint64_t>(widest)});
    }
    const auto pass = std::make_shared<const Pass>(make_pass(*next_width_));
    for (const UnitRange gap : finished_.gaps_in(id_of(pass->width), selection_.units))
      waiting_.push_back({pass, gap});
    cuts_nothing_ = pass->cuts_nothing();
    prepare_after(last_width_ = pass->width);
  }
  PassChunk chunk = waiting_.front();
  const double units = std::min(nodes / std::max(chunk.pass->nodes, 1.0) * pass_units,
                                most_share * static_cast<double>(selection_.units.size()));
  // A small remainder would cost as much to start and to end as a whole chunk.
  if (1.25 * units + 1 >= static_cast<double>(chunk.units.size())) {
    waiting_.pop_front();
  } else {
    chunk.units.end = waiting_.front().units.first += static_cast<std::uint64_t>(units) + 1;
  }
  return chunk;
}

}  // namespace edgematch::detail
