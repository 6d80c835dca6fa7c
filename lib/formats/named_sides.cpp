#include "formats/named_sides.hpp"

#include "formats/json_keys.hpp"
#include "formats/json_values.hpp"
#include "formats/piece_table.hpp"
#include "model/grid.hpp"
#include "model/piece_ids.hpp"

namespace edgematch::detail {
namespace {

struct NamedPiece {
  RawPiece sides{};
  std::optional<std::uint64_t> id{};
};

/// The sides may also lie one level down, as under "edges". Throws InputError.
NamedPiece named_piece(const nlohmann::json& item) {
  NamedPiece piece;
  Columns columns;
  const nlohmann::json fields = item.is_object() ? item.flatten() : nlohmann::json::object();
  for (const auto& [path, value] : fields.items()) {
    const std::string key = path.substr(path.rfind('/') + 1);
    const Column column = columns.fields.emplace_back(columns_named_by({0, {key}}).fields[0]);
    if (const auto side = std::ranges::find(side_columns, column) - side_columns.begin(); side < 4)
      piece.sides[side] = value.is_string() ? value.get<std::string>() : value.dump();
    if (column == Column::id || column == Column::piece) piece.id = json_number(value);
    if (fixes_a_piece(path, value))
      throw InputError(
          concat("has ", in_quotes(path.substr(1)), ", which is not read: put it under \"hints\""));
  }
  if (!has_all_sides(columns) || std::ranges::count(piece.sides, "") > 0)
    throw InputError("must name each of its four sides once, such as top, right, bottom and left");
  return piece;
}

}  // namespace

void add_named_sides(const nlohmann::json& pieces, const std::vector<std::size_t>& lines, ReadOptions options,
                     RawPuzzle& raw) {
  std::vector<NamedPiece> named;
  for (const nlohmann::json& item : pieces) {
    try {
      named.push_back(named_piece(item));
    } catch (const InputError& error) {
      throw LineError(lines.at(named.size()), concat("pieces[", named.size(), "] ", error.what()));
    }
  }
  TextTable table{.width = 4};
  std::vector<std::uint64_t> ids;
  for (const auto& [sides, id] : named) {
    table.rows.push_back({lines.at(table.rows.size()), {sides.begin(), sides.end()}});
    if (id) ids.push_back(*id);
  }
  options.format.reset();
  options.columns = Columns{{side_columns.begin(), side_columns.end()}};
  if (!options.size) options.size = raw.size;
  if (raw.rim == no_rim) options.rim = no_rim;
  if (raw.pieces_turn) options.pieces_turn = raw.pieces_turn;
  if (raw.match) options.match = raw.match;
  const RawPuzzle read = read_piece_table({table}, options);
  raw.pieces = read.pieces;
  raw.rim = read.rim;
  if (!read.confirmation.empty()) raw.confirmation = "--rim " + read.rim.value_or("");
  if (ids.size() == named.size()) raw.ids = unless_plain(ids);
}

void expect_hints_by_place(const nlohmann::json& pieces, const RawPuzzle& raw) {
  for (const Hint& hint : raw.hints) {
    const auto index = static_cast<std::size_t>(index_of(hint.placement.piece));
    if (index >= pieces.size() || !pieces[index].is_object()) continue;
    if (const auto id = named_piece(pieces[index]).id; id && *id != index) {
      throw InputError(concat("a hint's piece ", index,
                              " is ambiguous: counted from 0, that is the one with id ", *id,
                              ". If that is meant, give --renumber"));
    }
  }
}

}  // namespace edgematch::detail
