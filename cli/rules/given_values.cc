#include "querist/cli/rules/given_values.h"

#include "querist/formats/items.h"
#include "querist/logic/constraints/conversion.h"

namespace querist::cli {

void GivenValues::declare(Options& options) {
  options.texts("--given", "ITEM", items_,
                "Only instances with this: a Boolean feature's name, NAME=VALUE, or a condition "
                "such as 'Copies>=50'; may be repeated");
}

Conjunction GivenValues::conjunction(const Schema& schema) const {
  return conjunction_of_items(items_, schema);
}

Constraints GivenValues::constraints(const ConstraintsFile& rules) const {
  Constraints all = constraints_of(conjunction(rules.schema), rules.schema);
  for (const Constraint& each : rules.constraints) all.forbidden.push_back(each.never);
  return all;
}

}  // namespace querist::cli
