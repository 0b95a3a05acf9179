// Moves constraints from a file's own features to features that are known already.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "querist/formats/constraints_file.h"
#include "querist/formats/spelling.h"
#include "querist/formats/values.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/error.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::optional<Value> value_meaning(bool truth, const Feature& feature) {
  if (feature.value_count() != 2) return std::nullopt;
  for (const Value value : {feature.min, feature.max}) {
    if (truth_in(feature.value_name(value)) == truth) return value;
  }
  return std::nullopt;
}

/// How the values of one of a file's features stand for those of a known feature.
class FeatureMatch {
 public:
  FeatureMatch(const Feature& own, std::optional<std::size_t> namesake, const Schema& schema,
               std::string_view source) {
    if (namesake) {
      place_ = *namesake;
      match_values(own, schema[place_], source);
      return;
    }
    const auto meaning =
        own.kind == FeatureKind::kBoolean ? meaning_of(own.name, schema) : std::nullopt;
    if (!meaning) {
      fail_at(
          source, 0,
          shown(own.name) + " is not a feature" + did_you_mean(own.name, feature_names(schema)));
    }
    place_ = meaning->feature;
    meant_ = {{0, ValueSet::all_of(schema[place_]) - meaning->matching}, {1, meaning->matching}};
  }

  [[nodiscard]] std::size_t place() const { return place_; }
  /// Whether each known value stands for the number that the file's own value does.
  [[nodiscard]] bool keeps_numbers() const { return keeps_numbers_; }

  [[nodiscard]] Condition moved(const ValueSet& allowed) const {
    std::vector<Interval> values = (allowed & kept_).intervals();
    for (const Interval& interval : allowed.intervals()) {
      for (auto each = meant_.lower_bound(interval.min);
           each != meant_.end() && each->first <= interval.max; ++each) {
        values.insert(values.end(), each->second.intervals().begin(),
                      each->second.intervals().end());
      }
    }
    return {place_, ValueSet::merging(std::move(values))};
  }

 private:
  void match_values(const Feature& own, const Feature& known, std::string_view source) {
    const auto fail = [&](Value value) {
      fail_at(source, 0,
              fmt::format("{} can be {}, which this file does not know; add the value to the file",
                          shown(known.name), shown(known.value_name(value))));
    };
    keeps_numbers_ = true;
    if (own.kind == known.kind && own.kind == FeatureKind::kInteger) {
      if (!own.number_of(known.first_number())) fail(known.first_number());
      if (!own.number_of(known.max)) fail(known.max);
      kept_ = ValueSet::between(known.first_number(), known.max);
    } else if (own.kind == known.kind && own.values == known.values) {
      kept_ = ValueSet::all_of(known);
    }
    const ValueNames names(own);
    for (Value value = known.min; value <= known.max && !kept_.contains(value); ++value) {
      std::optional<Value> found = names.find(known.value_name(value));
      if (!found && known.kind == FeatureKind::kBoolean) found = value_meaning(value == 1, own);
      if (!found) fail(value);
      keeps_numbers_ = keeps_numbers_ && own.number_of(found.value_or(0)) == known.number_of(value);
      ValueSet& values = meant_[found.value_or(0)];
      values = values | ValueSet::between(value, value);
    }
  }

  std::size_t place_ = 0;
  bool keeps_numbers_ = false;
  ValueSet kept_;  // The values that stand for themselves.
  std::map<Value, ValueSet> meant_;
};

class ConstraintMover {
 public:
  ConstraintMover(const Schema& from, const Schema& to, std::string_view source)
      : from_(from), to_(to), source_(source), matches_(from.size()) {
    for (std::size_t i = 0; i < to.size(); ++i) places_.emplace(to[i].name, i);
  }

  void add_moved(Constraint constraint, std::vector<Constraint>& all) {
    Conjunction never{.empty = constraint.never.empty};
    for (const Relation& relation : constraint.never.relations) {
      if (auto kept = moved(relation)) {
        never.relations.push_back(std::move(*kept));
        continue;
      }
      const std::string why = fmt::format("{}: its features are declared otherwise here", source_);
      for (Constraint& part : without_relations(std::vector{constraint}, from_, why))
        add_moved(std::move(part), all);
      return;
    }
    for (const auto& [feature, allowed] : constraint.never.conditions) {
      never.conditions.push_back(match(feature).moved(allowed));
    }
    constraint.never = normalised(std::move(never), to_);
    constraint.example.reset();
    all.push_back(std::move(constraint));
  }

 private:
  const FeatureMatch& match(std::size_t feature) {
    std::optional<FeatureMatch>& made = matches_[feature];
    if (made) return *made;
    const auto found = places_.find(from_[feature].name);
    return made.emplace(from_[feature],
                        found == places_.end() ? std::nullopt : std::optional(found->second), to_,
                        source_);
  }

  /// Nothing where the same words would mean something else, or nothing, over the known features.
  std::optional<Relation> moved(const Relation& relation) {
    for (const std::size_t i : relation.features()) {
      const Feature& known = to_[match(i).place()];
      const bool is_alike = known.kind == from_[i].kind && known.values == from_[i].values;
      if (relation.left.kind() == Expression::Kind::kRank ? !is_alike : !match(i).keeps_numbers()) {
        return std::nullopt;
      }
    }
    try {
      RelationBuilder builder(to_);
      for_each_part(relation, [&](const Expression& part) {
        if (part.is_feature()) {
          builder.add_feature(match(part.feature()).place());
        } else if (part.is_operation()) {
          builder.add_operation(part.kind());
        } else {
          builder.add_constant(part.constant());
        }
      });
      Relation same = builder.finish(relation.sign);
      return same.left.kind() == relation.left.kind() ? std::optional(same) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  const Schema& from_;
  const Schema& to_;
  std::string_view source_;
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<std::optional<FeatureMatch>> matches_;
};

}  // namespace

ConstraintsFile over_features(ConstraintsFile file, const Schema& schema, std::string_view source) {
  if (file.schema == schema) return file;
  ConstraintMover mover(file.schema, schema, source);
  std::vector<Constraint> moved;
  for (Constraint& constraint : file.constraints) mover.add_moved(std::move(constraint), moved);
  return {schema, merged(std::move(moved), schema), std::move(file.notes)};
}

}  // namespace querist
