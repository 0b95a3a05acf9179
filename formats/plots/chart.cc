#include "querist/formats/plots/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "querist/formats/plots/axis_scale.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

// The first seven are Okabe and Ito's, which colour-blind readers can tell apart. Shapes differ
// too.
constexpr std::array kSeriesColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                       "#e69f00", "#56b4e9", "#222222", "#8c510a",
                                       "#7b2fbe", "#a3a300", "#8d8d8d", "#b0003a"};
constexpr std::array kMarkerShapes = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
                                      "m-3.2-3.2h6.4v6.4h-6.4z", "m0-4.5l4.2 7.5h-8.4z",
                                      "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z", "m0 4.5l4.2-7.5h-8.4z"};
constexpr double kCharacterWidth = 7;  // A generous mean, at the font size of 12.
constexpr double kLegendRow = 20;
constexpr double kLegendSample = 26;

double text_width(std::string_view text) {
  const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) >> 6) != 2; };
  return kCharacterWidth * static_cast<double>(std::ranges::count_if(text, starts_character));
}

std::vector<double> values_along(const Chart& chart, bool is_x) {
  std::vector<double> values;
  for (const ChartSeries& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      values.push_back(is_x ? point.x : point.y);
      if (!is_x && point.low && point.high) values.insert(values.end(), {*point.low, *point.high});
    }
  }
  return values;
}

std::string tick_text(const ChartAxis& axis, double tick) {
  if (axis.names.empty()) return chart_number(tick);
  const bool is_named =
      tick >= 0 && tick < static_cast<double>(axis.names.size()) && tick == std::floor(tick);
  return is_named ? axis.names[static_cast<std::size_t>(tick)] : "";
}

/// A few names each get their tick.
ChartAxis with_named_ticks(ChartAxis axis) {
  constexpr std::size_t kMostNamedTicks = 12;
  for (std::size_t i = 0; i < axis.names.size() && axis.names.size() <= kMostNamedTicks; ++i)
    axis.ticks.push_back(static_cast<double>(i));
  return axis;
}

class ChartPainter {
 public:
  explicit ChartPainter(const Chart& chart)
      : chart_(chart),
        x_(with_named_ticks(chart.x), values_along(chart, true)),
        y_(with_named_ticks(chart.y), values_along(chart, false)),
        right_(chart.width - 32),
        top_(chart.title.empty() ? 16 : 42),
        bottom_(chart.height - 46) {
    for (const double tick : y_.ticks())
      left_ = std::max(left_, 38 + text_width(tick_text(chart.y, tick)));
  }

