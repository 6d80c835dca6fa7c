#pragma once

// Orders differ several times in the boards that they yield, and no theory tells which is best. So the first
// units of a wide pass are heats: each order searches as many, the worse half drops out, and so on until one
// is left. A heat's boards and nodes count like any others.
#include <map>
#include <optional>
#include <vector>

#include "edgematch/count.hpp"

namespace edgematch::detail {

class OrderRace {
 public:
  struct Heat {
    std::size_t order = 0;
    std::uint64_t units = 0;
  };

  /// No race: this order has won.
  explicit OrderRace(std::size_t winner) : runners_{{winner}} {}
  /// A race of so many orders, in at most `units` units, each of which adds `unit_width` to a heat's width.
  /// If that is too little to tell them apart, `favourite` has won.
  OrderRace(std::size_t orders, std::size_t favourite, std::uint64_t units, double unit_width);

  /// Empty once the race is over, and while a round's last heats are being run.
  std::optional<Heat> next_heat();
  /// Takes the boards, by their scores, of some or all of a heat's units.
  void report(const Heat& part, const std::map<int, Count>& boards);
  /// The best order so far.
  [[nodiscard]] std::size_t leader() const { return runners_.front().order; }

 private:
  struct Runner {
    std::size_t order = 0;
    std::map<int, double> boards{};
  };

  [[nodiscard]] std::uint64_t heat_units() const { return round_units_ / runners_.size(); }
  void end_round();

  std::vector<Runner> runners_;
  std::uint64_t round_units_ = 0;
  double unit_width_ = 0;
  /// The width that each runner has had in the rounds that have ended.
  double width_run_ = 0;
  std::size_t heats_started_ = 0;
  std::uint64_t units_reported_ = 0;
};

}  // namespace edgematch::detail
