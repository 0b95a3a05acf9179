#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/formats/json.h"
#include "querist/logic/concepts/generality.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

const char* sentence_for(Generality relation) {
  switch (relation) {
    case Generality::kEqual: return "The two are equal.";
    case Generality::kMoreGeneral: return "The first is more general than the second.";
    case Generality::kMoreSpecific: return "The first is more specific than the second.";
    case Generality::kIncomparable: break;
  }
  return "The two are incomparable.";
}

class CompareCommand : public Command {
 public:
  void declare(Options& options) override {
    source_.declare(options);
    options.text("FIRST", "", typed_first_, "A concept, or the name of a row").required();
    options.text("SECOND", "", typed_second_, "Likewise").required();
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    output_.declare(options);
  }

  int run() override {
    Table table = source_.load();
    const Conjunction first = concept_argument(typed_first_, "FIRST", table);
    const Conjunction second = concept_argument(typed_second_, "SECOND", table);
    const ExampleIndex index(std::move(table), language_);
    const Schema& schema = index.schema();
    const auto [relation, only_first, only_second] = compare_concepts(first, second, schema);
    const Difference ahead{only_first, index.extent(first) - index.extent(second)};
    const Difference behind{only_second, index.extent(second) - index.extent(first)};
    const Conjunction lgg = generalised(first, second, schema, language_);
    const Conjunction both = meet(first, second, schema);
    if (!output_.wants_json()) {
      fmt::print("{}\n{}{}LGG:  {}\nBoth: {}\n", sentence_for(relation),
                 text_of(ahead, "first", index), text_of(behind, "second", index),
                 printable(to_text(lgg, schema)), printable(to_text(both, schema)));
      return 0;
    }
    boost::json::object result = ConceptOutput::json_head(index);
    result["relation"] = name_of(relation);
    result["first"] = output_.json(first, index);
    result["second"] = output_.json(second, index);
    result["only_first"] = json_of(ahead, index);
    result["only_second"] = json_of(behind, index);
    result["lgg"] = output_.json(lgg, index);
    result["both"] = output_.json(both, index);
    fmt::print("{}", json_text(result));
    return 0;
  }

 private:
  struct Difference {
    std::optional<Instance> witness;
    RowSet rows;
  };

  [[nodiscard]] std::string text_of(const Difference& only, const char* which,
                                    const ExampleIndex& index) const {
    if (!only.witness) return "";
    std::string text = fmt::format("Only the {} covers {}", which,
                                   printable(to_text(*only.witness, index.schema())));
    if (index.rows().empty()) return text + ".\n";
    return fmt::format("{}; of the rows, {}.\n", text,
                       only.rows.empty() ? "none" : output_.names_text(only.rows, index));
  }

  [[nodiscard]] boost::json::value json_of(const Difference& only,
                                           const ExampleIndex& index) const {
    if (!only.witness) return nullptr;
    return boost::json::object{{"witness", to_json(*only.witness, index.schema())},
                               {"row_count", only.rows.count()},
                               {"rows", output_.names_json(only.rows, index)}};
  }

  ExampleSource source_{ExampleSource::Labels::kOptional};
  std::string typed_first_;
  std::string typed_second_;
  Language language_ = Language::kConjunctions;
  ConceptOutput output_;
};

const Registration<CommandInfo> kCompareCommand({
    .path = "concepts compare",
    .summary = "Whether one concept is more general than another, with an instance that shows it",
    .example = "querist concepts compare examples/dolphins/dolphins.features Beak 'Beak & Gills'",
    .make = make<CompareCommand>,
});

}  // namespace
}  // namespace querist::cli
