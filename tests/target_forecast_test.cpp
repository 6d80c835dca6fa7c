// The expected time to a score, from the counts of boards so far.
#include "ledger/target_forecast.hpp"
#include "support.hpp"

namespace test {

TEST_CASE("a forecast follows the ratio of the counts of boards", "[host]") {
  Standings standings{.nodes = 600'000'000'000, .device_time = Seconds{60}};
  // The last cut hides most boards of the lowest score.
  for (const auto& [score, boards] :
       std::map<int, int>{{459, 5000}, {460, 27'000}, {461, 900}, {462, 30}, {463, 1}})
    standings.boards_by_score[Score{score}] = boards;
  const auto seconds_to = [&](int target) {
    return detail::time_to_reach(standings, target).value().value.count();
  };
  CHECK((seconds_to(463) > 60 && seconds_to(463) < 600));
  CHECK((seconds_to(464) / seconds_to(463) > 40 && seconds_to(464) / seconds_to(463) < 70));
  const TimeForecast on_eight = detail::time_to_reach(standings, 465, 8).value();
  CHECK(std::abs(8 * on_eight.value.count() / seconds_to(465) - 1) < 1e-9);
  CHECK((on_eight.low < on_eight.value / 2 && on_eight.high > on_eight.value * 2));
  CHECK(!detail::time_to_reach({.boards_by_score = {{Score{460}, 3}}, .device_time = Seconds{60}}, 461));

  // A short search gains by growing wider.
  const double after_long_search = seconds_to(464);
  standings.nodes = 100'000'000;
  CHECK((seconds_to(464) < after_long_search / 3 && seconds_to(464) > after_long_search / 10));

  // Here the cut hides nearly all the lower boards. A score that was not met in a minute is not due sooner.
  standings.boards_by_score = {{Score{460}, 1700}, {Score{461}, 600}};
  const TimeForecast unseen = detail::time_to_reach(standings, 462).value();
  CHECK((unseen.value > Seconds{59} && unseen.high > 20 * unseen.value));
}

}  // namespace test
