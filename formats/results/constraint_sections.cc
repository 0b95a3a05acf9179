#include "querist/formats/results/constraint_sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "querist/logic/constraints/grouping.h"
#include "querist/logic/constraints/sentences.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"

namespace querist::results {
namespace {

constexpr std::size_t kMostReasonsShown = 3;
constexpr std::size_t kLongestExampleShown = 160;

enum class FailureKind : std::uint8_t { kRefused, kSilent, kCrashed, kHung };

FailureKind kind_of_failure(const Constraint& constraint) {
  const Outcome::Kind kind = constraint.outcome.kind;
  if (kind == Outcome::Kind::kSignal) return FailureKind::kCrashed;
  if (kind == Outcome::Kind::kTimeout) return FailureKind::kHung;
  return kind == Outcome::Kind::kExit && constraint.reason.empty() ? FailureKind::kSilent
                                                                   : FailureKind::kRefused;
}

/// The first of `members` has the example, so its reason is the one that the example draws.
std::vector<Detail> details_of(const std::vector<const Constraint*>& members,
                               const Schema& schema) {
  std::vector<Detail> details;
  std::set<std::string> reasons{""};
  for (const Constraint* member : members) {
    if (reasons.insert(member->reason).second) details.push_back({"reason", member->reason});
  }
  if (details.size() > kMostReasonsShown + 1) {
    const std::size_t left_out = details.size() - kMostReasonsShown;
    details.resize(kMostReasonsShown);
    details.push_back({"reason", fmt::format("and {} more, which the JSON has", left_out)});
  }
  const Constraint& shown = *members.front();
  if (kind_of_failure(shown) == FailureKind::kSilent)
    details.push_back({"exit", shown.outcome.detail});
  if (!shown.command.empty()) {
    details.push_back({"try", shown.command, true});
  } else if (shown.example) {
    std::string example = to_text(*shown.example, schema);
    if (example.size() <= kLongestExampleShown)
      details.push_back({"refused", std::move(example), true});
  }
  return details;
}

std::vector<ConstraintGroup> one_sentence_each(const std::vector<Constraint>& constraints,
                                               const Schema& schema) {
  std::vector<ConstraintGroup> groups;
  for (const Constraint& each : constraints)
    groups.push_back(
        {.members = {groups.size()}, .text = rule_forbidding(each.never, schema).sentence()});
  return groups;
}

std::vector<Item> manual_entries(const std::vector<Constraint>& constraints, const Result& result) {
  const Schema& schema = result.schema;
  const bool marks_certain = !std::ranges::all_of(constraints, &Constraint::certain);
  std::vector<Item> items;
  for (const ConstraintGroup& group : result.is_in_sentences
                                          ? one_sentence_each(constraints, schema)
                                          : groups_of(constraints, schema)) {
    std::vector<const Constraint*> members;
    for (const std::size_t i : group.members) members.push_back(&constraints[i]);
    std::ranges::stable_sort(members, {}, [](const Constraint* each) {
      return std::tuple(!each->example, each->command.size());
    });
    const bool is_certain = marks_certain && std::ranges::all_of(members, &Constraint::certain);
    items.push_back({group.text, is_certain ? "certain" : "", details_of(members, schema)});
    for (const Constraint* member : members) items.back().constraints.push_back(*member);
  }
  return items;
}

}  // namespace

void add_constraint_sections(Summary& summary, const Result& result) {
  LearnedConstraints found =
      form_of(result) == Form::kConstraints ? learned_constraints(result) : LearnedConstraints();
  // A proof covers every constraint and every value, whatever was seen on the way.
  if (result.status == Status::kExact) {
    for (Constraint& each : found.constraints) each.certain = true;
    found.never_worked.clear();
  }
  std::map<FailureKind, std::vector<Constraint>> by_kind;
  for (const Constraint& each : found.constraints) by_kind[kind_of_failure(each)].push_back(each);
  const bool has_others = !by_kind.empty() && by_kind.rbegin()->first != FailureKind::kRefused;
  const std::string guessed = result.status == Status::kStopped ? ", as guessed so far" : "";
  for (const auto& [kind, constraints] : by_kind) {
    constexpr std::array kTitles{"Refused", "Failed without a word", "Crashed", "Hung"};
    summary.sections.push_back(
        {(has_others ? kTitles.at(static_cast<std::size_t>(kind)) : "Constraints") + guessed,
         manual_entries(constraints, result)});
  }
  summary.sections.push_back(
      listing("The order matters; all else here is for the order of the features",
              found.order_matters, [&](const auto& pair) {
                return Item{fmt::format("{} before or after {}", result.schema[pair.first].name,
                                        result.schema[pair.second].name)};
              }));
  summary.sections.push_back(
      listing("Never seen to work (if one can, show how with --examples)", found.never_worked,
              [&](const Condition& values) { return Item{phrase_of(values, result.schema)}; }));
}

}  // namespace querist::results
