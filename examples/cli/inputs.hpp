#pragma once

// From the command line to the library's types.
#include "arguments.hpp"

namespace cli {

enum class Fillable { required, optional };

/// With the hints that the options add or drop. Notes how the file was read.
edgematch::Puzzle puzzle_of(const Arguments& arguments, Fillable fillable = Fillable::required);
edgematch::Problem problem_of(const Arguments& arguments, Fillable fillable = Fillable::required);
edgematch::Board board_of(const std::string& file_or_url, const edgematch::Puzzle& puzzle);

// The files that options name or imply. Each is empty if there is none.
std::string order_file(const Arguments& arguments);
std::string units_file(const Arguments& arguments);
std::string planted_file(const Arguments& arguments);

edgematch::PlanOptions plan_of(const Arguments& arguments);
edgematch::UnitList units_of(const Arguments& arguments);
edgematch::Shard shard_of(const Arguments& arguments);
edgematch::MaximizeOptions maximize_options_of(const Arguments& arguments, const edgematch::Puzzle& puzzle);
edgematch::SolverOptions solver_options_of(const Arguments& arguments);
/// Also warns of a GPU that OpenCL does not show.
edgematch::Solver solver_of(const Arguments& arguments);

}  // namespace cli
