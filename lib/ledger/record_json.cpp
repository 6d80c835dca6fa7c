#include "ledger/record_json.hpp"

#include "edgematch/formats.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {

using nlohmann::json;

json count_json(const Count& count) { return count.to_string(); }
Count count_from(const json& in) { return Count::parse(in.get_ref<const std::string&>()); }

json names_of(const std::vector<Square>& squares) {
  json names = json::array();
  for (const Square square : squares) names.push_back(to_string(square));
  return names;
}

std::vector<Square> squares_from(const json& names) {
  std::vector<Square> squares;
  for (const json& name : names.get_ref<const json::array_t&>())
    squares.push_back(parse_square(name.get<std::string>()));
  return squares;
}

json recorded_puzzle(const Puzzle& puzzle) {
  json hints = json::array();
  for (const Hint& hint : puzzle.hints)
    hints.push_back(to_string(hint.square) + "=" + to_string(hint.placement));
  json record{{"size", to_string(puzzle.size)},
              {"pieces", puzzle.pieces},
              {"rim", puzzle.has_rim},
              {"turning", puzzle.pieces_turn},
              {"hints", hints}};
  for (const Rule& rule : puzzle.rules) record["rules"].push_back(to_string(rule));
  if (puzzle.match != Match::same) record["match"] = to_string(puzzle.match);
  return record;
}

Puzzle puzzle_from(const json& in) {
  Puzzle puzzle{.size = parse_size(in.at("size").get<std::string>()),
                .pieces = {},
                .has_rim = in.at("rim"),
                .pieces_turn = in.at("turning")};
  for (const json& sides : in.at("pieces")) {
    Piece& piece = puzzle.pieces.emplace_back();
    for (const Side side : all_sides) piece[side] = number_as<Colour>(sides.at(side));
  }
  for (const json& hint : in.at("hints")) puzzle.hints.push_back(parse_hint(hint.get<std::string>()));
  for (const json& rule : in.value("rules", json::array()))
    puzzle.rules.push_back(parse_rule(rule.get<std::string>()));
  puzzle.match = parse_match(in.value("match", "same"));
  return puzzle;
}

json parsed(std::string_view text) { return json::parse(text, limit_nesting); }

std::optional<json> first_record(LedgerFile& ledger) {
  std::optional<json> first;
  ledger.read([&](std::string_view text) {
    if (!first) first = decoded(ledger, 2, [&] { return parsed(text); });
  });
  return first;
}

bool has_type(const json& record, const char* type) {
  return record.contains("type") && record["type"] == type;
}

}  // namespace edgematch::detail
