#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/generate.hpp"
#include "edgematch/maximize.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/result.hpp"
#include "edgematch/starts.hpp"

namespace edgematch {

/// What a board callback wants next.
enum class Next { more, stop };

using BoardCallback = std::function<Next(const Board&)>;

/// Boards that a device found together. It lasts only as long as the callback that gets it.
class EDGEMATCH_API BoardBatch {
 public:
  using Append = std::function<void(const Board&, std::string& text)>;

  virtual ~BoardBatch() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;
  /// Visits those from `first` up to `end`, until the visitor has enough. Several threads may do so at once.
  virtual Next visit(std::size_t first, std::size_t end, const BoardCallback& visitor) const = 0;
  /// Makes `parts` the text of the first `most` boards, and calls `append` on several threads at once. It
  /// reuses the parts' memory, so pass the same ones again.
  void write(std::size_t most, const Append& append, std::vector<std::string>& parts) const;
};

using BatchCallback = std::function<Next(const BoardBatch&)>;

/// The outcome for one of a caller's partial boards.
struct Completion {
  /// The board's place in the list or stream, from 0.
  std::size_t index = 0;
  Count solutions{};
  Count nodes{};
  /// At most `CompletionOptions::boards_each` of them.
  std::vector<Board> boards{};
};

struct CompletionOptions {
  /// The order of the squares that the partial boards leave empty. No symmetry is broken.
  PlanOptions plan{};
  /// 0 only counts.
  std::size_t boards_each = 1;
  std::optional<Seconds> time_limit{};
  std::stop_token stop{};
  /// Hears of each board whose pieces do not fit, by its index, and the rest go on. Without it, that is an
  /// InputError.
  std::function<void(std::size_t index, const std::string& reason)> on_refusal{};
  /// Hears of a dropped device.
  std::function<void(const std::string&)> on_warning{};
  /// Gives even easy boards to the devices, which must then compile a kernel before the first answer.
  bool devices_only = false;
};

/// Gives the next partial board, or nothing at the end.
using BoardSource = std::function<std::optional<Board>()>;
using CompletionCallback = std::function<Next(const Completion&)>;

struct UniqueOptions {
  /// For all the counts together. A puzzle whose count is expected to take longer is out of reach.
  Seconds time_limit{600};
  std::stop_token stop{};
  /// Hears which puzzle is being counted, from 1, and how far that is.
  std::function<void(int attempt, const Progress&)> on_progress{};
};

/// Searches problems on OpenCL devices. It keeps compiled kernels, so reuse one. Calls may overlap, from
/// threads or callbacks: they then share the devices as two Solvers would.
class EDGEMATCH_API Solver {
 public:
  /// Throws NoDeviceError if no device matches.
  explicit Solver(const SolverOptions& options = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  [[nodiscard]] std::vector<DeviceInfo> devices() const;

  /// Says what to do if this Solver has only the CPU because OpenCL does not show the machine's GPU, unless
  /// the CPU was asked for. It says so once. Each search begins by calling this with its own `on_warning`.
  void warn_of_hidden_gpu(const std::function<void(const std::string&)>& on_warning);

  /// Counts every solution.
  [[nodiscard]] Result count(const Problem& problem, const SearchOptions& options = {});

  /// Hands over one board for each distinct solution that the chosen units have, in no fixed order. The host
  /// has checked each.
  Result solve(const Problem& problem, const BoardCallback& on_board, const SearchOptions& options = {});

  /// The same as `solve`, in batches, so that several threads can share the work on millions of boards.
  Result list(const Problem& problem, const BatchCallback& on_boards, const SearchOptions& options = {});

  /// Counts the solutions, and then hands over so many, each drawn uniformly from all of them, so one may
  /// come twice. The seed and the plan decide which, on any device. There are none if the count is stopped.
  /// It takes no units, shard or ledger.
  Result sample(const Problem& problem, SampleSize size, const BoardCallback& on_board,
                const SearchOptions& options = {});

  /// The search that `solve` would run on the devices, after any attempts: `exact` or `guided`.
  [[nodiscard]] Search choose_search(const Problem& problem, const SearchOptions& options) const;

  /// Finishes partial boards, whichever squares they fill. Outcomes arrive in no fixed order, each exact.
  ///
  /// The source may wait for earlier outcomes. So once it has taken 0.1 s over a board, the other callbacks
  /// may run while it does. A stop takes effect when it returns.
  Result complete(const Problem& problem, const BoardSource& source, const CompletionCallback& on_completion,
                  const CompletionOptions& options = {});

  /// The same for a list, in its order. If it is stopped early, boards that were not finished are left out.
  [[nodiscard]] std::vector<Completion> complete(const Problem& problem, std::span<const Board> boards,
                                                 const CompletionOptions& options = {});

  /// Looks for the best boards by the goal, with the guided search. It always returns one.
  [[nodiscard]] MaximizeResult maximize(const Puzzle& puzzle, const MaximizeOptions& options = {});

  /// Hands over the partial boards of the highest merit that a guided search has at one depth, the best
  /// first. The result counts nodes, and no solutions.
  Result find_starts(const Problem& problem, const BoardCallback& on_board, const StartOptions& options = {});

  /// The strategy that `maximize` arrives at in one narrow pass, with every part filled in.
  [[nodiscard]] Strategy derive_strategy(const Puzzle& puzzle, const MaximizeOptions& options = {});

  /// As `generate`, but a count has proved that the planted board is the only distinct solution. The same
  /// options give the same puzzle on any device. Empty if it is stopped. Throws InputError if such a puzzle
  /// is out of reach.
  [[nodiscard]] std::optional<Generated> generate_unique(const GenerateOptions& puzzle,
                                                         const UniqueOptions& options = {});

  /// Nodes a second on this problem, from a short trial search.
  [[nodiscard]] double measure_rate(const Problem& problem, const PlanOptions& plan = {},
                                    Seconds duration = Seconds{0.5});
  /// The same for a guided `solve`.
  [[nodiscard]] double measure_hunt_rate(const Problem& problem, const PlanOptions& plan = {},
                                         Seconds duration = Seconds{1});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace edgematch
