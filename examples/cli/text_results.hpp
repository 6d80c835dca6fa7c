#pragma once

// Results as text for people. The library writes them as JSON.
#include <edgematch/edgematch.hpp>

namespace cli {

/// 1,234,567
std::string with_commas(const edgematch::Count& count);
/// 1.23 G
std::string with_prefix(double value);
std::string three_digits(double value);
/// 4.2 s, 13 min, 2.5 days
std::string duration_text(edgematch::Seconds time);
std::string percent(double share);
/// How far a pass of the guided search has got.
std::string pass_text(edgematch::Width width, double share_done);

/// 467 in about 3.2 h (40 min to 15 h)
std::string forecast_text(int target, const edgematch::TimeForecast& forecast);

/// In colour on a terminal, unless `NO_COLOR` is set.
std::string board_picture(const edgematch::Puzzle& puzzle, const edgematch::Board& board);
/// The picture, the tokens and the URL.
void print_board(const edgematch::Puzzle& puzzle, const edgematch::Board& board);

void print_statistics(const std::vector<edgematch::DeviceStatistics>& devices);
void print_counts(const edgematch::Result& result);
/// The outcome of best-score searches.
void print_standings(const edgematch::Puzzle& puzzle, const edgematch::Standings& standings, bool by_depth,
                     bool optimal = false);

}  // namespace cli
