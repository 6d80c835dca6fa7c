#include "module.hpp"

namespace edgematch::python {

using Files = std::vector<std::filesystem::path>;

static Merged merge_counts(const py::object& call, const Files& files) {
  Keywords keywords(call);
  auto options = keywords.options<MergeOptions>();
  py::object on_board;
  py::object puzzle;
  if (keywords.read("on_board", on_board)) {
    options.on_board = [&, caller = Caller(call)](const Merged& merged, const Board& board) {
      throw_if_stopped(caller.stop());
      caller.with_lock([&](py::handle) {
        if (!puzzle) puzzle = py::cast(merged.puzzle);
        on_board(to_python(board, puzzle));
      });
    };
  }
  return keywords.run([&] { return merge_ledgers(files, options); });
}

void bind_ledgers(py::module_& core) {
  core.def("merge_ledgers", merge_counts);
  core.def("merge_score_ledgers", [](const py::object& call, const Files& files) {
    Keywords keywords(call);
    std::optional<int> target;
    keywords.read("target", target);
    return keywords.run([&] { return merge_score_ledgers(files, target); });
  });
  core.def("is_ledger", is_ledger);
  core.def("is_score_ledger", is_score_ledger);
}

}  // namespace edgematch::python
