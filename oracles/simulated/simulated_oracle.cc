#include "querist/oracles/simulated/simulated_oracle.h"

#include <algorithm>

#include "querist/logic/random.h"
#include "querist/oracles/interfaces/question.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {
namespace {

/// Each slip is drawn from the seed and the question, so a restart changes nothing.
void add_slips(const Question& question, const Simulation& simulation, Reply& reply) {
  for (std::size_t i = 0; i < reply.labels.size(); ++i) {
    const std::uint64_t seed = mix(simulation.seed, question.instances()[i].hash());
    const Label label = reply.labels[i].label;
    if (Random(seed).chance(simulation.unknown)) {
      reply.labels[i] = {Label::kUnknown};
    } else if (label != Label::kUnknown &&
               Random(mix(seed, question.request.repetition)).chance(simulation.noise)) {
      reply.labels[i] = {label_of(label == Label::kNegative)};
    }
  }
}

bool is_excused(const Instance& negative, const Question& question, const Oracle& exact) {
  if (std::ranges::count(question.excused.instances, negative) > 0) return true;
  if (!question.excused.all || !exact.implication) return false;
  // It is an intersection of positives just where it implies nothing more.
  const auto fails = [&](const Rule& rule) {
    return exact.implication->confirm(rule, question.request).verdict == Verdict::kRefuted;
  };
  const AttributeSet& x = negative.true_attributes();
  return fails(Rule::forbidding(x)) && std::ranges::all_of((~x).members(), [&](std::size_t a) {
           return fails({x, AttributeSet(x.universe(), {a})});
         });
}

bool is_counterexample(const Example& row, const Question& question, const Oracle& exact) {
  if (const Rule* rule = question.rule())
    return row.label == Label::kPositive && classify(*rule, row.instance) == Label::kNegative;
  return question.hypothesis() != nullptr && refutes(row, *question.hypothesis()) &&
         (row.label == Label::kPositive || !is_excused(row.instance, question, exact));
}

}  // namespace

std::string_view name_of(Policy policy) {
  if (policy == Policy::kRandom) return "random";
  return policy == Policy::kSmallest ? "smallest" : "largest";
}

std::optional<Policy> policy_named(std::string_view name) {
  for (const Policy policy : {Policy::kSmallest, Policy::kRandom, Policy::kLargest}) {
    if (name_of(policy) == name) return policy;
  }
  return std::nullopt;
}

Oracle simulated(Oracle exact, const Simulation& simulation) {
  if (simulation.script.empty() && simulation.noise == 0 && simulation.unknown == 0) return exact;
  if (simulation.noise > 0) exact.description.is_reliable = false;
  Simulation labelled = simulation;
  if (!exact.equivalence) labelled.script.clear();
  for (Example& row : labelled.script)
    row.label = exact.membership->classify({&row.instance, 1}, {}).front().label;
  return intercepted(std::move(exact), [labelled](const Oracle& inner, const Question& question) {
    for (const Example& row : labelled.script) {
      if (is_counterexample(row, question, inner)) return Reply{{}, refuted_by(row)};
    }
    Reply reply = ask(inner, question);
    add_slips(question, labelled, reply);
    return reply;
  });
}

}  // namespace querist
