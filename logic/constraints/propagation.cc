#include "querist/logic/constraints/propagation.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "querist/logic/constraints/arithmetic/box_search.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// Positive where all of `values` are in `allowed`, and negative where none is.
Label overlap_of(const ValueSet& values, const ValueSet& allowed) {
  bool has_inside = false;
  bool has_outside = false;
  for (const Interval& each : values.intervals()) {
    const auto first = std::ranges::lower_bound(allowed.intervals(), each.min, {}, &Interval::max);
    const bool meets = first != allowed.intervals().end() && first->min <= each.max;
    has_inside = has_inside || meets;
    has_outside = has_outside || !meets || first->min > each.min || first->max < each.max;
  }
  return has_inside && has_outside ? Label::kUnknown : label_of(has_inside);
}

/// Only a relation with = or != can cut a range into many stretches.
int cost_of_enforcing(const Conjunction& never) {
  const auto is_jagged = [](const Relation& each) {
    return each.sign == Sign::kEqual || each.sign == Sign::kUnequal;
  };
  return never.relations.empty() ? 0
                                 : 1 + (std::ranges::any_of(never.relations, is_jagged) ? 1 : 0);
}

/// Joins the known members of each sum and product, so that 1 + 4 + x is described as 2 + 3 + x is.
class ConstantFolder {
 public:
  ConstantFolder(const arithmetic::Box& box, std::vector<Value>& key) : box_(box), key_(key) {}

  void describe(const Relation& relation) {
    const Value left = member(relation.left, Expression::Kind::kSum).constant;
    const Value right = member(relation.right, Expression::Kind::kSum).constant;
    key_.push_back(left - right);
  }

 private:
  using Kind = Expression::Kind;
  struct Folded {
    Value constant = 0;  // The whole value, or else the known share of a sum or product.
    bool is_known = false;
  };

  static Kind chain_of(Kind kind) { return kind == Kind::kDifference ? Kind::kSum : kind; }

  Folded member(const Expression& part, Kind chain) {
    const Folded folded = fold(part);
    if (folded.is_known || chain_of(part.kind()) == chain) return folded;
    if (part.is_operation()) key_.push_back(folded.constant);
    return {chain == Kind::kProduct ? 1 : 0};
  }

  Folded fold(const Expression& expression) {
    if (expression.is_feature()) {
      const Interval& values = box_[expression.feature()];
      if (values.min < values.max) return {};
      return {expression.numbers().at(values.min).value_or(0), true};
    }
    if (!expression.is_operation()) return {expression.constant(), true};
    const Folded x = member(expression.left(), chain_of(expression.kind()));
    const Folded y = member(expression.right(), chain_of(expression.kind()));
    const bool is_known = x.is_known && y.is_known;
    if (expression.kind() == Kind::kSum) return {x.constant + y.constant, is_known};
    if (expression.kind() == Kind::kDifference) return {x.constant - y.constant, is_known};
    if (expression.kind() == Kind::kProduct) return {x.constant * y.constant, is_known};
    if (is_known) return {floor_remainder(x.constant, y.constant), true};
    key_.insert(key_.end(), {x.constant, y.constant});
    return {};
  }

  const arithmetic::Box& box_;
  std::vector<Value>& key_;
};

void add_open_features(const Expression& expression, const arithmetic::Box& box,
                       std::vector<std::size_t>& open) {
  if (expression.is_operation()) {
    add_open_features(expression.left(), box, open);
    add_open_features(expression.right(), box, open);
  } else if (expression.is_feature() &&
             box[expression.feature()].min < box[expression.feature()].max) {
    expression.add_features_to(open);
  }
}

}  // namespace

