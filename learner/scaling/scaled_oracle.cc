#include "querist/learner/scaling/scaled_oracle.h"

#include <unordered_map>
#include <utility>

#include "querist/logic/form.h"

namespace querist {
namespace {

class ScaledQuestions final : public MembershipOracle, public EquivalenceOracle {
 public:
  ScaledQuestions(Oracle inner, Scaling scaling)
      : inner_(std::move(inner)), scaling_(std::move(scaling)) {
    for (Example& row : std::exchange(inner_.description.pool, {})) {
      rows_.try_emplace(scaling_.encode(row.instance), std::move(row.instance));
    }
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers(
        instances.size(), {Label::kNegative, "a feature cannot have these values at once"});
    std::vector<Instance> decoded;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const auto row = rows_.find(instances[i]);
      if (auto instance = row != rows_.end() ? row->second : scaling_.decode(instances[i])) {
        decoded.push_back(std::move(*instance));
        places.push_back(i);
      }
    }
    if (decoded.empty()) return answers;
    std::vector<Classification> given = inner_.membership->classify(decoded, request);
    if (given.size() != decoded.size()) {
      throw OracleError("the oracle " + inner_.name + " did not give one label for each instance");
    }
    for (std::size_t i = 0; i < places.size(); ++i) answers[places[i]] = std::move(given[i]);
    return answers;
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& /*excused*/,
                  const Request& request) override {
    Judgement judgement = inner_.constraint_equivalence->check_constraints(
        constraints_of(hypothesis, scaling_.attributes(), scaling_.features()), request);
    if (!judgement.counterexample) return judgement;
    Instance& instance = judgement.counterexample->instance;
    if (const auto problem = instance_problem(instance, scaling_.features())) {
      throw OracleError("the oracle " + inner_.name +
                        " gave a counterexample that does not fit the features: " + *problem);
    }
    instance = scaling_.encode(instance);
    return judgement;
  }

 private:
  Oracle inner_;
  Scaling scaling_;
  std::unordered_map<Instance, Instance> rows_;  // Of the pool, by their attributes.
};

/// Rules about the Boolean features among others, which are attributes too.
void add_own_background(const Description& description, const Scaling& scaling, HornTheory& rules) {
  const std::size_t size = scaling.attributes().size();
  const auto renumbered = [&](const AttributeSet& features) {
    AttributeSet attributes(size);
    for (std::size_t a = 0; a < size; ++a) {
      if (features.contains(scaling.meaning(a).feature)) attributes.insert(a);
    }
    return attributes;
  };
  for (const Rule& rule : description.background) {
    rules.push_back({renumbered(rule.premise), renumbered(rule.conclusion), rule.impossible});
  }
}

}  // namespace

Scaling scaling_for(const Description& description) {
  return description.pool.empty() ? Scaling::with_defaults(description.schema)
                                  : Scaling::of_table({description.schema, description.pool});
}

Oracle scaled_oracle(Oracle oracle, const Scaling& scaling) {
  const auto questions = std::make_shared<ScaledQuestions>(oracle, scaling);
  HornTheory background = scaling.background();
  add_own_background(oracle.description, scaling, background);
  Oracle scaled{.name = std::move(oracle.name), .description = std::move(oracle.description)};
  Description& description = scaled.description;
  description.declared = std::exchange(description.schema, scaling.attributes());
  description.background = std::move(background);
  description.pool = scaling.encode(std::move(description.pool));
  description.honours_excusals = description.knows_envelope = false;
  if (oracle.membership) scaled.membership = questions;
  if (oracle.constraint_equivalence) scaled.equivalence = questions;
  return scaled;
}

Oracle scaled_oracle(Oracle oracle) {
  if (is_boolean(oracle.description.schema)) return oracle;
  const Scaling scaling = scaling_for(oracle.description);
  if (!oracle.over_attributes) return scaled_oracle(std::move(oracle), scaling);
  Oracle own = oracle.over_attributes();
  own.name = oracle.name;
  own.description.concept_name = oracle.description.concept_name;
  own.description.concurrency = oracle.description.concurrency;
  return own;
}

}  // namespace querist
