#include "guided/host/sample_beam.hpp"

#include <cmath>

#include "guided/constants.hpp"

namespace edgematch::detail {

SampleBeam::SampleBeam(PartialBoard start, std::size_t sample, std::uint64_t seed,
                       const MeritTable* true_merit)
    : sample_(sample), random_(seed), true_merit_(true_merit), members_{{std::move(start)}} {}

SampleBeam::SampleBeam(const PassShape& shape, std::size_t sample)
    : sample_(sample), random_(0), true_merit_(nullptr), count_(std::min(shape.starts.size(), sample)) {
  const double weight = static_cast<double>(shape.starts.size()) / static_cast<double>(count_);
  for (const Start& start : shape.starts.first(count_))
    members_.push_back({node_of(shape, start.path).value(), weight});
  std::ranges::stable_sort(members_, std::greater{},
                           [](const Member& member) { return member.board.merit(); });
}

double SampleBeam::width() const {
  double sum = 0;
  for (const Member& member : members()) sum += member.weight;
  return sum;
}

int SampleBeam::merit_at_rank(double rank) const {
  double above = 0;
  for (std::size_t i = 0; i + 1 < candidates_.size(); ++i) {
    above += candidates_[i].weight;
    if (above >= rank) return candidates_[i].child.merit;
  }
  return any_merit;
}

bool SampleBeam::add_candidates(Faults faults, const Room& room, int& cut) {
  const std::size_t most_candidates = 64 * sample_ + 4 * max_pieces;
  // The parents that can afford a fault come first, so the rest need not be tried once a block has none.
  const std::size_t block = faults == Faults::none ? count_ : count_ / 32 + 16;
  const auto by_merit = [](const Candidate& a, const Candidate& b) { return a.child.merit > b.child.merit; };
  for (std::size_t first = 0; first < count_; first += block) {
    const auto sorted = std::ssize(candidates_);
    for (std::size_t parent = first; parent < std::min(first + block, count_); ++parent) {
      children_.clear();
      members_[parent].board.list_children(faults, cut, room.limits, children_);
      for (const Child& child : children_)
        candidates_.push_back({child, narrow(parent), members_[parent].weight});
      if (candidates_.size() > most_candidates) return false;
    }
    if (sorted == std::ssize(candidates_) && cut != any_merit) break;
    std::stable_sort(candidates_.begin() + sorted, candidates_.end(), by_merit);
    std::inplace_merge(candidates_.begin(), candidates_.begin() + sorted, candidates_.end(), by_merit);
    cut = std::max(cut, merit_at_rank(room.width));
    if (true_merit_ != nullptr && cut != any_merit)
      share_kept_ *= solutions_above(cut) / solutions_above(any_merit);
    while (!candidates_.empty() && candidates_.back().child.merit < cut) candidates_.pop_back();
  }
  return true;
}

bool SampleBeam::list_candidates(const Room& room) {
  candidates_.clear();
  int cut = any_merit;
  for (const Faults faults : {Faults::none, Faults::one, Faults::several}) {
    if (faults > room.faults && !candidates_.empty()) break;
    if (!add_candidates(faults, room, cut)) return false;
  }
  was_cut_ = cut != any_merit;
  return true;
}

double SampleBeam::solutions_above(int cut) {
  // Only ratios matter, so any merit near the members' keeps the sum in range.
  const int reference = members_.front().true_merit;
  double sum = 0;
  for (const Candidate& candidate : candidates_) {
    if (candidate.child.merit < cut) break;
    Member& parent = members_[candidate.parent];
    const int merit = parent.true_merit + parent.board.gain(candidate.child.move, *true_merit_);
    sum += candidate.weight * std::exp(static_cast<double>(merit - reference) / merit_unit);
  }
  return sum;
}

void SampleBeam::halve_members() {
  count_ = (count_ + 1) / 2;
  for (std::size_t i = 0; i < count_; ++i) {
    if (i > 0) std::swap(members_[i], members_[2 * i]);
    members_[i].weight *= 2;
  }
}

/// How many members each candidate should become, on average. Nodes of high rank have far more descendants,
/// so they get more. No member stands for less than one node.
std::vector<double> SampleBeam::wanted_copies() const {
  std::vector<double> copies;
  double rank = 0;
  for (const Candidate& candidate : candidates_) {
    // The rank to the power of 3/4. Square roots round alike on every machine, unlike `pow`.
    const double root = std::sqrt(rank + candidate.weight / 2);
    copies.push_back(candidate.weight / (root * std::sqrt(root)));
    rank += candidate.weight;
  }
  const auto sample = static_cast<double>(sample_);
  const auto scaled = [&](double scale, std::size_t i) {
    return std::min(scale * copies[i], candidates_[i].weight);
  };
  double scale = rank <= sample ? HUGE_VAL : 1;
  for (int round = 0; round < 6 && rank > sample; ++round) {
    double sum = 0;
    for (std::size_t i = 0; i < copies.size(); ++i) sum += scaled(scale, i);
    scale *= sample / sum;
  }
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = scaled(scale, i);
  return copies;
}

void SampleBeam::adopt_candidates() {
  const std::vector<double> copies = wanted_copies();
  std::vector<std::uint16_t> open_slots;
  double due = random_.fraction();
  count_ = 0;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    // Of the candidates that are due less than one copy, some are kept at even steps, and take over the
    // others' weight.
    if (copies[i] < 1 && (due += copies[i]) < 1) continue;
    due -= std::floor(due);
    const std::size_t first = count_;
    count_ += std::max<std::size_t>(static_cast<std::size_t>(copies[i]), 1);
    if (next_.size() < count_) next_.resize(count_, members_.front());
    const Candidate& candidate = candidates_[i];
    Member& member = next_[first] = members_[candidate.parent];
    member.weight = candidate.weight / (copies[i] < 1 ? copies[i] : std::floor(copies[i]));
    if (true_merit_ != nullptr) member.true_merit += member.board.gain(candidate.child.move, *true_merit_);
    member.board.place(candidate.child);
    if (first == 0) open_slots = member.board.next_slots(guided::shuffled_joins);
    for (std::size_t copy = first + 1; copy < count_; ++copy)
      (next_[copy] = member).board.shuffle_joins(open_slots, random_);
  }
  members_.swap(next_);
}

bool SampleBeam::grow(const Room& room) {
  while (!list_candidates(room)) halve_members();
  if (candidates_.empty()) return false;
  adopt_candidates();
  return true;
}

}  // namespace edgematch::detail
