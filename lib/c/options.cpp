#include "options.hpp"

#include <algorithm>
#include <charconv>

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_stop {
  std::stop_source source;
};

namespace {

template <class Number>
Number number_in(std::string_view text) {
  Number value{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure == std::errc{} && end == text.data() + text.size()) return value;
  throw InputError("'" + std::string(text) + "' is not a " +
                   (std::is_integral_v<Number> ? "whole number in range" : "number"));
}

bool flag_in(std::string_view text) {
  if (text != "0" && text != "1") throw InputError("'" + std::string(text) + "' is not 0 or 1");
  return text == "1";
}

constexpr unsigned tree_calls = count_call | solve_call;
constexpr unsigned plan_calls = tree_calls | complete_call | estimate_call;
constexpr unsigned region_calls = plan_calls | maximize_call;

struct NamedOption {
  std::string_view name;
  unsigned calls;
  void (*set)(edgematch_options& all, std::string_view text);
};

constexpr NamedOption named_options[] = {
    {"format", read_puzzle_call, [](auto& all, auto text) { all.read.format = parse_puzzle_format(text); }},
    {"size", read_puzzle_call, [](auto& all, auto text) { all.read.size = parse_size(text); }},
    {"columns", read_puzzle_call, [](auto& all, auto text) { all.read.columns = parse_columns(text); }},
    {"rim", read_puzzle_call, [](auto& all, auto text) { all.read.rim = text; }},
    {"pieces-turn", read_puzzle_call, [](auto& all, auto text) { all.read.pieces_turn = flag_in(text); }},
    {"match", read_puzzle_call, [](auto& all, auto text) { all.read.match = parse_match(text); }},
    {"renumber", read_puzzle_call, [](auto& all, auto text) { all.read.renumber = flag_in(text); }},
    {"must-be-fillable", read_puzzle_call,
     [](auto& all, auto text) { all.read.must_be_fillable = flag_in(text); }},
    {"board-columns", read_board_call,
     [](auto& all, auto text) { all.read_board.columns = parse_columns(text); }},
    {"device", solver_call, [](auto& all, auto text) { all.solver.devices = DeviceSelection::parse(text); }},
    {"memory", solver_call, [](auto& all, auto text) { all.solver.memory = parse_memory_size(text); }},
    {"kernel", solver_call, [](auto& all, auto text) { all.solver.tuning.kernel = parse_kernel(text); }},
    {"kernels", solver_call, [](auto& all, auto text) { all.solver.kernel_folder = path_from_utf8(text); }},
    {"region", region_calls | read_board_call,
     [](auto& all, auto text) { all.region = parse_squares(text); }},
    {"order", plan_calls,
     [](auto& all, auto text) {
       const PlanOptions named = parse_order(text);
       all.search.plan.order = named.order;
       all.search.plan.squares = named.squares;
     }},
    {"symmetry", plan_calls, [](auto& all, auto text) { all.search.plan.symmetry = parse_symmetry(text); }},
    {"pruning", plan_calls, [](auto& all, auto text) { all.search.plan.pruning = parse_pruning(text); }},
    {"split-depth", plan_calls,
     [](auto& all, auto text) { all.search.plan.split_depth = number_in<int>(text); }},
    {"units", tree_calls | estimate_call, [](auto& all, auto text) { all.search.units = parse_units(text); }},
    {"shard", tree_calls | maximize_call | estimate_call,
     [](auto& all, auto text) { all.search.shard = parse_shard(text); }},
    {"seed", tree_calls | maximize_call | estimate_call,
     [](auto& all, auto text) { all.search.seed = Seed{number_in<std::uint64_t>(text)}; }},
    {"ledger", tree_calls | maximize_call,
     [](auto& all, auto text) { all.search.ledger = path_from_utf8(text); }},
    {"time-limit", tree_calls | complete_call | maximize_call,
     [](auto& all, auto text) { all.search.time_limit = Seconds{number_in<double>(text)}; }},
    {"progress-interval", tree_calls | complete_call | maximize_call,
     [](auto& all, auto text) { all.search.progress_interval = Seconds{number_in<double>(text)}; }},
    {"by-depth", tree_calls, [](auto& all, auto text) { all.search.by_depth = flag_in(text); }},
    {"audit", tree_calls, [](auto& all, auto text) { all.search.audit = number_in<double>(text); }},
    {"tally", count_call, [](auto& all, auto text) { all.search.tally = flag_in(text); }},
    {"search", solve_call, [](auto& all, auto text) { all.search.search = parse_search(text); }},
    {"width", solve_call | maximize_call, [](auto& all, auto text) { all.search.width = parse_width(text); }},
    {"boards-each", complete_call,
     [](auto& all, auto text) { all.complete.boards_each = number_in<std::size_t>(text); }},
    {"goal", maximize_call, [](auto& all, auto text) { all.maximize.goal = parse_goal(text); }},
    {"target", maximize_call, [](auto& all, auto text) { all.target = number_in<int>(text); }},
    {"strategy", maximize_call, [](auto& all, auto text) { all.maximize.strategy = parse_strategy(text); }},
    {"samples", estimate_call,
     [](auto& all, auto text) { all.estimate.samples = number_in<std::size_t>(text); }},
};

void set_named(edgematch_options& options, const std::string& name, std::string_view value) {
  const auto* option = std::ranges::find(named_options, name, &NamedOption::name);
  if (option == std::end(named_options)) throw InputError("there is no option '" + name + "'");
  try {
    if (value.empty()) throw InputError("its value is empty");
    option->set(options, value);
  } catch (const InputError& error) {
    throw InputError("the option '" + name + "': " + error.what());
  }
  options.given[name] = option->calls;
}

template <class Change>
edgematch_code change(edgematch_options* options, edgematch_error** error, Change body) {
  return attempt(error, [&] { body(*required(options, "options")); });
}

}  // namespace

