#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace querist {

struct ChartAxis {
  std::string label;
  bool is_log = false;
  bool is_whole = false;  ///< It counts things, so ticks fall on whole numbers only.
  /// Without these the axis ends at round numbers around the data; a linear one takes in 0.
  std::optional<double> min;
  std::optional<double> max;
  /// Ascending; in the place of round numbers. Those that would crowd an earlier one are left out.
  std::vector<double> ticks;
  std::vector<std::string> names;  ///< Optional: what the ticks at 0, 1, 2 and so on are called.
};

struct ChartPoint {
  double x = 0;
  double y = 0;
  std::optional<double> low;  ///< With `high`, an error bar.
  std::optional<double> high;
  std::string label;    ///< Written beside the point.
  std::string tooltip;  ///< Shown under the pointer; by default the series and the coordinates.
};

enum class SeriesStyle : std::uint8_t {
  kLineAndPoints,
  kLine,
  kPoints,
  kDashed,  ///< A reference line, such as a bound or chance.
};

struct ChartSeries {
  std::string name;  ///< For the legend, which leaves out a series with no name.
  std::vector<ChartPoint> points;
  SeriesStyle style = SeriesStyle::kLineAndPoints;
};

/// A rectangle, in the units of the axes.
struct ChartArea {
  double left = 0;
  double right = 0;
  double bottom = 0;
  double top = 0;
};

struct Chart {
  std::string title;
  ChartAxis x;
  ChartAxis y;
  std::vector<ChartSeries> series;
  int width = 640;  ///< In pixels. The legend adds to the height.
  int height = 400;
  std::vector<ChartArea> shaded;  ///< Behind all else; within the axes.
};

/// One <svg> element with no ids, scripts or style sheet, so it stands as a file and any number
/// stand inline in a page. All text is escaped. A point that an axis cannot show (not finite, not
/// above 0 on a log axis, outside `min` and `max`) is left out.
std::string to_svg(const Chart& chart);

}  // namespace querist
