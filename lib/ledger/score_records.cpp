// The records of a best-score ledger, as JSON. docs/formats.md describes them.
#include "ledger/score_records.hpp"

#include "ledger/record_json.hpp"
#include "model/checked_problem.hpp"
#include "model/grid.hpp"

namespace edgematch {
namespace detail {
namespace {

using nlohmann::json;

json stint_json(const char* type, StintId id) {
  return {{"type", type}, {"seed", id.seed}, {"stint", id.number}};
}
StintId id_from(const json& record) {
  return {number_as<Seed>(record.at("seed")), number_as<std::uint64_t>(record.at("stint"))};
}

StintRecord stint_from(const json& record, const Puzzle& puzzle) {
  StintRecord stint{id_from(record), record.at("device"), Seconds{record.at("seconds").get<double>()}};
  for (const json& item : record.at("boards_by_score"))
    stint.boards_by_score[number_as<Score>(item.at(0))] = count_from(item.at(1));
  for (const json& nodes : record.at("by_depth")) stint.nodes_by_depth.push_back(count_from(nodes));
  if (stint.nodes_by_depth.size() + puzzle.hints.size() > static_cast<std::size_t>(puzzle.size.squares()))
    throw InputError("it has more depths than the puzzle has empty squares");
  if (const auto exact = record.find("exact"); exact != record.end())
    stint.exact = Checkpoint{exact->at("plan"), numbers_as<Move>(exact->at("next"))};
  return stint;
}

Board board_from(const json& moves, Size size) {
  if (!moves.is_array() || std::ssize(moves) != size.squares()) throw InputError("a board is not whole");
  Board board(size);
  for (int index = 0; index < size.squares(); ++index)
    board[square_at(size, index)] = placement_of(number_as<Move>(moves[index]));
  return board;
}

std::optional<json> first_record(LedgerFile& ledger) {
  std::optional<json> first;
  ledger.read([&](std::string_view text) {
    if (!first) first = decoded(ledger, 2, [&] { return parsed(text); });
  });
  return first;
}

}  // namespace

std::string encode_score_header(const Puzzle& puzzle) {
  return json{{"type", score_header_type}, {"puzzle", recorded_puzzle(puzzle)}}.dump();
}

std::string encode_claim(StintId id) { return stint_json("claim", id).dump(); }

std::string encode(const StintRecord& stint) {
  json record = stint_json("stint", stint.id);
  record["device"] = stint.device;
  record["seconds"] = stint.seconds.count();
  record["boards_by_score"] = record["by_depth"] = json::array();
  for (const auto& [score, boards] : stint.boards_by_score)
    record["boards_by_score"].push_back(json::array({score, count_json(boards)}));
  for (const Count& nodes : stint.nodes_by_depth) record["by_depth"].push_back(count_json(nodes));
  if (stint.exact) record["exact"] = {{"plan", stint.exact->plan}, {"next", stint.exact->next}};
  return record.dump(-1, ' ', true, json::error_handler_t::replace);
}

std::string encode(const std::vector<Board>& boards) {
  json items = json::array();
  for (const Board& board : boards) {
    json& moves = items.emplace_back(json::array());
    for (const Hint& cell : board.as_hints()) moves.push_back(move_of(cell.placement));
  }
  return json{{"type", "boards"}, {"boards", std::move(items)}}.dump();
}

std::optional<Puzzle> read_score_header(LedgerFile& ledger) {
  const auto record = first_record(ledger);
  if (!record) return std::nullopt;
  if (!is_score_header(*record))
    throw InputError(ledger.path().string() +
                     ": this is the ledger of an exact search, not of a best-score one");
  return decoded(ledger, 2,
                 [&] { return CheckedProblem(puzzle_from(record->at("puzzle")), Goal::best_board).puzzle; });
}

std::string difference(const Puzzle& recorded, const Puzzle& wanted) {
  Puzzle renamed = wanted;
  renamed.name = recorded.name;
  if (renamed == recorded) return "";
  renamed.hints = recorded.hints;
  return renamed == recorded ? "this puzzle with other hints" : "another puzzle";
}

void read_score_records(LedgerFile& ledger, const Puzzle& puzzle, const ScoreRecordVisitor& visitor) {
  std::size_t line = 1;
  ledger.read([&](std::string_view text) {
    if (++line == 2) return;
    decoded(ledger, line, [&] {
      const json record = parsed(text);
      const std::string type = record.at("type");
      if (type == "claim") {
        if (visitor.on_claim) visitor.on_claim(id_from(record));
      } else if (type == "stint") {
        visitor.on_stint(stint_from(record, puzzle));
      } else if (type == "boards") {
        for (const json& moves : record.at("boards")) visitor.on_board(board_from(moves, puzzle.size));
      } else if (type != "pause") {
        throw InputError("its type, " + in_quotes(type) + ", is unknown");
      }
    });
  });
}

}  // namespace detail

bool is_score_ledger(const std::filesystem::path& file) {
  detail::LedgerFile ledger(file, detail::LedgerFile::Access::read);
  const auto record = detail::first_record(ledger);
  return record && detail::is_score_header(*record);
}

}  // namespace edgematch
