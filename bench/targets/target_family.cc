#include "querist/bench/targets/target_family.h"

#include "querist/bench/families/families.h"

namespace querist {
namespace {

std::uint64_t parameter_or(const FamilyMember& member, const std::string& name,
                           std::uint64_t otherwise) {
  const auto found = member.parameters.find(name);
  return found != member.parameters.end() ? found->second : otherwise;
}

KnownTarget random_horn_target(const FamilyMember& member, std::uint64_t seed) {
  families::HornShape shape{.attributes = member.parameters.at("attributes")};
  shape.rules = parameter_or(member, "rules", shape.attributes);
  shape.max_premise =
      parameter_or(member, "premise", std::min(shape.max_premise, shape.attributes - 1));
  HornTheory rules = families::random_horn(shape, seed);
  return target_of(families::numbered_attributes(shape.attributes), std::move(rules));
}

KnownTarget conjunction_target(const FamilyMember& member, std::uint64_t seed) {
  constexpr std::uint64_t kUsualConditions = 5;
  const Schema schema = families::numbered_attributes(member.parameters.at("features"));
  const auto conditions =
      parameter_or(member, "conditions", std::min(kUsualConditions, schema.size()));
  return target_of(schema, families::random_conjunction(schema, conditions, seed));
}

KnownTarget full_conjunction_target(const FamilyMember& member, std::uint64_t seed) {
  const Schema schema = families::numbered_attributes(member.parameters.at("features"));
  return target_of(schema, families::random_conjunction(schema, schema.size(), seed));
}

KnownTarget chain_target(const FamilyMember& member, std::uint64_t /*seed*/) {
  const std::uint64_t attributes = member.parameters.at("attributes");
  return target_of(families::numbered_attributes(attributes), families::chain(attributes));
}

KnownTarget exclusive_pairs_target(const FamilyMember& member, std::uint64_t /*seed*/) {
  const std::uint64_t pairs = member.parameters.at("pairs");
  return target_of(families::numbered_attributes(2 * pairs), families::exclusive_pairs(pairs));
}

KnownTarget random_system_target(const FamilyMember& member, std::uint64_t seed) {
  families::SystemShape shape{.features = member.parameters.at("features")};
  shape.constraints = parameter_or(member, "constraints", shape.features / 2);
  shape.max_values = parameter_or(member, "values", shape.max_values);
  shape.max_conditions = parameter_or(member, "conditions", shape.max_conditions);
  families::ConstraintSystem system = families::random_system(shape, seed);
  return {.schema = std::move(system.schema), .constraints = std::move(system.constraints)};
}

}  // namespace

const std::vector<TargetFamily>& target_families() {
  static const std::vector<TargetFamily> all = {
      {"random-horn", {"attributes", "rules", "premise"}, random_horn_target},
      {"chain", {"attributes"}, chain_target},
      {"exclusive-pairs", {"pairs"}, exclusive_pairs_target},
      {"conjunction", {"features", "conditions"}, conjunction_target},
      {"full-conjunction", {"features"}, full_conjunction_target},
      {"random-constraints",
       {"features", "constraints", "values", "conditions"},
       random_system_target}};
  return all;
}

}  // namespace querist
