#include "querist/learner/constraints/conclusion.h"

#include <fmt/core.h>

#include <tuple>

#include "querist/learner/constraints/caveats.h"
#include "querist/learner/constraints/relations/restatement.h"
#include "querist/learner/constraints/relations/walk.h"
#include "querist/learner/constraints/tuning.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/simplify.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::constraints {
namespace {

constexpr const char* kStoppedRunGuesses =
    "The run has not finished, so these are guesses: they may forbid cases that work, and allow "
    "cases that do not.";

/// The refusal that shows a constraint best breaks no other, and leaves most at the first value.
auto clutter_of(const RefusedCase& refusal, const Constraints& all, const Schema& schema) {
  std::size_t changed = 0;
  for (std::size_t i = 0; i < schema.size(); ++i)
    changed += refusal.instance[i] != schema[i].min ? 1 : 0;
  const auto is_broken = [&](const Conjunction& never) { return covers(never, refusal.instance); };
  return std::tuple(refusal.message.empty(), std::ranges::count_if(all.forbidden, is_broken),
                    changed);
}

/// A refusal that breaks just one of the final constraints shows that one, whatever its cause was.
void show_by_plainest_refusals(std::vector<Constraint>& constraints, const Inquiry& inquiry) {
  std::vector<const RefusedCase*> plainest(constraints.size());
  for (const RefusedCase& refusal : inquiry.cases.refusals) {
    const auto is_broken = [&](const Constraint& each) {
      return covers(each.never, refusal.instance);
    };
    const auto broken = std::ranges::find_if(constraints, is_broken);
    if (broken == constraints.end() || std::any_of(broken + 1, constraints.end(), is_broken) ||
        (!broken->never.relations.empty() && broken->example))
      continue;
    const RefusedCase*& best = plainest[static_cast<std::size_t>(broken - constraints.begin())];
    if (best != nullptr &&
        clutter_of(*best, {}, inquiry.schema) <= clutter_of(refusal, {}, inquiry.schema))
      continue;
    best = &refusal;
    if (refusal.message.empty() && !broken->reason.empty()) continue;
    broken->reason = refusal.message;
    broken->example = refusal.instance;
  }
}

Constraint shown_by_a_refusal(const Cause& cause, const Inquiry& inquiry, const Constraints& all) {
  Constraint constraint{cause.likeliest()};
  // A constraint of an earlier result has no refusal of its own if its message has changed.
  std::vector<std::size_t> refusals = cause.refusals;
  for (std::size_t i = 0; i < inquiry.cases.refusals.size() && cause.refusals.empty(); ++i) {
    if (covers(constraint.never, inquiry.cases.refusals[i].instance)) refusals.push_back(i);
  }
  const auto best = std::ranges::min_element(refusals, {}, [&](std::size_t place) {
    const RefusedCase& refusal = inquiry.cases.refusals[place];
    // A relation shows best where it is barely broken.
    const bool is_far = cause.is_a_relation() &&
                        !is_beside_border(constraint.never, refusal.instance, inquiry.schema);
    return std::pair(is_far, clutter_of(refusal, all, inquiry.schema));
  });
  if (best == refusals.end()) return constraint;
  constraint.reason = inquiry.cases.refusals[*best].message;
  constraint.example = inquiry.cases.refusals[*best].instance;
  return constraint;
}

std::vector<Constraint> constraints_so_far(const Inquiry& inquiry,
                                           const Constraints& to_keep_apart) {
  std::vector<Constraint> constraints;
  for (const Conjunction& never : inquiry.background.forbidden)
    constraints.push_back({never, true});
  if (inquiry.cases.positives.empty() && !inquiry.cases.refusals.empty() &&
      inquiry.causes.all().empty()) {
    const RefusedCase& first = inquiry.cases.refusals.front();
    constraints.push_back({.never = {}, .reason = first.message, .example = first.instance});
  }
  for (const auto& [id, cause] : inquiry.causes.all())
    constraints.push_back(shown_by_a_refusal(cause, inquiry, to_keep_apart));
  return constraints;
}

std::string what_is_missing(std::size_t strength, std::size_t features) {
  if (strength == features)
    return "Every case that these constraints allow has worked, so none is missing.";
  if (strength == 0)
    return "Not every value that these constraints allow has been tried, so some may be missing.";
  if (strength == 1) {
    return "Every value that these constraints allow has worked at least once. A constraint on two "
           "or more features may be missing.";
  }
  return fmt::format(
      "Every {} that these constraints allow has worked at least once, so no constraint on up to "
      "{} features is missing. A longer one may be.",
      strength == 2 ? "pair of values" : fmt::format("combination of {} values", strength),
      strength);
}

bool has_wide_ranges(const Schema& schema) {
  return std::ranges::any_of(schema, [](const Feature& feature) {
    return feature.is_ordered() && feature.value_count() > tuning::kMostValuesCovered;
  });
}

Guarantee what_testing_showed(const Inquiry& inquiry, const std::vector<Constraint>& constraints,
                              const InquiryEnd& end) {
  const HeldCombinations values(
      cells_to_cover(inquiry.schema, {}, tuning::kMostValuesCoveredOnRequest));
  double most_combinations = tuning::kMostCombinations;
  for (std::size_t size = 1; size <= std::min(end.strength_wanted, inquiry.schema.size()); ++size) {
    most_combinations = std::max(most_combinations, 2 * values.count(size));
  }
  std::size_t strength = 0;
  try {
    strength = strength_of(inquiry.cases.positives, forbidden_by(constraints), inquiry.schema,
                           inquiry.schema.size(), most_combinations);
  } catch (const OutOfReach&) {
    strength = 0;
  }
  Guarantee guarantee{.kind = GuaranteeKind::kTested,
                      .statement = what_is_missing(strength, inquiry.schema.size())};
  if (strength > 0) guarantee.strength = strength;
  if (strength == 0 && end.kind == InquiryEnd::Kind::kTested && !end.is_cut_short &&
      has_wide_ranges(inquiry.schema) && inquiry.context.pool.empty()) {
    guarantee.statement =
        "Wide ranges were tried at their ends, on both sides of each fixed limit, and in between, "
        "but "
        "not at every value. "
        "A constraint on a narrow band of values may be missing.";
  }
  if (has_relations(constraints) && are_borders_tried(forbidden_by(constraints), inquiry.cases))
    guarantee.statement += " Each relation was tried on both sides of its border.";
  if (!std::ranges::all_of(constraints, &Constraint::certain)) {
    guarantee.statement +=
        " The constraints agree with every answer, but not every case that they forbid was tried.";
  }
  return guarantee;
}

/// Marks the constraints of which every instance has been refused, or is ruled out as given.
void mark_listed_constraints(std::vector<Constraint>& constraints, const Inquiry& inquiry) {
  for (Constraint& constraint : constraints) {
    if (!constraint.never.relations.empty()) continue;
    double instances = 1;
    for (std::size_t i = 0; i < inquiry.schema.size(); ++i) {
      instances *= static_cast<double>(allowed_values(constraint.never, i, inquiry.schema).count());
    }
    if (instances > static_cast<double>(inquiry.cases.refusals.size())) continue;
    const auto refused = std::ranges::count_if(
        inquiry.cases.refusals,
        [&](const RefusedCase& refusal) { return covers(constraint.never, refusal.instance); });
    constraint.certain = constraint.certain || static_cast<double>(refused) == instances;
  }
}

void say_what_is_proved(Result& result, const InquiryEnd& end, const Inquiry& inquiry) {
  result.status = Status::kExact;
  result.guarantee = {
      .kind = GuaranteeKind::kProved,
      .statement = end.kind == InquiryEnd::Kind::kListed
                       ? "Every case has an answer, and the constraints agree with them all."
                       : "The oracle confirmed that these constraints allow exactly what works."};
  if (end.kind == InquiryEnd::Kind::kListed && !inquiry.cases.positives.empty())
    result.guarantee.strength = inquiry.schema.size();
  if (end.guarantee) result.guarantee = *end.guarantee;
  for (Constraint& constraint : learned_constraints(result).constraints) constraint.certain = true;
}

/// Then the constraints only describe the way from those cases, however many others work.
bool allows_only_the_examples(const Constraints& constraints, const Inquiry& inquiry,
                              const InquiryEnd& end) {
  if (inquiry.cases.positives.size() != end.positives_given) return false;
  ConstraintSolver solver(inquiry.schema, constraints);
  for (const Instance& positive : inquiry.cases.positives)
    solver.forbid(only(positive, inquiry.schema));
  return !solver.allows({});
}

}  // namespace

