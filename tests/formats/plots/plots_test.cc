#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <string>

#include "querist/formats/plots/axis_scale.h"
#include "querist/formats/plots/chart.h"

namespace querist {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(AxisScale, ALinearAxisTakesInZeroAndEndsAtARoundNumber) {
  const AxisScale scale({}, std::vector{12.0, 93.0});
  EXPECT_THAT(scale.ticks(), ElementsAre(0, 20, 40, 60, 80, 100));
  EXPECT_DOUBLE_EQ(scale.share(25), 0.25);
  EXPECT_THAT(AxisScale({.is_whole = true}, std::vector{2.0}).ticks(), ElementsAre(0, 1, 2));
}

TEST(AxisScale, ALogAxisHasDecadesAndLeavesOutZero) {
  const AxisScale scale({.is_log = true}, std::vector{0.0, 3.0, 7000.0});
  EXPECT_THAT(scale.ticks(), ElementsAre(1, 10, 100, 1000, 10000));
  EXPECT_DOUBLE_EQ(scale.share(100), 0.5);
  EXPECT_FALSE(scale.shows(0));
  EXPECT_THAT(AxisScale({.is_log = true}, std::vector{8.0, 128.0}).ticks(),
              ElementsAre(5, 10, 20, 50, 100, 200));
}

TEST(AxisScale, NumbersAreShort) {
  EXPECT_EQ(chart_number(0.1 + 0.2), "0.3");
  EXPECT_EQ(chart_number(-1234567), "-1,234,567");
  EXPECT_EQ(chart_number(1e9), "1e+09");
}

TEST(Chart, HasOnlyFiniteCoordinatesWhateverTheData) {
  const std::vector<std::vector<double>> kData = {
      {}, {0}, {5, 5}, {-3, 1e-320}, {1e308, -1e308, 1e300}, {std::nan(""), HUGE_VAL, 1}};
  for (const auto& values : kData) {
    for (const ChartAxis& axis :
         {ChartAxis{}, ChartAxis{.is_log = true}, ChartAxis{.min = 2, .max = 2},
          ChartAxis{.is_log = true, .min = 0}, ChartAxis{.max = -7}}) {
      Chart chart{.x = axis, .y = axis, .series = {{"s"}}};
      for (const double v : values) chart.series[0].points.push_back({v, v, v - 1, v + 1});
      EXPECT_THAT(to_svg(chart), Not(::testing::AnyOf(HasSubstr("nan"), HasSubstr("inf"))));
    }
  }
}

TEST(Chart, GivesEachSeriesAColourOfItsOwn) {
  Chart chart;
  chart.series.assign(30, {"", {{1, 1}}, SeriesStyle::kPoints});
  const std::string svg = to_svg(chart);
  std::set<std::string> colours;
  for (std::size_t end = 0; (end = svg.find("\"><title>", end + 1)) != std::string::npos;) {
    const std::size_t start = svg.rfind('"', end - 1);
    colours.insert(svg.substr(start, end - start));
  }
  EXPECT_EQ(colours.size(), chart.series.size());
}

TEST(Chart, KeepsUsersTextAsText) {
  const std::string evil = "\"><script>";
  const ChartPoint point{.x = 1, .y = 1, .label = evil, .tooltip = evil};
  const std::string svg = to_svg({evil, {evil}, {evil}, {{evil, {point}}}});
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(svg, HasSubstr("&lt;script"));
}

TEST(Chart, DrawsErrorBarsAndDashesOnlyWhereAsked) {
  Chart chart{.series = {{"mean", {{1, 2}, {2, 3}}}}};
  EXPECT_THAT(to_svg(chart), Not(::testing::AnyOf(HasSubstr("dasharray"), HasSubstr("m-3 0h6"))));
  chart.series.push_back({"bound", {{1, 4, 3.0, 5.0}, {2, 6}}, SeriesStyle::kDashed});
  EXPECT_THAT(to_svg(chart), ::testing::AllOf(HasSubstr("dasharray"), HasSubstr("m-3 0h6")));
}

}  // namespace
}  // namespace querist
