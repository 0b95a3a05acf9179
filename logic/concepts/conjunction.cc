#include "querist/logic/concepts/conjunction.h"

#include <algorithm>
#include <utility>

#include "querist/logic/random.h"

namespace querist {
namespace {

const ValueSet* condition_on(const Conjunction& conjunction, std::size_t feature) {
  const auto& conditions = conjunction.conditions;
  const auto found = std::ranges::lower_bound(conditions, feature, {}, &Condition::feature);
  return found != conditions.end() && found->feature == feature ? &found->matching : nullptr;
}

}  // namespace

std::string_view name_of(Language language) {
  if (language == Language::kUnbiased) return "unbiased";
  return language == Language::kConjunctions ? "conjunctions" : "internal-disjunction";
}

std::optional<Language> language_named(std::string_view name) {
  for (const Language language :
       {Language::kConjunctions, Language::kInternalDisjunction, Language::kUnbiased}) {
    if (name_of(language) == name) return language;
  }
  return std::nullopt;
}

Conjunction normalised(const Conjunction& conjunction, const Schema& schema) {
  return normalised(Conjunction(conjunction), schema);
}

Conjunction normalised(Conjunction&& conjunction, const Schema& schema) {
  if (conjunction.empty) return Conjunction::nothing();
  std::vector<Condition>& conditions = conjunction.conditions;
  if (!std::ranges::is_sorted(conditions, {}, &Condition::feature)) {
    std::ranges::sort(conditions, {}, &Condition::feature);
  }
  auto kept = conditions.begin();
  for (auto next = kept; next != conditions.end();) {
    Condition joint = std::move(*next++);
    ValueSet& allowed = joint.matching;
    for (; next != conditions.end() && next->feature == joint.feature; ++next) {
      allowed = allowed & next->matching;
    }
    const Feature& feature = schema[joint.feature];
    if (!allowed.empty() && (allowed.min() < feature.min || allowed.max() > feature.max)) {
      allowed = allowed & ValueSet::all_of(feature);
    }
    if (allowed.empty()) return Conjunction::nothing();
    if (allowed.intervals().front() != Interval{feature.min, feature.max})
      *kept++ = std::move(joint);
  }
  conditions.erase(kept, conditions.end());
  if (std::vector<Relation>& relations = conjunction.relations; relations.size() > 1) {
    std::ranges::sort(relations);
    relations.erase(std::ranges::unique(relations).begin(), relations.end());
    const auto is_denied = [&](const Relation& each) {
      return std::ranges::binary_search(relations, each.negated());
    };
    if (std::ranges::any_of(relations, is_denied)) return Conjunction::nothing();
  }
  return std::move(conjunction);
}

std::size_t hash_of(const Conjunction& conjunction) {
  std::uint64_t hash = 0;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    for (const auto& [min, max] : allowed.intervals()) {
      hash = mix(hash, (feature << 40U) ^ (static_cast<std::uint64_t>(min) << 20U) ^
                           static_cast<std::uint64_t>(max));
    }
  }
  for (const Relation& relation : conjunction.relations) hash = mix(hash, relation.hash());
  return hash;
}

std::vector<std::size_t> features_of(const Conjunction& conjunction) {
  std::vector<std::size_t> features;
  features.reserve(conjunction.conditions.size());
  for (const Condition& condition : conjunction.conditions) features.push_back(condition.feature);
  for (const Relation& relation : conjunction.relations) {
    relation.left.add_features_to(features);
    relation.right.add_features_to(features);
  }
  return features;
}

ValueSet allowed_values(const Conjunction& conjunction, std::size_t feature, const Schema& schema) {
  if (conjunction.empty) return {};
  const ValueSet* allowed = condition_on(conjunction, feature);
  return allowed != nullptr ? *allowed : ValueSet::all_of(schema[feature]);
}

Instance random_member(const Conjunction& conjunction, const Schema& schema, Random& random) {
  std::vector<Value> values;
  for (std::size_t i = 0; i < schema.size(); ++i)
    values.push_back(draw_from(allowed_values(conjunction, i, schema), random));
  return Instance(std::move(values));
}

Label classify(const Conjunction& conjunction, const Instance& instance) {
  if (conjunction.empty) return Label::kNegative;
  Label label = Label::kPositive;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    if (instance[feature] == kUnknownValue) {
      label = Label::kUnknown;
    } else if (!allowed.contains(instance[feature])) {
      return Label::kNegative;
    }
  }
  for (const Relation& relation : conjunction.relations) {
    const Label met = classify(relation, instance);
    if (met == Label::kNegative) return met;
    if (met == Label::kUnknown) label = met;
  }
  return label;
}

bool subsumes(const Conjunction& general, const Conjunction& specific) {
  if (specific.empty || general.empty) return specific.empty;
  if (!std::ranges::includes(specific.relations, general.relations)) return false;
  return std::ranges::all_of(general.conditions, [&](const Condition& condition) {
    const ValueSet* narrower = condition_on(specific, condition.feature);
    return narrower != nullptr && narrower->is_subset_of(condition.matching);
  });
}

std::optional<Instance> covered_only_by(const Conjunction& a, const Conjunction& b,
                                        const Schema& schema) {
  if (subsumes(b, a)) return std::nullopt;
  std::vector<Value> values;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const ValueSet allowed = allowed_values(a, i, schema);
    const ValueSet outside = allowed - allowed_values(b, i, schema);
    values.push_back(outside.empty() ? allowed.min() : outside.min());
  }
  return Instance(std::move(values));
}

Conjunction generalised(const Conjunction& a, const Conjunction& b, const Schema& schema,
                        Language language) {
  if (a.empty && b.empty) return a;
  const Conjunction& first = a.empty ? b : a;
  const Conjunction& second = b.empty ? a : b;
  Conjunction both;
  for (const auto& [feature, allowed] : first.conditions) {
    const ValueSet* other = condition_on(second, feature);
    if (other == nullptr) continue;
    ValueSet united = allowed | *other;
    if (schema[feature].is_ordered()) {
      united = ValueSet::between(united.min(), united.max());
    } else if (language == Language::kConjunctions && united.count() > 1) {
      continue;
    }
    if (united.count() < schema[feature].value_count()) {
      both.conditions.push_back({feature, std::move(united)});
    }
  }
  return both;
}

Conjunction generalised(const Conjunction& a, const Instance& b, const Schema& schema,
                        Language language) {
  Conjunction just_b;
  for (std::size_t i = 0; i < b.size(); ++i) {
    if (b[i] != kUnknownValue) just_b.conditions.push_back({i, ValueSet::between(b[i], b[i])});
  }
  return generalised(a, just_b, schema, language);
}

}  // namespace querist
