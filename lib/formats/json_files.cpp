// Puzzles and boards as JSON. People edit these files, so each error names its line.
#include "formats/json_files.hpp"

#include <nlohmann/json.hpp>
#include <span>

#include "formats/json_keys.hpp"
#include "formats/json_values.hpp"
#include "formats/named_sides.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;
constexpr int format_version = 1;
/// A puzzle with rules or halves has this one, so that a release which would ignore them refuses it.
constexpr int version_with_rules = 2;

/// A parsed file that knows on which line each key and each element of a top-level list begins.
class Document {
 public:
  explicit Document(const std::string& text) : text_(text), stream_(text) {
    // The parser keeps several copies of a long string.
    constexpr std::ptrdiff_t most_characters = 4 << 20;
    if (std::count_if(text.begin(), text.end(), [](char letter) {
          return letter != ' ' && letter != '\n' && letter != '\t';
        }) > most_characters) {
      throw InputError("the JSON holds more than a puzzle within the limit of 1,024 pieces needs");
    }
    try {
      root_ = json::parse(
          stream_,
          [&](int depth, json::parse_event_t event, json& value) { return note(depth, event, value); }, true,
          true);
    } catch (const json::exception& error) {
      const std::string_view message = error.what();
      const auto colon = message.find(": ");
      const auto cause = message.substr(colon == std::string_view::npos ? 0 : colon + 2);
      throw LineError(line_at(position()), concat("this is not valid JSON: ",
                                                  cause.substr(0, cause.find("; last read")).substr(0, 160)));
    }
    respell_keys();
  }

  [[nodiscard]] const json& root() const { return root_; }

  [[nodiscard]] std::size_t line_of(const std::string& key) const {
    return line_at(offsets_.at(key).front());
  }

  /// Those of a list's elements.
  [[nodiscard]] std::vector<std::size_t> lines_in(const std::string& key) const {
    std::vector<std::size_t> lines;
    for (const std::size_t offset : std::span(offsets_.at(key)).subspan(1)) lines.push_back(line_at(offset));
    return lines;
  }

  [[noreturn]] void refuse(const std::string& key, std::optional<std::size_t> index,
                           const std::string& cause) const {
    const auto found = offsets_.find(key);
    if (found == offsets_.end()) throw InputError(concat("\"", key, "\" is missing: it ", cause));
    const std::size_t offset = found->second[std::min(index ? *index + 1 : 0, found->second.size() - 1)];
    throw LineError(line_at(offset), concat(key, index ? concat("[", *index, "]") : "", " ", cause));
  }

  [[nodiscard]] const json& list(const std::string& key) const {
    if (!root_.contains(key) || !root_[key].is_array()) refuse(key, {}, "must be a list");
    return root_[key];
  }

  [[nodiscard]] std::optional<bool> flag(const std::string& key) const {
    if (!root_.contains(key)) return std::nullopt;
    if (!root_[key].is_boolean()) refuse(key, {}, "must be true or false");
    return root_[key].get<bool>();
  }

  [[nodiscard]] std::optional<Size> size() const {
    if (!root_.contains("width") && !root_.contains("height") && !root_.contains("size")) return std::nullopt;
    const auto dimension = [&](std::string key) {
      if (!root_.contains(key) && root_.contains("size")) key = "size";
      const auto value = root_.contains(key) ? json_number(root_[key]) : std::nullopt;
      if (!value) refuse(key, {}, "must be a whole number");
      return *value;
    };
    const std::uint64_t width = dimension("width");
    return checked_size(width, dimension("height"));
  }

 private:
  /// Reads `Hints` as `hints`, unless the file has that too.
  void respell_keys() {
    std::vector<std::string> keys;
    for (const auto& [key, offsets] : offsets_) keys.push_back(key);
    for (const std::string& key : keys) {
      const auto known = known_key(key);
      if (!known || root_.contains(*known)) continue;
      root_[*known] = std::move(root_[key]);
      root_.erase(key);
      offsets_[*known] = offsets_[key];
    }
  }

  std::size_t position() {
    return static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  }

  [[nodiscard]] std::size_t line_at(std::size_t offset) const {
    const auto before = std::string_view(text_).substr(0, std::max<std::size_t>(offset, 1) - 1);
    return 1 + std::count(before.begin(), before.end(), '\n');
  }

