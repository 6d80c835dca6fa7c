#pragma once

// Narrow beams on the host, for puzzles that have so many solutions that one is found before a kernel is
// compiled. Such a beam fails mostly because its members become alike, and all meet the same dead end. So no
// two of them hold the same pieces, and each attempt has another order and other noise.
#include <functional>

#include "guided/host/border_balance.hpp"

namespace edgematch::detail {

class AttemptBeam {
 public:
  AttemptBeam(const CheckedProblem& problem, Seed seed);

  /// Searches about so many nodes, unless `should_stop` ends it.
  std::optional<Board> attempt(double nodes, const std::function<bool()>& should_stop);
  /// Those of all attempts.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  struct Member {
    PartialBoard board;
    /// Equal for members that hold the same pieces.
    std::uint64_t pieces_hash = 0;
  };
  struct Candidate {
    int rank = 0;
    std::uint32_t parent = 0;
    Child child;
  };

  /// One beam. `last_width` is its width at the last level.
  GroupPath deepest_path(const PassShape& shape, const GroupPath& start, double last_width,
                         const std::function<bool()>& should_stop);
  void list_candidates(const BorderBalance& balance);
  void sort_candidates();
  void choose_candidates(std::size_t width);
  void adopt_candidates();
  [[nodiscard]] std::uint64_t pieces_hash(const Candidate& candidate) const;

  Random random_;
  /// The attempts take them in turn.
  std::array<GuidedPlan, 2> plans_;
  std::size_t attempts_ = 0;
  /// By the number of a group's free pieces, what using one adds to the merit.
  std::vector<int> twin_merits_;
  std::vector<std::uint64_t> group_hashes_;
  std::uint64_t nodes_ = 0;
  /// Only the first `count_` members are in use. The rest keep their memory for later.
  std::vector<Member> members_;
  std::vector<Member> next_;
  std::size_t count_ = 0;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> unsorted_;
};

}  // namespace edgematch::detail
