#include "querist/formats/plots/axis_scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace querist {
namespace {

constexpr double kTickIntervals = 7;
constexpr double kLeastTickShare = 0.09;
constexpr double kTickRounding = 1e-9;
// Past these, the width of a range or a power of ten beside it would not be a double.
constexpr double kLargestPlotted = 1e300;
constexpr double kSmallestPlotted = 1e-300;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

AxisScale::AxisScale(const ChartAxis& axis, std::span<const double> values) : is_log_(axis.is_log) {
  const auto is_plottable = [&](double value) {
    return std::abs(value) <= kLargestPlotted && (!is_log_ || value >= kSmallestPlotted);
  };
  ChartAxis usable = axis;
  if (axis.min && !is_plottable(*axis.min)) usable.min.reset();
  if (axis.max && (!is_plottable(*axis.max) || (usable.min && *axis.max <= *usable.min))) {
    usable.max.reset();
  }
  std::vector<double> shown(is_log_ ? 0 : 1, 0.0);
  for (const double value : values) {
    if (is_plottable(value)) shown.push_back(value);
  }
  if (shown.empty()) shown.push_back(1);
  low_ = usable.min.value_or(std::min(std::ranges::min(shown), usable.max.value_or(HUGE_VAL)));
  high_ = usable.max.value_or(std::max(std::ranges::max(shown), low_));
  if (is_log_) {
    fit_log(usable);
  } else {
    fit_linear(usable);
  }
  if (axis.ticks.empty()) return;
  ticks_.clear();
  for (const double tick : axis.ticks) {
    const bool has_room = ticks_.empty() || share(tick) - share(ticks_.back()) >= kLeastTickShare;
    if (shows(tick) && has_room) ticks_.push_back(tick);
  }
}

void AxisScale::fit_linear(const ChartAxis& axis) {
  if (high_ - low_ < kSmallestPlotted) high_ = low_ + std::max(1.0, std::abs(low_));
  const double step =
      std::max(round_step((high_ - low_) / kTickIntervals), axis.is_whole ? 1.0 : 0.0);
  if (!axis.min) low_ = std::floor(low_ / step) * step;
  if (!axis.max) high_ = std::ceil(high_ / step) * step;
  const double first = std::ceil((low_ / step) - kTickRounding);
  const auto intervals = static_cast<int>((high_ / step) + kTickRounding - first);
  for (int i = 0; i <= intervals; ++i) ticks_.push_back((first + i) * step);
}

void AxisScale::fit_log(const ChartAxis& axis) {
  const auto first = static_cast<int>(std::floor(std::log10(low_)));
  const auto last = std::max(first + 1, static_cast<int>(std::ceil(std::log10(high_))));
  const bool is_narrow = last - first <= 3;  // Then 2 and 5 get ticks too, and may be its ends.
  // The reciprocals of 1, 2 and 5 are round too, which turns rounding up into rounding down.
  if (!axis.min) low_ = std::min(low_, is_narrow ? 1 / round_step(1 / low_) : std::pow(10, first));
  if (!axis.max) high_ = std::max(high_, is_narrow ? round_step(high_) : std::pow(10, last));
  if (high_ <= low_ * (1 + kTickRounding)) high_ = low_ * 10;
  const auto stride = std::max(1, static_cast<int>(std::ceil((last - first) / kTickIntervals)));
  for (int exponent = first; exponent <= last; exponent += stride) {
    for (const double factor : {1, 2, 5}) {
      const double tick = factor * std::pow(10, exponent);
      const bool is_wanted = (factor == 1 || is_narrow) && (tick >= 1 || !axis.is_whole);
      if (is_wanted && low_ <= tick * (1 + kTickRounding) && tick <= high_ * (1 + kTickRounding))
        ticks_.push_back(tick);
    }
  }
}

double AxisScale::share(double value) const {
  const auto place = [&](double v) { return is_log_ ? std::log(v) : v; };
  return (place(std::clamp(value, low_, high_)) - place(low_)) / (place(high_) - place(low_));
}

std::string chart_number(double value) {
  if (value == 0) return "0";
  if (std::abs(value) < 1e4 || !(std::abs(value) < 1e7)) return fmt::format("{:.5g}", value);
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return value < 0 ? "-" + digits : digits;
}

}  // namespace querist
