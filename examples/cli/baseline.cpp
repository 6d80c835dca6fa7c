#include "baseline.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <random>
#include <thread>
#include <utility>

namespace cli {
namespace {

using namespace edgematch;
using Clock = std::chrono::steady_clock;

constexpr int most_squares = 256;
constexpr unsigned colour_room = 32;
// Levels are inlined into each other in runs of this many.
constexpr int run_length = 8;

}  // namespace

struct Baseline::Searcher {
  Searcher(const Baseline& baseline, const Prefix& prefix, Clock::time_point until, std::uint64_t node_limit)
      : entries(baseline.entries_.data()),
        width(baseline.size_.width),
        squares(baseline.size_.squares()),
        deadline(until),
        most_nodes(node_limit) {
    for (int depth = 0; depth < squares; ++depth)
      heads[depth] = &baseline.heads_[baseline.first_head_[depth]];
    unsigned left = 0;
    for (std::size_t depth = 0; depth < prefix.size(); ++depth) {
      const Entry entry = entries[prefix[depth]];
      used[entry.piece] = 1;
      above[depth + width] = entry.down;
      left = entry.right;
    }
    catch_up(static_cast<int>(prefix.size()), left);
  }

  /// Unrolled code can be entered only at the start of a run, so a plain loop gets there.
  void catch_up(int depth, unsigned left) {
    if (depth % run_length == 0 || depth == squares) {
      enter_at(depth, left, std::make_integer_sequence<int, most_squares / run_length + 1>{});
      return;
    }
    for (const Entry* entry = entries + heads[depth][left * colour_room + above[depth]]; entry->piece != 0;
         ++entry) {
      if (used[entry->piece] != 0) continue;
      ++nodes;
      used[entry->piece] = 1;
      above[depth + width] = entry->down;
      catch_up(depth + 1, entry->right);
      used[entry->piece] = 0;
    }
  }

  template <int... Runs>
  void enter_at(int depth, unsigned left, std::integer_sequence<int, Runs...> /*runs*/) {
    constexpr std::array starts{&Searcher::start_run<Runs * run_length>...};
    if (depth == squares) {
      ++solutions;
    } else {
      (this->*starts[depth / run_length])(left);
    }
  }

  template <int Depth>
  [[gnu::noinline]] void start_run(unsigned left) {
    if (nodes >= next_check) {
      cut_short = nodes > most_nodes || Clock::now() > deadline;
      if (cut_short) return;
      next_check = nodes + (1U << 20U);
    }
    std::uint64_t placed = 0;
    place<Depth>(left, placed);
    nodes += placed;
  }

  template <int Depth>
  [[gnu::always_inline]] void place(unsigned left, std::uint64_t& placed) {
    if (Depth == squares) {
      ++solutions;
    } else if constexpr (Depth < most_squares) {
      for (const Entry* entry = entries + heads[Depth][left * colour_room + above[Depth]]; entry->piece != 0;
           ++entry) {
        const Entry candidate = *entry;
        if (used[candidate.piece] != 0) continue;
        ++placed;
        used[candidate.piece] = 1;
        above[Depth + width] = candidate.down;
        if constexpr ((Depth + 1) % run_length == 0) {
          start_run<Depth + 1>(candidate.right);
        } else {
          place<Depth + 1>(candidate.right, placed);
        }
        used[candidate.piece] = 0;
      }
    }
  }

