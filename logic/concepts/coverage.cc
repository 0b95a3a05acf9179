#include "querist/logic/concepts/coverage.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/error.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

std::uint64_t twice_area_between(const CoveringConcept& lower, const CoveringConcept& upper) {
  return (upper.negatives - lower.negatives) * (lower.positives + upper.positives);
}

}  // namespace

UpwardPath path_through(const std::vector<Conjunction>& steps, const ExampleIndex& index) {
  UpwardPath path = {CoveringConcept(Conjunction::nothing(), index)};
  for (const Conjunction& step : steps) {
    const Conjunction& last = path.back().conjunction;
    if (const auto lost = covered_only_by(last, step, index.schema())) {
      throw InputError(fmt::format(
          "the path does not go upward: `{}` covers {} and the next step, `{}`, does not; give the "
          "most specific concept first",
          to_text(last, index.schema()), to_text(*lost, index.schema()),
          to_text(step, index.schema())));
    }
    if (step != last) path.emplace_back(step, index);
  }
  if (path.back().positives + path.back().negatives < index.labelled().count()) {
    path.emplace_back(Conjunction{}, index);
  }
  return path;
}

UpwardPath best_path(const CandidateConcepts& candidates, const ExampleIndex& index) {
  const CoveringConcept top(Conjunction{}, index);
  std::vector<const CoveringConcept*> nodes;
  for (const CoveringConcept& candidate : candidates.concepts) nodes.push_back(&candidate);
  std::ranges::stable_sort(nodes, {}, &CoveringConcept::positives);
  nodes.push_back(&top);

  // The longest path in a DAG. One candidate is below another just when its positives are.
  std::vector<std::uint64_t> area(nodes.size());
  std::vector<std::size_t> previous(nodes.size());
  for (std::size_t upper = 1; upper < nodes.size(); ++upper) {
    for (std::size_t lower = 0; lower < upper; ++lower) {
      if (nodes[lower]->negatives > nodes[upper]->negatives) continue;
      const std::uint64_t total = area[lower] + twice_area_between(*nodes[lower], *nodes[upper]);
      if (total > area[upper] &&
          nodes[lower]->cover.positives.is_subset_of(nodes[upper]->cover.positives)) {
        area[upper] = total;
        previous[upper] = lower;
      }
    }
  }
  std::vector<Conjunction> steps;
  for (std::size_t at = previous.back(); at != 0; at = previous[at]) {
    steps.insert(steps.begin(), nodes[at]->conjunction);
  }
  return path_through(steps, index);
}

std::vector<RowSet> ranking_of(const UpwardPath& path) {
  const auto rows_at = [&](std::size_t i) {
    return path[i].cover.positives | path[i].cover.negatives;
  };
  std::vector<RowSet> ranking;
  for (std::size_t i = 1; i < path.size(); ++i) ranking.push_back(rows_at(i) - rows_at(i - 1));
  return ranking;
}

double area_under_curve(const UpwardPath& path) {
  std::uint64_t twice = 0;
  for (std::size_t i = 1; i < path.size(); ++i) twice += twice_area_between(path[i - 1], path[i]);
  return static_cast<double>(twice) /
         static_cast<double>(2 * path.back().positives * path.back().negatives);
}

}  // namespace querist
