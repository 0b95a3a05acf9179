#include "querist/logic/constraints/spelling_out.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "querist/logic/constraints/arithmetic/box_search.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// Halves the feature with fewest values until one is left open, whose values are then listed.
class RelationSpeller {
 public:
  RelationSpeller(const Conjunction& never, const Schema& schema)
      : never_(never), schema_(schema), box_(schema.size()) {
    for (const std::size_t feature : features_of({.relations = never.relations})) {
      left_.push_back({feature, allowed_values(never, feature, schema)});
    }
  }

  std::optional<std::vector<Constraint>> run() {
    if (!spell()) return std::nullopt;
    found_ = merged(std::move(found_), schema_);
    if (found_.size() > kMostSpeltOut) return std::nullopt;
    return std::move(found_);
  }

 private:
  static constexpr std::uint64_t kMostSteps = 5'000'000;
  static constexpr std::size_t kMostIntervals = 10 * kMostSpeltOut;

  bool spell() {
    if (!budget_.spend(left_.size())) return false;
    std::vector<Condition*> open;
    for (Condition& each : left_) {
      box_[each.feature] = {each.matching.min(), each.matching.max()};
      if (each.matching.min() < each.matching.max()) open.push_back(&each);
    }
    const Label met = arithmetic::classify_all(never_.relations, box_);
    if (met != Label::kUnknown) return met == Label::kNegative || emit();
    auto& [feature, values] =
        *std::ranges::min(open, {}, [](const Condition* each) { return each->matching.count(); });
    const ValueSet whole = values;
    bool is_done = false;
    if (open.size() == 1) {
      auto meeting = arithmetic::values_meeting(never_.relations, box_, feature, whole, budget_);
      if (!meeting) return false;
      values = std::move(*meeting);
      is_done = values.empty() || emit();
    } else {
      const ValueSet lower =
          ValueSet::between(whole.min(), std::midpoint(whole.min(), whole.max()));
      values = whole & lower;
      is_done = spell();
      values = whole - lower;
      is_done = is_done && spell();
    }
    values = whole;
    return is_done;
  }

  bool emit() {
    Conjunction box{never_.conditions};
    std::size_t most = 1;
    for (const Condition& each : left_) {
      box.conditions.push_back(each);
      most = std::max(most, each.matching.intervals().size());
    }
    found_.push_back({normalised(std::move(box), schema_)});
    intervals_ += most;
    return intervals_ <= kMostIntervals;
  }

  const Conjunction& never_;
  const Schema& schema_;
  arithmetic::Box box_;
  std::vector<Condition> left_;
  SearchBudget budget_{kMostSteps};
  std::vector<Constraint> found_;
  std::size_t intervals_ = 0;
};

}  // namespace

std::vector<Conjunction> spelt_out(const Conjunction& never, const std::vector<Condition>& within,
                                   const Schema& schema, std::string_view why) {
  Conjunction part = never;
  part.conditions.insert(part.conditions.end(), within.begin(), within.end());
  part = normalised(std::move(part), schema);
  if (part.empty) return {};
  if (const auto boxes = RelationSpeller(part, schema).run()) return forbidden_by(*boxes).forbidden;
  throw OutOfReach(fmt::format(
      "{}, and `{}` is too large to spell out as forbidden combinations (the limit is {}); narrow "
      "the ranges of its features",
      why, constraint_text(never, schema), kMostSpeltOut));
}

std::vector<Constraint> without_relations(std::vector<Constraint> constraints, const Schema& schema,
                                          std::string_view why) {
  if (!has_relations(constraints)) return constraints;
  std::vector<Constraint> plain;
  for (Constraint& constraint : constraints) {
    if (constraint.never.relations.empty()) {
      plain.push_back(std::move(constraint));
      continue;
    }
    for (Conjunction& box : spelt_out(constraint.never, {}, schema, why)) {
      Constraint& part = plain.emplace_back(constraint);
      part.never = std::move(box);
      if (part.example && classify(part.never, *part.example) == Label::kPositive) continue;
      part.example.reset();
      part.command.clear();
    }
  }
  return plain;
}

Constraints without_relations(Constraints constraints, const Schema& schema, std::string_view why) {
  if (!has_relations(constraints)) return constraints;
  return forbidden_by(without_relations(annotated(constraints, true), schema, why));
}

}  // namespace querist
