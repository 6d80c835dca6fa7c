#pragma once

#include "exact/subtree_search.hpp"

namespace edgematch::detail {

/// Checks a random share of a device's finished subtrees against the reference search.
///
/// A subtree that is too big for the host is searched again as its children, which must add up to it. One of
/// them is then checked in the same way, down to a subtree that the reference search can count.
class Auditor {
 public:
  Auditor(const Plan& plan, double share, std::uint64_t seed) : plan_(plan), share_(share), random_(seed) {}

  /// Throws DeviceError on a wrong count. Returns false if `should_stop` cut the audit short.
  bool check(SubtreeSearch& search, const std::vector<Path>& roots, const std::vector<SubtreeCount>& counts,
             const std::function<bool()>& should_stop);

  [[nodiscard]] std::uint64_t audited() const { return audited_; }

 private:
  struct Claim {
    Path root;
    SubtreeCount count;
  };

  /// Takes claims off the end of `open`. Returns one child of theirs, or nothing if stopped.
  std::optional<Claim> check_as_children(SubtreeSearch& search, std::vector<Claim>& open,
                                         const std::function<bool()>& should_stop);

  const Plan& plan_;
  double share_;
  Random random_;
  std::uint64_t audited_ = 0;
};

}  // namespace edgematch::detail
