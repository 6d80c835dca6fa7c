// Every option, once: its name, its field, its parser, what to type, and its help. Its type is what the
// parser returns, and its default is the field's.
#include "options/table_builder.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// The field of this name in every struct that has one.
#define SHARED(field) [](auto& options) -> decltype((options.field)) { return options.field; }

void add_problem_options(TableBuilder& table) {
  table.group = "Problem";
  table.add("format", &ReadOptions::format, parse_puzzle_format, "NAME",
            "json, brendan, cyclic, nswe, julia, inf6102, csv, editor, tetravex or url");
  table.add("size", SHARED(size), parse_size, "WxH", "The board's size, up to 26x26. It replaces a file's");
  table.add("columns", &ReadOptions::columns, parse_columns, "id,up,right,down,left,-",
            "What each field of a piece is; - skips one");
  table.add("rim", &ReadOptions::rim, as_text, "COLOUR|none", "The rim's colour, as the file writes it");
  table.add("pieces-turn", &ReadOptions::pieces_turn, parse_switch, "yes|no", "Whether pieces may be turned")
      .flag = "turning";
  table.add("match", &ReadOptions::match, parse_match, "same|halves",
            "Whether a colour joins itself, or its other half: A and a, or 2 and -2");
  table.add("rim-inside", &ReadOptions::rim_inside, parse_switch, "",
            "The rim's colour may also meet inside, as in MacMahon's squares");
  table.add("renumber", &ReadOptions::renumber, parse_switch, "",
            "Piece numbers count from 1 in the file's order, whatever its ids are");
  table
      .add("must-be-fillable", &ReadOptions::must_be_fillable, parse_switch, "",
           "Refuse pieces whose numbers and colours cannot fill the board")
      .flag = "";
  table
      .add("board-columns", &BoardReadOptions::columns, parse_columns, "piece,row,column,turns",
           "A board's fields. Also square, turns-ccw, rows-up; piece0 and the like count from 0")
      .keyword = "columns";
  table.add("region", SHARED(region), parse_squares, "A1:C3", "Only these squares and rectangles");
  NamedOption& excluded =
      table.add("excluded", SHARED(excluded), parse_pieces, "139,208", "Leave these pieces out");
  excluded.flag = "exclude";
  excluded.repeats = true;

  table.group = "Plan";
  table.add(
      "order", [](PlanOptions& plan) -> PlanOptions& { return plan; }, parse_order, "auto|rows|rows-up|FILE",
      "The fill order: a name, or each square to fill");
  table.add("symmetry", &PlanOptions::symmetry, parse_symmetry, "auto|none",
            "Whether to search one rotation of the board and multiply");
  table.add("pruning", &PlanOptions::pruning, parse_pruning, "auto|none|look-ahead",
            "Whether the automatic order looks ahead to the next line");
  table.add("split-depth", &PlanOptions::split_depth, parse_number<int>, "N", "The pieces in a work unit");
  table.add("plan", &PlanOptions::from_ledger, as_path, "FILE", "Search with the plan that this ledger holds")
      .not_for = "complete";
}

