// Finishes a caller's partial boards. A device needs a tree and a kernel for each set of filled squares,
// which takes far longer than an easy board does. So the host answers what it can at once. Devices get the
// hard boards, and long runs of boards that fill the same squares.
#include <unordered_map>

#include "edgematch/errors.hpp"
#include "exact/jobs/completion_queue.hpp"
#include "exact/jobs/jobs.hpp"
#include "model/refill.hpp"
#include "model/text.hpp"
#include "plan/board_filler.hpp"

namespace edgematch::detail {
namespace {

using Clock = Dispatcher::Clock;

// The host takes about 1e9 steps a second.
/// Boards that fill the same squares get a planned order once they have taken about as long as planning does.
constexpr std::int64_t steps_before_planning = 20'000'000;
/// A board that takes more steps goes to a device. Once the boards of one outline have taken this many in
/// all, devices build a kernel for that outline.
constexpr std::int64_t most_host_steps = 100'000'000;
/// If devices finished boards of an outline this recently, they get its next boards directly.
constexpr Seconds recently{0.5};
/// A source that takes this long may be waiting for an answer.
constexpr Seconds slow_source{0.1};
/// A device's answer has to wait for a slow source. So after that has happened, the host tries each board
/// first for this long.
constexpr Seconds conversation_time{1};
constexpr std::size_t most_outlines = 4096;
constexpr std::size_t most_plans = 64;

/// What is known of the boards that fill one set of squares.
struct Outline {
  std::int64_t steps_left = steps_before_planning;
  std::shared_ptr<CompletionPlan> shared;
};

class Completer {
 public:
  Completer(DevicePool& pool, const Problem& problem, const BoardSource& source,
            const CompletionCallback& on_completion, const CompletionOptions& options)
      : given_problem_(problem),
        problem_(problem, Purpose::completion),
        source_(source),
        on_completion_(on_completion),
        options_(options),
        named_order_(options.plan.order == Order::automatic ? FillOrder{} : any_named_order()),
        filler_(problem_),
        dispatcher_(pool, {options.time_limit, options.stop,
                           [this](const std::string& message) {
                             if (options_.on_warning) in_turn([&] { options_.on_warning(message); });
                           }}),
        queue_(pool, dispatcher_, options.boards_each,
               [this](const std::vector<Completion>& answers) { in_turn([&] { deliver(answers); }); }) {
    if (!options.plan.from_ledger.empty())
      throw InputError("partial boards get plans of their own, and cannot have a ledger's");
    if (options.plan.pruning == Pruning::look_ahead)
      throw InputError("partial boards are finished without a look-ahead: give one as hints instead");
  }

  Result run() {
    dispatcher_.start_clock();
    bool source_ended = false;
    std::size_t read = 0;
    for (bool devices_work = true; devices_work && !source_ended && !dispatcher_.should_stop();) {
      const std::optional<Board> board = next_board();
      source_ended = !board;
      if (board) devices_work = accept(*board, read++);
    }
    queue_.finish();
    dispatcher_.conclude(result_, source_ended && answered_ == read);
    return result_;
  }

 private:
  /// A listed order need not have the squares that the boards fill.
  [[nodiscard]] FillOrder any_named_order() const {
    if (options_.plan.order != Order::listed) return named_order(problem_, options_.plan);
    CheckedProblem listed = problem_;
    std::erase_if(listed.open,
                  [&](Square square) { return std::ranges::count(options_.plan.squares, square) == 0; });
    return named_order(listed, options_.plan);
  }

  std::optional<Board> next_board() {
    std::unique_lock lock(mutex_);
    turn_ended_.wait(lock, [&] { return waiting_for_turn_ == 0; });
    source_called_ = Clock::now();
    lock.unlock();
    std::optional<Board> board = source_();
    lock.lock();
    source_called_.reset();
    turn_ended_.notify_all();
    return board;
  }

  /// Runs callbacks while no other is running, but for a source that is slow.
  void in_turn(const std::function<void()>& callbacks) {
    std::unique_lock lock(mutex_);
    ++waiting_for_turn_;
    if (source_called_ &&
        !turn_ended_.wait_until(lock, *source_called_ + slow_source, [&] { return !source_called_; }))
      last_slow_source_ = Clock::now();
    --waiting_for_turn_;
    turn_ended_.notify_all();
    callbacks();
  }

  void deliver(std::span<const Completion> answers) {
    for (const Completion& completion : answers) {
      if (closed_) break;
      ++answered_;
      result_.nodes += completion.nodes;
      result_.solutions += completion.solutions;
      closed_ = true;  // stays so if the callback throws
      closed_ = on_completion_(completion) == Next::stop;
    }
    if (closed_) dispatcher_.enough_found();
  }

