// Draws a tally as a grid of squares by pieces.
#include <cmath>
#include <map>

#include "edgematch/render.hpp"
#include "formats/palette.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr int map_left = 56;
constexpr int map_top = 96;
constexpr int row_height = 14;
constexpr int least_label_width = 28;
/// Shades span so many powers of ten.
constexpr int decades = 4;
constexpr std::string_view forced_paint = "#d62728";

std::string paint_for(double share) {
  const double shade = std::clamp(1 + std::log10(share) / decades, 0.0, 1.0);
  const auto mixed = [&](double palest, double darkest) {
    return std::lround(std::lerp(palest, darkest, shade));
  };
  return concat("rgb(", mixed(222, 8), ",", mixed(235, 48), ",", mixed(247, 107), ")");
}

std::string legend() {
  std::string svg;
  int x = map_left;
  const auto add = [&](std::string_view paint, const std::string& name) {
    svg += concat("<rect x='", x, "' y='36' width='14' height='14' fill='", paint, "'/><text x='", x + 18,
                  "' y='47'>", name, "</text>\n");
    x += 76;
  };
  for (int decade = decades; decade >= 0; --decade)
    add(paint_for(std::pow(10.0, -decade)), concat(std::pow(10.0, 2 - decade), "%"));
  add(forced_paint, "forced");
  return svg;
}

}  // namespace

std::string plot_tally_svg(const std::string& title, const Tally& tally) {
  std::map<Square, std::map<int, Count>> rows;
  int pieces = 1;
  for (const TallyEntry& entry : tally) {
    const auto piece = static_cast<int>(entry.placement.piece);
    rows[entry.square][piece] += entry.solutions;
    pieces = std::max(pieces, piece);
  }
  const int column_width = std::clamp(1000 / pieces, 4, least_label_width);
  const int width = std::max(map_left + pieces * column_width + 20, 540);
  const auto height = map_top + std::ssize(rows) * row_height + 20;
  std::string svg = concat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='", height, "' viewBox='0 0 ",
      width, " ", height,
      "' font-family='sans-serif' font-size='11'>\n<rect width='100%' height='100%' "
      "fill='#fff'/>\n<text x='",
      map_left, "' y='22' font-size='15'>", xml_text(title), "</text>\n<text x='", map_left, "' y='72'>",
      rows.empty() ? "no solution" : "share of the solutions, by square and piece", "</text>\n", legend());
  const auto x_of = [&](int piece) { return map_left + (piece - 1) * column_width; };
  const int label_step = column_width == least_label_width ? 1 : 10;
  for (int piece = label_step; piece <= pieces; piece += label_step) {
    svg += concat("<text x='", x_of(piece) + column_width / 2, "' y='", map_top - 5,
                  "' text-anchor='middle'>", piece, "</text>\n");
  }
  int y = map_top;
  for (const auto& [square, row] : rows) {
    Count all;
    for (const auto& [piece, solutions] : row) all += solutions;
    svg += concat("<text x='", map_left - 8, "' y='", y + 11, "' text-anchor='end'>", to_string(square),
                  "</text>\n");
    for (const auto& [piece, solutions] : row) {
      // A count may be beyond a double, and their ratio is not.
      const double share = (solutions * 1'000'000'000).divided_up(std::max<Count>(all, 1)).to_double() / 1e9;
      svg +=
          concat("<rect x='", x_of(piece), "' y='", y, "' width='", column_width, "' height='",
                 row_height - 1, "' fill='", row.size() == 1 ? std::string(forced_paint) : paint_for(share),
                 "'><title>", to_string(square), ", piece ", piece, ": ", solutions, "</title></rect>\n");
    }
    y += row_height;
  }
  return svg + "</svg>\n";
}

}  // namespace edgematch