void add_search_options(TableBuilder& table) {
  table.group = "Run";
  table.add("units", SHARED(units), parse_units, "5,10-20|@FILE", "Only these work units, in this order");
  table.add("shard", SHARED(shard), parse_shard, "3/100", "Only this part of the work, from 1");
  table.add("ledger", SHARED(ledger), as_path, "FILE", "Record finished work here, and skip what it holds");
  table.add("time-limit", SHARED(time_limit), parse_seconds, "SECONDS", "Stop after searching for this long");
  table
      .add("progress-interval", SHARED(progress_interval), parse_seconds, "SECONDS",
           "The time between reports of progress")
      .flag = "";
  table.add("seed", SHARED(seed), parse_number<Seed>, "N",
            "Picks all that is random, alike on every machine");
  table.add("audit", &SearchOptions::audit, parse_number<double>, "FRACTION",
            "Check this share of the work with the reference search");
  table.add("by-depth", &SearchOptions::by_depth, parse_switch, "", "Also count the nodes at each depth");
  table
      .add("tally", &SearchOptions::tally, parse_switch, "",
           "Also count the solutions of each square, piece and turn")
      .not_for = "solve";
  table
      .add("merging", &SearchOptions::merging, parse_merging, "auto|none|states",
           "Whether a count or a sample merges partial boards that have the same future")
      .not_for = "campaign";
  table
      .add("boards-each", &CompletionOptions::boards_each, parse_number<std::uint64_t>, "N",
           "The most boards in each answer; 0 only counts")
      .flag = "limit";
  table
      .add("devices-only", &CompletionOptions::devices_only, parse_switch, "",
           "Give even easy boards to the devices")
      .flag = "";
  table.add("samples", &EstimateOptions::samples, parse_number<std::uint64_t>, "N",
            "Partial boards kept at each depth. Four times as many halve the error");
  table.add("keep", &RankOptions::keep, parse_number<std::uint64_t>, "N", "How many units to list").flag =
      "limit";
  table.add("trial-time", &TuneOptions::trial_time, parse_seconds, "SECONDS", "The time for each trial")
      .flag = "time-limit";

  table.group = "Guided search";
  table
      .add("search", &SearchOptions::search, parse_search, "auto|exact|guided|exact-after-attempts",
           "How to look for a solution; auto tries both briefly, then takes the one that should be sooner")
      .not_for = "count";
  table
      .add("width", SHARED(width), parse_width, "N",
           "One guided pass of this width, such as 2e9, and no more")
      .not_for = "count";
  table.add("goal", SHARED(goal), parse_goal, "joins|pieces|rows",
            "The most matched joins (default), or the most pieces with no mismatch: anywhere, or row by row");
  table.add("target", &MaximizeOptions::target, parse_number<Score>, "N", "Stop at this score");
  table
      .add("target-placed", &MaximizeOptions::target_placed, parse_number<Placed>, "N",
           "Stop at this many pieces, if the goal counts those")
      .flag = "";
  table.add(
      "strategy", &MaximizeOptions::strategy, [](std::string_view json) { return parse_strategy(json); },
      "FILE", "The order, colours, quota or breaks to use");
  table
      .add("recipe", SHARED(recipe), parse_recipe, "taper=0.2,shuffle=0",
           "For experiments: changes to the merit, the widths or the series")
      .not_for = "count";

  table
      .add("merit-scale", &Guidance::merit_scale, parse_number<double>, "X",
           "Multiplies the built-in merit, from 0, which turns it off, to 4")
      .not_for = "count";
  NamedOption& keep = table.add("keep-boards", &MaximizeOptions::keep, parse_number<int>, "N",
                                "Hand over every different board that scores at least this, as it is found");
  keep.flag = keep.keyword = "keep";
  keep.not_for = "campaign";
  table.add("depth", &StartOptions::depth, parse_number<Depth>, "N",
            "The squares that each start fills, beside the hints. Default: all of the region");
  table.add("count", &StartOptions::count, parse_number<std::uint64_t>, "N", "The most starts to hand over")
      .flag = "limit";
  table.add("differ-within", &StartOptions::differ_within, parse_number<Depth>, "N",
            "No two starts have the same first N pieces");

  table.group = "Puzzle to make";
  table.add("frame-colours", &GenerateOptions::frame_colours, parse_number<int>, "N",
            "Colours along the frame. Default: the hardest for the size");
  table.add("inner-colours", &GenerateOptions::inner_colours, parse_number<int>, "N",
            "Colours of all other joins. Default: the hardest for the size");
  table
      .add("allow-twins", &GenerateOptions::allow_twins, parse_switch, "", "Allow twins and symmetric pieces")
      .flag = "twins";
  table.add("hints", &GenerateOptions::hints, parse_number<int>, "N",
            "Squares of the planted board to give away");
}

void add_device_options(TableBuilder& table) {
  table.group = "Device";
  table
      .add("device", &SolverOptions::devices, DeviceSelection::parse, "gpu|cpu|all|0,2",
           "gpu, cpu, all, or their numbers. Default: every GPU, or else the CPU")
      .keyword = "devices";
  table.add("memory", &SolverOptions::memory, parse_memory_size, "BYTES",
            "The most memory to use on each device, or for merging states, such as 4G or 512M");
  table
      .add("kernels", &SolverOptions::kernel_folder, as_path, "FOLDER",
           "Kernel sources that replace the built-in ones of the same name")
      .keyword = "kernel_folder";
  table
      .add("tuning-file", &SolverOptions::tuning_file, as_path, "FILE",
           "The stored tunings, which are read unless a tuning is given")
      .flag = "";
  table
      .add("hang-limit", &SolverOptions::hang_limit, parse_seconds, "SECONDS",
           "A device that takes longer over one launch is dropped")
      .flag = "";

  table.group = "Tuning";
  // Python takes these together, as a Tuning.
  table.has_keywords = false;
  std::string kernels = "auto";
  for (const Kernel kernel : all_kernels()) kernels.append("|").append(to_string(kernel));
  table.add("kernel", &Tuning::kernel, parse_kernel, kernels, "The exact search's kernel");
  table.add("group-size", &Tuning::group_size, parse_number<unsigned>, "N", "Lanes in a work-group");
  table.add("window", &Tuning::window, parse_number<unsigned>, "N",
            "Choice points that a lane keeps on chip");
  table.add("table-copies", &Tuning::table_copies, parse_number<unsigned>, "N", "1, 8 or 32");
  table.add("stretch", &Tuning::stretch, parse_number<unsigned>, "N",
            "Steps between looks at the work queue");
  table.add("step-budget", &Tuning::step_budget, parse_number<unsigned>, "N",
            "Steps of each lane in a launch");
  table.add("local-memory", &Tuning::local_memory_bytes, parse_number<std::uint64_t>, "N",
            "The most bytes that a work-group may use");
}

#undef SHARED

}  // namespace

std::span<const NamedOption> option_table() {
  static const std::vector<NamedOption> options = [] {
    TableBuilder table;
    for (const auto add : {add_problem_options, add_search_options, add_device_options}) add(table);
    return table.options;
  }();
  return options;
}

}  // namespace edgematch