  const Entry* entries;
  std::ptrdiff_t width;
  std::ptrdiff_t squares;
  Clock::time_point deadline;
  std::uint64_t most_nodes;
  std::array<const std::uint32_t*, most_squares> heads{};
  // Wider than bytes, which could alias everything else and force reloads.
  std::array<std::uint16_t, max_pieces + 1> used{};
  std::array<std::uint16_t, most_squares + max_board_side> above{};
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
  std::uint64_t next_check = 0;
  bool cut_short = false;
};

Baseline::Baseline(const Puzzle& puzzle) : size_(puzzle.size), entries_(1), turns_(1) {
  const auto too_colourful = [](const Piece& piece) {
    return *std::max_element(piece.begin(), piece.end()) >= Colour{colour_room};
  };
  if (!puzzle.has_rim || !puzzle.pieces_turn || size_.squares() > most_squares ||
      size_.squares() != std::ssize(puzzle.pieces) ||
      std::any_of(puzzle.pieces.begin(), puzzle.pieces.end(), too_colourful)) {
    throw InputError(
        "bench takes framed puzzles of up to 256 squares and as many pieces, with colours below 32");
  }
  std::map<std::array<bool, 4>, std::size_t> kinds;
  for (const auto [row, column] : rectangle({}, {size_.height - 1, size_.width - 1})) {
    const std::array rim{row == 0, column == size_.width - 1, row == size_.height - 1, column == 0};
    const auto [kind, is_new] = kinds.try_emplace(rim, heads_.size());
    first_head_.push_back(kind->second);
    if (!is_new) continue;
    const bool pinned = row == 0 && column == 0 && size_.width == size_.height;
    std::map<unsigned, std::vector<Placement>> buckets;
    for (std::size_t move = 0; move < 4 * puzzle.pieces.size() && (!pinned || buckets.empty()); ++move) {
      const Placement placement{static_cast<PieceNumber>(move / 4 + 1), static_cast<Turns>(move % 4)};
      const Piece shown = puzzle.shown(placement);
      if (std::equal(rim.begin(), rim.end(), shown.begin(),
                     [](bool is_rim, Colour colour) { return is_rim == (colour == Colour::rim); })) {
        buckets[static_cast<unsigned>(shown[3]) * colour_room + static_cast<unsigned>(shown[0])].push_back(
            placement);
      }
    }
    heads_.resize(heads_.size() + std::size_t{colour_room} * colour_room);
    for (const auto& [key, placements] : buckets) {
      heads_[kind->second + key] = static_cast<std::uint32_t>(entries_.size());
      for (const Placement placement : placements) {
        const Piece shown = puzzle.shown(placement);
        entries_.push_back({static_cast<std::uint16_t>(placement.piece), static_cast<std::uint8_t>(shown[1]),
                            static_cast<std::uint8_t>(shown[2])});
        turns_.push_back(placement.turns);
      }
      entries_.emplace_back();
      turns_.emplace_back();
    }
  }
}

std::vector<Baseline::Prefix> Baseline::children(const Prefix& prefix) const {
  const auto depth = std::ssize(prefix);
  if (depth == size_.squares()) return {};
  const unsigned left = depth > 0 ? entries_[prefix.back()].right : 0;
  const unsigned up = depth >= size_.width ? entries_[prefix[depth - size_.width]].down : 0;
  std::vector<Prefix> longer;
  for (std::uint32_t entry = heads_[first_head_[depth] + std::size_t{left} * colour_room + up];
       entries_[entry].piece != 0; ++entry) {
    const auto same_piece = [&](std::uint32_t other) {
      return entries_[other].piece == entries_[entry].piece;
    };
    if (std::none_of(prefix.begin(), prefix.end(), same_piece)) longer.emplace_back(prefix).push_back(entry);
  }
  return longer;
}

Baseline::Run Baseline::run(Seconds time_limit) const {
  const auto started = Clock::now();
  const auto deadline =
      started + std::chrono::duration_cast<Clock::duration>(std::min(time_limit, Seconds{1e9}));
  const unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
  std::atomic<std::uint64_t> nodes = 0;
  std::vector<Prefix> prefixes(1);
  while (!prefixes.empty() && prefixes.size() < std::size_t{256} * threads) {
    std::vector<Prefix> longer;
    for (const Prefix& prefix : prefixes) {
      for (Prefix& child : children(prefix)) longer.push_back(std::move(child));
    }
    nodes += longer.size();
    prefixes = std::move(longer);
  }

  std::atomic<std::size_t> next = 0;
  std::atomic<bool> cut_short = false;
  {
    std::vector<std::jthread> workers;
    for (unsigned thread = 0; thread < threads; ++thread) {
      workers.emplace_back([&] {
        for (std::size_t index = next++; index < prefixes.size() && !cut_short; index = next++) {
          const Searcher searcher(*this, prefixes[index], deadline, UINT64_MAX);
          nodes += searcher.nodes;
          if (searcher.cut_short) cut_short = true;
        }
      });
    }
  }
  return {!cut_short, nodes, Clock::now() - started, threads};
}

Baseline::Sample Baseline::sample() const {
  constexpr std::uint64_t most_nodes = 20'000'000;
  // Random dives find a deep dead end. Going back up from there gives the biggest subtree within the limit.
  Prefix prefix;
  std::minstd_rand random;  // NOLINT(cert-msc51-cpp): the same sample every time
  for (int dive = 0; dive < 2000; ++dive) {
    Prefix path(prefix.begin(), prefix.begin() + static_cast<std::ptrdiff_t>(random() % (prefix.size() + 1)));
    for (auto longer = children(path); !longer.empty(); longer = children(path))
      path = longer[random() % longer.size()];
    if (path.size() > prefix.size()) prefix = std::move(path);
  }
  Sample largest;
  for (; !prefix.empty(); prefix.pop_back()) {
    const Searcher searcher(*this, prefix, Clock::time_point::max(), most_nodes);
    if (searcher.cut_short) break;
    largest = {{}, searcher.nodes, searcher.solutions};
    for (int depth = 0; depth < std::ssize(prefix); ++depth) {
      largest.hints.push_back({{depth / size_.width, depth % size_.width},
                               {PieceNumber{entries_[prefix[depth]].piece}, turns_[prefix[depth]]}});
    }
  }
  return largest;
}

}  // namespace cli
