#include "querist/learner/scaling/rule_setup.h"

#include <optional>
#include <utility>

#include "querist/learner/scaling/scaled_oracle.h"

namespace querist {
namespace {

std::vector<Oracle*> oracles_in(SessionSetup& setup) {
  std::vector<Oracle*> oracles;
  for (std::optional<Oracle>* role : {&setup.membership, &setup.equivalence, &setup.implication}) {
    if (*role) oracles.push_back(&**role);
  }
  return oracles;
}

std::optional<Scaling> scaling_for(SessionSetup& setup) {
  for (const Oracle* oracle : oracles_in(setup)) {
    const Description& offer = oracle->description;
    if (!offer.declared.empty()) return Scaling::named(offer.declared, offer.schema);
  }
  for (const Oracle* oracle : oracles_in(setup)) {
    if (!is_boolean(oracle->description.schema)) return scaling_for(oracle->description);
  }
  if (is_boolean(setup.schema)) return std::nullopt;
  Table known{setup.schema, setup.examples};
  for (const Answer& answer : setup.given_answers) {
    if (answer.example) known.rows.push_back(*answer.example);
  }
  return Scaling::of_table(known);
}

void scale_what_is_known(SessionSetup& setup, const Scaling& scaling) {
  setup.schema = scaling.attributes();
  setup.examples = scaling.encode(std::move(setup.examples));
  setup.pool = scaling.encode(std::move(setup.pool));
  setup.background.clear();
  for (Answer& answer : setup.given_answers) {
    if (answer.example) answer.example->instance = scaling.encode(answer.example->instance);
    answer.hypothesis.reset();
  }
  add_background(setup, std::exchange(setup.background_constraints, {}));
}

/// Where at most one attribute is false in `never`, and it has no relation.
std::optional<Rule> rule_against(const Conjunction& never, std::size_t attributes) {
  if (!never.relations.empty()) return std::nullopt;
  Rule rule = Rule::forbidding(AttributeSet(attributes));
  for (const auto& [attribute, allowed] : never.conditions) {
    (allowed.contains(1) ? rule.premise : rule.conclusion).insert(attribute);
  }
  rule.impossible = rule.conclusion.empty();
  return never.empty || rule.conclusion.count() > 1 ? std::nullopt : std::optional(rule);
}

}  // namespace

void scale_for_rules(SessionSetup& setup) {
  for (Oracle* oracle : oracles_in(setup)) {
    if (oracle->over_attributes) *oracle = scaled_oracle(*oracle);
  }
  const std::optional<Scaling> scaling = scaling_for(setup);
  if (!scaling) return;
  setup.declared = scaling->features();
  bool lacks_background = !is_boolean(setup.schema);
  if (lacks_background) scale_what_is_known(setup, *scaling);
  for (Oracle* oracle : oracles_in(setup)) {
    const bool is_alike =
        !schema_difference(declared_features(oracle->description), "", setup.declared, "");
    if (!is_boolean(oracle->description.schema)) {
      *oracle = is_alike ? scaled_oracle(*oracle, *scaling) : scaled_oracle(*oracle);
      lacks_background = lacks_background || setup.background.empty();
    }
    if (!is_alike || !std::exchange(lacks_background, false)) continue;
    const HornTheory& rules = oracle->description.background;
    setup.background.insert(setup.background.begin(), rules.begin(), rules.end());
  }
}

void add_background(SessionSetup& setup, const Constraints& constraints) {
  const Constraints seen = setup.declared.empty()
                               ? constraints
                               : Scaling::named(setup.declared, setup.schema).encode(constraints);
  const bool has_attributes = is_boolean(setup.schema);
  for (const Conjunction& never : seen.forbidden) {
    setup.background_constraints.forbidden.push_back(never);
    if (!has_attributes) continue;
    if (auto rule = rule_against(never, setup.schema.size())) {
      setup.background.push_back(std::move(*rule));
    }
  }
}

}  // namespace querist
