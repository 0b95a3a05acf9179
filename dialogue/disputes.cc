#include "querist/dialogue/disputes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "querist/learner/constraints/partial/knowledge.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/implication.h"

namespace querist {
namespace {

/// A forbidden combination, with the answer or the given example that it comes from, if any.
struct SaidNever {
  Conjunction never;
  const Answer* answer = nullptr;
  const Example* given = nullptr;

  [[nodiscard]] bool is_a_rule() const {
    if (answer == nullptr) return given == nullptr;
    return answer->combination ? reads_as_a_rule(never, answer->put_as) : !answer->example;
  }
};

Constraints nevers_of(const std::vector<SaidNever>& said) {
  Constraints constraints;
  for (const SaidNever& each : said) constraints.forbidden.push_back(each.never);
  return constraints;
}

bool is_no_to_a_range(const Answer& answer) {
  return answer.put_as == PutAs::kEach && answer.verdict == Verdict::kNoneFound;
}

void add_once(const Answer& answer, std::vector<Answer>& answers) {
  const auto place = std::ranges::lower_bound(answers, answer.id, {}, &Answer::id);
  if (place == answers.end() || place->id != answer.id) answers.insert(place, answer);
}

class DisputeSearch {
 public:
  DisputeSearch(std::span<const Answer> answers, const GivenFacts& given_facts)
      : given_facts_(given_facts), features_(declared_features(given_facts)) {
    for (const Answer& answer : answers) {
      if (answer.is_retracted) continue;
      answers_.push_back(&answer);
      for (Conjunction& never : said_by(answer).never.forbidden) {
        nevers_.push_back({std::move(never), &answer});
      }
    }
    for (const Example& example : given_facts.examples) {
      for (Conjunction& never : said_by({.example = example}).never.forbidden) {
        nevers_.push_back({std::move(never), nullptr, &example});
      }
    }
    for (const Conjunction& never : given_facts.constraints.forbidden) nevers_.push_back({never});
    for (const SaidNever& each : nevers_) {
      if (each.is_a_rule() || !is_a_whole_case(each.never)) {
        wider_.push_back(each);
      } else {
        refused_cases_.try_emplace(each.never, &each);
      }
    }
  }

  std::vector<ClashingFacts> disputes() {
    for (const Answer* answer : answers_) {
      std::optional<Conjunction> possible = said_by(*answer).possible;
      if (!possible || possible->empty) continue;
      if (answer->put_as == PutAs::kEach)
        possible = allowed().impossible_point(*answer->combination);
      if (possible) add_if_forbidden(*possible, {.answers = {*answer}});
    }
    for (const Example& example : given_facts_.examples) {
      const std::optional<Conjunction> possible = said_by({.example = example}).possible;
      if (possible && !possible->empty) add_if_forbidden(*possible, {.given = {example}});
    }
    add_ranges_with_no_culprit();
    for (ClashingFacts& dispute : found_) {
      if (!dispute.rule) continue;
      for (const Answer& answer : resting_on(*dispute.rule, dispute.answers)) {
        add_once(answer, dispute.answers);
      }
    }
    std::erase_if(found_, [](const ClashingFacts& each) { return each.answers.empty(); });
    std::ranges::stable_partition(found_, [](const auto& each) { return each.rule.has_value(); });
    return std::move(found_);
  }

  /// What those who hold `rule` said because of it, and that nothing else bears out.
  [[nodiscard]] std::vector<Answer> resting_on(const Conjunction& rule,
                                               const std::vector<Answer>& against) const {
    std::set<std::string> holders;
    for (const SaidNever& each : nevers_) {
      const bool is_about_it =
          subsumes(each.never, rule) || (against.empty() && subsumes(rule, each.never));
      if (each.answer != nullptr && is_about_it) holders.insert(each.answer->giver);
    }
    const bool is_own_doubt = std::ranges::all_of(
        against, [&](const Answer& each) { return holders.contains(each.giver); });
    const Constraints standing = rules_beside(rule, holders, is_own_doubt);
    partial::Possibilities without(features_, standing);
    partial::Possibilities with(features_, standing);
    with.forbid(rule);

    std::vector<Answer> resting;
    for (const Answer* answer : answers_) {
      const auto rests = [&](const Conjunction& never) {
        return subsumes(never, rule) || (without.allows(never) && !with.allows(never));
      };
      const bool is_its_range = is_no_to_a_range(*answer) &&
                                with.impossible_point(*answer->combination) &&
                                !without.impossible_point(*answer->combination);
      if (holders.contains(answer->giver) &&
          (is_its_range || std::ranges::any_of(said_by(*answer).never.forbidden, rests))) {
        resting.push_back(*answer);
      }
    }
    return resting;
  }

