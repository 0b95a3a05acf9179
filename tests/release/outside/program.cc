// A program written against version 0.1. It must compile and run unchanged for ever: never edit it.

#include <iostream>
#include <memory>
#include <string>
#include <variant>

#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/conjunction.h"
#include "querist/logic/horn.h"
#include "querist/logic/notation.h"

namespace {

struct NameOfForm {
  std::string operator()(const querist::HornTheory& /*rules*/) const { return "rules"; }
  std::string operator()(const querist::Conjunction& /*conjunction*/) const { return "a concept"; }
};

struct WhatWasFound {
  std::string operator()(const querist::RuleFindings& found) const {
    return querist::to_text(found.rules.at(0).rule, schema);
  }
  std::string operator()(const querist::ConceptFindings& found) const {
    return querist::to_text(found.specific.value(), schema);
  }
  const querist::Schema& schema;
};

class Teacher : public querist::MembershipOracle, public querist::EquivalenceOracle {
 public:
  Teacher(querist::Schema schema, querist::Hypothesis target)
      : schema_(std::move(schema)), target_(std::move(target)) {}

  std::vector<querist::Classification> classify(std::span<const querist::Instance> instances,
                                                const querist::Request& /*request*/) override {
    std::vector<querist::Classification> answers;
    for (const querist::Instance& instance : instances) {
      answers.push_back({querist::classify(target_, instance), ""});
    }
    return answers;
  }

  querist::Finding check(const querist::Hypothesis& hypothesis, const querist::Excusal& /*excused*/,
                         const querist::Request& /*request*/) override {
    offered = std::visit(NameOfForm(), hypothesis);
    const auto difference = querist::find_difference(target_, hypothesis, schema_);
    return {difference ? querist::Verdict::kRefuted : querist::Verdict::kHolds, difference, {}};
  }

  std::string offered;

 private:
  querist::Schema schema_;
  querist::Hypothesis target_;
};

void learn(const querist::Schema& schema, const querist::Hypothesis& target,
           const querist::LearnerFactory& learner) {
  const auto teacher = std::make_shared<Teacher>(schema, target);
  querist::Oracle oracle;
  oracle.name = "teacher";
  oracle.description.schema = schema;
  oracle.membership = teacher;
  oracle.equivalence = teacher;

  querist::SessionSetup setup;
  setup.schema = schema;
  setup.learner = learner;
  setup.membership = oracle;
  setup.equivalence = oracle;
  const querist::Result result =
      querist::parse_result(querist::result_json(querist::Session(setup).run()), "result");
  std::cout << "offered " << teacher->offered << "; " << name_of(result.status) << ": "
            << std::visit(WhatWasFound{result.schema}, result.findings) << '\n';
}

}  // namespace

int main() {
  const querist::HornFile rules = querist::parse_horn("A & B -> C", "rules");
  learn(rules.schema, rules.rules, querist::horn_learner());
  const querist::ConceptFile weather =
      querist::parse_concept("Sky: Sunny, Rainy\nWet\nconcept: Sky = Rainy & Wet", "concept");
  learn(weather.schema, weather.conjunction,
        [](querist::Context& context) { return querist::candidate_elimination(context); });
}
