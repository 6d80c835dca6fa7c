#pragma once

// The options that say what to search. Each struct holds them as typed, and turns them into the library's
// types.
#include "command_line.hpp"

namespace cli {

enum class Fillable { required, optional };

/// A puzzle and its hints.
struct PuzzleFlags {
  /// With `optional_help`, the puzzle may be left out.
  void add_to(CommandLine& line, const char* optional_help = nullptr);
  /// With the hints that the options add or drop. Notes how the file was read. Its `ids` are for checking
  /// the numbers that are typed later, and must be cleared before a search.
  [[nodiscard]] edgematch::Puzzle read(const Console& console, Fillable fillable) const;
  [[nodiscard]] edgematch::BoardReadOptions board_reading() const;
  [[nodiscard]] edgematch::Board read_board(const Console& console, const std::string& file_or_url,
                                            const edgematch::Puzzle& puzzle) const;

  std::string file;
  std::string format;
  std::string size;
  std::string columns;
  std::string rim;
  std::string turning;
  std::string match;
  bool renumber = false;
  std::string board_columns;
  std::vector<std::string> hints;
  std::string hints_file;
  bool no_hints = false;
};

struct OrderFlag {
  void add_to(CommandLine& line);
  /// Fills in `order` and `squares`.
  [[nodiscard]] edgematch::PlanOptions read() const;

  std::string text = "auto";
};

/// The squares to fill, and the pieces to leave out.
struct RegionFlags {
  void add_to(CommandLine& line, const char* region_help);
  [[nodiscard]] std::vector<edgematch::Square> region() const;
  [[nodiscard]] std::vector<edgematch::PieceNumber> excluded(const edgematch::Puzzle& puzzle) const;

  std::string squares;
  std::vector<std::string> pieces;
};

/// A problem and the plan of its exact search.
struct ProblemFlags {
  void add_to(CommandLine& line, const char* optional_help = nullptr);
  [[nodiscard]] edgematch::Problem read(const Console& console) const;
  [[nodiscard]] edgematch::Problem problem_of(const edgematch::Puzzle& as_read) const;
  [[nodiscard]] edgematch::PlanOptions plan() const;

  PuzzleFlags puzzle;
  RegionFlags part;
  OrderFlag order;
  std::string symmetry = "auto";
  std::string pruning = "auto";
  std::optional<int> split_depth;
};

}  // namespace cli