  bool note(int depth, json::parse_event_t event, const json& value) {
    constexpr int deepest = 32;
    constexpr std::size_t most_values = 100'000;
    if (depth > deepest)
      throw LineError(line_at(position()), "the JSON is nested more than the limit of 32 deep");
    if (++values_ > most_values)
      throw LineError(line_at(position()),
                      "the JSON holds more than a puzzle within the limit of 1,024 pieces needs");
    if (depth == 1 && event == json::parse_event_t::key) {
      key_ = value.get<std::string>();
      if (!offsets_.try_emplace(key_, 1, position()).second)
        throw LineError(line_at(position()), in_quotes(key_) + " is given twice");
    }
    const bool begins = event != json::parse_event_t::array_end && event != json::parse_event_t::object_end;
    if (depth == 2 && begins) offsets_[key_].push_back(position());
    return true;
  }

  const std::string& text_;
  std::istringstream stream_;
  std::size_t values_ = 0;
  std::string key_;
  std::map<std::string, std::vector<std::size_t>> offsets_;
  json root_;
};

std::vector<RawPiece> pieces_of(const Document& document, bool has_signs) {
  std::vector<RawPiece> pieces;
  for (const json& item : document.list("pieces")) {
    RawPiece piece{};
    for (const Side side : all_sides) {
      const json value = item.is_array() && item.size() == 4 ? item[side] : json();
      const auto colour = json_number(value);
      if (!colour && !(has_signs && value.is_number_integer())) {
        document.refuse("pieces", pieces.size(),
                        concat("must be four whole numbers of 0 or more",
                               value.is_number_integer() ? ". If 2 joins -2, give --match halves" : ""));
      }
      piece[side] = colour ? std::to_string(*colour) : value.dump();
    }
    pieces.push_back(piece);
  }
  return pieces;
}

std::vector<Hint> hints_of(const Document& document, const RawPuzzle& raw) {
  std::vector<Hint> hints;
  if (!document.root().contains("hints") || document.root()["hints"].is_null()) return hints;
  for (const json& item : document.list("hints")) {
    if (!raw.size) document.refuse("width", {}, "is needed to place the hints");
    const auto field = [&](const char* key, std::size_t bound) {
      const auto value = item.is_object() && item.contains(key) ? json_number(item[key]) : std::nullopt;
      if (!value || *value >= bound)
        document.refuse("hints", hints.size(), concat("needs \"", key, "\", from 0 to ", bound - 1));
      return static_cast<int>(*value);
    };
    const Square square = square_at(*raw.size, field("pos", raw.size->squares()));
    const int piece = field("piece", std::clamp<std::size_t>(raw.pieces.size(), 1, max_pieces));
    hints.push_back({square, placement_of(make_move(piece, field("rot", 4)))});
  }
  return hints;
}

/// Other programs' files may have a key of this name for their own ends.
std::vector<std::string> rules_of(const Document& document, bool is_ours) {
  const json& root = document.root();
  if (!root.contains("rules") || !(is_ours || has_a_rule(root["rules"]))) return {};
  std::vector<std::string> rules;
  for (const json& item : document.list("rules")) {
    if (!item.is_string())
      document.refuse("rules", rules.size(), R"(must be text, such as "allow A2:A15=5-40")");
    rules.push_back(item);
  }
  return rules;
}

std::optional<Match> match_of(const Document& document, bool is_ours) {
  const json value = document.root().value("match", json());
  for (const Match match : {Match::same, Match::halves}) {
    if (value.is_string() && lower_case(value.get<std::string>()) == to_string(match)) return match;
  }
  if (is_ours && !value.is_null()) document.refuse("match", {}, R"(must be "same" or "halves")");
  return std::nullopt;
}