Result interim_result(const Inquiry& inquiry) {
  Result result{.learner = "constraints"};
  result.findings = LearnedConstraints{constraints_so_far(inquiry, {})};
  result.guarantee.statement = kStoppedRunGuesses;
  return result;
}

Result final_result(const Inquiry& inquiry, const InquiryEnd& end) {
  using Kind = InquiryEnd::Kind;
  Result result{.learner = "constraints"};
  std::vector<Constraint> constraints =
      simplified(constraints_so_far(inquiry, inquiry.working.constraints()), inquiry.schema);
  if (inquiry.relates) state_equalities(constraints, inquiry.schema);
  join_single_values(constraints, inquiry.schema);
  std::ranges::sort(constraints, {}, [](const Constraint& each) {
    return std::pair(features_of(each.never).size(), each.never);
  });
  show_by_plainest_refusals(constraints, inquiry);
  if (!inquiry.has_guessed_values) mark_listed_constraints(constraints, inquiry);
  result.findings = LearnedConstraints{constraints};
  if (end.kind == Kind::kListed || end.kind == Kind::kCertified) {
    say_what_is_proved(result, end, inquiry);
    return result;
  }
  learned_constraints(result).never_worked = inquiry.cases.values_that_never_worked();
  if (end.kind != Kind::kStopped)
    result.status = end.kind == Kind::kTested ? Status::kApproximate : Status::kUndetermined;
  if (inquiry.cases.positives.empty()) {
    if (end.kind == Kind::kStopped) return result;
    result.status = Status::kUndetermined;
    result.notes.push_back(
        fmt::format("None of {} worked. Give one case that works with {}: a table with a "
                    "column for each feature, and one row.",
                    counted(inquiry.cases.labels.size(), "case"), setting_names().examples));
    return result;
  }
  if (!inquiry.has_guessed_values)
    result.guarantee = what_testing_showed(inquiry, constraints, end);
  if (end.kind == Kind::kStopped)
    result.guarantee.statement =
        fmt::format("{} {}", kStoppedRunGuesses, result.guarantee.statement);
  result.notes = caveats_on(forbidden_by(constraints), inquiry);
  if (end.is_cut_short)
    result.notes.emplace_back(
        "The relations here were too hard to test in full, so some of the usual tests were left "
        "out.");
  if (end.kind == Kind::kTested &&
      allows_only_the_examples(forbidden_by(constraints), inquiry, end)) {
    result.status = Status::kUndetermined;
    result.notes.push_back(fmt::format(
        "These constraints allow only the {} that you gave: no other case that was tried worked. "
        "If others do work, give a few more with {}, as unlike each other as you can.",
        end.positives_given == 1 ? "one example" : counted(end.positives_given, "example"),
        setting_names().examples));
  }
  if (end.guarantee) {
    result.guarantee.statement += " " + end.guarantee->statement;
    result.guarantee.pac = end.guarantee->pac;
  }
  if (end.kind == Kind::kFitted) {
    result.notes.emplace_back(
        "These are short constraints that fit the examples. Others fit too, and there was no "
        "oracle to ask.");
  }
  return result;
}

}  // namespace querist::constraints
