// A level has no more states than partial boards, which complex theory gives. Nor has it more than there are
// keys: the ways to choose the used pieces from their classes, times the ways to colour the open joins, times
// the chance that the two agree.
#include "states/state_plan.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <set>

#include "plan/order_search.hpp"
#include "plan/plan.hpp"
#include "states/piece_classes.hpp"

namespace edgematch::detail {
namespace {

/// A transition takes as long as so many nodes of a backtracker on a CPU, with a margin.
constexpr double nodes_per_transition = 16;
/// A leaf that the host must weigh costs so many nodes.
constexpr double nodes_per_host_leaf = 100;
/// A smaller tree is counted at once anyway.
constexpr double least_merged_nodes = 1e7;
/// There may be so many times fewer states than keys. Memory is forecast as if there were, since a trial that
/// fails costs seconds, and a backtracker may take days.
constexpr double keys_error = 20;
/// On two cores.
constexpr double transitions_per_second = 5e7;

double power(double base, int exponent) {
  double product = 1;
  for (; exponent > 0; --exponent) product = std::min(product * base, largest_estimate);
  return product;
}

/// The joins along the rim, or all the others.
struct Palette {
  int colours = 1;
  /// True if a join takes one side that faces one way, and one that faces the other.
  bool is_directed = false;
  int open = 0;
  int closed = 0;
  /// Sides of filled squares that face neither an open square, a hint nor the rim.
  int loose = 0;

  /// The ways to colour the open joins that agree with a random choice of used pieces. Each colour's sides
  /// must pair off in the closed joins.
  [[nodiscard]] double colourings(double share_unused) const {
    const double joins_of_colour = static_cast<double>(closed) / colours;
    const double variance = 2 * joins_of_colour * share_unused;
    const double chance = is_directed ? 1 / std::sqrt(std::max(2 * std::numbers::pi * variance, 1.0))
                                      : std::max(1 - joins_of_colour, 0.5);
    return power(colours, open) * std::min(power(chance, colours - 1) * power(colours, loose), 1.0);
  }
};

class StateForecast {
 public:
  explicit StateForecast(const CheckedProblem& problem)
      : problem_(problem),
        classes_(problem, Counted::solutions),
        theory_(problem, problem.hinted, problem.pool, problem.open, OpenSides::coloured) {
    choices_.fill({1});
    for (const std::vector<int>& pieces : classes_.pieces()) {
      add_class(choices_[kind_number(problem.puzzle, problem.puzzle.pieces[pieces.front()])], pieces.size());
      class_bits_ += static_cast<int>(std::bit_width(pieces.size()));
    }
    std::array<std::bitset<max_colours + 1>, 2> colours;
    std::set<const void*> seen;
    for (const Square square : problem.open) {
      ++squares_[kind_at(square)];
      if (!seen.insert(&classes_.moves_at(square)).second) continue;
      for (const Side side : all_sides) {
        if (!problem.is_open(beside(square, side))) continue;
        for (const ClassMove& move : classes_.moves_at(square))
          colours[palette_at(square, side)].set(colour_on(move.sides, side));
      }
    }
    for (const int palette : {0, 1}) {
      palettes_[palette] = {.colours = std::max(static_cast<int>(colours[palette].count()), 1),
                            .is_directed = palette == along_rim || !problem.puzzle.pieces_turn};
    }
  }

  [[nodiscard]] StatePlan along(const FillOrder& order) const {
    StatePlan plan{.order = order, .cost_of_transition = 1 + class_bits_ / 256.0};
    const std::vector<WideReal> boards = theory_.widths(order);
    std::array palettes = palettes_;
    std::array<std::size_t, Theory::kinds> filled{};
    std::vector<bool> is_filled(problem_.puzzle.size.squares());
    double states = 1;
    double earlier_bytes = 0;
    for (std::size_t level = 0; level < order.size(); ++level) {
      const Square square = order[level];
      const double moves = fill(square, is_filled, palettes);
      plan.transitions += states * moves;
      ++filled[kind_at(square)];
      const double share_unused = 1 - static_cast<double>(level + 1) / static_cast<double>(usable_pieces());
      WideReal keys = WideReal(palettes[0].colourings(share_unused)) * palettes[1].colourings(share_unused);
      for (std::size_t kind = 0; kind < Theory::kinds; ++kind) {
        if (filled[kind] < squares_[kind])
          keys *= filled[kind] < choices_[kind].size() ? choices_[kind][filled[kind]] : 0;
      }
      const double most_states =
          std::min({boards[level].to_double(), states * moves, largest_estimate / 1e9});
      states = std::max(std::min(keys.to_double(), most_states), 1.0);
      // A table is about two thirds full.
      const double bytes = std::min(keys.to_double() / keys_error, most_states) * 1.5 *
                           sizeof(std::uint64_t) *
                           words_of_state(palettes[0].open + palettes[1].open, boards[level]);
      plan.states += states;
      plan.bytes = std::max(plan.bytes, bytes + earlier_bytes);
      plan.bytes_of_all_levels += bytes;
      earlier_bytes = bytes;
    }
    return plan;
  }

 private:
  static constexpr int along_rim = 0;

