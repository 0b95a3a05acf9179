#pragma once

#include <span>
#include <string>
#include <vector>

#include "querist/formats/plots/chart.h"

namespace querist {

/// The range and the ticks of a chart's axis.
class AxisScale {
 public:
  /// Takes in those of `values` that the axis can show.
  AxisScale(const ChartAxis& axis, std::span<const double> values);

  [[nodiscard]] bool shows(double value) const { return low_ <= value && value <= high_; }
  /// From 0 at the low end to 1 at the high end. What lies outside is moved to the nearer end.
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }

 private:
  void fit_linear(const ChartAxis& axis);
  void fit_log(const ChartAxis& axis);

  bool is_log_;
  double low_ = 0;
  double high_ = 0;
  std::vector<double> ticks_;
};

/// A short form for a tick or a tooltip: "0.25", "12,000", "1e+09".
std::string chart_number(double value);

}  // namespace querist
