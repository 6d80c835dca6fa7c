// The ledger's records, as JSON. docs/formats.md describes them.
#include "ledger/records.hpp"

#include <boost/crc.hpp>
#include <set>

#include "edgematch/errors.hpp"
#include "ledger/record_json.hpp"
#include "model/text.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {
namespace {

using nlohmann::json;

std::vector<PieceNumber> excluded_pieces(const CheckedProblem& problem) {
  std::set<int> present(problem.pool.begin(), problem.pool.end());
  for (const Hint& hint : problem.puzzle.hints) present.insert(index_of(hint.placement.piece));
  std::vector<PieceNumber> excluded;
  for (int piece = 0; piece < std::ssize(problem.puzzle.pieces); ++piece) {
    if (!present.contains(piece)) excluded.push_back(static_cast<PieceNumber>(piece + 1));
  }
  return excluded;
}

json plan_json(const Header& header) {
  json pin;
  if (const auto& chosen = header.spec.pin)
    pin = {{"piece", chosen->piece + 1}, {"squares", names_of(chosen->squares)}, {"forced", chosen->forced}};
  json plan = recorded_puzzle(header.problem.puzzle);
  plan.update({{"excluded", excluded_pieces(header.problem)},
               {"order", names_of(header.spec.order)},
               {"pin", pin},
               {"merge_alike", header.spec.merge_alike},
               {"split_depth", header.split_depth}});
  if (const auto side = header.spec.look_ahead) plan["look_ahead"] = side_names[*side];
  return plan;
}

std::string checksum_of(const json& plan) {
  const std::string text = plan.dump();
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, UINT64_MAX, UINT64_MAX, true, true> crc;
  crc.process_bytes(text.data(), text.size());
  return concat(std::hex, crc.checksum());
}

CheckedProblem problem_from(const json& record) {
  const json& plan = record.at("plan");
  Problem recorded = puzzle_from(plan);
  recorded.puzzle.name = record.value("name", "");
  recorded.excluded = numbers_as<PieceNumber>(plan.at("excluded"));
  recorded.region = squares_from(plan.at("order"));
  // An empty region would mean the whole board, so the hinted squares are added.
  for (const Hint& hint : recorded.puzzle.hints) recorded.region.push_back(hint.square);
  CheckedProblem problem(recorded);
  problem.given_region = squares_from(record.value("region", json::array()));
  for (const Square square : problem.given_region) {
    if (!contains(problem.puzzle.size, square)) throw InputError("its region is off the board");
  }
  return problem;
}

/// The side that the plan names, if the order's lines run back and forth towards it.
Side look_ahead_from(const json& plan, const Header& header) {
  for (const Sweep sweep : all_sweeps()) {
    if (plan.at("look_ahead") == side_names[sweep.direction()] &&
        header.spec.order == back_and_forth_order(header.problem, sweep) &&
        count_colours(header.problem.puzzle) <= most_colours_in_set) {
      return sweep.direction();
    }
  }
  throw InputError("the plan's look-ahead does not suit its order and puzzle");
}

Header header_from(const json& record) {
  const json& plan = record.at("plan");
  if (record.at("fingerprint") != checksum_of(plan))
    throw InputError("the plan does not have its fingerprint");
  Header header{problem_from(record),
                {.order = squares_from(plan.at("order")), .pin = {}, .merge_alike = plan.at("merge_alike")},
                number_as<int>(plan.at("split_depth")),
                record.at("lists_boards"),
                record.at("by_depth"),
                record.value("tally", false)};
  if (const json& pin = plan.at("pin"); !pin.is_null()) {
    header.spec.pin =
        Pin{number_as<int>(pin.at("piece")) - 1, squares_from(pin.at("squares")), pin.at("forced")};
  }
  if (plan.contains("look_ahead")) header.spec.look_ahead = look_ahead_from(plan, header);
  const CheckedProblem& problem = header.problem;
  const auto& pin = header.spec.pin;
  if (problem.open.size() != header.spec.order.size() ||
      (pin &&
       (pin->squares.empty() || !std::binary_search(problem.pool.begin(), problem.pool.end(), pin->piece)))) {
    throw InputError("the plan does not suit its puzzle");
  }
  return header;
}

Path node_from(const json& in, const Tree& tree) {
  Path path = numbers_as<Move>(in);
  if (!tree.contains(path)) throw InputError("it names a partial board that is not in the search");
  return path;
}

/// For each level, a list of moves, each followed by its solutions.
MoveTally tally_from(const json& levels, const Tree& tree, const std::vector<Slice>& slices) {
  MoveTally tally;
  for (int level = 0; level < std::ssize(levels); ++level) {
    const json& items = levels.at(level);
    for (std::size_t i = 0; i < items.size(); i += 2) {
      const auto move = number_as<Move>(items.at(i));
      if (level >= tree.depth() || !tree.table_at(level).has(move))
        throw InputError("its tally has a piece that does not suit its square");
      tally.add(level, move, count_from(items.at(i + 1)));
    }
  }
  Count solutions;
  for (const Slice& slice : slices) solutions += slice.totals.solutions;
  if (!tally.adds_up_to(solutions, tree.depth())) throw InputError("its tally does not add up");
  return tally;
}

json tally_json(const MoveTally& tally) {
  json levels = json::array();
  for (const auto& [key, count] : tally.counts()) {
    levels[key.first].push_back(key.second);
    levels[key.first].push_back(count_json(count));
  }
  return levels;
}

WorkRecord work_from(const json& record, const Tree& tree) {
  WorkRecord work{.device = record.at("device"), .seconds = Seconds{record.at("seconds").get<double>()}};
  for (const json& item : record.at("slices")) {
    Slice slice{.unit = number_as<std::uint64_t>(item.at(0)),
                .totals = {count_from(item.at(1)), count_from(item.at(2)), count_from(item.at(3))}};
    if (item.size() > 4) slice.part.begin = node_from(item.at(4), tree);
    if (item.size() > 5) slice.part.end = node_from(item.at(5), tree);
    if (slice.part.end <= slice.part.begin) throw InputError("a slice ends before it begins");
    work.slices.push_back(std::move(slice));
  }
  for (const json& nodes : record.at("by_depth")) work.by_depth.push_back(count_from(nodes));
  if (record.contains("tally")) work.tally = tally_from(record.at("tally"), tree, work.slices);
  return work;
}

}  // namespace

