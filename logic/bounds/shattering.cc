// Conjunctions are closed under intersection, so they shatter a set just when each member lies
// outside the LGG of the others: some feature must set it apart. How many members one feature can
// set apart is fixed by its kind, which gives the VC dimension without a search.

#include "querist/logic/bounds/shattering.h"

#include <algorithm>
#include <unordered_set>

#include "querist/logic/bounds/language_size.h"
#include "querist/logic/instance_list.h"

namespace querist {
namespace {

/// The value that the instances share which `feature` does not set apart.
Value common_value(const Feature& feature) {
  return feature.is_ordered() && feature.value_count() > 2 ? feature.min + 1 : feature.min;
}

/// The most values that can each set one instance apart from others with the common value.
ValueSet distinguishing_values(const Feature& feature, Language language) {
  const ValueSet others = ValueSet::all_of(feature) - ValueSet::of({common_value(feature)});
  if (others.empty()) return {};
  if (feature.is_ordered()) return ValueSet::of({others.min(), others.max()});
  return language == Language::kConjunctions ? ValueSet::of({others.min()}) : others;
}

VcDimension every_instance(const Schema& schema, std::size_t most_listed) {
  VcDimension all{instance_count(schema)};
  InstanceList next(schema);
  while (all.shattered.size() < most_listed && all.shattered.size() < all.dimension)
    all.shattered.push_back(*next());
  return all;
}

Labelling all_positive_but(std::size_t negative, std::size_t count) {
  Labelling labelling(count, true);
  labelling[negative] = false;
  return labelling;
}

}  // namespace

VcDimension vc_dimension(const Schema& schema, Language language, std::size_t most_listed) {
  if (language == Language::kUnbiased) return every_instance(schema, most_listed);
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(common_value(feature));
  const Instance common(std::move(values));
  VcDimension found;
  const auto add = [&](std::size_t feature, Value value) {
    if (++found.dimension <= most_listed) found.shattered.push_back(common.with(feature, value));
  };
  std::size_t varying = 0;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    for (const Value v : distinguishing_values(schema[i], language).values()) add(i, v);
    varying += schema[i].value_count() > 1 ? 1 : 0;
  }
  // With no second feature only one instance has the common value, so that one is apart too,
  // unless it lies between two others.
  const bool lies_between = std::ranges::any_of(
      schema, [](const Feature& feature) { return common_value(feature) != feature.min; });
  if (varying <= 1 && !lies_between && ++found.dimension <= most_listed) {
    found.shattered.push_back(common);
  }
  return found;
}

std::optional<Labelling> impossible_labelling(std::span<const Instance> instances,
                                              const Schema& schema, Language language) {
  const std::size_t count = instances.size();
  if (language == Language::kUnbiased) {
    std::unordered_set<Instance> seen;
    for (std::size_t i = 0; i < count; ++i) {
      if (!seen.insert(instances[i]).second) return all_positive_but(i, count);
    }
    return std::nullopt;
  }
  std::vector<Conjunction> after(count + 1, Conjunction::nothing());
  for (std::size_t i = count; i-- > 0;) {
    after[i] = generalised(after[i + 1], instances[i], schema, language);
  }
  Conjunction before = Conjunction::nothing();
  for (std::size_t i = 0; i < count; ++i) {
    const Conjunction others = generalised(before, after[i + 1], schema, language);
    if (classify(others, instances[i]) == Label::kPositive) return all_positive_but(i, count);
    before = generalised(before, instances[i], schema, language);
  }
  return std::nullopt;
}

}  // namespace querist
