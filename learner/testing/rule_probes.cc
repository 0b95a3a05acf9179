#include "querist/learner/testing/rule_probes.h"

#include <algorithm>
#include <memory>
#include <queue>

#include "querist/learner/testing/models.h"
#include "querist/logic/canonical_basis.h"

namespace querist::tester {
namespace {

/// Makes the probes of one rule, in the order in which to ask them.
class ProbeMaker {
 public:
  /// In `others`, the rule is switched off.
  ProbeMaker(const Trial& trial, const ClosureIndex& others, const Rule& rule)
      : trial_(trial), others_(others), rule_(rule), order_(in_order(trial.attributes())) {
    // The same order for every hypothesis, so that a rule that stays keeps most of its probes.
    Random(mix(trial.context().seed, rule.premise.hash())).shuffle(order_);
  }

  std::deque<AttributeSet> make() && {
    const std::optional<AttributeSet> least = others_.close(rule_.premise);
    if (!least) return {};
    add(*least);
    if (rule_.impossible) {
      add_maximal(*least, std::nullopt);
      add_neighbours(*least, ~*least);
      add_mutual();
    } else {
      for (const std::size_t missing : rule_.conclusion - *least) add_maximal(*least, missing);
      // A positive cut down to the premise's closure is a positive still, and breaks the rule still.
      const auto whole = others_.close(*least | rule_.conclusion);
      add_neighbours(*least, (whole ? *whole : AttributeSet::full(trial_.attributes())) - *least);
    }
    return std::move(probes_);
  }

 private:
  void add(const AttributeSet& probe) {
    if (rule_.is_broken_by(probe)) probes_.push_back(probe);
  }

  void add_maximal(const AttributeSet& least, std::optional<std::size_t> avoided) {
    AttributeSet covered = least;
    for (const std::size_t attribute : order_) {
      if (covered.contains(attribute)) continue;
      trial_.context().checkpoint();
      const std::optional<AttributeSet> start = others_.close(least.with(attribute));
      if (!start || (avoided && start->contains(*avoided))) continue;
      std::vector<std::size_t> uncovered_first = order_;
      std::ranges::stable_partition(uncovered_first, [&](auto a) { return !covered.contains(a); });
      const AttributeSet probe = grown(others_, *start, uncovered_first, avoided);
      covered |= probe;
      add(probe);
    }
  }

  void add_neighbours(const AttributeSet& least, const AttributeSet& additions) {
    for (const std::size_t attribute : order_) {
      if (!additions.contains(attribute)) continue;
      if (const auto probe = others_.close(least.with(attribute))) add(*probe);
    }
  }

  // Where A and B need each other, each looks impossible alone, and each rule hides the other.
  void add_mutual() {
    for (const Rule& other : others_.rules()) {
      if (other.impossible && (other.premise - rule_.premise).count() == 1 &&
          (rule_.premise - other.premise).count() == 1) {
        const auto both = closure(trial_.context().certain_rules, rule_.premise | other.premise);
        if (both) add(*both);
      }
    }
  }

  const Trial& trial_;
  const ClosureIndex& others_;
  const Rule& rule_;
  std::vector<std::size_t> order_;
  std::deque<AttributeSet> probes_;
};

class ProbeQueue {
 public:
  ProbeQueue(const Trial& trial, std::unordered_map<AttributeSet, std::size_t>& spent)
      : trial_(trial), spent_(spent), theory_(trial.attributes()) {
    const ClosureIndex certain(trial.attributes(), trial.context().certain_rules);
    for (Rule& rule : shortened(canonical_basis(*trial.rules()))) {
      if (certain.entails(rule)) continue;
      const std::size_t priority = spent_[rule.premise];
      turns_.emplace(priority, theory_.add(std::move(rule)));
    }
    probes_.resize(turns_.size());
    for (const Rule& rule : certain.rules()) theory_.add(rule);
  }

  std::optional<Instance> next() {
    while (!turns_.empty()) {
      const auto [priority, place] = turns_.top();
      turns_.pop();
      std::deque<AttributeSet>& probes = probes_of(place);
      if (probes.empty()) continue;
      Instance probe(std::move(probes.front()));
      probes.pop_front();
      const bool is_new = trial_.evidence().find(probe) == nullptr;
      if (is_new) ++spent_[theory_.rules()[place].premise];
      turns_.emplace(priority + (is_new ? 1 : 0), place);
      return probe;
    }
    return std::nullopt;
  }

 private:
  using Turn = std::pair<std::size_t, std::size_t>;  // Probes spent on a rule, and its place.

  std::deque<AttributeSet>& probes_of(std::size_t place) {
    if (!probes_[place]) {
      theory_.set_enabled(place, false);
      probes_[place] = ProbeMaker(trial_, theory_, theory_.rules()[place]).make();
      theory_.set_enabled(place, true);
    }
    return *probes_[place];
  }

  const Trial& trial_;
  std::unordered_map<AttributeSet, std::size_t>& spent_;
  ClosureIndex theory_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  std::vector<std::optional<std::deque<AttributeSet>>> probes_;
};

}  // namespace

Candidates RuleProbes::of(const Trial& trial) {
  // Many a hypothesis is refuted before its first probe, so the basis is computed only then.
  return [this, &trial, queue = std::shared_ptr<ProbeQueue>()]() mutable {
    if (!queue) queue = std::make_shared<ProbeQueue>(trial, spent_);
    return queue->next();
  };
}

}  // namespace querist::tester
