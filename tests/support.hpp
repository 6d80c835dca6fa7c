#pragma once

#if EDGEMATCH_CATCH_VERSION >= 3
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <edgematch/edgematch.hpp>
#include <string>

namespace test {

using namespace edgematch;

/// A path in a folder that is removed when the tests end.
std::filesystem::path fresh_path();
std::string bytes_in(const std::filesystem::path& file);

/// On the first device that `$EDGEMATCH_DEVICE` names, or else on the CPU. It may be listed several times.
SolverOptions on_device(const Tuning& tuning = {}, std::size_t devices = 1);

Generated planted(Size size, std::uint64_t seed, int frame_colours, int inner_colours);
/// A 5x5 with many solutions, some tens of thousands of nodes, and no twins.
const Puzzle& small_puzzle();

/// By the reference search, with every numbered, turned piece tried and no symmetry broken.
struct Truth {
  Count solutions;
  std::optional<Count> distinct;
  /// Solutions that look different, up to the rotations that keep the hints.
  std::uint64_t looks = 0;
};
Truth truth_of(const Problem& problem);

/// Every one of those solutions.
std::vector<Board> solutions_of(const Problem& problem);
Tally tally_of(const Problem& problem, const std::vector<Board>& solutions);
inline Tally true_tally(const Problem& problem) { return tally_of(problem, solutions_of(problem)); }

/// The same for boards that are one distinct solution. It shares no code with the library's.
std::string look_of(const Problem& problem, const Board& board);

/// The message of the error that `action` throws, or "nothing was thrown".
template <class Thrown = InputError, class Action>
std::string error_of(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Thrown& error) {
    return error.what();
  }
  return "nothing was thrown";
}

/// Compares equal to any text that contains it.
struct Mentions {
  std::string part;

  friend bool operator==(const std::string& text, const Mentions& wanted) {
    return text.find(wanted.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Mentions& wanted) {
    return out << "text with \"" << wanted.part << '"';
  }
};

}  // namespace test
