// Rules for squares: what they mean, and how people write them.
#include "model/rules.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/rectangle.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array<std::string_view, 4> rule_kinds{"allow", "forbid", "side", "hint"};
constexpr std::array rule_examples{"A2:A15=5-40,139/2", "A2:A15=5-40,139/2", "C1:C16.down=6,9", "B2=139"};

template <class Item>
void sort_without_repeats(std::vector<Item>& items) {
  const std::set<Item> sorted(items.begin(), items.end());
  items.assign(sorted.begin(), sorted.end());
}

Rule in_order(Rule rule) {
  sort_without_repeats(rule.squares);
  sort_without_repeats(rule.placements);
  sort_without_repeats(rule.colours);
  if (rule.kind == Rule::Kind::side) return {rule.kind, rule.squares, {}, rule.side, rule.colours};
  return {rule.kind, rule.squares, rule.placements};
}

/// People type blanks around these signs, but a blank also separates the items of a list.
std::string closed_up(std::string_view text, std::string_view signs) {
  std::string closed;
  for (const std::string_view word : split(text, " \t\r\n")) {
    const bool joins = closed.empty() || signs.find(word.front()) != std::string_view::npos ||
                       signs.find(closed.back()) != std::string_view::npos;
    closed.append(joins ? "" : " ").append(word);
  }
  return closed;
}

/// Such as 5, 5-40 or 139/2.
void add_placements(std::string_view word, std::vector<Placement>& placements) {
  const std::size_t slash = std::min(word.find('/'), word.size());
  const std::string_view range = word.substr(0, slash);
  const auto first = whole_number(range.substr(0, range.find('-')));
  const auto last = whole_number(range.substr(range.find('-') + 1));
  if (!first || !last || *first < 1 || *last < *first || *last > max_pieces)
    throw InputError(concat(in_quotes(word), " is not a piece from 1 to ", max_pieces,
                            ", a rising range such as 5-40, or piece/turns"));
  const std::optional<Turns> turn =
      slash < word.size() ? std::optional(parse_placement(concat(*first, word.substr(slash))).turns)
                          : std::nullopt;
  for (auto move = static_cast<Move>(4 * (*first - 1)); move < 4 * *last; ++move) {
    if (!turn || placement_of(move).turns == turn) placements.push_back(placement_of(move));
  }
}

Colour parse_colour(std::string_view word, const std::vector<std::string>& names) {
  const bool is_negative = word.starts_with('-');
  const auto number = whole_number(word.substr(is_negative || word.starts_with('+') ? 1 : 0));
  if (!names.empty()) {
    auto named = std::ranges::find(names, word);
    if (named == names.end() && number)
      named = std::ranges::find(names, concat(is_negative ? "-" : "", *number));
    if (named == names.end()) throw InputError("no piece has the colour " + in_quotes(word));
    return static_cast<Colour>(named - names.begin());
  }
  if (!number || *number > (is_negative ? INT8_MAX : max_colours))
    throw InputError(in_quotes(word) + " is not the number of a colour");
  return partner_of(is_negative ? Match::halves : Match::same, static_cast<Colour>(*number));
}

Rule parse_rule_of(Rule::Kind kind, std::string_view text, const std::vector<std::string>& colour_names) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw InputError("it has no =");
  std::string_view squares = text.substr(0, equals);
  const std::string_view values = text.substr(equals + 1);
  if (split(values).empty()) throw InputError("nothing follows the =");
  Rule rule{.kind = kind};
  if (kind == Rule::Kind::side) {
    const std::size_t dot = squares.rfind('.');
    const auto* const side = std::ranges::find(side_names, lower_case(trimmed(squares.substr(dot + 1))));
    if (dot == std::string_view::npos || side == side_names.end())
      throw InputError("its squares need .up, .right, .down or .left");
    squares = squares.substr(0, dot);
    rule.side = static_cast<Rule::Side>(side - side_names.begin());
    for (const std::string_view word : split(values))
      rule.colours.push_back(parse_colour(word, colour_names));
  } else {
    const std::string pieces = closed_up(values, "-/");
    for (const std::string_view word : split(pieces)) add_placements(word, rule.placements);
  }
  rule.squares = parse_squares(closed_up(squares, ":"));
  return in_order(std::move(rule));
}

/// As rectangles, each as wide and then as high as it can be.
std::string squares_text(const std::vector<Square>& squares) {
  std::set<Square> left(squares.begin(), squares.end());
  const auto is_left = [&](Square square) { return left.contains(square); };
  std::string text;
  while (!left.empty()) {
    const Square first = *left.begin();
    Square last = first;
    while (is_left(beside(last, right))) ++last.column;
    while (std::ranges::all_of(rectangle({last.row + 1, first.column}, beside(last, down)), is_left))
      ++last.row;
    for (const Square square : rectangle(first, last)) left.erase(square);
    text += concat(text.empty() ? "" : ",", to_string(first), first == last ? "" : ":" + to_string(last));
  }
  return text;
}

