#include "querist/oracles/simulated/teacher.h"

#include <fmt/core.h>

#include "querist/logic/random.h"

namespace querist {

std::vector<Classification> Teacher::classify(std::span<const Instance> instances,
                                              const Request& request) {
  std::vector<Classification> answers;
  answers.reserve(instances.size());
  for (const Instance& instance : instances) answers.push_back({label(instance, request)});
  return answers;
}

Oracle oracle_of(const std::shared_ptr<Teacher>& teacher, const Schema& schema,
                 std::string_view kind, std::uint64_t content) {
  return {.name = fmt::format("a simulated {} target", kind),
          .description = {.schema = schema,
                          .oracle_id = oracle_id_of(schema, kind, content),
                          .is_fast = true,
                          .is_reliable = true,
                          .honours_excusals = true,
                          .knows_envelope = true},
          .membership = teacher,
          .equivalence = teacher,
          .implication = teacher};
}

std::string oracle_id_of(const Schema& schema, std::string_view kind, std::uint64_t content) {
  const auto hash_of = [](const std::string& text) { return mix_text(text.size(), text); };
  for (const Feature& feature : schema) {
    content = mix(mix(content, hash_of(feature.name)), feature.value_count());
    for (const std::string& value : feature.values) content = mix(content, hash_of(value));
  }
  return fmt::format("{}:{:016x}", kind, content);
}

std::uint64_t hash_of(const Rule& rule) {
  return mix(mix(rule.impossible ? 1 : 2, rule.premise.hash()), rule.conclusion.hash());
}

}  // namespace querist
