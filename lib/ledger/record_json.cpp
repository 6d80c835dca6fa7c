#include "ledger/record_json.hpp"

#include "model/grid.hpp"

namespace edgematch::detail {

using nlohmann::json;

json count_json(const Count& count) { return count.to_string(); }
Count count_from(const json& in) { return Count::parse(in.get_ref<const std::string&>()); }

json recorded_puzzle(const Puzzle& puzzle) {
  json hints = json::array();
  for (const Hint& hint : puzzle.hints)
    hints.push_back(to_string(hint.square) + "=" + to_string(hint.placement));
  return {{"size", to_string(puzzle.size)},
          {"pieces", puzzle.pieces},
          {"rim", puzzle.has_rim},
          {"turning", puzzle.pieces_turn},
          {"hints", hints}};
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
  return puzzle;
}

json parsed(std::string_view text) { return json::parse(text, limit_nesting); }

bool has_type(const json& record, const char* type) {
  return record.contains("type") && record["type"] == type;
}

}  // namespace edgematch::detail
