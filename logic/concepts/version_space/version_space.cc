#include "querist/logic/concepts/version_space/version_space.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace querist {
namespace {

// A barrier is compared with this many shorter ones. A redundant one that slips through is
// harmless.
constexpr std::size_t kBarriersCompared = 256;

// Finds values for the open features from `at` on, so that no negative of `alive` is covered.
bool avoid_negatives(const Axes& axes, std::size_t at, const std::vector<const Fact*>& alive,
                     std::vector<Value>& values) {
  if (alive.empty()) return true;
  const auto rest = std::span(axes.open_features()).subspan(at);
  const auto is_unavoidable = [&](const Fact* negative) {
    return (negative->for_every || rest.empty()) && std::ranges::all_of(rest, [&](std::size_t f) {
             return negative->instance[f] == kUnknownValue;
           });
  };
  if (std::ranges::any_of(alive, is_unavoidable)) return false;

  const std::size_t feature = rest.front();
  std::vector<Value> mentioned;
  for (const Fact* negative : alive) {
    const Value value = negative->instance[feature];
    if (value != kUnknownValue) mentioned.push_back(value);
  }
  const ValueSet all = ValueSet::all_of(axes.schema()[feature]);
  const ValueSet fresh = all - ValueSet::of(mentioned);
  for (const Value value : fresh.empty() ? all.values() : std::vector{fresh.min()}) {
    std::vector<const Fact*> left;
    for (const Fact* negative : alive) {
      const Value own = negative->instance[feature];
      if (own == value || (own == kUnknownValue && negative->for_every)) left.push_back(negative);
    }
    values[at] = value;
    if (avoid_negatives(axes, at + 1, left, values)) return true;
  }
  return false;
}

// The sets of values just below `allowed` that the language and the positives leave to a feature.
std::vector<ValueSet> next_narrower(const Axes& axes, std::size_t feature,
                                    const ValueSet& allowed) {
  std::vector<ValueSet> narrower;
  if (allowed.count() == 1) return narrower;
  const bool is_ordered = axes.schema()[feature].is_ordered();
  for (const Value value :
       is_ordered ? std::vector{allowed.min(), allowed.max()} : allowed.values()) {
    const ValueSet one = ValueSet::between(value, value);
    ValueSet next = axes.is_single_valued(feature) ? one : allowed - one;
    if (axes.seen()[feature].is_subset_of(next)) narrower.push_back(std::move(next));
  }
  return narrower;
}

}  // namespace

std::vector<Fact> facts_of(std::span<const Example> examples) {
  std::vector<Fact> facts;
  for (const Example& example : examples) {
    if (example.label == Label::kUnknown) continue;
    facts.push_back({example.instance, example.label == Label::kPositive});
  }
  return facts;
}

std::vector<Fact> facts_of(const Rule& rule) {
  std::vector<Value> values(rule.premise.universe(), kUnknownValue);
  for (const std::size_t attribute : rule.premise) values[attribute] = 1;
  const Instance premise(std::move(values));
  if (rule.impossible) return {{.instance = premise, .for_every = true}};
  std::vector<Fact> facts;
  const AttributeSet concluded = rule.conclusion - rule.premise;
  for (const std::size_t attribute : concluded) {
    facts.push_back({.instance = premise.with(attribute, 0), .for_every = true});
  }
  return facts;
}

VersionSpace::VersionSpace(const Schema& schema, Language language,
                           std::span<const Example> examples)
    : axes_(std::make_shared<const Axes>(std::make_shared<const Schema>(schema), language,
                                         std::vector<ValueSet>(schema.size()))) {
  add(facts_of(examples));
}

void VersionSpace::add(std::span<const Fact> facts) {
  if (generalise(facts)) barriers_.clear();
  for (const Fact& fact : facts) {
    if (!fact.is_positive) negatives_.push_back(std::make_shared<const Fact>(fact));
  }
  for (std::size_t i = barriers_.size(); i < negatives_.size(); ++i) {
    barriers_.push_back(axes_->reach(negatives_[i]->instance, !negatives_[i]->for_every));
  }
  drop_redundant_barriers();
  is_empty_ = has_positive_ && !open_values();
}

// Returns whether the axes changed.
bool VersionSpace::generalise(std::span<const Fact> facts) {
  bool changed = false;
  for (const Fact& fact : facts) {
    if (!fact.is_positive) continue;
    has_positive_ = true;
    const Reach reach = axes_->reach(fact.instance, fact.for_every);
    if (reach.empty()) continue;
    std::vector<ValueSet> seen = axes_->seen();
    for (const Step& step : reach) {
      const std::size_t feature = axes()[step.axis].feature;
      const Value value = fact.instance[feature];
      seen[feature] = value == kUnknownValue ? ValueSet::all_of(schema()[feature])
                                             : seen[feature] | ValueSet::between(value, value);
    }
    axes_ = std::make_shared<const Axes>(axes_->shared_schema(), language(), std::move(seen));
    changed = true;
  }
  return changed;
}