Propagation::Propagation(const Constraints& constraints, const Schema& schema, SearchBudget& budget)
    : schema_(schema),
      forbidden_(constraints.forbidden),
      budget_(budget),
      order_(forbidden_.size()),
      naming_(schema.size()),
      is_settled_(forbidden_.size()) {
  for (const Feature& feature : schema) {
    values_.push_back(ValueSet::all_of(feature));
    box_.push_back({feature.min, feature.max});
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::erase_if(order_, [&](std::size_t i) { return forbidden_[i].empty; });
  std::ranges::stable_sort(order_, {}, [&](auto i) { return cost_of_enforcing(forbidden_[i]); });
  for (const std::size_t i : order_) {
    for (const std::size_t feature : features_of(forbidden_[i])) naming_[feature].push_back(i);
  }
}

bool Propagation::start() {
  return std::ranges::all_of(order_, [&](std::size_t i) { return enforce(i); }) && propagate(0);
}

bool Propagation::narrow(std::size_t feature, ValueSet values) {
  const std::size_t before = trail_.size();
  trail_.push_back({feature, std::move(values_[feature])});
  set(feature, std::move(values));
  return propagate(before);
}

void Propagation::set(std::size_t feature, ValueSet values) {
  box_[feature] = {values.min(), values.max()};
  values_[feature] = std::move(values);
}

void Propagation::undo_to(const Mark& mark) {
  for (; trail_.size() > mark.narrowed; trail_.pop_back()) {
    set(trail_.back().feature, std::move(trail_.back().matching));
  }
  for (; settled_.size() > mark.settled; settled_.pop_back()) is_settled_[settled_.back()] = false;
}

void Propagation::restore(const std::vector<Condition>& values,
                          std::span<const std::size_t> constraints) {
  for (const std::size_t i : restored_.value_or(order_)) is_settled_[i] = true;
  for (const std::size_t i : constraints) is_settled_[i] = false;
  restored_ = constraints;
  for (const auto& [feature, left] : values) set(feature, left);
}

bool Propagation::can_be_broken(std::size_t constraint) {
  if (is_settled_[constraint]) return false;
  open_.clear();
  related_.clear();
  for (const auto& [feature, allowed] : forbidden_[constraint].conditions) {
    const Label overlap = overlap_of(values_[feature], allowed);
    if (overlap == Label::kNegative) return false;
    if (overlap == Label::kUnknown) open_.push_back(feature);
  }
  return forbidden_[constraint].relations.empty() || relations_can_be_met(constraint);
}

bool Propagation::relations_can_be_met(std::size_t constraint) {
  for (const Relation& relation : forbidden_[constraint].relations) {
    budget_.spend(1);
    const Label met = classify(relation, box_);
    if (met == Label::kNegative) return false;
    if (met == Label::kPositive) continue;
    add_open_features(relation.left, box_, related_);
    add_open_features(relation.right, box_, related_);
  }
  for (const std::size_t feature : related_) {
    if (std::ranges::count(open_, feature) == 0) open_.push_back(feature);
  }
  return true;
}

bool Propagation::enforce(std::size_t constraint) {
  if (!can_be_broken(constraint) || open_.size() > 1) return true;
  if (open_.empty()) return false;
  const Conjunction& never = forbidden_[constraint];
  const std::size_t feature = open_.front();
  const auto own = std::ranges::find(never.conditions, feature, &Condition::feature);
  const ValueSet& before = values_[feature];
  ValueSet left;
  if (related_.empty()) {
    left = before - own->matching;
  } else {
    const auto breaking = arithmetic::values_meeting(
        never.relations, box_, feature,
        own == never.conditions.end() ? before : before & own->matching, budget_);
    if (budget_.is_spent()) return false;
    if (!breaking) {
      throw OutOfReach(fmt::format("`{}` cuts the range of {} into too many pieces; narrow it",
                                   constraint_text(never, schema_),
                                   quoted_name(schema_[feature].name)));
    }
    left = before - *breaking;
    is_settled_[constraint] = true;
    settled_.push_back(constraint);
  }
  if (left.empty()) return false;
  trail_.push_back({feature, std::move(values_[feature])});
  set(feature, std::move(left));
  return true;
}

bool Propagation::propagate(std::size_t from) {
  for (; from < trail_.size(); ++from) {
    const std::vector<std::size_t>& constraints = naming_[trail_[from].feature];
    if (!budget_.spend(constraints.size() + 1)) return false;
    if (!std::ranges::all_of(constraints, [&](std::size_t i) { return enforce(i); })) return false;
  }
  return true;
}

bool Propagation::is_uniform(std::size_t feature, const Interval& stretch) {
  ValueSet within = ValueSet::between(stretch.min, stretch.max) & values_[feature];
  if (within.empty()) return true;
  ValueSet before = std::move(values_[feature]);
  set(feature, std::move(within));
  bool is_dead = false;
  bool matters = false;
  for (const std::size_t i : naming_[feature]) {
    if (!can_be_broken(i)) continue;
    is_dead = is_dead || open_.empty();
    matters = matters || std::ranges::count(open_, feature) > 0;
  }
  set(feature, std::move(before));
  return is_dead || !matters;
}

void Propagation::describe_relations(std::size_t constraint, std::vector<Value>& key) const {
  for (const Relation& relation : forbidden_[constraint].relations) {
    const bool is_open = classify(relation, box_) == Label::kUnknown;
    key.push_back(is_open ? 1 : 0);
    if (is_open && relation.left.is_small() && relation.right.is_small()) {
      ConstantFolder(box_, key).describe(relation);
    } else if (is_open) {
      for (const std::size_t feature : relation.features()) key.push_back(box_[feature].min);
    }
  }
}

}  // namespace querist
