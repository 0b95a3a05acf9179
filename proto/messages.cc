#include "querist/proto/messages.h"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/error.h"
#include "querist/logic/form.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist::wire {
namespace {

// Each lists the wire's values in the order of the enum of logic/.
constexpr std::array kFeatureKinds = {v1::FEATURE_KIND_BOOLEAN, v1::FEATURE_KIND_NOMINAL,
                                      v1::FEATURE_KIND_ORDINAL, v1::FEATURE_KIND_INTEGER};
constexpr std::array kLabels = {v1::LABEL_NEGATIVE, v1::LABEL_POSITIVE, v1::LABEL_UNKNOWN};
constexpr std::array kVerdicts = {v1::VERDICT_HOLDS, v1::VERDICT_REFUTED, v1::VERDICT_NONE_FOUND,
                                  v1::VERDICT_UNKNOWN};
constexpr std::array kGuaranteeKinds = {v1::GUARANTEE_KIND_NONE, v1::GUARANTEE_KIND_TESTED,
                                        v1::GUARANTEE_KIND_PROVED};
constexpr std::array kSigns = {v1::SIGN_AT_MOST,      v1::SIGN_ABOVE,          v1::SIGN_AT_LEAST,
                               v1::SIGN_BELOW,        v1::SIGN_EQUAL,          v1::SIGN_UNEQUAL,
                               v1::SIGN_POWER_OF_TWO, v1::SIGN_NO_POWER_OF_TWO};
constexpr std::array kOperators = {v1::OPERATOR_ADD, v1::OPERATOR_SUBTRACT, v1::OPERATOR_MULTIPLY,
                                   v1::OPERATOR_REMAINDER};
constexpr auto kFirstOperation = static_cast<std::size_t>(Expression::Kind::kSum);

template <typename Enum, typename Table>
Enum read_enum(const Table& table, typename Table::value_type value, std::string_view what) {
  const auto found = std::ranges::find(table, value);
  if (found != table.end()) return static_cast<Enum>(found - table.begin());
  const int number = value;
  if (number == 0) throw Malformed(fmt::format("the {} is unset", what));
  throw Malformed(fmt::format("the {} is {}, which the contract does not define", what, number));
}

const Feature& feature_at(std::size_t index, const Schema& schema) {
  if (index < schema.size()) return schema[index];
  throw Malformed(
      fmt::format("the index {} is out of range for {}", index, counted(schema.size(), "feature")));
}

Value checked_value(Value value, const Feature& feature) {
  if (feature.has(value)) return value;
  throw Malformed(fmt::format("the value {} of \"{}\" is outside its range {}..{}", value,
                              feature.name, feature.min, feature.max));
}

Feature read_feature(const v1::Feature& message) {
  const std::vector<std::string> values(message.values().begin(), message.values().end());
  switch (read_enum<FeatureKind>(kFeatureKinds, message.kind(), "kind")) {
    case FeatureKind::kBoolean: return Feature::boolean(message.name());
    case FeatureKind::kNominal: return Feature::nominal(message.name(), values);
    case FeatureKind::kOrdinal: return Feature::ordinal(message.name(), values);
    case FeatureKind::kInteger: break;
  }
  Feature feature = Feature::integer(message.name(), message.min(), message.max());
  feature.min = std::min(feature.min, 2 * limits::kInteger);  // Still refused, and safe to add to.
  feature.values.assign(message.names().begin(), message.names().end());
  return feature;
}

AttributeSet read_attributes(const google::protobuf::RepeatedField<std::uint32_t>& indices,
                             const Schema& schema) {
  AttributeSet attributes(schema.size());
  for (const std::uint32_t index : indices) {
    if (feature_at(index, schema).kind != FeatureKind::kBoolean) {
      throw Malformed(fmt::format("\"{}\" is not a Boolean feature", schema[index].name));
    }
    attributes.insert(index);
  }
  return attributes;
}

void write_condition(const Condition& condition, const Schema& schema, v1::Condition& out) {
  out.set_feature(static_cast<std::uint32_t>(condition.feature));
  if (schema[condition.feature].is_ordered() && condition.matching.intervals().size() == 1) {
    out.mutable_within()->set_min(condition.matching.min());
    out.mutable_within()->set_max(condition.matching.max());
  } else {
    const std::vector<Value> values = condition.matching.values();
    out.mutable_one_of()->mutable_values()->Add(values.begin(), values.end());
  }
}

/// Unlike a concept, a constraint may leave a gap in a range of a million values.
void write_gapped_condition(const Condition& condition, const Schema& schema, v1::Condition& out) {
  if (!schema[condition.feature].is_ordered() || condition.matching.intervals().size() == 1) {
    write_condition(condition, schema, out);
    return;
  }
  out.set_feature(static_cast<std::uint32_t>(condition.feature));
  v1::Intervals& intervals = *out.mutable_within_any();
  for (const auto& [min, max] : condition.matching.intervals()) {
    v1::Interval& interval = *intervals.add_intervals();
    interval.set_min(min);
    interval.set_max(max);
  }
}

ValueSet read_interval(const v1::Interval& interval, const Feature& feature) {
  return ValueSet::between(checked_value(interval.min(), feature),
                           checked_value(interval.max(), feature));
}

/// By halves, since joining them one at a time is quadratic.
ValueSet read_intervals(const Repeated<v1::Interval>& intervals, int first, int count,
                        const Feature& feature) {
  if (count <= 1) return count == 0 ? ValueSet() : read_interval(intervals[first], feature);
  return read_intervals(intervals, first, count / 2, feature) |
         read_intervals(intervals, first + (count / 2), count - (count / 2), feature);
}

Condition read_condition(const v1::Condition& message, const Schema& schema) {
  const Feature& feature = feature_at(message.feature(), schema);
  if (message.has_within()) return {message.feature(), read_interval(message.within(), feature)};
  if (message.has_within_any()) {
    const Repeated<v1::Interval>& intervals = message.within_any().intervals();
    return {message.feature(), read_intervals(intervals, 0, intervals.size(), feature)};
  }
  if (!message.has_one_of()) throw Malformed("it has neither `one_of` nor `within`");
  std::vector<Value> values;
  for (const Value value : message.one_of().values()) {
    values.push_back(checked_value(value, feature));
  }
  return {message.feature(), ValueSet::of(values)};
}

void write_relation(const Relation& relation, v1::Relation& out) {
  out.set_sign(kSigns.at(static_cast<std::size_t>(relation.sign)));
  for_each_part(relation, [&](const Expression& part) {
    v1::Step& step = *out.add_steps();
    if (part.is_operation()) {
      step.set_operator_(kOperators.at(static_cast<std::size_t>(part.kind()) - kFirstOperation));
    } else if (part.is_feature()) {
      step.set_feature(static_cast<std::uint32_t>(part.feature()));
    } else {
      step.set_constant(part.constant());
    }
  });
}

Relation read_relation(const v1::Relation& message, const Schema& schema) {
  try {
    RelationBuilder builder(schema);
    for (const v1::Step& step : message.steps()) {
      if (step.has_constant()) {
        builder.add_constant(step.constant());
      } else if (step.has_feature()) {
        builder.add_feature(step.feature());
      } else {
        builder.add_operation(static_cast<Expression::Kind>(
            kFirstOperation + read_enum<std::size_t>(kOperators, step.operator_(), "operator")));
      }
    }
    return builder.finish(read_enum<Sign>(kSigns, message.sign(), "sign"));
  } catch (const InputError& error) {
    throw Malformed(error.what());
  }
}

}  // namespace

