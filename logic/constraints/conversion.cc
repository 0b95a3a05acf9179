#include "querist/logic/constraints/conversion.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "querist/logic/error.h"

namespace querist {
namespace {

template <typename FindFeature>
std::optional<Condition> meaning_by(std::string_view attribute, const Schema& declared,
                                    const FindFeature& place_of) {
  if (const auto place = place_of(attribute);
      place && declared[*place].kind == FeatureKind::kBoolean) {
    return Condition{*place, ValueSet::between(1, 1)};
  }
  for (std::size_t sign = attribute.find('='); sign != std::string_view::npos;
       sign = attribute.find('=', sign + 1)) {
    for (const bool is_threshold : {true, false}) {
      if (is_threshold && (sign == 0 || attribute[sign - 1] != '>')) continue;
      const auto place = place_of(attribute.substr(0, is_threshold ? sign - 1 : sign));
      if (!place || (is_threshold && !declared[*place].is_ordered())) continue;
      if (const auto value = declared[*place].value_named(attribute.substr(sign + 1))) {
        return Condition{*place,
                         ValueSet::between(*value, is_threshold ? declared[*place].max : *value)};
      }
    }
  }
  return std::nullopt;
}

Conjunction all_meant_by(const AttributeSet& attributes, const std::vector<Condition>& meanings,
                         const Schema& declared) {
  Conjunction all;
  all.conditions.reserve(attributes.count() + 1);  // With room for a conclusion.
  for (const std::size_t attribute : attributes) all.conditions.push_back(meanings[attribute]);
  return normalised(std::move(all), declared);
}

/// The ways to have `premise` without `conclusion`.
std::vector<Conjunction> ways_to_break(Conjunction premise, const Conjunction& conclusion,
                                       const Schema& schema) {
  if (premise.empty || (!conclusion.empty && conclusion.conditions.empty())) return {};
  std::vector<Conjunction> breaches(conclusion.empty ? 1 : conclusion.conditions.size());
  for (Conjunction& breach : std::span(breaches).subspan(1)) {
    breach.conditions.reserve(premise.conditions.size() + 1);
    breach = premise;
  }
  breaches.front() = std::move(premise);
  if (conclusion.empty) return breaches;
  for (auto breach = breaches.begin(); const auto& [feature, allowed] : conclusion.conditions) {
    breach->conditions.push_back({feature, ValueSet::all_of(schema[feature]) - allowed});
    *breach = normalised(std::move(*breach), schema);
    ++breach;
  }
  return breaches;
}

void drop_void_and_repeated(std::vector<Constraint>& constraints) {
  const auto hash = [](const Constraint* each) { return hash_of(each->never); };
  const auto same = [](const Constraint* a, const Constraint* b) { return a->never == b->never; };
  std::unordered_set<Constraint*, decltype(hash), decltype(same)> firsts(constraints.size());
  for (Constraint& constraint : constraints) {
    if (constraint.never.empty) continue;
    const auto [place, is_new] = firsts.insert(&constraint);
    if (is_new) continue;
    Constraint& first = **place;
    first.certain = first.certain || constraint.certain;
    if (first.reason.empty()) first.reason = constraint.reason;
    constraint.never = Conjunction::nothing();
  }
  std::erase_if(constraints, [](const Constraint& each) { return each.never.empty; });
}

/// A constraint that is joined to an earlier one is left empty. Returns whether any was.
bool merge_on(std::size_t feature, const std::vector<std::size_t>& places,
              std::vector<Constraint>& constraints, const Schema& schema) {
  bool has_merged = false;
  std::map<std::tuple<Conjunction, bool, std::string>, std::size_t> firsts;
  for (const std::size_t place : places) {
    Constraint& constraint = constraints[place];
    if (constraint.never.empty) continue;
    Conjunction rest = constraint.never;
    std::erase_if(rest.conditions, [&](const Condition& c) { return c.feature == feature; });
    const auto [first, is_new] =
        firsts.try_emplace({rest, constraint.certain, constraint.reason}, place);
    if (is_new) continue;
    Conjunction& wider = constraints[first->second].never;
    rest.conditions.push_back({feature, allowed_values(wider, feature, schema) |
                                            allowed_values(constraint.never, feature, schema)});
    wider = normalised(rest, schema);
    constraint.never = Conjunction::nothing();
    has_merged = true;
  }
  return has_merged;
}

}  // namespace

std::optional<Condition> meaning_of(std::string_view attribute, const Schema& declared) {
  return meaning_by(attribute, declared,
                    [&](std::string_view name) { return find_feature(declared, name); });
}

std::vector<Condition> meanings_of(const Schema& attributes, const Schema& declared) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < declared.size(); ++i) places.emplace(declared[i].name, i);
  const auto place_of = [&](std::string_view name) {
    const auto found = places.find(name);
    return found == places.end() ? std::nullopt : std::optional(found->second);
  };
  std::vector<Condition> meanings;
  for (const Feature& attribute : attributes) {
    auto meaning = meaning_by(attribute.name, declared, place_of);
    if (!meaning) {
      throw InputError(
          fmt::format("\"{}\" is neither a declared feature nor a value of one", attribute.name));
    }
    meanings.push_back(std::move(*meaning));
  }
  return meanings;
}

