#include "states/state_count.hpp"

#include "platform/parallel.hpp"

namespace edgematch::detail {
namespace {

/// Whether a pass frees each table as it goes through it.
enum class Parents { freed, kept };

/// A thread is worth starting for so many parts of a table.
constexpr std::size_t least_parts_for_a_thread = 2;

/// Reports a thread's transitions often enough that a stop takes effect at once.
class TransitionCounter {
 public:
  explicit TransitionCounter(StateWork& work) : work_(work) {}

  void count() {
    if (++unreported_ == 1U << 16U) report();
  }
  void report() { work_.on_transitions(std::exchange(unreported_, 0)); }

 private:
  StateWork& work_;
  std::uint64_t unreported_ = 0;
};

/// It has the empty board's key, with a count of 1.
StateTable table_of_one(const StateSpace& space, std::size_t count_words, StateWork& work) {
  StateTable table({space.key_words(), count_words}, work.memory);
  StateTable::Writer writer(table);
  writer.add(space.first_key().data(), std::array{Word{1}}, 1);
  writer.flush();
  return table;
}

StateTable next_table(const StateSpace& space, int level, StateTable& parents, Parents fate,
                      StateWork& work) {
  std::size_t moves = 0;
  for (const StateSpace::Transition& transition : space.level(level).transitions)
    moves += transition.move->moves.size();
  const std::size_t most_children = parents.size() * space.level(level).transitions.size();
  StateTable children({space.key_words(), words_for(parents.total() * moves), parents.size(), most_children},
                      work.memory);
  const auto expand = [&](std::size_t, std::size_t first, std::size_t end) {
    StateTable::Writer writer(children);
    TransitionCounter transitions(work);
    std::vector<Word> child(space.key_words());
    for (std::size_t part = first; part < end; ++part) {
      parents.for_each_in(part, [&](const Word* key, std::span<const Word> count) {
        space.for_each_child(level, key, child.data(), [&](std::size_t, std::uint32_t ways) {
          writer.add(child.data(), count, ways);
          transitions.count();
        });
      });
      if (fate == Parents::freed) parents.free(part);
    }
    writer.flush();
    transitions.report();
  };
  in_parallel(parents.parts(), expand, least_parts_for_a_thread);
  work.states += children.size();
  return children;
}

/// Shares each transition's solutions among the moves that it stands for.
void add_to_tally(const StateSpace::Level& level, std::span<const std::vector<BigNumber>> by_run,
                  Tally& tally) {
  for (std::size_t number = 0; number < level.transitions.size(); ++number) {
    BigNumber solutions;
    for (const std::vector<BigNumber>& own : by_run) solutions += own[number];
    if (solutions == 0) continue;
    const std::vector<Move>& moves = level.transitions[number].move->moves;
    const Count share = count_of(solutions / moves.size());
    for (const Move move : moves) tally.push_back({level.square, placement_of(move), share});
  }
}

/// Takes a level's states with their partial boards, and gives those that have completions, with these.
StateTable completions_of(const StateSpace& space, int level, StateTable& states, const StateTable& later,
                          StateWork& work, Tally* tally) {
  const std::size_t words = later.count_words();
  // Keys come in the order of their hashes, so they would crowd together in a table that has yet to grow.
  StateTable completed({space.key_words(), words, states.size(), states.size()}, work.memory);
  std::vector by_run(most_parallel_runs, std::vector<BigNumber>(space.level(level).transitions.size()));
  const auto complete = [&](std::size_t run, std::size_t first, std::size_t end) {
    StateTable::Writer writer(completed);
    TransitionCounter transitions(work);
    std::vector<Word> child(space.key_words());
    std::vector<Word> sum(words);
    for (std::size_t part = first; part < end; ++part) {
      states.for_each_in(part, [&](const Word* key, std::span<const Word> boards) {
        bool is_live = false;
        std::ranges::fill(sum, 0);
        space.for_each_child(level, key, child.data(), [&](std::size_t number, std::uint32_t ways) {
          transitions.count();
          const std::span<const Word> rest = later.count_of(child.data());
          if (rest.empty()) return;
          is_live = true;
          add_multiple(sum, rest, ways);
          if (tally != nullptr) by_run[run][number] += number_of(boards) * number_of(rest) * ways;
        });
        if (is_live) writer.add(key, sum, 1);
      });
      states.free(part);
    }
    writer.flush();
    transitions.report();
  };
  in_parallel(states.parts(), complete, least_parts_for_a_thread);
  if (tally != nullptr) add_to_tally(space.level(level), by_run, *tally);
  return completed;
}

}  // namespace

BigNumber count_by_states(const StateSpace& space, StateWork& work) {
  StateTable table = table_of_one(space, 1, work);
  for (int level = 0; level < space.depth(); ++level)
    table = next_table(space, level, table, Parents::freed, work);
  return table.total();
}

CompletedStates::CompletedStates(const StateSpace& space, StateWork& work, Tally* tally) : space_(space) {
  tables_.push_back(table_of_one(space, 1, work));
  for (int level = 0; level < space.depth(); ++level)
    tables_.push_back(next_table(space, level, tables_.back(), Parents::kept, work));
  solutions_ = tables_.back().total();

  // A full board has closed every join and forgotten every class, so its key is the empty board's.
  tables_.back() = table_of_one(space, words_for(solutions_), work);
  for (int level = space.depth(); level-- > 0;)
    tables_[level] = completions_of(space, level, tables_[level], tables_[level + 1], work, tally);
}

void CompletedStates::place_solution(BigNumber rank, Board& board) const {
  std::vector<Word> key = space_.first_key();
  std::vector<Word> child(key.size());
  std::vector<Word> chosen_child;
  PieceSet used;
  for (int level = 0; level < space_.depth(); ++level) {
    std::optional<std::size_t> chosen;
    std::size_t choice = 0;
    space_.for_each_child(level, key.data(), child.data(), [&](std::size_t number, std::uint32_t ways) {
      if (chosen) return;
      if (const BigNumber below = number_of(tables_[level + 1].count_of(child.data())) * ways;
          rank >= below) {
        rank -= below;
        return;
      }
      chosen = number;
      chosen_child = child;
      choice = static_cast<std::size_t>(rank % ways);
      rank /= ways;
    });
    key.swap(chosen_child);
    const std::vector<Move>& moves = space_.level(level).transitions[chosen.value()].move->moves;
    const Move move =
        *std::ranges::find_if(moves, [&](Move one) { return !used[piece_of(one)] && choice-- == 0; });
    used.set(piece_of(move));
    board[space_.level(level).square] = placement_of(move);
  }
}

}  // namespace edgematch::detail
