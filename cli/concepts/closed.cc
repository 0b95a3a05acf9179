#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/logic/error.h"

namespace querist::cli {
namespace {

class ClosedCommand : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    source_.declare(options);
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    options.text("--of", "CONCEPT", of_, "Give the closure of this concept, and no list");
    support_.declare(options, "rows");
    options.flag("--complete", query_.only_complete, "Only concepts that cover every positive");
    options.flag("--consistent", query_.only_consistent, "Only concepts that cover no negative");
    options.flag("--most-general", query_.only_most_general, "Of those, only the most general");
    listing_.declare(options);
    output_.declare(options);
  }

  int run() override {
    if (of_) return print_closure();
    const ExampleIndex index(source_.load(), language_);
    query_.min_support = support_.among(index.rows().size());
    const auto search = [&](SearchBudget& budget, const ConceptVisitor& visit) {
      return for_each_closed_concept(index, query_, budget, visit);
    };
    return listing_.print(search, index, output_);
  }

 private:
  [[nodiscard]] int print_closure() const {
    for (const char* filter : {"--min-support", "--complete", "--consistent", "--most-general"}) {
      if (options_->was_given(filter)) {
        throw InputError(fmt::format("{} is for the list, and --of gives none; drop one", filter));
      }
    }
    Table table = source_.load();
    const Conjunction given = concept_argument(*of_, "--of", table);
    const ExampleIndex index(std::move(table), language_);
    const Conjunction closure = index.closure(given);
    output_.print_alone(closure, index, {{"closed", closure == given}},
                        closure == given ? "The concept is closed."
                                         : "The concept is not closed; this is its closure.");
    return 0;
  }

  const Options* options_ = nullptr;
  ExampleSource source_{ExampleSource::Labels::kOptional};
  Language language_ = Language::kConjunctions;
  std::optional<std::string> of_;
  LeastSupport support_{1};
  ClosedQuery query_;
  ConceptListing listing_;
  ConceptOutput output_;
};

const Registration<CommandInfo> kClosedCommand({
    .path = "concepts closed",
    .summary =
        "The concepts that say all that their rows share or lack (see also `concepts formal`)",
    .example =
        "querist concepts closed examples/dolphins/dolphins.csv --label dolphin --min-support 50%",
    .make = make<ClosedCommand>,
});

}  // namespace
}  // namespace querist::cli
