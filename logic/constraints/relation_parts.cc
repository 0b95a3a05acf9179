#include "querist/logic/constraints/relation_parts.h"

#include <fmt/core.h>

#include <utility>

#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"

namespace querist {
namespace {

void visit_postfix(const Expression& whole, const std::function<void(const Expression&)>& visit) {
  if (whole.is_operation()) {
    visit_postfix(whole.left(), visit);
    visit_postfix(whole.right(), visit);
  }
  visit(whole);
}

}  // namespace

Relation relation_of(Expression left, Sign sign, Expression right, const Schema& schema) {
  if (!has_right_side(sign)) right = Expression(0);
  if (left.is_feature() && right.is_feature()) {
    if (auto both = Relation::between(left.feature(), sign, right.feature(), schema)) return *both;
    throw InputError(
        fmt::format("\"{}\" and \"{}\" cannot be compared so: that takes numbers in both, or the "
                    "same ordered values, or for = and != two lists of names",
                    schema[left.feature()].name, schema[right.feature()].name));
  }
  Relation relation{std::move(left), sign, std::move(right)};
  for (const std::size_t i : relation.features()) {
    if (schema[i].kind == FeatureKind::kBoolean || schema[i].is_numeric()) continue;
    throw InputError(
        fmt::format("\"{}\" cannot serve in arithmetic, since its values are not whole numbers",
                    schema[i].name));
  }
  return relation;
}

void for_each_part(const Relation& relation, const std::function<void(const Expression&)>& visit) {
  visit_postfix(relation.left, visit);
  visit_postfix(relation.right, visit);
}

std::vector<std::size_t> features_with_names(const Relation& relation) {
  std::vector<std::size_t> features;
  for_each_part(relation, [&](const Expression& part) {
    if (part.is_feature() && part.numbers().has_name_in(part.numbers().values())) {
      part.add_features_to(features);
    }
  });
  return features;
}

bool always_has(const Expression& expression, Sign sign) {
  const Relation otherwise = Relation{expression, sign}.negated();
  const std::vector<std::size_t> features = otherwise.features();
  const Instance open(std::vector(features.empty() ? 0 : features.back() + 1, kUnknownValue));
  return classify(otherwise, open) == Label::kNegative;
}

void RelationBuilder::add(Expression part) {
  if (part.size() > limits::kRelationParts || stack_.size() > limits::kRelationParts) {
    throw InputError(
        fmt::format("a side of a relation is past the limit of {} numbers, features and operators",
                    limits::kRelationParts));
  }
  stack_.push_back(std::move(part));
}

void RelationBuilder::add_feature(std::size_t feature) {
  if (feature >= schema_.size()) throw InputError("a relation names a feature that does not exist");
  add(Expression::of(feature, schema_));
}

void RelationBuilder::add_operation(Expression::Kind kind) {
  if (stack_.size() < 2) throw InputError("an operator in a relation lacks an operand");
  Expression whole = Expression::of(kind, stack_[stack_.size() - 2], stack_.back());
  stack_.resize(stack_.size() - 2);
  add(std::move(whole));
}

Relation RelationBuilder::finish(Sign sign) {
  if (stack_.size() != 2) throw InputError("a relation does not have two sides");
  const std::vector<Expression> sides = std::exchange(stack_, {});
  return relation_of(sides[0], sign, sides[1], schema_);
}

}  // namespace querist
