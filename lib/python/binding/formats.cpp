// Reading and writing files.
#include "module.hpp"

namespace edgematch::python {

using Path = std::filesystem::path;

/// `read` takes the puzzle and the options.
static py::object read_board_with(const py::object& call, py::handle puzzle, const auto& read) {
  Keywords keywords(call);
  auto options = keywords.options<BoardReadOptions>();
  keywords.read("on_note", options.on_note);
  const auto own = from_python<Puzzle>(puzzle, "puzzle");
  return to_python(keywords.run([&] { return read(own, options); }), puzzle);
}

static void bind_readers(py::module_& core) {
  core.def("read_puzzle", [](const py::object& call, py::handle path) {
    Keywords keywords(call);
    const auto file = from_python<Path>(path, "path");
    const auto options = keywords.options<ReadOptions>();
    return keywords.run([&] { return read_puzzle(file, options); });
  });
  core.def("parse_puzzle", [](const py::object& call, const std::string& text) {
    Keywords keywords(call);
    const auto options = keywords.options<ReadOptions>();
    return keywords.run([&] { return parse_puzzle(text, options); });
  });
  core.def("load_board", [](const py::object& call, py::handle path, py::handle puzzle) {
    const auto file = from_python<Path>(path, "path");
    return read_board_with(
        call, puzzle, [&](const Puzzle& own, const auto& options) { return load_board(file, own, options); });
  });
  core.def("parse_board", [](const py::object& call, const std::string& text, py::handle puzzle) {
    return read_board_with(call, puzzle, [&](const Puzzle& own, const auto& options) {
      return parse_board(text, own, "board", options);
    });
  });
  core.def("load_boards", [](const py::object& call, py::handle path, py::handle puzzle) {
    const auto file = from_python<Path>(path, "path");
    return read_board_with(call, puzzle, [&](const Puzzle& own, const auto& options) {
      return load_boards(file, own, options);
    });
  });
  core.def("load_weights", load_weights);
  core.def("parse_strategy", [](const std::string& text) { return parse_strategy(text); });
  core.def("load_strategy",
           [](const Path& file) { return parse_strategy(read_text_file(file), file.string()); });
}

static std::string format_lines(const py::object& call, py::handle puzzle, py::handle boards) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  const BoardWriter writer(problem.puzzle, problem.region);
  const BoardArray array(boards, 4);
  return keywords.run([&] {
    std::string text;
    for (std::size_t index = 0; index < array.count(); ++index) writer.append_line(array[index], text);
    return text;
  });
}

template <class... Records>
static void bind_json_of(py::module_& core) {
  (core.def("format_json", [](const Records& value) { return format_json(value); }), ...);
}

void bind_formats(py::module_& core) {
  bind_readers(core);
  core.def("format_puzzle", format_puzzle);
  core.def("format_board", format_board);
  core.def("format_lines", format_lines);
  core.def("format_weights", format_weights);
  core.def("format_strategy", format_strategy);
  core.def("viewer_url", viewer_url);
  bind_json_of<Result, Merged, MergedStandings, Estimate, HuntEstimate, Verdict, Tuned>(core);
  core.def("format_best_json",
           [](const MaximizeResult& result, const Puzzle& puzzle) { return format_json(result, puzzle); });
}

}  // namespace edgematch::python
