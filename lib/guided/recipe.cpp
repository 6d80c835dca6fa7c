#include "guided/recipe.hpp"

#include <cmath>
#include <set>

#include "guided/constants.hpp"
#include "guided/guided_orders.hpp"
#include "guided/kernel_interface.hpp"

namespace edgematch::detail {
namespace {

struct RecipePart {
  std::string_view name;
  double FullRecipe::*value;
  double least;
  double most;
};

constexpr std::array<RecipePart, 26> recipe_parts{{
    {"inner-looseness", &FullRecipe::inner_looseness, 0.001, 100},
    {"frame-looseness", &FullRecipe::frame_looseness, 0.001, 100},
    {"open-join-share", &FullRecipe::open_join_share, 0, 1},
    {"open-join-rise", &FullRecipe::open_join_rise, -1, 10},
    {"rise-from", &FullRecipe::rise_from, 0, 10},
    {"convexity", &FullRecipe::convexity, -10, 10},
    {"open-join-cost", &FullRecipe::open_join_cost, 0, 2},
    {"fault-cost", &FullRecipe::fault_cost, 0, 30},
    {"faults-from", &FullRecipe::faults_from, 0, 10},
    {"double-faults", &FullRecipe::double_faults, 0, 1},
    {"fault-margin", &FullRecipe::fault_margin, 0, 10},
    {"first-share", &FullRecipe::first_share, 1e-9, 1},
    {"widening-power", &FullRecipe::widening_power, 0, 16},
    {"widening-peak", &FullRecipe::widening_peak, -0.9, 1},
    {"taper", &FullRecipe::taper, 0, 1},
    {"last-share", &FullRecipe::last_share, 1e-9, 1},
    {"stage-levels", &FullRecipe::stage_levels, 1, MOST_STAGE_LEVELS},
    {"late-stage-levels", &FullRecipe::late_stage_levels, 1, MOST_STAGE_LEVELS},
    {"shuffle", &FullRecipe::shuffle, 0, 30},
    {"shuffle-until", &FullRecipe::shuffle_until, 0, 1},
    {"narrow-shuffle-until", &FullRecipe::narrow_shuffle_until, 0, 1},
    {"depth-first", &FullRecipe::depth_first, 0, 1},
    {"look-ahead", &FullRecipe::look_ahead, 0, 1},
    {"frame-weight", &FullRecipe::frame_weight, 0, 100},
    {"growth", &FullRecipe::growth, 1.1, 1000},
    {"race-share", &FullRecipe::race_share, 0, 1},
}};

constexpr FullRecipe joins_preset{.inner_looseness = 0.5,
                                  .frame_looseness = 0.1,
                                  .open_join_share = 0.62,
                                  .fault_cost = 5.2,
                                  .double_faults = 0.25,
                                  .fault_margin = 0.3,
                                  .first_share = 0.15,
                                  .widening_power = 1.5,
                                  .widening_peak = 0.35,
                                  .taper = 0.03,
                                  .last_share = 0.001,
                                  .stage_levels = 6,
                                  .late_stage_levels = 4,
                                  .shuffle = 1,
                                  .growth = 2,
                                  .race_share = 0.1};

/// The cost of a hole's own sides is added for each puzzle.
constexpr FullRecipe pieces_preset{.inner_looseness = 0.582,
                                   .frame_looseness = 0.1,
                                   .open_join_share = 0.61,
                                   .open_join_cost = 1.01,
                                   .fault_cost = 7.4,
                                   .faults_from = 1.2,
                                   .first_share = 0.15,
                                   .widening_power = 1.35,
                                   .widening_peak = 0.3,
                                   .taper = 0.02,
                                   .last_share = 0.001,
                                   .stage_levels = 6,
                                   .late_stage_levels = 5,
                                   .shuffle = 1,
                                   .growth = 2,
                                   .race_share = 0.1};

/// Rows end before the frame does, so its pieces are in surplus and their colours need not pair off.
constexpr FullRecipe rows_preset{.inner_looseness = 0.9,
                                 .frame_looseness = 2,
                                 .open_join_share = 0.6,
                                 .open_join_rise = 3,
                                 .rise_from = 0.8,
                                 .convexity = 0.3,
                                 .first_share = 0.08,
                                 .widening_power = 4,
                                 .widening_peak = 0.2,
                                 .stage_levels = 6,
                                 .late_stage_levels = 6,
                                 .shuffle = 1,
                                 .narrow_shuffle_until = 0.6,
                                 .growth = 4};

/// A hunt's passes grow fast, since the work that one repeats finds no new solution.
constexpr FullRecipe hunt_preset{.inner_looseness = 0.3,
                                 .frame_looseness = 0.05,
                                 .open_join_share = 0.7,
                                 .first_share = 0.001,
                                 .widening_power = 3,
                                 .widening_peak = 0.3,
                                 .stage_levels = 3,
                                 .late_stage_levels = 6,
                                 .depth_first = 1,
                                 .look_ahead = 1,
                                 .frame_weight = 1,
                                 .growth = 8};

/// A hole keeps its piece, whose four sides still add to the merit. So it must cost that much more.
/// Otherwise a beam fills with holes, the sooner the fewer colours there are. Whole nats hide the last bit of
/// `log`, which differs between machines.
double merit_of_sides(const CheckedProblem& problem) {
  std::map<Colour, int> sides;
  int most_sides = 1;
  for (const int piece : problem.pool) {
    for (const Colour colour : problem.puzzle.pieces[piece]) {
      if (colour != Colour::rim || !problem.puzzle.has_rim)
        most_sides = std::max(most_sides, ++sides[colour]);
    }
  }
  return std::ceil(2 * std::log(most_sides));
}

/// True if theory expects at least two ways for each square to go on to a solution.
bool has_abundant_solutions(const CheckedProblem& problem) {
  return !problem.has_fixed_pieces() && problem.uses_whole_pool() &&
         solutions_by_theory(problem) >= std::ldexp(1, static_cast<int>(problem.open.size()));
}

FullRecipe preset_for(const CheckedProblem& problem, std::optional<Goal> goal, double merit_scale) {
  FullRecipe recipe = !goal                  ? hunt_preset
                      : goal == Goal::rows   ? rows_preset
                      : goal == Goal::pieces ? pieces_preset
                                             : joins_preset;
  const bool has_all_of_rim = problem.puzzle.has_rim && problem.whole_board;
  if (goal == Goal::pieces) recipe.fault_cost += merit_scale * merit_of_sides(problem);
  if (goal == Goal::joins && !has_all_of_rim && !problem.has_fixed_pieces()) {
    // The sides that face outwards may have any colour.
    recipe.inner_looseness = 0.8;
  }
  const bool is_easy = has_abundant_solutions(problem);
  if ((!goal || is_easy) && has_all_of_rim && problem.uses_whole_pool()) {
    // Every side must be matched.
    recipe.inner_looseness = recipe.frame_looseness = 0.001;
    recipe.open_join_share = 0.75;
  }
  // With so much choice, a beam that makes light of open joins uses up a colour that they still need.
  if (is_easy) recipe = with_true_merit(recipe);
  if (problem.has_fixed_pieces()) {
    // A part has few pieces with which to close its joins.
    recipe.open_join_share = 0.75;
    // Its passes keep to one order, and each holds most of the last.
    recipe.growth = std::max(recipe.growth, 4.0);
  }
  return recipe;
}

}  // namespace

FullRecipe with_true_merit(FullRecipe recipe) {
  recipe.open_join_share = 1;
  recipe.open_join_rise = recipe.convexity = 0;
  return recipe;
}

FullRecipe recipe_for(const CheckedProblem& problem, std::optional<Goal> goal, const Recipe& changes,
                      const Guidance& guidance) {
  FullRecipe recipe = preset_for(problem, goal, guidance.merit_scale);
  for (const auto& [name, value] : changes.parts) {
    const auto* const part = std::ranges::find(recipe_parts, name, &RecipePart::name);
    if (part == recipe_parts.end()) {
      std::string names;
      for (const RecipePart& known : recipe_parts) names += concat(names.empty() ? "" : ", ", known.name);
      throw InputError(concat(in_quotes(name), " is no part of a recipe. The parts are ", names));
    }
    if (!(value >= part->least && value <= part->most))
      throw InputError(concat("the recipe's ", name, " must be from ", part->least, " to ", part->most));
    recipe.*part->value = value;
  }
  // Those passes have one root, and no noise with which to break the ties of a faint merit.
  if (!guidance.starts.empty() || guidance.merit_scale < guided::faint_merit_scale) recipe.depth_first = 0;
  return recipe;
}

std::vector<double> values_of(const FullRecipe& recipe) {
  std::vector<double> values;
  values.reserve(recipe_parts.size());
  for (const RecipePart& part : recipe_parts) values.push_back(recipe.*part.value);
  return values;
}

}  // namespace edgematch::detail
