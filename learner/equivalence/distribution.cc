#include "querist/learner/equivalence/distribution.h"

#include <algorithm>
#include <memory>

#include "querist/learner/equivalence/models.h"

namespace querist::tester {
namespace {

constexpr std::size_t kMostListedModels = 20'000;
// Chance must hit this many models in this many tries for rejection sampling to be used.
constexpr std::size_t kTrialHits = 8;
constexpr std::size_t kTrialTosses = 20'000;

/// Attributes that certain rules tie together, such as the values of one scaled feature. Groups
/// are independent, so a uniform draw from each is a uniform draw from the whole.
struct TiedGroup {
  /// Whether draw() can be used.
  bool prepare(const Context& context) {
    const Models allowed(members.universe(), rules);
    ModelList list(allowed, members.members());
    while (models.size() <= kMostListedModels) {
      context.checkpoint();
      std::optional<AttributeSet> model = list.next();
      if (!model) return !models.empty();
      models.push_back(std::move(*model));
    }
    models = {};
    Random random(0);
    std::size_t hits = 0;
    for (std::size_t i = 0; i < kTrialTosses && hits < kTrialHits; ++i) {
      if (is_model(rules, toss(random))) ++hits;
    }
    return hits == kTrialHits;
  }

  [[nodiscard]] AttributeSet draw(Random& random) const {
    if (!models.empty()) return models[random.below(models.size())];
    AttributeSet x = toss(random);
    while (!is_model(rules, x)) x = toss(random);
    return x;
  }

  [[nodiscard]] AttributeSet toss(Random& random) const {
    AttributeSet x(members.universe());
    for (AttributeSet::Word& word : x.words()) word = random.next();
    return x & members;
  }

  AttributeSet members;
  HornTheory rules;
  std::vector<AttributeSet> models;  // All of them, or none.
};

std::vector<TiedGroup> tied_groups(const HornTheory& rules) {
  std::vector<TiedGroup> groups;
  for (const Rule& rule : rules) {
    const AttributeSet named = rule.premise | rule.conclusion;
    const auto is_apart = [&](const TiedGroup& group) { return !group.members.intersects(named); };
    const auto first = std::ranges::partition(groups, is_apart).begin() - groups.begin();
    if (first == std::ssize(groups)) groups.push_back({.members = named});
    TiedGroup& joined = groups[static_cast<std::size_t>(first)];
    for (; &groups.back() != &joined; groups.pop_back()) {
      joined.members |= groups.back().members;
      joined.rules.insert(joined.rules.end(), groups.back().rules.begin(),
                          groups.back().rules.end());
    }
    joined.members |= named;
    joined.rules.push_back(rule);
  }
  return groups;
}

Value other_value(const Feature& feature, Value value, Random& random) {
  if (feature.min == feature.max) return value;
  const Value other = random.between(feature.min, feature.max - 1);
  return other < value ? other : other + 1;
}

}  // namespace

std::optional<Sampler> uniform_sampler(const Context& context) {
  const auto groups = std::make_shared<std::vector<TiedGroup>>(tied_groups(context.certain_rules));
  for (TiedGroup& group : *groups) {
    if (!group.prepare(context)) return std::nullopt;
  }
  const auto draw = [groups, &schema = context.schema](Random& random) {
    std::vector<Value> values;
    for (const Feature& feature : schema)
      values.push_back(random.between(feature.min, feature.max));
    for (const TiedGroup& group : *groups) {
      const AttributeSet model = group.draw(random);
      for (const std::size_t member : group.members)
        values[member] = model.contains(member) ? 1 : 0;
    }
    return Instance(std::move(values));
  };
  return Sampler{"uniform",
                 groups->empty() ? "instances drawn uniformly"
                                 : "instances drawn uniformly from those that can occur",
                 draw};
}

std::optional<Sampler> border_sampler(const TestedHypothesis& tested) {
  const Schema& schema = tested.context().schema;
  std::function<Instance(Random&)> accepted;
  if (tested.rules()) {
    const auto theory = std::make_shared<Models>(schema.size(), *tested.rules());
    if (!theory->least()) return std::nullopt;
    accepted = [theory](Random& random) { return Instance(*theory->draw(random)); };
  } else {
    const Conjunction conjunction = normalised(std::get<Conjunction>(tested.hypothesis()), schema);
    if (conjunction.empty) return std::nullopt;
    accepted = [conjunction, &schema](Random& random) {
      return random_member(conjunction, schema, random);
    };
  }
  const auto draw = [accepted, &tested, &schema](Random& random) {
    Instance inside = accepted(random);
    if (random.chance(0.5)) return inside;
    const std::size_t feature = random.below(schema.size());
    Instance changed = inside.with(feature, other_value(schema[feature], inside[feature], random));
    return tested.may_ask(changed) ? changed : inside;
  };
  return Sampler{"border", "instances drawn from the border of the hypothesis", draw};
}

Sampler row_sampler(const std::vector<Instance>& rows) {
  return {"rows", "instances drawn from the given rows",
          [&rows](Random& random) { return rows[random.below(rows.size())]; }};
}

}  // namespace querist::tester