  /// Element n of `choices` is the number of ways to take n pieces from the classes so far.
  static void add_class(std::vector<double>& choices, std::size_t pieces) {
    const std::vector<double> before = choices;
    choices.resize(before.size() + pieces);
    for (std::size_t taken = 1; taken <= pieces; ++taken) {
      for (std::size_t others = 0; others < before.size(); ++others)
        choices[others + taken] = std::min(choices[others + taken] + before[others], largest_estimate);
    }
  }

  [[nodiscard]] int kind_at(Square square) const {
    return kind_number(problem_.puzzle, rim_pattern(problem_.puzzle.size, square));
  }
  [[nodiscard]] std::size_t usable_pieces() const {
    std::size_t pieces = 0;
    for (const std::vector<double>& choices : choices_) pieces += choices.size() - 1;
    return std::max(pieces, problem_.open.size());
  }
  [[nodiscard]] int palette_at(Square square, Side side) const {
    const auto is_rim = [&](int turns) {
      return problem_.puzzle.has_rim &&
             !neighbour(problem_.puzzle.size, square, all_sides[(side + turns) % 4]);
    };
    return is_rim(1) || is_rim(3) ? along_rim : 1;
  }

  /// Returns the moves that suit the square in one state.
  double fill(Square square, std::vector<bool>& is_filled, std::array<Palette, 2>& palettes) const {
    const Puzzle& puzzle = problem_.puzzle;
    auto moves = static_cast<double>(classes_.moves_at(square).size());
    for (const Side side : all_sides) {
      Palette& palette = palettes[palette_at(square, side)];
      const auto next = neighbour(puzzle.size, square, side);
      if (!next || !problem_.is_open(*next)) {
        palette.loose += (next ? !problem_.hinted[*next] : !puzzle.has_rim) ? 1 : 0;
      } else if (is_filled[index_of(puzzle.size, *next)]) {
        --palette.open;
        ++palette.closed;
        moves /= palette.colours;
      } else {
        ++palette.open;
      }
    }
    is_filled[index_of(puzzle.size, square)] = true;
    return moves;
  }

  [[nodiscard]] double words_of_state(int open_joins, WideReal boards) const {
    const int colour_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(classes_.colours())));
    int words = (class_bits_ + open_joins * colour_bits) / 64 + 2;
    for (; WideReal(0x1p64) < boards; boards *= 0x1p-64) ++words;
    return words;
  }

  const CheckedProblem& problem_;
  PieceClasses classes_;
  Theory theory_;
  /// By kind of piece or square.
  std::array<std::vector<double>, Theory::kinds> choices_;
  std::array<std::size_t, Theory::kinds> squares_{};
  std::array<Palette, 2> palettes_;
  int class_bits_ = 0;
};

/// A backtracker's work, in nodes.
double backtracking_cost(const CheckedProblem& problem) {
  const TreeSpec spec{.order = OrderSearch(problem).best_orders().front(),
                      .pin = {},
                      .merge_alike = should_merge_alike(problem, {})};
  const TreeProfile profile = sample_tree(Tree(problem, spec), {.population = 256});
  const Symmetries symmetries(problem, spec);
  const double host_leaves = symmetries.needs_leaves() ? profile.width.back() : 0;
  return (profile.nodes() + nodes_per_host_leaf * host_leaves) / static_cast<double>(symmetries.rotations());
}

}  // namespace

bool can_merge_states(const CheckedProblem& problem) {
  if (!problem.whole_board || (problem.puzzle.match == Match::same && !problem.moves.splits_look_alikes()))
    return true;
  return !Symmetries(problem, {.order = problem.open, .pin = {}, .merge_alike = true}).needs_leaves();
}

StatePlan plan_states(const CheckedProblem& problem) {
  const StateForecast forecast(problem);
  std::optional<StatePlan> best;
  for (const Sweep sweep : all_sweeps()) {
    StatePlan plan = forecast.along(sweep_order(problem, sweep));
    if (!best || plan.transitions < best->transitions) best = std::move(plan);
  }
  return *best;
}

std::optional<StatePlan> winning_state_plan(const CheckedProblem& problem, KeptLevels kept,
                                            MemorySize memory) {
  if (!can_merge_states(problem)) return std::nullopt;
  StatePlan plan = plan_states(problem);
  const double bytes = kept == KeptLevels::all ? plan.bytes_of_all_levels : plan.bytes;
  if (bytes > static_cast<double>(memory)) return std::nullopt;
  const double nodes = backtracking_cost(problem);
  plan.most_transitions = nodes / (nodes_per_transition * plan.cost_of_transition);
  if (nodes < least_merged_nodes || plan.transitions > plan.most_transitions) return std::nullopt;
  return plan;
}

std::optional<StateEstimate> estimate_states(const CheckedProblem& problem) {
  const auto plan = winning_state_plan(problem, KeptLevels::latest, default_state_memory);
  if (!plan) return std::nullopt;
  return StateEstimate{plan->states, plan->transitions,
                       Seconds{plan->transitions * plan->cost_of_transition / transitions_per_second}};
}

}  // namespace edgematch::detail
