#pragma once

// A beam on the host, of which only a sample is kept. Each member has a weight: the number of nodes that it
// stands for. So a few thousand members can forecast a beam of any width.
//
// A beam's future lies with the few nodes that rise to its top. So a member that rises is split into lighter
// ones, which get different futures by having their open joins shuffled. They are then like nodes of the
// tree, but not nodes of it. Without this, the forecast falls far behind a real beam.
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

class SampleBeam {
 public:
  struct Member {
    PartialBoard board;
    double weight = 1;
    /// The board's merit by the beam's `true_merit` table.
    int true_merit = 0;
  };

  /// What the next level may hold.
  struct Room {
    double width = 0;
    /// The most faults of one move, unless no child has so few.
    Faults faults = Faults::none;
    LevelLimits limits{};
  };

  /// `true_merit` estimates the solutions below a node, for `share_kept`. It may be null.
  SampleBeam(PartialBoard start, std::size_t sample, std::uint64_t seed,
             const MeritTable* true_merit = nullptr);

  /// From a sample of a pass's starts.
  SampleBeam(const PassShape& shape, std::size_t sample);

  /// Goes one level on. If no member has a child, returns false and stays as it is.
  bool grow(const Room& room);

  /// The highest merit first.
  [[nodiscard]] std::span<const Member> members() const { return std::span(members_).first(count_); }
  /// The nodes that the members stand for.
  [[nodiscard]] double width() const;
  /// True if the last level had more children than its width.
  [[nodiscard]] bool was_cut() const { return was_cut_; }
  /// The share of all solutions that lie below the beam, if each node has as many as its true merit says.
  [[nodiscard]] double share_kept() const { return share_kept_; }

 private:
  struct Candidate {
    Child child;
    std::uint32_t parent = 0;
    double weight = 0;
  };

  /// These two return false if there are too many candidates to hold.
  bool list_candidates(const Room& room);
  bool add_candidates(Faults faults, const Room& room, int& cut);
  [[nodiscard]] int merit_at_rank(double rank) const;
  [[nodiscard]] double solutions_above(int cut);
  void halve_members();
  [[nodiscard]] std::vector<double> wanted_copies() const;
  void adopt_candidates();

  std::size_t sample_;
  Random random_;
  const MeritTable* true_merit_;
  double share_kept_ = 1;
  bool was_cut_ = false;
  /// Only the first `count_` members are in use. The rest are kept so that the next level can reuse their
  /// memory.
  std::vector<Member> members_;
  std::vector<Member> next_;
  std::size_t count_ = 1;
  /// The highest merit first.
  std::vector<Candidate> candidates_;
  std::vector<Child> children_;
};

}  // namespace edgematch::detail
