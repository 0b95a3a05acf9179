#include "querist/logic/concepts/coverage.h"

#include <fmt/format.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/json.h"
#include "querist/formats/plots/coverage_chart.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

/// "allow Length = [3, 5]; drop Teeth, Beak".
std::string step_between(const Conjunction& lower, const Conjunction& upper, const Schema& schema) {
  if (lower.empty) return to_text(upper, schema);
  Conjunction widened;
  std::vector<std::string> dropped;
  for (const auto& [feature, before] : lower.conditions) {
    const ValueSet after = allowed_values(upper, feature, schema);
    if (after == ValueSet::all_of(schema[feature])) {
      dropped.push_back(quoted_name(schema[feature].name));
    } else if (after != before) {
      widened.conditions.push_back({feature, after});
    }
  }
  std::vector<std::string> parts;
  if (!widened.conditions.empty()) parts.push_back("allow " + to_text(widened, schema));
  if (!dropped.empty()) parts.push_back(fmt::format("drop {}", fmt::join(dropped, ", ")));
  return fmt::to_string(fmt::join(parts, "; "));
}

class CoverageCommand : public Command {
 public:
  void declare(Options& options) override {
    source_.declare(options);
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    options.texts("--path", "CONCEPT", typed_path_,
                  "One step of the path, most specific first; by default a path is searched for");
    options.number("--negative-cost", "C", cost_,
                   "What a covered negative costs, where a missed positive costs 1 (default 1)", 0,
                   1e9);
    TimedSearch::declare(options, seconds_);
    output_.declare(options);
    options.text("--output", "FILE.svg", picture_, "Draw the coverage curve");
  }

  int run() override {
    if (picture_ && extension_of(*picture_) != ".svg") {
      throw InputError("--output: the curve is drawn as SVG; give a name that ends in .svg");
    }
    if (picture_) check_writable(*picture_);
    Table table = source_.load();
    std::vector<Conjunction> steps;
    for (const std::string& typed : typed_path_) {
      steps.push_back(concept_argument(typed, "--path", table));
    }
    const ExampleIndex index(std::move(table), language_);
    if (index.positives().empty() || index.negatives().empty()) {
      throw InputError(fmt::format(
          "a coverage curve needs positives and negatives, but there are {} and {}; for a table, "
          "name its column of labels with --label",
          counted(index.positives().count(), "positive"),
          counted(index.negatives().count(), "negative")));
    }
    TimedSearch timed(seconds_);
    Curve curve;
    if (steps.empty()) {
      const CandidateConcepts candidates = find_candidates(index, cost_, timed.budget());
      curve = {best_path(candidates, index), best_for_cost(candidates.concepts, cost_),
               candidates.is_exhaustive ? "optimal" : "searched", timed.cut()};
    } else {
      curve.path = path_through(steps, index);
      curve.best = best_for_cost(curve.path, cost_);
    }
    fmt::print("{}", output_.wants_json() ? json_of(curve, index) : text_of(curve, index));
    if (picture_) {
      write_file(*picture_, to_svg(coverage_chart(curve.path, curve.best, cost_, index.schema())));
    }
    return timed.exit_code();
  }

 private:
  struct Curve {
    UpwardPath path;
    std::vector<CoveringConcept> best;
    std::string_view origin = "given";
    std::optional<std::string> cut;
  };

  [[nodiscard]] double least_cost(const Curve& curve) const {
    const CoveringConcept& best = curve.best.front();
    return static_cast<double>(curve.path.back().positives - best.positives) +
           (cost_ * static_cast<double>(best.negatives));
  }

  [[nodiscard]] std::string text_of(const Curve& curve, const ExampleIndex& index) const {
    const UpwardPath& path = curve.path;
    const std::vector<RowSet> ranking = ranking_of(path);
    std::string text = "step  " + ConceptOutput::heading(index, "change: new rows");
    std::vector<std::string> ranks;
    for (std::size_t i = 1; i < path.size(); ++i) {
      const RowSet& rows = ranking[i - 1];
      const std::string change =
          step_between(path[i - 1].conjunction, path[i].conjunction, index.schema());
      text += fmt::format("{:>4}  {}", i, output_.line(path[i].cover, change, rows, index));
      if (rows.empty()) continue;
      const std::string names = output_.names_text(rows, index);
      ranks.push_back(rows.count() == 1 ? names : "[" + names + "]");
    }
    const bool is_searched = curve.origin == "searched";
    text +=
        fmt::format("Ranking: {}\nAUC: {:.6g}{}{}\n", fmt::join(ranks, ", "),
                    area_under_curve(path), curve.origin == "optimal" ? "; no path has more" : "",
                    is_searched ? "; a search found this path, and a better one may exist" : "");
    text +=
        fmt::format("Best{}{} where a covered negative costs {}, with errors that cost {:.10g}:\n",
                    is_searched ? " found" : "", curve.origin == "given" ? " on the path" : "",
                    cost_, least_cost(curve));
    text += ConceptOutput::heading(index);
    for (const CoveringConcept& tied : curve.best) {
      text += output_.line(tied.conjunction, index);
      const Conjunction shorter = index.abridged(tied.conjunction);
      if (shorter == tied.conjunction) continue;
      text += output_.line(tied.cover, "in short, " + to_text(shorter, index.schema()), {}, index);
    }
    return curve.cut ? text + "The search was cut: " + *curve.cut + ".\n" : text;
  }

  [[nodiscard]] std::string json_of(const Curve& curve, const ExampleIndex& index) const {
    boost::json::array path;
    boost::json::array ranking;
    boost::json::array best;
    for (const CoveringConcept& step : curve.path)
      path.push_back(output_.json(step.conjunction, index));
    for (const RowSet& rows : ranking_of(curve.path)) {
      boost::json::array names;
      for (const std::size_t row : rows) names.emplace_back(index.rows()[row].name);
      if (!names.empty()) ranking.push_back(std::move(names));
    }
    for (const CoveringConcept& tied : curve.best) {
      boost::json::object json = output_.json(tied.conjunction, index);
      json["abridged"] = to_json(index.abridged(tied.conjunction), index.schema());
      best.push_back(std::move(json));
    }
    boost::json::object result = ConceptOutput::json_head(index);
    result["origin"] = curve.origin;
    result["auc"] = area_under_curve(curve.path);
    result["path"] = std::move(path);
    result["ranking"] = std::move(ranking);
    result["negative_cost"] = cost_;
    result["cost_of_errors"] = least_cost(curve);
    result["best"] = std::move(best);
    result["truncated"] = curve.cut.has_value();
    return json_text(result);
  }

  ExampleSource source_;
  Language language_ = Language::kConjunctions;
  std::vector<std::string> typed_path_;
  double cost_ = 1;
  double seconds_ = TimedSearch::kDefaultSeconds;
  std::optional<std::string> picture_;
  ConceptOutput output_;
};

const Registration<CommandInfo> kCoverageCommand({
    .path = "concepts coverage",
    .summary = "Rank the rows by a path of ever more general concepts, and draw its coverage curve",
    .example = "querist concepts coverage examples/dolphins/dolphins.csv --label dolphin "
               "--output coverage.svg",
    .make = make<CoverageCommand>,
});

}  // namespace
}  // namespace querist::cli
