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
  return {families::numbered_attributes(shape.attributes), std::move(rules)};
}

KnownTarget conjunction_target(const FamilyMember& member, std::uint64_t seed) {
  constexpr std::uint64_t kUsualConditions = 5;
  const Schema schema = families::numbered_attributes(member.parameters.at("features"));
  const auto conditions =
      parameter_or(member, "conditions", std::min(kUsualConditions, schema.size()));
  return {schema, families::random_conjunction(schema, conditions, seed)};
}

KnownTarget full_conjunction_target(const FamilyMember& member, std::uint64_t seed) {
  const Schema schema = families::numbered_attributes(member.parameters.at("features"));
  return {schema, families::random_conjunction(schema, schema.size(), seed)};
}

KnownTarget chain_target(const FamilyMember& member, std::uint64_t /*seed*/) {
  const std::uint64_t attributes = member.parameters.at("attributes");
  return {families::numbered_attributes(attributes), families::chain(attributes)};
}

KnownTarget exclusive_pairs_target(const FamilyMember& member, std::uint64_t /*seed*/) {
  const std::uint64_t pairs = member.parameters.at("pairs");
  return {families::numbered_attributes(2 * pairs), families::exclusive_pairs(pairs)};
}

}  // namespace

const std::vector<TargetFamily>& target_families() {
  static const std::vector<TargetFamily> all = {
      {"random-horn", {"attributes", "rules", "premise"}, true, random_horn_target},
      {"chain", {"attributes"}, true, chain_target},
      {"exclusive-pairs", {"pairs"}, true, exclusive_pairs_target},
      {"conjunction", {"features", "conditions"}, false, conjunction_target},
      {"full-conjunction", {"features"}, false, full_conjunction_target}};
  return all;
}

}  // namespace querist
