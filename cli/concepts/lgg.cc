#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/example_source.h"

namespace querist::cli {
namespace {

class LggCommand : public Command {
 public:
  void declare(Options& options) override {
    source_.declare(options);
    options.texts("CONCEPT", "", typed_, "Rows, by name, or concepts; by default every positive");
    options.group("Concepts");
    declare_conjunctive_language(options, language_);
    output_.declare(options);
  }

  int run() override {
    Table table = source_.load();
    Conjunction lgg = Conjunction::nothing();
    for (const std::string& typed : typed_) {
      lgg = generalised(lgg, concept_argument(typed, "CONCEPT", table), table.schema, language_);
    }
    const ExampleIndex index(std::move(table), language_);
    if (typed_.empty()) lgg = index.lgg(index.positives());
    output_.print_alone(lgg, index, {}, verdict_on(index.cover(lgg), index));
    return 0;
  }

 private:
  [[nodiscard]] std::string verdict_on(const Cover& cover, const ExampleIndex& index) const {
    const RowSet missed = index.positives() - cover.positives;
    return fmt::format(
        "It is {} and {}.",
        missed.empty() ? "complete"
                       : "not complete (it misses " + output_.names_text(missed, index) + ")",
        cover.negatives.empty()
            ? "consistent"
            : "not consistent (it covers " + output_.names_text(cover.negatives, index) + ")");
  }

  ExampleSource source_;
  std::vector<std::string> typed_;
  Language language_ = Language::kConjunctions;
  ConceptOutput output_;
};

const Registration<CommandInfo> kLggCommand({
    .path = "concepts lgg",
    .summary = "The least general concept that covers the positives, or some rows or concepts",
    .example = "querist concepts lgg examples/dolphins/dolphins.csv p1 p2 p3 --label dolphin",
    .make = make<LggCommand>,
});

}  // namespace
}  // namespace querist::cli
