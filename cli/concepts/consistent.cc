#include <fmt/core.h>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/logic/concepts/consistent_concepts.h"
#include "querist/logic/concepts/generality.h"
#include "querist/logic/error.h"

namespace querist::cli {
namespace {

class ConsistentCommand : public Command {
 public:
  void declare(Options& options) override {
    source_.declare(options);
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    options.text("--from", "CONCEPT", from_, "Specialise this concept (default: true, the top)");
    options.flag("--complete", complete_, "Only concepts that cover every positive: G");
    support_.declare(options, "positives");
    listing_.declare(options);
    output_.declare(options);
  }

  int run() override {
    Table table = source_.load();
    ConsistentQuery query;
    if (from_) query.from = concept_argument(*from_, "--from", table);
    if (!is_in_language(query.from, table.schema, language_)) {
      throw InputError(fmt::format(
          "--from: `{}` is not in the language; several values of a feature need --language "
          "internal-disjunction, and those of an ordered feature must be an interval",
          *from_));
    }
    const ExampleIndex index(std::move(table), language_);
    if (complete_) query.above = index.lgg(index.positives());
    query.min_positives = support_.among(index.positives().count());
    const auto search = [&](SearchBudget& budget, const ConceptVisitor& visit) {
      return for_each_consistent_concept(index, query, budget, visit);
    };
    return listing_.print(search, index, output_);
  }

 private:
  ExampleSource source_;
  Language language_ = Language::kConjunctions;
  std::optional<std::string> from_;
  bool complete_ = false;
  LeastSupport support_{0};
  ConceptListing listing_;
  ConceptOutput output_;
};

const Registration<CommandInfo> kConsistentCommand({
    .path = "concepts consistent",
    .summary = "The most general concepts that cover no negative",
    .example = "querist concepts consistent examples/dolphins/dolphins.csv --label dolphin",
    .make = make<ConsistentCommand>,
});

}  // namespace
}  // namespace querist::cli