std::string as_utf8(std::string_view text) {
  std::string valid;
  icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
  return valid;
}

void write(const Schema& schema, Repeated<v1::Feature>& out) {
  for (const Feature& feature : schema) {
    v1::Feature& message = *out.Add();
    message.set_name(as_utf8(feature.name));
    message.set_kind(kFeatureKinds.at(static_cast<std::size_t>(feature.kind)));
    message.set_description(as_utf8(feature.description));
    auto& listed = feature.kind == FeatureKind::kInteger ? *message.mutable_names()
                                                         : *message.mutable_values();
    for (const std::string& value : feature.values) listed.Add(as_utf8(value));
    if (feature.kind == FeatureKind::kInteger) {
      message.set_min(feature.min);
      message.set_max(feature.max);
    }
  }
}

void write(const Instance& instance, v1::Instance& out) {
  const std::vector<Value> values = instance.values();
  out.mutable_values()->Add(values.begin(), values.end());
  for (const std::size_t feature : instance.unknown_features()) {
    out.set_values(static_cast<int>(feature), 0);
    out.add_unknown(static_cast<std::uint32_t>(feature));
  }
}

void write(const Example& example, v1::Example& out) {
  write(example.instance, *out.mutable_instance());
  out.set_label(to_message(example.label));
  out.set_name(as_utf8(example.name));
  out.set_note(as_utf8(example.note));
}