 private:
  [[nodiscard]] Assertion said_by(const Answer& answer) const {
    return assertion_of(answer, given_facts_.schema, features_);
  }

  [[nodiscard]] bool is_a_whole_case(const Conjunction& values) const {
    const auto varies = [](const Feature& each) { return each.value_count() > 1; };
    return has_single_values(values) &&
           std::ssize(values.conditions) == std::ranges::count_if(features_, varies);
  }

  partial::Possibilities& allowed() {
    return allowed_ ? *allowed_ : allowed_.emplace(features_, nevers_of(nevers_));
  }

  /// A whole case is looked up, and needs no search among the many others that were refused.
  void add_if_forbidden(const Conjunction& possible, ClashingFacts dispute) {
    const auto may_forbid = [&](const SaidNever& each) {
      return partial::forbids_all(each.never, possible, features_);
    };
    if (!is_a_whole_case(possible)) {
      if (!allowed().allows(possible))
        add_dispute(possible, needed(nevers_, needed_of_all_), std::move(dispute));
    } else if (std::ranges::any_of(wider_, may_forbid)) {
      add_dispute(possible, needed(wider_, needed_of_wider_), std::move(dispute));
    } else if (const auto same = refused_cases_.find(possible); same != refused_cases_.end()) {
      add_dispute(possible, {*same->second}, std::move(dispute));
    }
  }

  /// What stands if `rule` falls. Where another person overrules it, the rules that its holders
  /// confirmed as its consequences fall too. After one person's slip, those stand.
  [[nodiscard]] Constraints rules_beside(const Conjunction& rule,
                                         const std::set<std::string>& holders,
                                         bool is_own_doubt) const {
    std::vector<SaidNever> standing;
    Constraints theirs;
    for (const SaidNever& each : nevers_) {
      if (each.answer == nullptr || !holders.contains(each.answer->giver)) {
        standing.push_back(each);
      } else if (each.is_a_rule() && !subsumes(each.never, rule)) {
        theirs.forbidden.push_back(each.never);
      }
    }
    Constraints rules = nevers_of(standing);
    for (auto each = theirs.forbidden.begin(); each != theirs.forbidden.end(); ++each) {
      Constraints others = rules;
      others.forbidden.push_back(rule);
      others.forbidden.insert(others.forbidden.end(), each + 1, theirs.forbidden.end());
      if (is_own_doubt || ConstraintSolver(features_, others).allows(*each)) {
        rules.forbidden.push_back(*each);
      }
    }
    return rules;
  }

  /// `nevers` without those that the others imply. Single answers go first, and then long rules.
  /// They are worked out once, and left in `kept`.
  const std::vector<SaidNever>& needed(const std::vector<SaidNever>& nevers,
                                       std::vector<SaidNever>& kept) {
    if (!kept.empty()) return kept;
    std::vector<SaidNever> ordered = nevers;
    std::ranges::stable_sort(ordered, {}, [](const SaidNever& each) {
      return std::tuple(each.answer != nullptr, !each.is_a_rule(), features_of(each.never).size());
    });
    ConstraintSolver solver(features_);
    std::vector<ConstraintSolver::Switch> on;
    for (const SaidNever& each : ordered) on.push_back(solver.forbid_when_on(each.never));
    for (; !ordered.empty(); ordered.pop_back()) {
      const ConstraintSolver::Switch own = on.back();
      on.pop_back();
      const bool is_needed =
          ordered.back().answer == nullptr || solver.allows(ordered.back().never, on);
      solver.fix(own, is_needed);
      if (is_needed) kept.push_back(ordered.back());
    }
    return kept;
  }