void VersionSpace::drop_redundant_barriers() {
  std::vector<std::size_t> order(barriers_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    const std::size_t a_size = barriers_[a].size();
    const std::size_t b_size = barriers_[b].size();
    return a_size != b_size ? a_size < b_size : barriers_[a] < barriers_[b];
  });
  std::vector<Reach> kept;
  std::vector<std::shared_ptr<const Fact>> kept_negatives;
  std::vector<std::uint64_t> lone_barrier(axes_->size(), UINT64_MAX);
  std::size_t lone = 0;
  for (const std::size_t i : order) {
    Reach& barrier = barriers_[i];
    const auto is_past_lone = [&](const Step& step) {
      return step.level >= lone_barrier[step.axis];
    };
    const auto hides = [&](const Reach& shorter) { return is_within(shorter, barrier); };
    const auto compared =
        std::span(kept).subspan(lone, std::min(kept.size() - lone, kBarriersCompared));
    if (std::ranges::any_of(barrier, is_past_lone) || std::ranges::any_of(compared, hides) ||
        (!kept.empty() && hides(kept.back()))) {
      continue;
    }
    if (barrier.size() == 1) {
      lone_barrier[barrier[0].axis] = barrier[0].level;
      ++lone;
    }
    kept.push_back(std::move(barrier));
    kept_negatives.push_back(std::move(negatives_[i]));
  }
  barriers_ = std::move(kept);
  negatives_ = std::move(kept_negatives);
}

// A value for each open feature that makes S a member, if there is one.
std::optional<std::vector<Value>> VersionSpace::open_values() const {
  const auto is_on_open = [&](const Step& step) {
    return axes_->is_open(axes()[step.axis].feature);
  };
  std::vector<const Fact*> alive;
  for (std::size_t i = 0; i < barriers_.size(); ++i) {
    if (std::ranges::all_of(barriers_[i], is_on_open)) alive.push_back(negatives_[i].get());
  }
  std::vector<Value> values;
  for (const std::size_t feature : axes_->open_features()) values.push_back(schema()[feature].min);
  if (!avoid_negatives(*axes_, 0, alive, values)) return std::nullopt;
  return values;
}

bool VersionSpace::has_one_member() const {
  if (is_empty_) return false;
  if (!has_positive_) return !open_values();
  if (is_anchored()) return std::ranges::all_of(ceilings(), [](auto level) { return level == 0; });
  const Listing two = members(2);
  return two.hypotheses.size() == 1 && !two.truncated;
}

std::optional<Conjunction> VersionSpace::specific() const {
  if (!has_positive_) return std::nullopt;
  const std::optional<std::vector<Value>> chosen = open_values();
  Conjunction least;
  for (std::size_t feature = 0, open = 0; feature < schema().size(); ++feature) {
    if (axes_->is_open(feature)) {
      if (!chosen) continue;
      const Value value = (*chosen)[open++];
      least.conditions.push_back({feature, ValueSet::between(value, value)});
    } else if (axes_->first_of(feature) != axes_->first_of(feature + 1)) {
      least.conditions.push_back({feature, axes_->seen()[feature]});
    }
  }
  return least;
}

Listing VersionSpace::members(std::size_t most) const {
  if (is_empty_) return {};
  Listing found = general(most);
  std::vector<Conjunction>& all = found.hypotheses;
  std::set<Conjunction> known(all.begin(), all.end());
  bool is_full = false;
  const auto note = [&](Conjunction member) {
    if (!known.insert(member).second) return;
    is_full = all.size() == most;
    if (!is_full) all.push_back(std::move(member));
  };
  if (!has_positive_) note(Conjunction::nothing());
  for (std::size_t next = 0; next < all.size() && !is_full; ++next) {
    for (std::size_t feature = 0; feature < schema().size() && !is_full; ++feature) {
      if (all[next].empty) break;
      const ValueSet allowed = allowed_values(all[next], feature, schema());
      for (ValueSet& narrower : next_narrower(*axes_, feature, allowed)) {
        Conjunction member = all[next];
        member.conditions.push_back({feature, std::move(narrower)});
        if (!is_full) note(normalised(member, schema()));
      }
    }
  }
  found.truncated = found.truncated || is_full;
  std::ranges::sort(all);
  return found;
}

bool VersionSpace::admits(const Fact& fact) const {
  if (is_empty_) return false;
  if (fact.is_positive && (is_anchored() || fact.instance.is_complete())) {
    return !is_barred(axes_->reach(fact.instance, fact.for_every));
  }
  if (!fact.is_positive && !has_positive_) return true;
  if (is_anchored()) return !axes_->reach(fact.instance, !fact.for_every).empty();
  VersionSpace narrowed = *this;
  narrowed.add(fact);
  return !narrowed.is_empty();
}

Label VersionSpace::classify(const Instance& instance) const {
  if (!is_empty_ && is_anchored() && instance.is_complete()) {
    const Reach reach = axes_->reach(instance, false);
    if (reach.empty()) return Label::kPositive;
    return is_barred(reach) ? Label::kNegative : Label::kUnknown;
  }
  const bool may_be_positive = admits({instance, true});
  return may_be_positive == admits({instance, false}) ? Label::kUnknown : label_of(may_be_positive);
}

bool VersionSpace::is_barred(const Reach& reach) const {
  return std::ranges::any_of(barriers_,
                             [&](const Reach& barrier) { return is_within(barrier, reach); });
}

std::vector<std::uint64_t> VersionSpace::ceilings() const {
  std::vector<std::uint64_t> highest(axes_->size());
  for (std::size_t i = 0; i < highest.size(); ++i) highest[i] = axes()[i].top;
  for (const Reach& barrier : barriers_) {
    if (barrier.size() > 1) break;
    if (barrier.empty() || axes_->is_open(axes()[barrier[0].axis].feature)) continue;
    highest[barrier[0].axis] = barrier[0].level - 1;
  }
  return highest;
}

}  // namespace querist
