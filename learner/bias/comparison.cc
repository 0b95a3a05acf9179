#include "querist/learner/bias/comparison.h"

#include <unordered_set>

#include "querist/learner/bias/find_s.h"
#include "querist/learner/bias/rote.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/logic/bounds/language_size.h"
#include "querist/logic/instance_list.h"
#include "querist/logic/random.h"

namespace querist {

std::vector<BiasedView> compare_biases(const Table& examples, Language language,
                                       const std::vector<Example>& instances) {
  const auto view = [&](std::string name, const LearnerFactory& make, std::string assumption) {
    Context context{.schema = examples.schema,
                    .examples = {examples.rows.begin(), examples.rows.end()}};
    const std::unique_ptr<Learner> learner = make(context);
    learner->run();
    Result result = learner->result();
    result.schema = examples.schema;
    BiasedView seen{std::move(name), std::move(assumption), result.status != Status::kInconsistent};
    if (!seen.is_consistent) return seen;
    const Classifier classifier(result, instances.size());
    for (const Example& row : instances) seen.votes.push_back(classifier.vote(row.instance));
    return seen;
  };
  return {
      view("rote", rote_learner, "It assumes nothing, and so labels only what it has seen."),
      view("unbiased", unbiased_elimination,
           "Any set of instances may be the target, so half of the hypotheses cover each unseen "
           "one."),
      view(
          "candidate-elimination",
          [&](Context& context) { return candidate_elimination(context, {.language = language}); },
          "The target is a conjunction, so what all conjunctions that fit agree on is true."),
      view(
          "find-s", [&](Context& context) { return find_s(context, language); },
          "The target is a conjunction, and whatever the positives do not force is negative."),
  };
}

std::vector<Example> unseen_instances(const Table& examples, std::size_t most, std::uint64_t seed) {
  constexpr std::size_t kDrawsPerInstance = 20;
  const Schema& schema = examples.schema;
  std::unordered_set<Instance> taken;
  for (const Example& row : examples.rows) {
    if (row.label != Label::kUnknown) taken.insert(row.instance);
  }
  std::vector<Example> unseen;
  const auto take = [&](const Instance& instance) {
    if (unseen.size() < most && taken.insert(instance).second) unseen.push_back({instance});
  };
  if (examples.rows.empty() || instance_count(schema) <= most + taken.size()) {
    for_each_instance(schema, [&](const Instance& instance) {
      take(instance);
      return unseen.size() < most;
    });
    return unseen;
  }
  Random random(seed);
  for (std::size_t draw = 0; draw < kDrawsPerInstance * most && unseen.size() < most; ++draw) {
    std::vector<Value> values = examples.rows[random.below(examples.rows.size())].instance.values();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] != kUnknownValue && random.below(values.size()) >= 2) continue;
      values[i] = random.between(schema[i].min, schema[i].max);
    }
    take(Instance(std::move(values)));
  }
  return unseen;
}

}  // namespace querist
