#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/diagram_file.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/json.h"
#include "querist/formats/plots/hasse.h"
#include "querist/logic/notation.h"

namespace querist::cli {
namespace {

class LatticeCommand : public Command {
 public:
  void declare(Options& options) override {
    constexpr std::size_t kMostNodes = 3000;
    source_.declare(options);
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    options.choice("--show", view_, {"version-space", "hypotheses", "closed"},
                   "Which concepts; the first is the default");
    support_.declare(options, "rows");
    options.count("--limit", query_.most_nodes,
                  fmt::format("Show at most this many (default {})", query_.most_nodes), 1,
                  kMostNodes);
    TimedSearch::declare(options, seconds_);
    output_.declare(options);
    options.text("--output", "FILE", file_, "Write a .dot or .svg file, in place of DOT on stdout");
  }

  int run() override {
    if (file_) check_diagram_path(*file_);
    const ExampleIndex index(source_.load(), language_);
    if (view_ == "hypotheses") query_.view = LatticeView::kHypotheses;
    if (view_ == "closed") query_.view = LatticeView::kClosed;
    query_.min_support = support_.among(index.rows().size());

    TimedSearch timed(seconds_);
    const Lattice lattice = concept_lattice(index, query_, timed.budget());
    const std::string dot = hasse_dot(lattice, index.schema());
    if (output_.wants_json()) {
      fmt::print("{}", json_of(lattice, index));
    } else if (!file_) {
      fmt::print("{}", dot);
    }
    fmt::print(file_ && !output_.wants_json() ? stdout : stderr, "{}\n",
               summary_of(lattice, timed));
    return file_ ? write_diagram(*file_, dot, timed) : timed.exit_code();
  }

 private:
  [[nodiscard]] std::string summary_of(const Lattice& lattice, const TimedSearch& timed) const {
    std::string text =
        counted(lattice.nodes.size(), "concept") + " and " + counted(lattice.edges.size(), "edge");
    if (lattice.truncated) {
      text += ", and the diagram is cut: " + timed.cut().value_or("there are more; raise --limit");
    } else if (lattice.nodes.empty() && query_.view == LatticeView::kVersionSpace) {
      text += ": no concept fits every row; `querist concepts coverage` finds the nearest";
    }
    return text + ".";
  }

  [[nodiscard]] std::string json_of(const Lattice& lattice, const ExampleIndex& index) const {
    boost::json::array nodes;
    for (const LatticeNode& node : lattice.nodes) {
      boost::json::object json = output_.json(node.conjunction, index);
      json["is_specific"] = node.is_specific;
      json["is_general"] = node.is_general;
      nodes.push_back(std::move(json));
    }
    boost::json::array edges;
    for (const auto& [upper, lower] : lattice.edges) {
      edges.push_back(boost::json::object{{"upper", upper}, {"lower", lower}});
    }
    boost::json::object result = ConceptOutput::json_head(index);
    result["show"] = view_;
    result["count"] = lattice.nodes.size();
    result["concepts"] = std::move(nodes);
    result["edges"] = std::move(edges);
    result["truncated"] = lattice.truncated;
    return json_text(result);
  }

  ExampleSource source_{ExampleSource::Labels::kOptional};
  Language language_ = Language::kConjunctions;
  std::string view_ = "version-space";
  LeastSupport support_{0};
  LatticeQuery query_;
  double seconds_ = TimedSearch::kDefaultSeconds;
  std::optional<std::string> file_;
  ConceptOutput output_;
};

const Registration<CommandInfo> kLatticeCommand({
    .path = "concepts lattice",
    .summary = "Draw the concepts that fit the examples, each below the more general ones",
    .example = "querist concepts lattice examples/dolphins/dolphins.csv --label dolphin "
               "--rows p1,p2,p3,n1 --output lattice.svg",
    .make = make<LatticeCommand>,
});

}  // namespace
}  // namespace querist::cli
