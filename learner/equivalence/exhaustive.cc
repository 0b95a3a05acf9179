#include "querist/learner/equivalence/exhaustive.h"

#include <memory>

#include "querist/learner/equivalence/models.h"

namespace querist::tester {
namespace {

Candidates every_model(const Context& context) {
  const std::size_t attributes = context.schema.size();
  const auto certain = std::make_shared<Models>(attributes, context.certain_rules);
  return [certain, models = ModelList(*certain, in_order(attributes))]() mutable {
    std::optional<AttributeSet> model = models.next();
    return model ? std::optional(Instance(std::move(*model))) : std::nullopt;
  };
}

Candidates every_combination(const Schema& schema) {
  std::vector<Value> first;
  for (const Feature& feature : schema) first.push_back(feature.min);
  return [&schema, values = first, is_done = false]() mutable -> std::optional<Instance> {
    if (is_done) return std::nullopt;
    Instance instance(values);
    std::size_t place = 0;
    for (; place < schema.size() && values[place] == schema[place].max; ++place) {
      values[place] = schema[place].min;
    }
    is_done = place == schema.size();
    if (!is_done) ++values[place];
    return instance;
  };
}

}  // namespace

Candidates every_instance(const Context& context) {
  return is_boolean(context.schema) ? every_model(context) : every_combination(context.schema);
}

bool has_at_most(const Context& context, std::size_t most) {
  const Candidates instances = every_instance(context);
  for (std::size_t count = 0; count <= most; ++count) {
    if (!instances()) return true;
  }
  return false;
}

}  // namespace querist::tester
