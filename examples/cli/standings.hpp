#pragma once

// How maximize and merge print the outcome of best-score searches.
#include "output.hpp"

namespace cli {

Json standings_json(const edgematch::Puzzle& puzzle, const edgematch::Standings& standings);
void print_standings(const Arguments& arguments, const edgematch::Puzzle& puzzle,
                     const edgematch::Standings& standings);

}  // namespace cli
