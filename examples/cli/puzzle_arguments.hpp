#pragma once

#include "command_line.hpp"

namespace cli {

enum class Fillable { required, optional };

/// The arguments of a verb that reads a puzzle.
struct PuzzleArguments : Arguments {
  /// With `optional_help`, the puzzle may be left out.
  void add_puzzle_to(CommandLine& line, const char* optional_help = nullptr);
  /// For a verb that may run a guided search.
  void add_guidance_to(CommandLine& line);
  /// With the hints and rules that the options add or drop. Notes how the file was read.
  [[nodiscard]] edgematch::Puzzle puzzle(Fillable fillable) const;
  [[nodiscard]] edgematch::Board board(const std::string& file_or_url, const edgematch::Puzzle& of) const;
  /// Checks the excluded pieces against the puzzle's ids, and then drops the ids.
  [[nodiscard]] edgematch::Problem problem_of(const edgematch::Puzzle& as_read) const;
  [[nodiscard]] edgematch::Problem problem() const { return problem_of(puzzle(Fillable::required)); }
  [[nodiscard]] edgematch::Guidance guidance(const edgematch::Puzzle& as_read) const;
  /// For `maximize`, where a named order replaces the strategy's.
  [[nodiscard]] edgematch::MaximizeOptions maximize_options(const edgematch::Puzzle& as_read) const;

  std::string file;
  std::vector<std::string> hints;
  std::vector<std::string> allowed;
  std::vector<std::string> forbidden;
  std::vector<std::string> sides;
  std::string hints_file;
  bool no_hints = false;
  std::string weights_file;
  std::string starts_file;
};

}  // namespace cli