std::string difference(const Header& recorded, const Header& wanted) {
  if (recorded.problem.puzzle.hints != wanted.problem.puzzle.hints)
    return "another problem, with other hints";
  if (recorded.problem.puzzle.rules != wanted.problem.puzzle.rules)
    return "another problem, with other rules";
  if (recorded_puzzle(recorded.problem.puzzle) != recorded_puzzle(wanted.problem.puzzle))
    return "another problem, with another puzzle";
  if (recorded.problem.open != wanted.problem.open) return "another problem, with another region";
  if (recorded.problem.pool != wanted.problem.pool) return "another problem, with other pieces excluded";
  if (recorded.spec.look_ahead.has_value() != wanted.spec.look_ahead.has_value())
    return recorded.spec.look_ahead ? "another plan, with --pruning look-ahead, not --pruning none"
                                    : "another plan, with --pruning none, not --pruning look-ahead";
  if (recorded.spec != wanted.spec) return "another plan, with another order or symmetry option";
  if (recorded.split_depth != wanted.split_depth)
    return concat("another plan, with split depth ", recorded.split_depth);
  return "";
}

std::string encode(const Header& header) {
  json record{{"type", "header"},
              {"fingerprint", checksum_of(plan_json(header))},
              {"plan", plan_json(header)},
              {"lists_boards", header.lists_boards},
              {"by_depth", header.by_depth}};
  if (header.tallies) record["tally"] = true;
  // These two are no part of the plan. They let a merge show boards as the search did.
  if (!header.problem.given_region.empty()) record["region"] = names_of(header.problem.given_region);
  if (!header.problem.puzzle.name.empty()) record["name"] = header.problem.puzzle.name;
  return record.dump(-1, ' ', true, json::error_handler_t::replace);
}