std::string json_string(const std::string& text) {
  return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

RawPuzzle parse_puzzle_json(const std::string& text, const ReadOptions& options) {
  const Document document(text);
  const json& root = document.root();
  const auto version = json_number(root.value("format_version", json(format_version))).value_or(0);
  if (version < format_version || version > version_with_rules) {
    document.refuse("format_version", {}, "is not one that this release of edgematch reads");
  }
  for (const auto& [key, value] : root.items()) {
    if (known_key(key) == key) continue;
    if (const auto meant = intended_key(root, key))
      throw LineError(document.line_of(key),
                      concat("the key ", in_quotes(key), " is not read, but seems to mean \"", *meant,
                             "\": rename it, or remove it"));
  }
  RawPuzzle raw{.size = document.size(), .pieces_turn = document.flag("turning")};
  raw.rules = rules_of(document, version == version_with_rules);
  raw.match = match_of(document, version == version_with_rules);
  if (const auto has_rim = document.flag("rim")) raw.rim = *has_rim ? "0" : no_rim;
  if (root.contains("name") && root["name"].is_string()) raw.name = root["name"];
  const json& pieces = document.list("pieces");
  if (!pieces.empty() && pieces[0].is_object()) {
    check_piece_count(pieces.size());
    add_named_sides(pieces, document.lines_in("pieces"), options, raw);
  } else {
    raw.pieces = pieces_of(document, raw.match || options.match);
  }
  raw.hints = hints_of(document, raw);
  if (!options.renumber) expect_hints_by_place(pieces, raw);
  return raw;
}

std::string puzzle_json(const Puzzle& puzzle) {
  const bool is_plain = puzzle.rules.empty() && puzzle.match == Match::same;
  std::string text =
      concat("{\n  \"format_version\": ", is_plain ? format_version : version_with_rules, ",\n");
  if (!puzzle.name.empty()) text += concat("  \"name\": ", json_string(puzzle.name), ",\n");
  text += concat("  \"width\": ", puzzle.size.width, ",\n  \"height\": ", puzzle.size.height, ",\n");
  if (!puzzle.has_rim) text += "  \"rim\": false,\n";
  if (!puzzle.pieces_turn) text += "  \"turning\": false,\n";
  if (puzzle.match == Match::halves) text += "  \"match\": \"halves\",\n";
  for (const Rule& rule : puzzle.rules) {
    text += concat(&rule == puzzle.rules.data() ? "  \"rules\": [\n" : "", "    \"",
                   to_string(rule, puzzle.match), &rule == &puzzle.rules.back() ? "\"\n  ],\n" : "\",\n");
  }
  text += "  \"pieces\": [";
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    json sides;
    for (const Colour colour : puzzle.pieces[i]) sides.push_back(signed_colour(puzzle.match, colour));
    text += concat(i == 0 ? "" : ",", i % 6 == 0 ? "\n    " : " ", sides.dump());
  }
  text += "\n  ],\n  \"hints\": [";
  for (const Hint& hint : puzzle.hints) {
    text += concat(&hint == puzzle.hints.data() ? "" : ",",
                   "\n    {\"pos\": ", index_of(puzzle.size, hint.square),
                   ", \"piece\": ", index_of(hint.placement.piece),
                   ", \"rot\": ", static_cast<int>(hint.placement.turns), "}");
  }
  return text + (puzzle.hints.empty() ? "]\n}\n" : "\n  ]\n}\n");
}

Board parse_board_json(const std::string& text, Size size) {
  const Document document(text);
  expect_board_size(document.size().value_or(size), size);
  expect_squares(document.list("board").size(), size);
  Board board(size);
  for (int index = 0; const json& item : document.list("board")) {
    const auto move = json_number(item);
    if (item != -1 && (!move || *move >= 4 * max_pieces))
      document.refuse("board", index, "must be 4 * piece + turns, or -1");
    if (move) board[square_at(size, index)] = placement_of(static_cast<Move>(*move));
    ++index;
  }
  return board;
}

std::string board_json(const Puzzle& puzzle, const Board& board) {
  std::vector<int> moves;
  for (const auto& cell : board.cells()) moves.push_back(cell ? move_of(*cell) : -1);
  const auto [width, height] = board.size();
  return concat("{\n  \"format_version\": ", format_version, ",\n  \"name\": ", json_string(puzzle.name),
                ",\n", width == height ? concat("  \"size\": ", width, ",\n") : "", "  \"width\": ", width,
                ",\n  \"height\": ", height, ",\n  \"board\": ", json(moves).dump(), "\n}\n");
}

}  // namespace edgematch::detail
