// Solvers, counting, solving and sampling.
#include "module.hpp"

namespace edgematch::python {
namespace {

/// Hands boards to the Call as arrays, since taking the interpreter lock for each would be slow.
class BoardSender {
 public:
  BoardSender(Caller caller, Size size) : caller_(caller), size_(size) {}

  Next add(const Board& board) {
    constexpr std::size_t most_boards = 4096;
    append_to_array(board, numbers_);
    return numbers_.size() < most_boards * array_length(size_) ? Next::more : flush();
  }

  Next flush() {
    if (numbers_.empty()) return Next::more;
    return caller_.send([&] { return boards_to_numpy(std::exchange(numbers_, {}), size_); });
  }

 private:
  Caller caller_;
  Size size_;
  std::vector<std::int16_t> numbers_;
};

Result send_solutions(const py::object& call, Solver& solver, py::handle puzzle) {
  const Caller caller(call);
  return with_problem<SearchOptions>(call, puzzle, [&](const Problem& problem, const SearchOptions& options) {
    BoardSender sender(caller, problem.puzzle.size);
    const BoardCallback add = [&](const Board& board) { return sender.add(board); };
    return solver.list(
        problem,
        [&](const BoardBatch& boards) {
          return boards.visit(0, boards.size(), add) == Next::stop ? Next::stop : sender.flush();
        },
        options);
  });
}

/// For a search that hands over its boards at its end.
template <class Options>
Result send_boards(const py::object& call, py::handle puzzle, const auto& search) {
  const Caller caller(call);
  return with_problem<Options>(call, puzzle, [&](const Problem& problem, const Options& options) {
    BoardSender sender(caller, problem.puzzle.size);
    Result result = search(
        problem, [&](const Board& board) { return sender.add(board); }, options);
    sender.flush();
    return result;
  });
}

Result send_sample(const py::object& call, Solver& solver, py::handle puzzle, py::handle size) {
  const auto boards = from_python<SampleSize>(size, "size");
  return send_boards<SearchOptions>(
      call, puzzle, [&](const Problem& problem, const BoardCallback& on_board, const auto& options) {
        return solver.sample(problem, boards, on_board, options);
      });
}

Result send_starts(const py::object& call, Solver& solver, py::handle puzzle) {
  return send_boards<StartOptions>(call, puzzle, std::bind_front(&Solver::find_starts, &solver));
}

double rate_on(const py::object& call, Solver& solver, py::handle puzzle, Search search, Seconds duration) {
  return with_problem<PlanOptions>(call, puzzle, [&](const Problem& problem, const PlanOptions& plan) {
    return search == Search::guided ? solver.measure_hunt_rate(problem, plan, duration)
                                    : solver.measure_rate(problem, plan, duration);
  });
}

}  // namespace

void bind_searches(py::module_& core) {
  py::class_<Solver>(core, "Solver", py::module_local()).def("devices", &Solver::devices);
  core.def("open_solver", [](const py::object& call) {
    Keywords keywords(call);
    const auto options = keywords.options<SolverOptions>();
    return keywords.run([&] { return Solver(options); });
  });
  core.def("count", [](const py::object& call, Solver& solver, py::handle puzzle) {
    return with_problem<SearchOptions>(call, puzzle, [&](const auto& problem, const auto& options) {
      return solver.count(problem, options);
    });
  });
  core.def("choose_search", [](const py::object& call, Solver& solver, py::handle puzzle) {
    return with_problem<SearchOptions>(call, puzzle, [&](const auto& problem, const auto& options) {
      return solver.choose_search(problem, options);
    });
  });
  core.def("solve", send_solutions);
  core.def("sample", send_sample);
  core.def("find_starts", send_starts);
  core.def("measure_rate", rate_on);
}

}  // namespace edgematch::python
