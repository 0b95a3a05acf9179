#include "querist/learner/equivalence/rule_probes.h"

#include <algorithm>
#include <memory>

#include "querist/learner/equivalence/models.h"
#include "querist/logic/canonical_basis.h"

namespace querist::tester {
namespace {

// One maximal instance may just have missed what the premise needs.
constexpr std::size_t kQuickProbesOfFalse = 2;

/// Makes the probes of one rule, in the order in which to ask them.
class ProbeMaker {
 public:
  using Probes = std::deque<AttributeSet>;

  /// In `others`, the rule is left out. It must not follow from them.
  ProbeMaker(const TestedHypothesis& tested, const Models& others, const Rule& rule)
      : tested_(tested),
        others_(others),
        rule_(rule),
        least_(*others.close(rule.premise)),
        whole_(rule.impossible
                   ? AttributeSet::full(tested.attributes())
                   : others.close(least_ | rule.conclusion).value_or(least_ | rule.conclusion)),
        order_(in_order(tested.attributes())) {
    // The same order for every hypothesis, so that a rule that stays keeps most of its probes.
    Random(mix(tested.context().seed, rule.premise.hash())).shuffle(order_);
  }

  Probes quick(std::unordered_set<AttributeSet>& history) && {
    // An old probe speaks for this rule only if no other rule accounts for its "no".
    std::vector<AttributeSet> withstood;
    for (const AttributeSet& old : history) {
      if (tested_.known().find(Instance(old)) != nullptr && rule_.is_broken_by(old) &&
          others_.close(old) == old) {
        withstood.push_back(old);
      }
    }
    if (rule_.impossible && withstood.size() < kQuickProbesOfFalse) {
      add_maximal(least_, std::nullopt, kQuickProbesOfFalse);
    }
    for (const std::size_t missing : rule_.conclusion - least_) {
      const AttributeSet nearly = all_but(missing);
      const auto tried_it = [&](const AttributeSet& old) { return (old & whole_) == nearly; };
      if (std::ranges::none_of(withstood, tried_it)) add(others_.grown(nearly, order_, missing));
    }
    history.insert(probes_.begin(), probes_.end());
    return std::move(probes_);
  }

  Probes thorough() && {
    add_shorter_premises();
    // What a positive shares with the premise's closure is positive too, and still breaks the rule.
    // So only the maximal probes look beyond that closure, for a target that is not Horn.
    const AttributeSet conclusions = rule_.conclusion - least_;
    for (const std::size_t missing : conclusions) add(all_but(missing));
    add(least_);
    if (rule_.impossible) add_maximal(least_, std::nullopt, order_.size());
    add_neighbours();
    if (rule_.impossible) add_mutual();
    for (const std::size_t missing : conclusions) {
      add_maximal(all_but(missing), missing, order_.size());
    }
    return std::move(probes_);
  }

 private:
  void add(const AttributeSet& probe) {
    if (rule_.is_broken_by(probe)) probes_.push_back(probe);
  }

  // These the hypothesis accepts. Once its characteristic models are known, none is left to ask.
  void add_shorter_premises() {
    for (const std::size_t attribute : rule_.premise) {
      const std::optional<AttributeSet> probe = others_.close(rule_.premise.without(attribute));
      if (probe && !tested_.known().is_intersection_of_positives(*probe)) probes_.push_back(*probe);
    }
  }

  /// As much of the premise's closure as can do without `missing`.
  [[nodiscard]] AttributeSet all_but(std::size_t missing) const {
    return others_.grown(least_, whole_.members(), missing);
  }