  /// Answers a board or queues it. Returns false if it needs a device, and none is left.
  bool accept(const Board& given, std::size_t index) {
    Board board;
    Outline* known = nullptr;
    FillOrder order;
    try {
      board = filler_.with_hints(given);
      known = &outline_of(board);
      if (!known->shared) order = first_order(board);
    } catch (const InputError& error) {
      if (!options_.on_refusal) throw InputError(concat("partial board ", index, ": ", error.what()));
      in_turn([&] {
        ++answered_;
        options_.on_refusal(index, error.what());
      });
      return true;
    }
    Outline& outline = *known;
    if (!outline.shared) {
      // With no square to fill, it takes no steps.
      if (options_.devices_only) outline.steps_left = 0;
      if (answer_on_host(board, order, index, outline.steps_left)) return true;
      outline = {most_host_steps, shared_plan_for(board)};
      ++plans_;
    }
    const TreeSpec& spec = outline.shared->plan.spec;
    WaitingBoard waiting{outline.shared, {}, index};
    for (const Square square : std::span(spec.order).first(spec.given))
      waiting.path.push_back(move_of(board[square].value()));
    if (options_.devices_only || devices_keep_up(*outline.shared)) return queue_.add(std::move(waiting));

    std::int64_t steps = most_host_steps;
    if (!answer_on_host(board, {spec.order.begin() + spec.given, spec.order.end()}, index, steps))
      return queue_.add(std::move(waiting));
    if ((outline.steps_left -= most_host_steps - steps) > 0) return true;
    outline.steps_left = most_host_steps;
    waiting.index.reset();
    queue_.add(std::move(waiting));
    return true;
  }

  /// The order for a board whose outline has no plan yet.
  [[nodiscard]] FillOrder first_order(const Board& board) const {
    if (options_.plan.order == Order::automatic) return filler_.tightest_order(board);
    FillOrder order = named_order_;
    std::erase_if(order, [&](Square square) { return board[square].has_value(); });
    if (std::ssize(order) <
        std::ranges::count_if(problem_.open, [&](Square square) { return !board[square]; }))
      throw InputError("the order leaves out some of its empty squares");
    return order;
  }

  bool answer_on_host(const Board& board, const FillOrder& order, std::size_t index, std::int64_t& steps) {
    auto completion = filler_.fill(board, order, options_.boards_each, steps);
    if (!completion) return false;
    completion->index = index;
    in_turn([&] { deliver({&*completion, 1}); });
    return true;
  }

  [[nodiscard]] bool devices_keep_up(const CompletionPlan& shared) const {
    const auto now = Clock::now();
    return now < shared.last_finished.load() + recently && now > last_slow_source_.load() + conversation_time;
  }

  Outline& outline_of(const Board& board) {
    if (outlines_.size() > most_outlines || plans_ > most_plans) {
      outlines_.clear();
      plans_ = 0;
    }
    std::vector<bool> filled;
    for (const Board::Cell& cell : board.cells()) filled.push_back(cell.has_value());
    return outlines_[filled];
  }

  /// The board's squares come first, and this board decides the order of the rest.
  [[nodiscard]] std::shared_ptr<CompletionPlan> shared_plan_for(const Board& board) const {
    Problem given = given_problem_;
    TreeSpec spec;
    for (const Hint& hint : board.as_hints()) {
      if (!given.region.empty()) given.region.push_back(hint.square);
      if (!problem_.hinted[hint.square]) spec.order.push_back(hint.square);
    }
    spec.given = static_cast<int>(spec.order.size());
    const CheckedProblem whole(given, Purpose::completion);
    CheckedProblem rest = refill_problem(whole, board, filler_.tightest_order(board));
    rest.puzzle.hints = board.as_hints();
    PlanOptions options = options_.plan;
    options.symmetry = Symmetry::none;
    options.pruning = Pruning::none;
    for (const Square square : choose_tree(rest, options).order) spec.order.push_back(square);
    return std::make_shared<CompletionPlan>(Plan(whole, std::move(spec), 0));
  }

  const Problem& given_problem_;
  CheckedProblem problem_;
  const BoardSource& source_;
  const CompletionCallback& on_completion_;
  const CompletionOptions& options_;
  FillOrder named_order_;
  BoardFiller filler_;
  std::unordered_map<std::vector<bool>, Outline> outlines_;
  std::size_t plans_ = 0;
  std::atomic<Clock::time_point> last_slow_source_{};

  std::mutex mutex_;
  std::condition_variable turn_ended_;
  // Guarded by `mutex_`.
  std::optional<Clock::time_point> source_called_;
  std::size_t waiting_for_turn_ = 0;
  std::size_t answered_ = 0;
  bool closed_ = false;
  Result result_;

  Dispatcher dispatcher_;
  /// Last, since its devices use the rest until it is gone.
  CompletionQueue queue_;
};

}  // namespace

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options) {
  return Completer(pool, problem, source, on_completion, options).run();
}

}  // namespace edgematch::detail
