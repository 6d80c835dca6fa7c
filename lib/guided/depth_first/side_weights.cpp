#include "guided/depth_first/side_weights.hpp"

#include <cmath>

#include "plan/side_merit.hpp"

namespace edgematch::detail {

// The ways to pair off n sides have a logarithm of about n ln n / 2. Around half of a colour's first N sides,
// that curves as n * n / 2N does. So a colour's square counts for more the fewer sides its class has.
std::optional<SideWeights> SideWeights::of(const MeritTable& merit, const FullRecipe& recipe,
                                           const Guidance& guidance) {
  constexpr int least_colours = 6;
  struct Class {
    double colours = 0;
    double sides = 0;
    int most_sides = 1;

    [[nodiscard]] double mean() const { return std::max(sides, 1.0) / std::max(colours, 1.0); }
  };
  Class inner;
  Class frame;
  const auto colours = static_cast<int>(merit.is_inner.size());
  for (int colour = 1; colour < colours; ++colour) {
    const int sides = merit.sides_in(colour, merit.first_stocks[colour]);
    Class& own = merit.is_inner[colour] ? inner : frame;
    own = {own.colours + (sides > 0 ? 1 : 0), own.sides + sides, std::max(own.most_sides, sides)};
  }
  const int most_colours =
      guidance.weights.nats.empty() ? SideMerit::most_colours : SideMerit::most_colours_with_weights;
  if (inner.colours + frame.colours < least_colours || colours - 1 > most_colours ||
      std::max(inner.most_sides, frame.most_sides) > UINT8_MAX)
    return std::nullopt;

  const double ratio = frame.colours == 0 ? 0 : std::sqrt(recipe.frame_weight * inner.mean() / frame.mean());
  const int of_inner =
      std::max(static_cast<int>(UINT8_MAX / std::max<double>(inner.most_sides, ratio * frame.most_sides)), 1);
  const int of_frame =
      std::min(static_cast<int>(std::lround(ratio * of_inner)), UINT8_MAX / frame.most_sides);
  SideWeights weights{{0}, 2 * inner.mean() * of_inner * of_inner / guidance.merit_scale};
  for (int colour = 1; colour < colours; ++colour)
    weights.by_colour.push_back(merit.is_inner[colour] ? of_inner : of_frame);
  return weights;
}

MeritTable SideWeights::as_table(const MeritTable& like) const {
  MeritTable table = like;
  std::ranges::fill(table.first_merits, 0);
  for (int colour = 1; colour < std::ssize(by_colour); ++colour) {
    const int most_sides = like.sides_in(colour, like.first_stocks[colour]);
    for (int sides = 0; sides <= most_sides; ++sides) {
      const double nats = SideMerit::of_colour(by_colour[colour] * sides) / per_nat;
      std::fill_n(table.merits.begin() + like.stock_of(colour, sides, 0), like.step,
                  static_cast<int>(std::lround(nats * merit_unit)));
    }
  }
  return table;
}

}  // namespace edgematch::detail
