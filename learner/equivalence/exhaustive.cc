#include "querist/learner/equivalence/exhaustive.h"

#include <memory>

#include "querist/learner/equivalence/models.h"
#include "querist/logic/instance_list.h"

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

}  // namespace

Candidates every_instance(const Context& context) {
  return is_boolean(context.schema)
             ? every_model(context)
             : InstanceList(context.schema, InstanceList::Fastest::kFirstFeature);
}

bool has_at_most(const Context& context, std::size_t most) {
  const Candidates instances = every_instance(context);
  for (std::size_t count = 0; count <= most; ++count) {
    if (!instances()) return true;
  }
  return false;
}

}  // namespace querist::tester
