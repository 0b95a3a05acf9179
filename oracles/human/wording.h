#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/constraints/sentences.h"
#include "querist/logic/scaling.h"

namespace querist {

/// Puts what a learner sees into a person's words. The learner may see scaled attributes, but the
/// person only ever sees the features as they were written.
class Wording {
 public:
  /// With `scale`, the learner sees Boolean attributes only.
  Wording(Schema features, std::string concept_name, bool scale);

  [[nodiscard]] const Schema& features() const { return features_; }
  [[nodiscard]] const std::string& concept_name() const { return concept_name_; }
  [[nodiscard]] bool is_scaled() const { return scaling_.has_value(); }
  /// What the learner sees, and the rules that scaling makes true of it.
  [[nodiscard]] const Schema& schema() const;
  [[nodiscard]] HornTheory background() const;

  /// From the learner's schema to the features, unless `asked` gives a feature two values.
  [[nodiscard]] std::optional<Instance> as_written(const Instance& asked) const;
  [[nodiscard]] Instance as_asked(const Instance& written) const;
  /// What it says of a feature that an attribute of the learner's schema has a value in `values`.
  [[nodiscard]] Condition meaning(std::size_t attribute, const ValueSet& values) const;

  /// "yes", "Sunny", "42" or "unknown".
  [[nodiscard]] std::string value_name(std::size_t feature, Value value) const;

  /// The rest take the learner's schema, and give at most one phrase a feature.
  [[nodiscard]] RuleWords words(const Rule& rule) const;
  [[nodiscard]] std::string sentence(const Rule& rule) const { return words(rule).sentence(); }
  /// "A and not B", "anything" or "nothing".
  [[nodiscard]] std::string sentence(const Conjunction& conjunction) const;
  /// "A, C, Sky is Sunny, perhaps D": it leaves out the Boolean features that are false.
  [[nodiscard]] std::string summary(const Instance& instance) const;
  /// What it says of the features that all of `attributes` are true.
  [[nodiscard]] std::vector<Condition> conditions(const AttributeSet& attributes) const;

  /// These take the features as written.
  /// "3 to 9", "car and van": several values, each of which is meant.
  [[nodiscard]] std::string span_of(const Condition& values) const;
  /// "A, with every value of Age (3 to 9)".
  [[nodiscard]] std::string each_of(const Conjunction& box) const;
  /// The rule that rules `never` out.
  [[nodiscard]] RuleWords forbidding(const Conjunction& never) const {
    return rule_forbidding(never, features_);
  }
  /// "Set Feathers or Eggs to No, or Age to at most 2": how to meet any one of `choices`.
  [[nodiscard]] std::string remedy(const std::vector<Condition>& choices) const;

 private:
  /// "A and Sky is Sunny".
  [[nodiscard]] std::string together(const Conjunction& combination) const;

  Schema features_;
  std::string concept_name_;
  std::optional<Scaling> scaling_;
};

}  // namespace querist