void write(const Rule& rule, v1::Rule& out) {
  for (const std::size_t i : rule.premise) out.add_premise(static_cast<std::uint32_t>(i));
  for (const std::size_t i : rule.conclusion) out.add_conclusion(static_cast<std::uint32_t>(i));
  out.set_impossible(rule.impossible);
}

void write(const HornTheory& theory, Repeated<v1::Rule>& out) {
  for (const Rule& rule : theory) write(rule, *out.Add());
}

void write(const Hypothesis& hypothesis, const Schema& schema, v1::Hypothesis& out) {
  const auto write_rules = [&](const HornTheory& theory) {
    write(theory, *out.mutable_horn()->mutable_rules());
  };
  const auto write_concept = [&](const Conjunction& conjunction) {
    out.mutable_conjunction()->set_empty(conjunction.empty);
    for (const Condition& condition : conjunction.conditions) {
      write_condition(condition, schema, *out.mutable_conjunction()->add_conditions());
    }
  };
  const auto refuse = [](const Constraints&) {
    throw InputError("constraints go to an oracle through check_constraints()");
  };
  std::visit(ByForm{write_rules, write_concept, refuse}, hypothesis);
}

void write(const Constraints& constraints, const Schema& schema, Repeated<v1::Conjunction>& out) {
  for (const Conjunction& never : constraints.forbidden) write(never, schema, *out.Add());
}

void write(const Conjunction& combination, const Schema& schema, v1::Conjunction& out) {
  out.set_empty(combination.empty);
  for (const Condition& condition : combination.conditions) {
    write_gapped_condition(condition, schema, *out.add_conditions());
  }
  for (const Relation& relation : combination.relations) {
    write_relation(relation, *out.add_conditions()->mutable_relation());
  }
}

void write(const Guarantee& guarantee, v1::Guarantee& out) {
  out.set_kind(kGuaranteeKinds.at(static_cast<std::size_t>(guarantee.kind)));
  for (const std::string& assumption : guarantee.assumes) out.add_assumes(as_utf8(assumption));
  out.set_statement(as_utf8(guarantee.statement));
  if (guarantee.pac) {
    out.mutable_pac()->set_epsilon(guarantee.pac->epsilon);
    out.mutable_pac()->set_delta(guarantee.pac->delta);
    out.mutable_pac()->set_distribution(as_utf8(guarantee.pac->distribution));
  }
}

v1::Label to_message(Label label) { return kLabels.at(static_cast<std::size_t>(label)); }

v1::Verdict to_message(Verdict verdict) { return kVerdicts.at(static_cast<std::size_t>(verdict)); }

Schema read(const Repeated<v1::Feature>& features) {
  Schema schema;
  if (std::cmp_greater(features.size(), limits::kFeatures)) {
    throw Malformed(
        fmt::format("{} features are past the limit of {}", features.size(), limits::kFeatures));
  }
  for (const v1::Feature& message : features) {
    schema.push_back(within("feature", schema.size() + 1, [&] { return read_feature(message); }));
    schema.back().description = message.description();
  }
  if (const auto problem = schema_problem(schema)) throw Malformed(*problem);
  return schema;
}

