// Finishing partial boards, from an array or an iterator.
#include "module.hpp"

namespace edgematch::python {
namespace {

CompletionOptions completion_options(Keywords& keywords) {
  auto options = keywords.options<CompletionOptions>();
  keywords.read("on_refusal", options.on_refusal);
  return options;
}

/// A batch's outcomes as columns, with a row for each partial board.
class Outcomes {
 public:
  explicit Outcomes(std::size_t boards)
      : finished_(boards), solutions_(boards), nodes_(boards), boards_(boards) {}

  void keep(const Completion& completion) {
    finished_[completion.index] = 1;
    solutions_[completion.index] = completion.solutions.to_uint64().value();
    nodes_[completion.index] = completion.nodes.to_uint64().value();
    boards_[completion.index] = boards_to_array(completion.boards);
  }

  /// As the fields of the package's `Completions`.
  py::tuple columns(const Result& total, Size size) && {
    std::vector<std::int16_t> numbers;
    std::vector<std::int64_t> origins;
    for (std::size_t index = 0; index < boards_.size(); ++index) {
      const std::vector<std::int16_t> own = std::move(boards_[index]);
      numbers.insert(numbers.end(), own.begin(), own.end());
      origins.insert(origins.end(), own.size() / array_length(size), static_cast<std::int64_t>(index));
    }
    return py::make_tuple(total, to_numpy(finished_, "bool"), to_numpy(solutions_, "int64"),
                          to_numpy(nodes_, "int64"), boards_to_numpy(numbers, size),
                          to_numpy(origins, "int64"));
  }

 private:
  std::vector<std::uint8_t> finished_;
  // A completion visits each of its solutions, so its counts are far below 2^63.
  std::vector<std::uint64_t> solutions_;
  std::vector<std::uint64_t> nodes_;
  std::vector<std::vector<std::int16_t>> boards_;
};

py::tuple complete_array(const py::object& call, Solver& solver, py::handle puzzle, py::handle boards) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  const CompletionOptions options = completion_options(keywords);
  const BoardArray array(boards, 4);
  Outcomes outcomes(array.count());
  std::size_t read = 0;
  const auto next_board = [&]() -> std::optional<Board> {
    if (read == array.count()) return std::nullopt;
    try {
      return array[read++];
    } catch (const InputError& error) {
      throw InputError("partial board " + std::to_string(read - 1) + ": " + error.what());
    }
  };
  const auto keep = [&](const Completion& completion) { return outcomes.keep(completion), Next::more; };
  const Result total = keywords.run([&] { return solver.complete(problem, next_board, keep, options); });
  return std::move(outcomes).columns(total, problem.puzzle.size);
}

/// `source` returns the next board, or False at the end, or None once the call is cancelled.
Result complete_stream(const py::object& call, Solver& solver, py::handle puzzle,
                       const py::function& source) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  const CompletionOptions options = completion_options(keywords);
  const Caller caller(call);
  bool is_cut_short = false;
  const auto next_board = [&] {
    return caller.with_lock([&](py::handle) -> std::optional<Board> {
      const py::object board = source();
      is_cut_short = board.is_none();
      if (is_cut_short || py::isinstance<py::bool_>(board)) return std::nullopt;
      return board.cast<Board>();
    });
  };
  const auto send = [&](const Completion& completion) {
    return caller.send([&] { return to_python(completion, puzzle); });
  };
  Result total = keywords.run([&] { return solver.complete(problem, next_board, send, options); });
  if (is_cut_short) {
    total.status = Status::cancelled;
    total.whole = false;
  }
  return total;
}

}  // namespace

void bind_completion(py::module_& core) {
  core.def("complete", complete_array);
  core.def("complete_stream", complete_stream);
}

}  // namespace edgematch::python
