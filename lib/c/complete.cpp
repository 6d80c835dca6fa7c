#include "call.hpp"
#include "handles.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_completions {
  struct Outcome {
    /// Empty if the board was not finished.
    std::string solutions;
    std::vector<std::int16_t> boards;
  };

  edgematch_result total;
  std::size_t board_length;
  std::vector<Outcome> outcomes;
};

namespace {

/// Feeds an array of boards to a Solver, and keeps the outcomes.
class BatchRun {
 public:
  BatchRun(Call& call, const edgematch_puzzle* puzzle, std::span<const std::int16_t> boards)
      : call_(call),
        problem_(call.problem(puzzle)),
        boards_(boards),
        board_length_(array_length(problem_.puzzle.size)) {
    if (boards.size() % board_length_ != 0) {
      throw InputError(std::to_string(boards.size()) + " numbers are not whole boards of " +
                       std::to_string(board_length_) + " each");
    }
    outcomes_.resize(boards.size() / board_length_);
  }

  edgematch_completions run(Solver& solver) && {
    const edgematch_options& given = call_.options();
    interval_ = std::get<Seconds>(call_.take("progress-interval").value_or(interval_));
    auto own = call_.read<CompletionOptions>();
    if (given.on_refusal.function) {
      own.on_refusal = [&](std::size_t index, const std::string& reason) {
        ++answered_;
        call_.tell(given.on_refusal, index, reason.c_str());
      };
    }
    const Result total = solver.complete(
        problem_, [&] { return next_board(); },
        [&](const Completion& completion) { return keep(completion); }, own);
    return {edgematch_result(total), board_length_, std::move(outcomes_)};
  }

 private:
  std::optional<Board> next_board() try {
    if (read_ == outcomes_.size()) return std::nullopt;
    return board_from_array(problem_.puzzle.size, boards_.subspan(read_++ * board_length_, board_length_));
  } catch (const InputError& error) {
    throw InputError("partial board " + std::to_string(read_ - 1) + ": " + error.what());
  }

  Next keep(const Completion& completion) {
    outcomes_[completion.index] = {completion.solutions.to_string(), boards_to_array(completion.boards)};
    ++answered_;
    if (call_.options().on_progress.function) report(completion);
    return Next::more;
  }

  void report(const Completion& completion) {
    progress_.nodes += completion.nodes;
    progress_.solutions += completion.solutions;
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    if (elapsed < progress_.elapsed + interval_) return;
    progress_.elapsed = elapsed;
    progress_.share_done = static_cast<double>(answered_) / static_cast<double>(outcomes_.size());
    progress_.time_left = elapsed / progress_.share_done - elapsed;
    call_.report(progress_);
  }

  Call& call_;
  Problem problem_;
  std::span<const std::int16_t> boards_;
  std::size_t board_length_;
  std::vector<edgematch_completions::Outcome> outcomes_;
  std::size_t read_ = 0;
  std::size_t answered_ = 0;
  Progress progress_;
  Seconds interval_ = SearchOptions{}.progress_interval;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

const edgematch_completions::Outcome* finished_outcome(const edgematch_completions* completions,
                                                       std::size_t index) {
  if (!completions || index >= completions->outcomes.size()) return nullptr;
  return completions->outcomes[index].solutions.empty() ? nullptr : &completions->outcomes[index];
}

}  // namespace

edgematch_completions* edgematch_complete(edgematch_solver* solver, const edgematch_puzzle* puzzle,
                                          const int16_t* boards, size_t length,
                                          const edgematch_options* options, edgematch_error** error) {
  return create(error, [&] {
    Call call(options, "complete");
    return BatchRun(call, puzzle, array_at(boards, length, "boards")).run(solver_of(solver));
  });
}

void edgematch_completions_free(edgematch_completions* completions) { delete completions; }

const edgematch_result* edgematch_completions_total(const edgematch_completions* completions) {
  return completions ? &completions->total : nullptr;
}

const char* edgematch_completions_solutions(const edgematch_completions* completions, size_t index) {
  const auto* outcome = finished_outcome(completions, index);
  return outcome ? outcome->solutions.c_str() : nullptr;
}

size_t edgematch_completions_board_count(const edgematch_completions* completions, size_t index) {
  const auto* outcome = finished_outcome(completions, index);
  return outcome ? outcome->boards.size() / completions->board_length : 0;
}

const int16_t* edgematch_completions_boards(const edgematch_completions* completions, size_t index) {
  const auto* outcome = finished_outcome(completions, index);
  return outcome && !outcome->boards.empty() ? outcome->boards.data() : nullptr;
}
