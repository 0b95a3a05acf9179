#include "querist/formats/plots/coverage_chart.h"

#include <fmt/core.h>

#include "querist/logic/notation.h"

namespace querist {

Chart coverage_chart(const UpwardPath& path, std::span<const CoveringConcept> best, double cost,
                     const Schema& schema) {
  const auto point_for = [&](const CoveringConcept& step) {
    return ChartPoint{.x = static_cast<double>(step.negatives),
                      .y = static_cast<double>(step.positives),
                      .tooltip = to_text(step.conjunction, schema)};
  };
  ChartSeries curve{.name = "upward path, by step"};
  for (std::size_t i = 0; i < path.size(); ++i) {
    curve.points.push_back(point_for(path[i]));
    if (i > 0) curve.points.back().label = std::to_string(i);
  }
  ChartSeries chosen{.name = fmt::format("best at cost {}", cost), .style = SeriesStyle::kPoints};
  for (const CoveringConcept& tied : best) chosen.points.push_back(point_for(tied));
  const ChartPoint all = point_for(path.back());
  const ChartSeries chance{"chance", {ChartPoint{}, all}, SeriesStyle::kDashed};
  return {.title = fmt::format("Coverage curve, AUC {:.4g}", area_under_curve(path)),
          .x = {.label = "Negatives covered", .is_whole = true, .max = all.x},
          .y = {.label = "Positives covered", .is_whole = true, .max = all.y},
          .series = {curve, chosen, chance},
          .width = 520,
          .height = 460};
}

}  // namespace querist
