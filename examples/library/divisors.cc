// Learns how divisibility by 2, 3, 4, 6 and 12 hang together, from an oracle of its own.

#include <array>
#include <iostream>
#include <memory>

#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/learner/testing/testing.h"
#include "querist/logic/canonical_basis.h"
#include "querist/logic/notation.h"

namespace {

constexpr std::array kDivisors = {2, 3, 4, 6, 12};

/// An instance is positive if some number has just those divisors.
class Numbers : public querist::MembershipOracle {
 public:
  std::vector<querist::Classification> classify(std::span<const querist::Instance> instances,
                                                const querist::Request& /*request*/) override {
    std::vector<querist::Classification> answers;
    for (const querist::Instance& instance : instances) {
      bool exists = false;
      for (int number = 1; number <= kDivisors.back(); ++number) {
        exists = exists || divisors_of(number) == instance;
      }
      answers.push_back({querist::label_of(exists), ""});
    }
    return answers;
  }

 private:
  static querist::Instance divisors_of(int number) {
    std::vector<querist::Value> values;
    for (const int divisor : kDivisors) values.push_back(number % divisor == 0 ? 1 : 0);
    return querist::Instance(values);
  }
};

}  // namespace

int main() try {
  querist::Oracle oracle;
  oracle.name = "numbers";
  oracle.description.schema = querist::boolean_schema({"by2", "by3", "by4", "by6", "by12"});
  oracle.membership = std::make_shared<Numbers>();

  querist::SessionSetup setup;
  setup.schema = oracle.description.schema;
  setup.learner = querist::horn_learner();
  setup.membership = oracle;
  setup.equivalence_by_testing = [](querist::Context& context) {
    return querist::make_tester(context, {.exhaustive = true});
  };
  const querist::Result result = querist::Session(setup).run();

  std::cout << name_of(result.status) << '\n';
  const auto& findings = std::get<querist::RuleFindings>(result.findings);
  for (const querist::Rule& rule : querist::shortened(findings.theory())) {
    std::cout << to_text(rule, result.schema) << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
