#include "querist/logic/concepts/generality.h"

namespace querist {

std::string_view name_of(Generality generality) {
  switch (generality) {
    case Generality::kEqual: return "equal";
    case Generality::kMoreGeneral: return "more-general";
    case Generality::kMoreSpecific: return "more-specific";
    case Generality::kIncomparable: break;
  }
  return "incomparable";
}

ConceptComparison compare_concepts(const Conjunction& first, const Conjunction& second,
                                   const Schema& schema) {
  ConceptComparison comparison{.only_first = covered_only_by(first, second, schema),
                               .only_second = covered_only_by(second, first, schema)};
  if (comparison.only_first) {
    comparison.relation =
        comparison.only_second ? Generality::kIncomparable : Generality::kMoreGeneral;
  } else if (comparison.only_second) {
    comparison.relation = Generality::kMoreSpecific;
  }
  return comparison;
}

Conjunction meet(const Conjunction& a, const Conjunction& b, const Schema& schema) {
  Conjunction both{a.conditions, a.empty || b.empty};
  both.conditions.insert(both.conditions.end(), b.conditions.begin(), b.conditions.end());
  return normalised(both, schema);
}

bool is_in_language(const Conjunction& conjunction, const Schema& schema, Language language) {
  return generalised(conjunction, conjunction, schema, language) == conjunction;
}

std::vector<Value> Narrowings::steps() const {
  if (allowed_.count() < 2) return {};
  return is_ordered_ ? std::vector{kRaiseMin, kLowerMax} : allowed_.values();
}

Value Narrowings::value_of(Value step) const {
  if (!is_ordered_) return step;
  return step == kRaiseMin ? allowed_.min() : allowed_.max();
}

ValueSet Narrowings::after(Value step) const {
  const ValueSet one = ValueSet::between(value_of(step), value_of(step));
  return keeps_one_ ? one : allowed_ - one;
}

bool Narrowings::is_first_towards(Value step, const ValueSet& narrower) const {
  return keeps_one_ || (is_ordered_ ? step == kRaiseMin || narrower.min() == allowed_.min()
                                    : (allowed_ - narrower).min() == step);
}

std::vector<Conjunction> minimal_generalisations(const Conjunction& conjunction,
                                                 const Schema& schema, Language language) {
  std::vector<Conjunction> above;
  for (std::size_t i = 0; i < conjunction.conditions.size(); ++i) {
    const ValueSet& allowed = conjunction.conditions[i].matching;
    const Feature& feature = schema[conjunction.conditions[i].feature];
    ValueSet next = ValueSet::all_of(feature) - allowed;
    if (feature.is_ordered()) {
      next = next & ValueSet::between(allowed.min() - 1, allowed.max() + 1);
    } else if (language == Language::kConjunctions) {
      next = ValueSet::of({next.min()});  // Any second value frees the feature.
    }
    for (const Value value : next.values()) {
      Conjunction wider = conjunction;
      wider.conditions[i].matching = ValueSet::of({value});
      above.push_back(generalised(conjunction, wider, schema, language));
    }
  }
  return above;
}

}  // namespace querist
