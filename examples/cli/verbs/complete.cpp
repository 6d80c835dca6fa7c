#include <iostream>
#include <limits>
#include <map>
#include <mutex>

#include "puzzle_arguments.hpp"
#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

/// Reads a board a line from standard input, and writes a line for each.
class Conversation {
 public:
  Conversation(const Puzzle& puzzle, BoardReadOptions reading, Waiting& waiting)
      : puzzle_(puzzle), reading_(std::move(reading)), writer_(puzzle, reading_.region), waiting_(waiting) {}

  /// The next board that can be read. Blank lines and comments have no index.
  std::optional<Board> next_board() {
    while (std::cin.getline(line_.data(), std::ssize(line_)) || (std::cin.gcount() > 0 && !std::cin.bad())) {
      const bool is_too_long = std::cin.fail();
      const std::string_view text(line_.data(), std::cin.gcount() - (std::cin.good() ? 1 : 0));
      if (is_too_long) {
        std::cin.clear();
        std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      }
      ++lines_;
      // A byte order mark counts as blank.
      const auto start = text.find_first_not_of(" \t\r\xEF\xBB\xBF");
      if (start == std::string_view::npos ||
          (text[start] == '#' && !text.substr(start).starts_with("#puzzle=")))
        continue;
      try {
        if (is_too_long) throw InputError("the line is longer than the limit of 64 KiB");
        Board board = parse_board(text, puzzle_, "line " + std::to_string(lines_), reading_);
        const std::lock_guard lock(mutex_);
        indices_[boards_++] = questions_++;
        return board;
      } catch (const InputError& error) {
        const std::lock_guard lock(mutex_);
        print_error(questions_++, error.what());
      }
    }
    return std::nullopt;
  }

  void answer(Completion completion) {
    const std::lock_guard lock(mutex_);
    completion.index = indices_.extract(completion.index).mapped();
    print(format_json(completion, writer_));
  }

  void refuse(std::size_t board, const std::string& reason) {
    const std::lock_guard lock(mutex_);
    print_error(indices_.extract(board).mapped(), reason);
  }

  /// The lines that got an error.
  [[nodiscard]] std::size_t refusals() const { return refusals_; }

 private:
  void print_error(std::size_t index, const std::string& reason) {
    ++refusals_;
    print(dumped({{"index", index}, {"error", reason}}));
  }

  void print(const std::string& line) {
    waiting_.set_text(with_commas(++answers_) + " of " + with_commas(questions_) + " boards answered");
    const auto paused = waiting_.pause();
    if (!(std::cout << line + '\n' << std::flush)) throw StorageError("cannot write to standard output");
  }

  const Puzzle& puzzle_;
  BoardReadOptions reading_;
  BoardWriter writer_;
  Waiting& waiting_;
  std::string line_ = std::string(65536 + 1, ' ');
  std::size_t lines_ = 0;

  std::mutex mutex_;
  std::size_t questions_ = 0;
  std::size_t answers_ = 0;
  std::size_t refusals_ = 0;
  /// The library numbers only the boards that could be read. This has the indices of those with no answer
  /// yet.
  std::map<std::size_t, std::size_t> indices_;
  std::size_t boards_ = 0;
};

ExitStatus run_complete(const PuzzleArguments& options) {
  if (options.file == "-" || options.hints_file == "-")
    throw InputError("standard input is for the boards, so the puzzle and its hints need files");
  const Puzzle puzzle = options.puzzle(Fillable::required);
  const Problem problem = options.problem_of(puzzle);
  // Someone who types boards does not want a line of progress over them.
  Waiting waiting({.quiet = options.quiet || is_terminal(Stream::input)}, "no board answered yet");
  Conversation conversation(puzzle, options.values.read<BoardReadOptions>(), waiting);
  // Otherwise reading would flush standard output, while another thread writes to it.
  std::cin.tie(nullptr);
  const Result result = options.solver().complete(
      problem, [&] { return conversation.next_board(); },
      [&](const Completion& completion) { return conversation.answer(completion), Next::more; },
      options.values.read(CompletionOptions{
          .on_refusal = [&](std::size_t board,
                            const std::string& reason) { conversation.refuse(board, reason); },
          .on_warning = Console::warn}));
  waiting.end();
  if (!result.complete()) {
    Console::warn("stopped by the " + std::string(stopped_by(result.status)) +
                  ", so some boards have no answer");
  }
  if (conversation.refusals() > 0) {
    throw InputError(with_commas(conversation.refusals()) +
                     " of the lines could not be used: each has an \"error\" in the output");
  }
  return result.complete() ? finished : stopped_early;
}

}  // namespace

void add_complete(CommandLine& line) {
  PuzzleArguments& options = line.verb(
      "complete", run_complete, "Finish partial boards: one a line in, a JSON object a line out",
      "complete eight.json < starts.txt\n  edgematch solve e2.json --region A1:B2 --all | edgematch "
      "complete e2.json --region A1:C3 --limit 0");
  options.add_puzzle_to(line);
  line.offer<Problem>();
  line.offer<CompletionOptions>();
  line.offer<SolverOptions>();
  line.uses_files([](NamedFiles& files) { files.reads("the boards", "-"); });
}

}  // namespace cli