Instance read(const v1::Instance& instance, const Schema& schema) {
  const auto size = static_cast<std::size_t>(instance.values_size());
  if (size != schema.size()) {
    throw Malformed(
        fmt::format("it has {} for {}", counted(size, "value"), counted(schema.size(), "feature")));
  }
  AttributeSet unknown(size);
  for (const std::uint32_t index : instance.unknown()) {
    within("unknown", 0, [&] { feature_at(index, schema); });
    unknown.insert(index);
  }
  std::vector<Value> values(instance.values().begin(), instance.values().end());
  for (std::size_t i = 0; i < size; ++i) {
    values[i] = unknown.contains(i) ? kUnknownValue : checked_value(values[i], schema[i]);
  }
  return Instance(std::move(values));
}

Example read(const v1::Example& example, const Schema& schema) {
  return {read(example.instance(), schema), read(example.label()), example.name(), example.note()};
}

Rule read(const v1::Rule& rule, const Schema& schema) {
  Rule result{read_attributes(rule.premise(), schema), read_attributes(rule.conclusion(), schema)};
  return rule.impossible() ? Rule::forbidding(result.premise) : result;
}

HornTheory read(const Repeated<v1::Rule>& rules, const Schema& schema) {
  if (std::cmp_greater(rules.size(), limits::kRules)) {
    throw Malformed(fmt::format("{} rules are past the limit of {}", rules.size(), limits::kRules));
  }
  HornTheory theory;
  theory.reserve(static_cast<std::size_t>(rules.size()));
  for (const v1::Rule& rule : rules) {
    theory.push_back(within("rule", theory.size() + 1, [&] { return read(rule, schema); }));
  }
  return theory;
}

Hypothesis read(const v1::Hypothesis& hypothesis, const Schema& schema) {
  if (hypothesis.has_horn()) return read(hypothesis.horn().rules(), schema);
  if (!hypothesis.has_conjunction()) throw Malformed("the hypothesis is unset");
  Conjunction conjunction = read(hypothesis.conjunction(), schema);
  if (!conjunction.relations.empty()) throw Malformed("a concept cannot have a relation");
  return conjunction;
}

Conjunction read(const v1::Conjunction& conjunction, const Schema& schema) {
  Conjunction result{.empty = conjunction.empty()};
  for (std::size_t number = 0; const v1::Condition& condition : conjunction.conditions()) {
    within("condition", ++number, [&] {
      if (condition.has_relation()) {
        result.relations.push_back(read_relation(condition.relation(), schema));
      } else {
        result.conditions.push_back(read_condition(condition, schema));
      }
    });
  }
  return normalised(result, schema);
}

Constraints read(const Repeated<v1::Conjunction>& forbidden, const Schema& schema) {
  if (std::cmp_greater(forbidden.size(), limits::kRules)) {
    throw Malformed(
        fmt::format("{} constraints are past the limit of {}", forbidden.size(), limits::kRules));
  }
  Constraints constraints;
  for (const v1::Conjunction& never : forbidden) {
    constraints.forbidden.push_back(within("constraint", constraints.forbidden.size() + 1,
                                           [&] { return read(never, schema); }));
  }
  return constraints;
}

Guarantee read(const v1::Guarantee& guarantee) {
  Guarantee result{.kind = read_enum<GuaranteeKind>(kGuaranteeKinds, guarantee.kind(), "kind"),
                   .assumes = {guarantee.assumes().begin(), guarantee.assumes().end()},
                   .statement = guarantee.statement()};
  if (!guarantee.has_pac()) return result;
  const v1::PacBound& pac = guarantee.pac();
  const auto is_probability = [](double x) { return x >= 0 && x <= 1; };
  if (!is_probability(pac.epsilon()) || !is_probability(pac.delta())) {
    throw Malformed(fmt::format("epsilon {} and delta {} must both lie between 0 and 1",
                                pac.epsilon(), pac.delta()));
  }
  result.pac = {pac.epsilon(), pac.delta(), pac.distribution()};
  return result;
}

Label read(v1::Label label) { return read_enum<Label>(kLabels, label, "label"); }

Verdict read(v1::Verdict verdict) { return read_enum<Verdict>(kVerdicts, verdict, "verdict"); }

}  // namespace querist::wire
