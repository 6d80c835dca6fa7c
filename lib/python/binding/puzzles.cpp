// The notation, puzzles, boards and their pictures.
#include "module.hpp"

namespace edgematch::python {

static void bind_notation(py::module_& core) {
  core.def("square", [](py::handle given) { return from_python<Square>(given, "square"); });
  core.def("placement", [](py::handle given) { return from_python<Placement>(given, "placement"); });
  core.def("parse_squares", parse_squares);
  core.def("square_text", [](Square square) { return to_string(square); });
  core.def("placement_text", [](Placement placement) { return to_string(placement); });
  core.def("size_text", [](Size size) { return to_string(size); });
}

static void bind_pictures(py::module_& core) {
  core.def("render_text", [](const Puzzle& puzzle, const Board& board, bool colour) {
    return render_text(puzzle, board, colour ? TextStyle::ansi_colour : TextStyle::plain);
  });
  core.def("render_svg", render_svg);
  core.def("plot_depths_svg", plot_depths_svg);
  core.def("plot_tally_svg", plot_tally_svg);
}

static void bind_generation(py::module_& core) {
  core.def("generate", [](const py::object& call) {
    Keywords keywords(call);
    const auto options = keywords.options<GenerateOptions>();
    return keywords.run([&] { return generate(options); });
  });
  core.def("generate_unique", [](const py::object& call, Solver& solver) {
    Keywords keywords(call);
    const auto puzzle = keywords.options<GenerateOptions>();
    const auto options = keywords.options<UniqueOptions>();
    return keywords.run([&] { return solver.generate_unique(puzzle, options); });
  });
}

void bind_puzzles(py::module_& core) {
  bind_notation(core);
  bind_pictures(core);
  bind_generation(core);
  core.def("checked_parts", [](const Puzzle& puzzle) {
    check_puzzle(puzzle);
    return std::tuple(puzzle.size, puzzle.pieces, puzzle.hints, puzzle.rules);
  });
  core.def("rim_rules", rim_rules);
  core.def("weights_from_tally", weights_from_tally);
  core.def("check_fillable", check_fillable);
  core.def("shown", [](const Puzzle& puzzle, Placement placement) { return puzzle.shown(placement); });
  core.def("hints_of", [](const Board& board) { return board.as_hints(); });
  core.def("check_board", [](const Board&) {});
  core.def("verify", verify);
}

}  // namespace edgematch::python