std::vector<Constraint> merged(std::vector<Constraint> constraints, const Schema& schema) {
  for (bool has_merged = true; has_merged;) {
    drop_void_and_repeated(constraints);
    std::map<std::size_t, std::vector<std::size_t>> naming;
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      for (const Condition& each : constraints[i].never.conditions) {
        if (schema[each.feature].kind != FeatureKind::kBoolean) naming[each.feature].push_back(i);
      }
    }
    has_merged = false;
    for (const auto& [feature, places] : naming) {
      has_merged = merge_on(feature, places, constraints, schema) || has_merged;
    }
  }
  return constraints;
}

std::vector<Constraint> constraints_of(const std::vector<LearnedRule>& rules,
                                       const Schema& attributes, const Schema& declared) {
  const std::vector<Condition> meanings = meanings_of(attributes, declared);
  std::size_t most = 0;
  for (const LearnedRule& learned : rules)
    most += std::max<std::size_t>(1, learned.rule.conclusion.count());
  std::vector<Constraint> constraints;
  constraints.reserve(most);
  for (const LearnedRule& learned : rules) {
    const Rule& rule = learned.rule;
    const Conjunction conclusion = rule.impossible
                                       ? Conjunction::nothing()
                                       : all_meant_by(rule.conclusion, meanings, declared);
    for (Conjunction& never :
         ways_to_break(all_meant_by(rule.premise, meanings, declared), conclusion, declared)) {
      constraints.push_back({std::move(never), learned.certain, learned.note});
    }
  }
  return merged(std::move(constraints), declared);
}

Constraints constraints_of(const HornTheory& rules, const Schema& attributes,
                           const Schema& declared) {
  std::vector<LearnedRule> plain;
  for (const Rule& rule : rules) plain.push_back({rule});
  return forbidden_by(constraints_of(plain, attributes, declared));
}

Constraints constraints_of(const Conjunction& positives, const Schema& schema) {
  return {ways_to_break({}, positives, schema)};
}

Constraints constraints_of(const Cnf& cnf) {
  std::vector<Constraint> constraints;
  for (const std::vector<int>& clause : cnf.clauses) {
    Conjunction never;
    for (const int literal : clause) {
      const Value value = literal < 0 ? 1 : 0;
      never.conditions.push_back(
          {static_cast<std::size_t>(std::abs(literal)) - 1, ValueSet::between(value, value)});
    }
    constraints.push_back({normalised(never, cnf.schema)});
  }
  drop_void_and_repeated(constraints);
  return forbidden_by(constraints);
}

std::vector<Constraint> annotated(const Constraints& constraints, bool certain) {
  std::vector<Constraint> all;
  all.reserve(constraints.forbidden.size());
  for (const Conjunction& never : constraints.forbidden) all.push_back({never, certain});
  return all;
}

}  // namespace querist
