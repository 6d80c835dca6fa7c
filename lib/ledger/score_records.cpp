// The records of a guided search's ledger, as JSON. docs/formats.md describes them.
#include "ledger/score_records.hpp"

#include "ledger/record_json.hpp"
#include "model/checked_problem.hpp"
#include "model/grid.hpp"
#include "model/refill.hpp"

namespace edgematch {
namespace detail {
namespace {

using nlohmann::json;

constexpr int hunt_header_version = 1;
constexpr int refill_version = 1;
constexpr int units_version = 2;

void check_version(const json& record, int known) {
  if (record.at("version") != known) throw InputError("its format is from a later release of edgematch");
}

Board board_from(const json& moves, Size size) {
  if (!moves.is_array() || std::ssize(moves) != size.squares()) throw InputError("a board is not whole");
  Board board(size);
  for (int index = 0; index < size.squares(); ++index) {
    if (!moves[index].is_null()) board[square_at(size, index)] = placement_of(number_as<Move>(moves[index]));
  }
  return board;
}

json moves_json(const Board& board) {
  json moves = json::array();
  for (const Board::Cell& cell : board.cells()) moves.push_back(cell ? json(move_of(*cell)) : json());
  return moves;
}

Board solution_from(const json& moves, const CheckedProblem& problem) {
  if (!moves.is_array() || moves.size() != problem.open.size()) throw InputError("a board is not whole");
  Board board = problem.hinted;
  for (std::size_t index = 0; index < moves.size(); ++index)
    board[problem.open[index]] = placement_of(number_as<Move>(moves[index]));
  return board;
}

/// A ledger that does not say its order still shows it in its boards.
Board in_order(Board board, const std::vector<Square>& rows_order) {
  if (std::ranges::is_partitioned(rows_order, [&](Square square) { return board[square].has_value(); }))
    return board;
  throw InputError("its board was filled in another order: give the --order that the ledger was made with");
}

void add_region_and_excluded(const CheckedProblem& problem, const std::vector<Square>& region, json& record) {
  record["region"] = names_of(region);
  record["excluded"] = json::array();
  for (int piece = 0; piece < std::ssize(problem.puzzle.pieces); ++piece) {
    if (!std::ranges::binary_search(problem.pool, piece)) record["excluded"].push_back(piece + 1);
  }
}

/// True for a best-score search of only some squares or pieces.
bool is_refill(const ScoreHeader& header) {
  const CheckedProblem& problem = header.problem;
  const std::size_t hints = problem.puzzle.hints.size();
  return header.goal && (std::cmp_less(problem.open.size() + hints, problem.puzzle.size.squares()) ||
                         problem.pool.size() + hints < problem.puzzle.pieces.size());
}

ScoreHeader score_header_from(const json& record) {
  Problem problem = puzzle_from(record.at("puzzle"));
  if (record.at("type") == hunt_header_type) {
    check_version(record, hunt_header_version);
    problem.region = squares_from(record.at("region"));
    problem.excluded = numbers_as<PieceNumber>(record.at("excluded"));
    return {CheckedProblem(problem), std::nullopt, {}, record.value("starts", "")};
  }
  ScoreHeader header{CheckedProblem(problem, Purpose::best_board), parse_goal(record.value("goal", "joins"))};
  if (record.contains("order")) header.rows_order = squares_from(record.at("order"));
  if (!record.contains("refill")) return header;
  const json& refill = record.at("refill");
  check_version(refill, refill_version);
  const Board fixed = legal_start(problem.puzzle, board_from(refill.at("fixed"), problem.puzzle.size));
  header.problem = refill_problem(header.problem, fixed, squares_from(refill.at("region")));
  for (const auto piece : numbers_as<PieceNumber>(refill.at("excluded")))
    std::erase(header.problem.pool, index_of(piece));
  return header;
}

WorkCounts counts_from(const json& record, const CheckedProblem& problem) {
  WorkCounts counts{record.at("device"), Seconds{record.at("seconds").get<double>()}};
  for (const json& item : record.at("boards_by_score"))
    counts.boards[number_as<int>(item.at(0))] = count_from(item.at(1));
  for (const json& nodes : record.at("by_depth")) counts.nodes_by_depth.push_back(count_from(nodes));
  if (counts.nodes_by_depth.size() > problem.open.size())
    throw InputError("it has more depths than the puzzle has empty squares");
  return counts;
}

UnitsRecord units_from(const json& record, const CheckedProblem& problem) {
  const bool counts_blocks = record.at("version") == 1;
  if (!counts_blocks) check_version(record, units_version);
  const std::uint64_t scale = counts_blocks ? unit_block : 1;
  const auto first = number_as<std::uint64_t>(record.at("first"));
  const auto end = number_as<std::uint64_t>(record.at("end"));
  if (first >= end || end > pass_units / scale) throw InputError("it names units that no pass has");
  return {{record.at("plan"), number_as<Seed>(record.at("seed")), number_as<Width>(record.at("width"))},
          {first * scale, end * scale},
          record.at("cuts_nothing"),
          counts_from(record, problem),
          counts_blocks ? 0 : number_as<std::size_t>(record.at("order")),
          !counts_blocks && record.at("varies").get<bool>()};
}

bool begins_with(const std::filesystem::path& file, const char* type) {
  LedgerFile ledger(file, LedgerFile::Access::read);
  const auto record = first_record(ledger);
  return record && has_type(*record, type);
}

std::string search_name(const ScoreHeader& header) {
  return header.goal ? concat("a best-score search for ", to_string(*header.goal)) : "a guided solve";
}

}  // namespace

void write_header(LedgerFile& ledger, const ScoreHeader& header) {
  const CheckedProblem& problem = header.problem;
  json record{{"type", header.goal ? score_header_type : hunt_header_type},
              {"puzzle", recorded_puzzle(problem.puzzle)}};
  if (header.goal) {
    record["goal"] = to_string(*header.goal);
  } else {
    record["version"] = hunt_header_version;
    add_region_and_excluded(problem, problem.given_region, record);
    if (!header.starts.empty()) record["starts"] = header.starts;
  }
  if (is_refill(header)) {
    record["refill"] = {{"version", refill_version}, {"fixed", moves_json(problem.hinted)}};
    add_region_and_excluded(problem, problem.open, record["refill"]);
  }
  if (header.goal == Goal::rows) record["order"] = names_of(header.rows_order);
  ledger.append(record.dump());
}

std::string encode(const UnitsRecord& record) {
  json boards = json::array();
  for (const auto& [score, count] : record.counts.boards)
    boards.push_back(json::array({score, count_json(count)}));
  json by_depth = json::array();
  for (const Count& nodes : record.counts.nodes_by_depth) by_depth.push_back(count_json(nodes));
  return json{{"type", "units"},
              {"version", units_version},
              {"plan", record.pass.plan},
              {"seed", record.pass.seed},
              {"width", record.pass.width},
              {"first", record.units.first},
              {"end", record.units.end},
              {"cuts_nothing", record.cuts_nothing},
              {"order", record.order},
              {"varies", record.varies},
              {"device", record.counts.device},
              {"seconds", record.counts.seconds.count()},
              {"boards_by_score", boards},
              {"by_depth", by_depth}}
      .dump(-1, ' ', true, json::error_handler_t::replace);
}

std::string encode(const std::vector<Board>& boards) {
  json items = json::array();
  for (const Board& board : boards) items.push_back(moves_json(board));
  return json{{"type", "boards"}, {"boards", std::move(items)}}.dump();
}

std::string encode_solutions(const CheckedProblem& problem, const std::vector<Board>& boards) {
  json items = json::array();
  for (const Board& board : boards) {
    json& moves = items.emplace_back(json::array());
    for (const Square square : problem.open) moves.push_back(move_of(board[square].value()));
  }
  return json{{"type", "solutions"}, {"solutions", std::move(items)}}.dump();
}

std::optional<ScoreHeader> read_score_header(LedgerFile& ledger) {
  const auto record = first_record(ledger);
  if (!record) return std::nullopt;
  if (!has_type(*record, score_header_type) && !has_type(*record, hunt_header_type))
    throw InputError(path_text(ledger.path()) +
                     ": this is the ledger of an exact search, not of a guided one");
  return decoded(ledger, 2, [&] { return score_header_from(*record); });
}

std::string difference(const ScoreHeader& recorded, const ScoreHeader& wanted) {
  const Puzzle& puzzle = recorded.problem.puzzle;
  Puzzle renamed = wanted.problem.puzzle;
  renamed.name = puzzle.name;
  if (renamed != puzzle) {
    renamed.hints = puzzle.hints;
    if (renamed == puzzle) return "this puzzle with other hints";
    renamed.rules = puzzle.rules;
    return renamed == puzzle ? "this puzzle with other rules" : "another puzzle";
  }
  if (recorded.goal != wanted.goal) return concat(search_name(recorded), ", not of ", search_name(wanted));
  if (recorded.problem.open != wanted.problem.open) return "another region";
  if (recorded.problem.hinted != wanted.problem.hinted) return "this region of another board";
  if (recorded.problem.pool != wanted.problem.pool) return "a search with other pieces excluded";
  if (recorded.starts != wanted.starts) return "a search from other starts";
  const bool has_other_order = !recorded.rows_order.empty() && recorded.rows_order != wanted.rows_order;
  return has_other_order ? "a search for rows with another --order" : "";
}

bool has_header(const std::filesystem::path& file) {
  LedgerFile ledger(file, LedgerFile::Access::read);
  return first_record(ledger).has_value();
}

bool is_hunt_ledger(const std::filesystem::path& file) { return begins_with(file, hunt_header_type); }

void read_score_records(LedgerFile& ledger, const ScoreHeader& header, const ScoreRecordVisitor& visitor) {
  std::size_t line = 1;
  ledger.read([&](std::string_view text) {
    if (++line == 2) return;
    decoded(ledger, line, [&] {
      const json record = parsed(text);
      const std::string type = record.at("type");
      if (type == "units") {
        if (visitor.on_units) visitor.on_units(units_from(record, header.problem));
      } else if (type == "stint" && header.goal) {
        if (!visitor.on_stint) return;
        visitor.on_stint({{number_as<Seed>(record.at("seed")), number_as<std::uint64_t>(record.at("stint"))},
                          counts_from(record, header.problem)});
      } else if (type == "boards" || (type == "solutions" && !header.goal)) {
        if (!visitor.on_board) return;
        for (const json& moves : record.at(type)) {
          visitor.on_board(type == "boards"
                               ? in_order(board_from(moves, header.problem.puzzle.size), header.rows_order)
                               : solution_from(moves, header.problem));
        }
      } else if (type != "pause" && type != "claim") {
        throw InputError("its type, " + in_quotes(type) + ", is unknown");
      }
    });
  });
}

}  // namespace detail

bool is_score_ledger(const std::filesystem::path& file) {
  return detail::begins_with(file, detail::score_header_type);
}

}  // namespace edgematch