  /// The one of `against` that is in question, given who says the opposite.
  [[nodiscard]] std::optional<Conjunction> rule_to_blame(std::vector<SaidNever> against,
                                                         const Answer& yes) const {
    if (against.size() > 1) {
      std::vector<SaidNever> own = nevers_;
      std::erase_if(own, [&](const SaidNever& each) {
        return each.answer != nullptr && each.answer->giver != yes.giver;
      });
      ConstraintSolver by_own(features_, nevers_of(own));
      std::erase_if(against, [&](const SaidNever& each) { return !by_own.allows(each.never); });
    }
    if (against.size() != 1 || against.front().answer == nullptr ||
        against.front().answer->example) {
      return std::nullopt;
    }
    return against.front().never;
  }

  void add_dispute(const Conjunction& possible, const std::vector<SaidNever>& rules,
                   ClashingFacts dispute) {
    std::vector<SaidNever> against;
    for (const std::size_t place : constraints_against(possible, nevers_of(rules), features_)) {
      against.push_back(rules[place]);
    }
    if (!dispute.answers.empty()) dispute.rule = rule_to_blame(against, dispute.answers.front());
    if (dispute.rule) {
      const auto same = std::ranges::find(found_, dispute.rule, &ClashingFacts::rule);
      if (same != found_.end()) return add_once(dispute.answers.front(), same->answers);
      against.clear();
    }
    for (const SaidNever& each : against) {
      if (each.answer != nullptr) {
        add_once(*each.answer, dispute.answers);
      } else if (each.given != nullptr) {
        dispute.given.push_back(*each.given);
      } else {
        dispute.given_constraints.forbidden.push_back(each.never);
      }
    }
    found_.push_back(std::move(dispute));
  }

  /// A range that got a no, though each of its values got a yes.
  void add_ranges_with_no_culprit() {
    std::vector<const Answer*> yeses;
    std::vector<Conjunction> boxes;
    for (const Answer* answer : answers_) {
      const std::optional<Conjunction> possible = said_by(*answer).possible;
      if (!possible || possible->empty) continue;
      yeses.push_back(answer);
      boxes.push_back(
          partial::box_shown_by(answer->combination.value_or(*possible), answer->put_as));
    }
    for (const Answer* answer : answers_) {
      if (!is_no_to_a_range(*answer)) continue;
      const auto holders = partial::holders_of(*answer->combination, boxes);
      if (!holders) continue;
      ClashingFacts& dispute = found_.emplace_back(ClashingFacts{.answers = {*answer}});
      for (const std::size_t place : *holders) add_once(*yeses[place], dispute.answers);
    }
  }

  const GivenFacts& given_facts_;
  const Schema& features_;
  std::vector<const Answer*> answers_;
  std::vector<SaidNever> nevers_;
  std::map<Conjunction, const SaidNever*> refused_cases_;
  std::vector<SaidNever> wider_;  // All other nevers.
  std::vector<SaidNever> needed_of_all_;
  std::vector<SaidNever> needed_of_wider_;
  std::optional<partial::Possibilities> allowed_;
  std::vector<ClashingFacts> found_;
};

}  // namespace

std::vector<ClashingFacts> disputes_among(std::span<const Answer> answers,
                                          const GivenFacts& given_facts) {
  return DisputeSearch(answers, given_facts).disputes();
}

std::vector<Answer> answers_resting_on(const Conjunction& never, std::span<const Answer> answers,
                                       const GivenFacts& given_facts) {
  return DisputeSearch(answers, given_facts).resting_on(never, {});
}

bool is_between_people(const ClashingFacts& dispute) {
  return std::ranges::any_of(dispute.answers, [&](const Answer& answer) {
    return answer.giver != dispute.answers.front().giver;
  });
}

}  // namespace querist
