#pragma once

#include <functional>
#include <vector>

#include "querist/logic/constraints/relation.h"

// Relations taken apart and put together, for readers and writers.
namespace querist {

/// The relation with these sides, whose features are any of the schema's. Two features alone are
/// compared as by Relation::between(). Throws InputError where it has no meaning.
Relation relation_of(Expression left, Sign sign, Expression right, const Schema& schema);

/// Visits the parts of the left side and then of the right, each operation after its operands.
void for_each_part(const Relation& relation, const std::function<void(const Expression&)>& visit);

/// Those of its features that have a value with no number, ascending.
std::vector<std::size_t> features_with_names(const Relation& relation);
/// Whether intervals show that `expression` compares so with 0 wherever it has a value.
bool always_has(const Expression& expression, Sign sign);

/// Takes the parts that for_each_part() visits. Throws InputError where they make no relation.
class RelationBuilder {
 public:
  /// The schema must outlive it.
  explicit RelationBuilder(const Schema& schema) : schema_(schema) {}

  void add_constant(Value constant) { add(Expression(constant)); }
  void add_feature(std::size_t feature);
  void add_operation(Expression::Kind kind);
  Relation finish(Sign sign);

 private:
  void add(Expression part);

  const Schema& schema_;
  std::vector<Expression> stack_;
};

}  // namespace querist