  void add_maximal(const AttributeSet& base, std::optional<std::size_t> missing, std::size_t most) {
    AttributeSet covered = base;
    for (const std::size_t attribute : order_) {
      if (covered.contains(attribute)) continue;
      tested_.context().checkpoint();
      const std::optional<AttributeSet> start = others_.with(base, attribute);
      if (!start || (missing && start->contains(*missing))) continue;
      std::vector<std::size_t> uncovered_first = order_;
      std::ranges::stable_partition(uncovered_first, [&](auto a) { return !covered.contains(a); });
      const AttributeSet probe = others_.grown(*start, uncovered_first, missing);
      covered |= probe;
      add(probe);
      if (--most == 0) return;
    }
  }

  void add_neighbours() {
    for (const std::size_t attribute : order_) {
      if (!whole_.contains(attribute) || least_.contains(attribute)) continue;
      if (const auto probe = others_.with(least_, attribute)) add(*probe);
    }
  }

  // Where A and B need each other, each looks impossible alone, and each rule hides the other.
  void add_mutual() {
    for (const Rule& other : others_.rules()) {
      if (other.impossible && (other.premise - rule_.premise).count() == 1 &&
          (rule_.premise - other.premise).count() == 1) {
        const auto both = closure(tested_.context().certain_rules, rule_.premise | other.premise);
        if (both) add(*both);
      }
    }
  }

  const TestedHypothesis& tested_;
  const Models& others_;
  const Rule& rule_;
  AttributeSet least_;  // The closure of the premise without the rule,
  AttributeSet whole_;  // and with it.
  std::vector<std::size_t> order_;
  Probes probes_;
};

/// The shortest rules that say what is not certain, and after them the certain rules.
HornTheory rules_to_probe(const TestedHypothesis& tested) {
  const HornTheory& certain = tested.context().certain_rules;
  const ClosureIndex index(tested.attributes(), certain);
  HornTheory rules = shortened(canonical_basis(*tested.rules()));
  std::erase_if(rules, [&](const Rule& rule) { return index.entails(rule); });
  rules.insert(rules.end(), certain.begin(), certain.end());
  return rules;
}

class ProbeQueue {
 public:
  /// With a history it makes the quick probes, and without one the thorough ones.
  ProbeQueue(const TestedHypothesis& tested, RuleProbes::History* history)
      : tested_(tested), history_(history), theory_(tested.attributes(), rules_to_probe(tested)) {
    const std::size_t guessed = theory_.rules().size() - tested.context().certain_rules.size();
    for (std::size_t place = 0; place < guessed; ++place) turns_.push_back({place});
  }

  std::optional<Instance> next() {
    while (!turns_.empty()) {
      Turn turn = std::move(turns_.front());
      turns_.pop_front();
      if (!turn.probes) turn.probes = probes_of(turn.place);
      if (turn.probes->empty()) continue;
      Instance probe(std::move(turn.probes->front()));
      turn.probes->pop_front();
      turns_.push_back(std::move(turn));
      return probe;
    }
    return std::nullopt;
  }

 private:
  struct Turn {
    std::size_t place = 0;
    std::optional<ProbeMaker::Probes> probes;
  };

  ProbeMaker::Probes probes_of(std::size_t place) {
    const Rule& rule = theory_.rules()[place];
    theory_.leave_out(place);
    const std::optional<AttributeSet> least = theory_.close(rule.premise);
    if (!least || !rule.is_broken_by(*least)) return {};
    ProbeMaker maker(tested_, theory_, rule);
    return history_ != nullptr ? std::move(maker).quick((*history_)[rule.premise])
                               : std::move(maker).thorough();
  }

  const TestedHypothesis& tested_;
  RuleProbes::History* history_;
  Models theory_;
  std::deque<Turn> turns_;
};

}  // namespace

Candidates RuleProbes::of(const TestedHypothesis& tested, bool is_thorough) {
  // Many a hypothesis is refuted before its first probe, so the basis is computed only then.
  return [&tested, history = is_thorough ? nullptr : &history_,
          queue = std::shared_ptr<ProbeQueue>()]() mutable {
    if (!queue) queue = std::make_shared<ProbeQueue>(tested, history);
    return queue->next();
  };
}

}  // namespace querist::tester