std::filesystem::path c::path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

edgematch_stop* edgematch_stop_new(edgematch_error** error) {
  return create(error, [] { return edgematch_stop{}; });
}

void edgematch_stop_request(const edgematch_stop* stop) {
  if (stop != nullptr) std::stop_source(stop->source).request_stop();
}

void edgematch_stop_free(edgematch_stop* stop) { delete stop; }

edgematch_options* edgematch_options_new(edgematch_error** error) {
  return create(error, [] { return edgematch_options{}; });
}

void edgematch_options_free(edgematch_options* options) { delete options; }

edgematch_code edgematch_options_set(edgematch_options* options, const char* name, const char* value,
                                     edgematch_error** error) {
  return change(options, error,
                [&](auto& all) { set_named(all, required(name, "name"), required(value, "value")); });
}

edgematch_code edgematch_options_set_number(edgematch_options* options, const char* name, double value,
                                            edgematch_error** error) {
  // With no exponent, 1e6 reads as a whole number. No double then takes more than 330 characters.
  std::array<char, 400> text{};
  std::to_chars(text.data(), &text.back(), value, std::chars_format::fixed);
  return edgematch_options_set(options, name, text.data(), error);
}

edgematch_code edgematch_options_set_excluded(edgematch_options* options, const int16_t* pieces,
                                              size_t length, edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    std::vector<PieceNumber> numbers;
    for (const std::int16_t piece : array_at(pieces, length, "pieces")) {
      if (piece < 1) throw InputError("there is no piece " + std::to_string(piece) + ": pieces count from 1");
      numbers.push_back(static_cast<PieceNumber>(piece));
    }
    all.excluded = std::move(numbers);
    all.given["excluded"] = region_calls;
  });
}

edgematch_code edgematch_options_set_from(edgematch_options* options, const int16_t* board, size_t length,
                                          edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    const auto array = array_at(board, length, "board");
    all.from.emplace(array.begin(), array.end());
    all.given["from"] = maximize_call;
  });
}

edgematch_code edgematch_options_set_stop(edgematch_options* options, const edgematch_stop* stop,
                                          edgematch_error** error) {
  return change(options, error,
                [&](auto& all) { all.search.stop = stop ? stop->source.get_token() : std::stop_token{}; });
}

edgematch_code edgematch_options_on_progress(edgematch_options* options, edgematch_progress_callback callback,
                                             void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_progress = {callback, user}; });
}

edgematch_code edgematch_options_on_warning(edgematch_options* options, edgematch_warning_callback callback,
                                            void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_warning = {callback, user}; });
}

edgematch_code edgematch_options_on_refusal(edgematch_options* options, edgematch_refusal_callback callback,
                                            void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_refusal = {callback, user}; });
}
