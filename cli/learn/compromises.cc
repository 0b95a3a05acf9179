// Where no conjunction fits the answers, the result offers the nearest ones.

#include "querist/cli/interrupt.h"
#include "querist/cli/learn/learn.h"
#include "querist/logic/concepts/candidates.h"

namespace querist::cli {
namespace {

class CompromiseListener : public SessionListener {
 public:
  void on_finish(Session& session, Result& result) override {
    auto* findings = findings_if<ConceptFindings>(result);
    if (result.status != Status::kInconsistent || findings == nullptr ||
        findings->language == Language::kUnbiased) {
      return;
    }
    const Context& context = session.context();
    const ExampleIndex index({context.schema, {context.examples.begin(), context.examples.end()}},
                             findings->language);
    constexpr std::uint64_t kSteps = 1'000'000'000;  // A second or two.
    SearchBudget budget(kSteps, InterruptScope::interrupted);
    const CandidateConcepts candidates = find_candidates(index, 1, budget);
    findings->compromises = compromises_among(candidates, index);
    if (!candidates.is_exhaustive) {
      result.notes.emplace_back(
          "A search found the consistent and the accurate compromise; better ones may exist.");
    }
    result.notes.emplace_back(
        "`querist concepts coverage` finds the best concept for any cost of errors.");
  }
};

class CompromiseExtension : public LearnExtension {
 public:
  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    // First, so that a listener that shows the result to a person has them.
    setup.listeners.insert(setup.listeners.begin(), std::make_shared<CompromiseListener>());
  }
};

const Registration<LearnExtensionInfo> kCompromiseExtension({.make = make<CompromiseExtension>});

}  // namespace
}  // namespace querist::cli
