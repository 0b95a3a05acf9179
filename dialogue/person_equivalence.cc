#include "querist/dialogue/person_equivalence.h"

#include "querist/dialogue/concept_interview.h"
#include "querist/dialogue/rule_interview.h"

namespace querist {
namespace {

constexpr std::size_t kSpareCases = 20;

class PersonEquivalence final : public EquivalenceOracle {
 public:
  PersonEquivalence(Context& context, std::size_t most_cases)
      : context_(context), rules_(context, most_cases) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& /*request*/) override {
    if (const auto* conjunction = std::get_if<Conjunction>(&hypothesis)) {
      return interview_about(*conjunction, context_);
    }
    return rules_.check(hypothesis, excused);
  }

 private:
  Context& context_;
  RuleInterview rules_;
};

}  // namespace

EquivalenceFactory equivalence_by_person(std::optional<std::size_t> most_cases) {
  return [most_cases](Context& context) {
    context.honours_excusals = context.knows_envelope = true;
    return std::make_unique<PersonEquivalence>(
        context, most_cases.value_or(context.schema.size() + kSpareCases));
  };
}

}  // namespace querist