  std::string svg() {
    draw_shade();
    draw_axes();
    for (std::size_t i = 0; i < chart_.series.size(); ++i) draw_series(i);
    for (const ChartSeries& series : chart_.series) draw_labels(series);
    const double height = draw_legend();
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
        "viewBox=\"0 0 {0} {1}\" role=\"img\" aria-label=\"{2}\" font-family=\"sans-serif\" "
        "font-size=\"12\" fill=\"#222\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n"
        "{3}</svg>\n",
        chart_.width, height,
        html_escaped(chart_.title.empty() ? chart_.y.label + " by " + chart_.x.label
                                          : chart_.title),
        body_);
  }

 private:
  [[nodiscard]] double across(double x) const { return left_ + (x_.share(x) * (right_ - left_)); }
  [[nodiscard]] double down(double y) const { return bottom_ - (y_.share(y) * (bottom_ - top_)); }
  [[nodiscard]] bool shows(const ChartPoint& point) const {
    return x_.shows(point.x) && y_.shows(point.y);
  }
  static std::string colour_of(std::size_t series) {
    if (series < kSeriesColours.size()) return kSeriesColours[series];
    // Steps of the golden angle never come round to the same hue.
    const auto further = static_cast<double>(series - kSeriesColours.size());
    return fmt::format("hsl({:.0f},65%,{}%)", std::fmod(110 + (137.508 * further), 360),
                       series % 2 == 1 ? 32 : 52);
  }

  void text(double x, double y, std::string_view anchor, std::string_view content,
            std::string_view attributes = "") {
    if (content.empty()) return;
    body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y,
                         anchor, attributes, html_escaped(content));
  }

  void stroke(std::string_view path, std::string_view colour, std::string_view attributes = "") {
    body_ +=
        fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\"{}/>\n", path, colour, attributes);
  }

  void line(std::size_t series, std::string_view path) {
    const SeriesStyle style = chart_.series[series].style;
    if (style == SeriesStyle::kPoints || path.empty()) return;
    stroke(path, colour_of(series),
           style == SeriesStyle::kDashed ? R"( stroke-width="1.5" stroke-dasharray="6 4")"
                                         : R"( stroke-width="2" stroke-linejoin="round")");
  }

  void marker(std::size_t series, double x, double y, std::string_view tooltip) {
    body_ += fmt::format("<path d=\"M{:.1f} {:.1f}{}\" fill=\"{}\"><title>{}</title></path>\n", x,
                         y, kMarkerShapes[series % kMarkerShapes.size()], colour_of(series),
                         html_escaped(tooltip));
  }

  static bool has_markers(const ChartSeries& series) {
    return series.style == SeriesStyle::kLineAndPoints || series.style == SeriesStyle::kPoints;
  }

  void draw_shade() {
    std::string path;
    for (const auto& [left, right, bottom, top] : chart_.shaded) {
      path += fmt::format("M{0:.1f} {1:.1f}H{2:.1f}V{3:.1f}H{0:.1f}z", across(left), down(bottom),
                          across(right), down(top));
    }
    if (!path.empty()) body_ += "<path d=\"" + path + "\" fill=\"#fbe0d8\"/>\n";
  }

  void draw_axes() {
    for (const double tick : x_.ticks()) {
      stroke(fmt::format("M{:.1f} {}V{}", across(tick), top_, bottom_), "#e4e4e4");
      text(across(tick), bottom_ + 17, "middle", tick_text(chart_.x, tick));
    }
    for (const double tick : y_.ticks()) {
      stroke(fmt::format("M{} {:.1f}H{}", left_, down(tick), right_), "#e4e4e4");
      text(left_ - 8, down(tick) + 4, "end", tick_text(chart_.y, tick));
    }
    stroke(fmt::format("M{} {}V{}H{}", left_, top_, bottom_, right_), "#666");
    const auto named = [](const ChartAxis& axis) {
      return axis.is_log ? axis.label + " (log scale)" : axis.label;
    };
    text(chart_.width / 2.0, 22, "middle", chart_.title, R"( font-size="14" font-weight="bold")");
    text((left_ + right_) / 2, bottom_ + 37, "middle", named(chart_.x));
    text(-(top_ + bottom_) / 2, 18, "middle", named(chart_.y), " transform=\"rotate(-90)\"");
  }

  void draw_series(std::size_t index) {
    const ChartSeries& series = chart_.series[index];
    std::string path;
    std::size_t shown = 0;
    for (const ChartPoint& point : series.points) {
      if (!shows(point)) continue;
      path +=
          fmt::format("{}{:.1f} {:.1f}", shown++ == 0 ? "M" : "L", across(point.x), down(point.y));
      if (!point.low || !point.high || std::isnan(*point.low) || std::isnan(*point.high)) continue;
      stroke(fmt::format("M{0:.1f} {1:.1f}m-3 0h6m-3 0V{2:.1f}m-3 0h6", across(point.x),
                         down(*point.low), down(*point.high)),
             colour_of(index));
    }
    line(index, path);
    for (const ChartPoint& point : series.points) {
      // A line through one point would be invisible. An end with a tooltip is there to be read.
      const bool is_told_end = &point == &series.points.back() && !point.tooltip.empty();
      if (!shows(point) || (!has_markers(series) && shown > 1 && !is_told_end)) continue;
      const std::string place =
          fmt::format("{} ({}, {})", series.name, chart_number(point.x), chart_number(point.y));
      marker(index, across(point.x), down(point.y), point.tooltip.empty() ? place : point.tooltip);
    }
  }

  /// A label that would run into an earlier one is left out.
  void draw_labels(const ChartSeries& series) {
    for (const ChartPoint& point : series.points) {
      if (!shows(point) || point.label.empty()) continue;
      const double width = text_width(point.label);
      const bool fits_right = across(point.x) + 8 + width <= chart_.width;
      const LabelBox label{across(point.x) + (fits_right ? 8 : -8 - width),
                           down(point.y) + (down(point.y) + 20 < bottom_ ? 16 : -8), width};
      const bool collides = std::ranges::any_of(labels_, [&](const LabelBox& other) {
        return std::abs(other.y - label.y) < 13 && other.x < label.x + width &&
               label.x < other.x + other.width;
      });
      if (collides) continue;
      labels_.push_back(label);
      text(fits_right ? label.x : label.x + width, label.y, fits_right ? "start" : "end",
           point.label, R"( stroke="#fff" stroke-width="3" paint-order="stroke")");
    }
  }

  /// Returns the height of the whole picture.
  double draw_legend() {
    constexpr double kMargin = 12;
    double x = kMargin;
    double height = chart_.height;
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      const ChartSeries& series = chart_.series[i];
      if (series.name.empty()) continue;
      const double width = kLegendSample + 6 + text_width(series.name);
      if (x == kMargin || x + width > chart_.width) {
        x = kMargin;
        height += kLegendRow;
      }
      const double y = height - 12;
      line(i, fmt::format("M{} {}h{}", x, y, kLegendSample));
      if (has_markers(series)) marker(i, x + (kLegendSample / 2), y, series.name);
      text(x + kLegendSample + 6, y + 4, "start", series.name);
      x += width + 14;
    }
    return height;
  }

  struct LabelBox {
    double x;
    double y;
    double width;
  };

  const Chart& chart_;
  AxisScale x_;
  AxisScale y_;
  double left_ = 44;
  double right_;
  double top_;
  double bottom_;
  std::vector<LabelBox> labels_;
  std::string body_;
};

}  // namespace

std::string to_svg(const Chart& chart) { return ChartPainter(chart).svg(); }

}  // namespace querist