std::string encode(const WorkRecord& work) {
  json record{{"type", "work"},
              {"device", work.device},
              {"seconds", work.seconds.count()},
              {"by_depth", json::array()}};
  // Written by hand, since the device waits while tens of thousands of slices are encoded.
  std::string slices;
  for (const auto& [unit, part, totals] : work.slices) {
    slices.append(slices.empty() ? "[" : ",[").append(std::to_string(unit));
    for (const Count* count : {&totals.nodes, &totals.solutions, &totals.representatives})
      slices.append(",\"").append(count->to_string()).append("\"");
    const bool ends_unit = part.end == end_of_tree();
    if (!part.begin.empty() || !ends_unit) slices.append(",").append(json(part.begin).dump());
    if (!ends_unit) slices.append(",").append(json(part.end).dump());
    slices += ']';
  }
  for (const Count& nodes : work.by_depth) record["by_depth"].push_back(count_json(nodes));
  if (work.tally) record["tally"] = tally_json(*work.tally);
  std::string text = record.dump(-1, ' ', true, json::error_handler_t::replace);
  text.pop_back();
  return text + R"(,"slices":[)" + slices + "]}";
}

std::string encode(const std::vector<FoundBoard>& boards) {
  json items = json::array();
  for (const FoundBoard& board : boards) items.push_back(json::array({board.unit, board.leaf}));
  return json{{"type", "boards"}, {"boards", std::move(items)}}.dump();
}

void run_and_pause(const std::unique_ptr<LedgerFile>& ledger, const std::function<void()>& run) {
  const auto pause = [&] {
    if (ledger && ledger->has_appended()) ledger->append(R"({"type":"pause"})");
  };
  try {
    run();
  } catch (...) {
    try {
      pause();
    } catch (const StorageError&) {
      // The first failure is the one to report.
    }
    throw;
  }
  pause();
}

std::optional<Header> read_header(LedgerFile& ledger) {
  const auto record = first_record(ledger);
  if (!record) return std::nullopt;
  if (const bool is_hunt = has_type(*record, hunt_header_type);
      is_hunt || has_type(*record, score_header_type)) {
    throw InputError(concat(path_text(ledger.path()), ": this is the ledger of a ",
                            is_hunt ? "guided" : "best-score", " search, not of an exact one"));
  }
  return decoded(ledger, 2, [&] { return header_from(*record); });
}

void read_records(LedgerFile& ledger, const Tree& tree, const RecordVisitor& visitor) {
  std::size_t line = 1;
  ledger.read([&](std::string_view text) {
    if (++line == 2) return;
    WorkRecord work;
    std::vector<FoundBoard> boards;
    decoded(ledger, line, [&] {
      const json record = parsed(text);
      const std::string type = record.at("type");
      if (type == "work") {
        work = work_from(record, tree);
      } else if (type == "boards") {
        for (const json& item : record.at("boards")) {
          boards.push_back({number_as<std::uint64_t>(item.at(0)), node_from(item.at(1), tree)});
          if (std::ssize(boards.back().leaf) != tree.depth()) throw InputError("a board is not whole");
        }
      } else if (type != "pause") {
        throw InputError("its type, " + in_quotes(type) + ", is unknown");
      }
    });
    if (visitor.on_work && !work.slices.empty()) visitor.on_work(work);
    for (FoundBoard& board : boards) {
      if (visitor.on_board) visitor.on_board(board);
    }
  });
}

}  // namespace edgematch::detail
