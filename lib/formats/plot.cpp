#include <cmath>
#include <iomanip>

#include "edgematch/render.hpp"
#include "formats/palette.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr double left_edge = 70;
constexpr double right_edge = 700;
constexpr double top_edge = 60;
constexpr double bottom_edge = 370;

/// 1, 2, 5, 10, 20 and so on: the least that needs at most ten ticks.
int tick_step(int range) {
  for (int scale = 1;; scale *= 10) {
    for (const int step : {scale, 2 * scale, 5 * scale}) {
      if (range <= 10 * step) return step;
    }
  }
}

struct Axes {
  int depths = 1;
  int decades = 1;

  [[nodiscard]] double x(double depth) const { return left_edge + (right_edge - left_edge) * depth / depths; }
  [[nodiscard]] double y(double decade) const {
    return bottom_edge - (bottom_edge - top_edge) * decade / decades;
  }

  [[nodiscard]] std::string grid() const {
    std::string svg;
    for (int decade = 0; decade <= decades; decade += tick_step(decades)) {
      svg += concat("<path d='M", left_edge, " ", y(decade), "H", right_edge, "' stroke='#ddd'/><text x='",
                    left_edge - 8, "' y='", y(decade) + 4, "' text-anchor='end'>1e", decade, "</text>\n");
    }
    for (int depth = 0; depth <= depths; depth += tick_step(depths)) {
      svg += concat("<path d='M", x(depth), " ", bottom_edge, "v5' stroke='#444'/><text x='", x(depth),
                    "' y='", bottom_edge + 19, "'>", depth, "</text>\n");
    }
    return svg;
  }

  /// Values below 1 are off the plot, and break the line.
  [[nodiscard]] std::string path(const std::vector<double>& values, bool dots) const {
    std::string path;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!(values[i] >= 1)) continue;
      const bool joined = !dots && i > 0 && values[i - 1] >= 1;
      path += concat(std::fixed, std::setprecision(1), joined ? "L" : "M", x(static_cast<double>(i + 1)), " ",
                     y(std::log10(values[i])), joined ? "" : "h.01");
    }
    return path;
  }
};

}  // namespace

std::string plot_depths_svg(const std::string& title, const Estimate& estimate,
                            const std::vector<Count>& measured) {
  struct Series {
    std::string_view name;
    std::string_view style;
    std::vector<double> values;
  };
  std::vector<Series> series{{"complex theory", "stroke='#d9822b' stroke-width='2' stroke-dasharray='5 4'",
                              estimate.theory.nodes_by_depth},
                             {"sampled", "stroke='#3d7ec9' stroke-width='2'", {}}};
  for (const Approximate& nodes : estimate.nodes_by_depth) series.back().values.push_back(nodes.value);
  if (!measured.empty()) series.push_back({"measured", "stroke='#111' stroke-width='5'", {}});
  for (const Count& nodes : measured) series.back().values.push_back(nodes.to_double());

  Axes axes;
  for (const Series& one : series) {
    axes.depths = std::max(axes.depths, static_cast<int>(one.values.size()));
    for (const double value : one.values) {
      if (value >= 1 && std::isfinite(value))
        axes.decades = std::max(axes.decades, static_cast<int>(std::ceil(std::log10(value))));
    }
  }
  std::string svg = concat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='420' viewBox='0 0 720 420' "
      "font-family='sans-serif' font-size='12' "
      "text-anchor='middle'>\n<rect width='100%' height='100%' fill='#fff'/>\n<text x='385' y='22' "
      "font-size='15'>",
      xml_text(title),
      "</text>\n<text x='385' y='410'>depth (pieces placed)</text>\n<text transform='translate(16 215) "
      "rotate(-90)'>nodes</text>\n",
      axes.grid());
  int legend_x = 190;
  for (const Series& one : series) {
    const bool dots = one.name == "measured";
    svg += concat("<path fill='none' stroke-linecap='round' stroke-linejoin='round' ", one.style, " d='",
                  axes.path(one.values, dots), "M", legend_x, dots ? " 42m16 0h.01" : " 42h24",
                  "'/><text x='", legend_x + 30, "' y='46' text-anchor='start'>", one.name, "</text>\n");
    legend_x += 150;
  }
  return svg + "</svg>\n";
}

}  // namespace edgematch
