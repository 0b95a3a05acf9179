#include "querist/formats/results/constraint_sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "querist/logic/constraints/grouping.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"

namespace querist::results {
namespace {

constexpr std::size_t kMostReasonsShown = 3;
constexpr std::size_t kLongestExampleShown = 160;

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
  if (!shown.command.empty()) {
    details.push_back({"try", shown.command, true});
  } else if (shown.example) {
    std::string example = to_text(*shown.example, schema);
    if (example.size() <= kLongestExampleShown)
      details.push_back({"refused", std::move(example), true});
  }
  return details;
}

}  // namespace

std::vector<Item> manual_entries(const std::vector<Constraint>& constraints, const Schema& schema) {
  const bool marks_certain = !std::ranges::all_of(constraints, &Constraint::certain);
  std::vector<Item> items;
  for (const ConstraintGroup& group : groups_of(constraints, schema)) {
    std::vector<const Constraint*> members;
    for (const std::size_t i : group.members) members.push_back(&constraints[i]);
    std::ranges::stable_sort(members, {}, [](const Constraint* each) {
      return std::tuple(!each->example, each->command.size());
    });
    const bool is_certain = marks_certain && std::ranges::all_of(members, &Constraint::certain);
    items.push_back({group.text, is_certain ? "certain" : "", details_of(members, schema)});
  }
  return items;
}

void add_constraint_sections(Summary& summary, const Result& result) {
  LearnedConstraints found = result.learned_constraints.value_or(LearnedConstraints{});
  // A proof covers every constraint and every value, whatever was seen on the way.
  if (result.status == Status::kExact) {
    for (Constraint& each : found.constraints) each.certain = true;
    found.never_worked.clear();
  }
  summary.sections.push_back({"Constraints", manual_entries(found.constraints, result.schema)});
  summary.sections.push_back(
      listing("Never seen to work (if one can, show how with --examples)", found.never_worked,
              [&](const Condition& values) { return Item{phrase_of(values, result.schema)}; }));
}

}  // namespace querist::results