/// The placements must be in order.
std::string placements_text(const std::vector<Placement>& placements) {
  const auto has_all_turns = [&](std::size_t index, int piece) {
    return index + 3 < placements.size() && move_of(placements[index]) == make_move(piece, 0) &&
           move_of(placements[index + 3]) == make_move(piece, 3);
  };
  std::string text;
  for (std::size_t index = 0; index < placements.size();) {
    if (!text.empty()) text += ',';
    const int first = index_of(placements[index].piece);
    int end = first;
    for (; has_all_turns(index, end); index += 4) ++end;
    text += end == first       ? to_string(placements[index++])
            : end == first + 1 ? std::to_string(end)
                               : concat(first + 1, "-", end);
  }
  return text;
}

void check_rule(const Puzzle& puzzle, const Rule& rule) {
  if (rule.squares.empty()) throw InputError("it names no square");
  static_cast<void>(rectangle_around(rule.squares, puzzle.size));
  if (rule.kind == Rule::Kind::side ? rule.colours.empty() : rule.placements.empty())
    throw InputError("it names no piece or colour");
  for (const Placement placement : rule.placements) {
    static_cast<void>(puzzle.shown(placement));
    if (placement.turns > Turns{3}) throw InputError("turns are from 0 to 3");
    if (rule.kind == Rule::Kind::hint &&
        (rule.squares.size() > 1 || placement.piece != rule.placements[0].piece))
      throw InputError("a hint has one square and one piece");
  }
}

}  // namespace

Rule parse_rule(std::string_view text, const std::vector<std::string>& colour_names) {
  text = trimmed(text);
  const std::size_t blank = std::min(text.find_first_of(" \t"), text.size());
  const auto kind = std::ranges::find(rule_kinds, lower_case(text.substr(0, blank))) - rule_kinds.begin();
  if (kind == std::ssize(rule_kinds))
    throw InputError(in_quotes(text) + " is not a rule: begin with allow, forbid, side or hint");
  try {
    return parse_rule_of(static_cast<Rule::Kind>(kind), text.substr(blank), colour_names);
  } catch (const InputError& error) {
    throw InputError(concat("the rule ", in_quotes(text), " is not like '", rule_kinds.at(kind), " ",
                            rule_examples.at(kind), "': ", error.what()));
  }
}

std::string to_string(const Rule& rule, Match match) {
  const Rule sorted = in_order(rule);
  std::string text = concat(rule_kinds.at(static_cast<int>(rule.kind)), " ", squares_text(sorted.squares));
  if (rule.kind != Rule::Kind::side) return text + "=" + placements_text(sorted.placements);
  text += concat(".", side_names.at(static_cast<int>(rule.side)));
  for (const Colour colour : sorted.colours)
    text += concat(colour == sorted.colours.front() ? "=" : ",", signed_colour(match, colour));
  return text;
}

std::vector<Rule> rim_rules(Size size, Colour rim) {
  check_size(size);
  std::vector<Rule> rules;
  for (const Side side : all_sides) {
    Rule& rule = rules.emplace_back(
        Rule{Rule::Kind::side, all_squares(size), {}, static_cast<Rule::Side>(side), {rim}});
    std::erase_if(rule.squares, [&](Square square) { return neighbour(size, square, side).has_value(); });
  }
  return rules;
}

void detail::check_rules(const Puzzle& puzzle) {
  for (const Rule& rule : puzzle.rules) {
    try {
      check_rule(puzzle, rule);
    } catch (const InputError& error) {
      throw InputError(concat("the rule ", rule_name(puzzle, rule), " cannot be used: ", error.what()));
    }
  }
}

std::vector<Rule> detail::sorted_rules(std::vector<Rule> rules) {
  for (Rule& rule : rules) rule = in_order(std::move(rule));
  std::ranges::sort(rules, {}, [](const Rule& rule) {
    return std::tie(rule.kind, rule.squares, rule.placements, rule.side, rule.colours);
  });
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  return rules;
}

bool detail::keeps_rule(const Rule& rule, Placement placement, const Piece& shown) {
  if (rule.kind == Rule::Kind::side)
    return std::ranges::count(rule.colours, shown.at(static_cast<int>(rule.side))) > 0;
  const bool is_listed = std::ranges::find(rule.placements, placement) != rule.placements.end();
  return is_listed != (rule.kind == Rule::Kind::forbid);
}

std::string detail::rule_name(const Puzzle& puzzle, const Rule& rule) {
  return in_quotes(to_string(rule, puzzle.match));
}

}  // namespace edgematch
