#pragma once

#include <optional>
#include <vector>

#include "querist/logic/cnf.h"
#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/horn/horn.h"
#include "querist/logic/table.h"

namespace querist {

/// Turns features of any kind into the Boolean attributes that rules are about. A Boolean feature
/// stays as it is, a nominal one becomes attributes such as `Sky=Sunny`, and an ordered one
/// thresholds such as `Age>=3`. An unknown value makes all of its feature's attributes unknown.
class Scaling {
 public:
  /// For a program or a person, who must be able to answer about any set of attributes that obeys
  /// background(). A feature's first value is the default and has no attribute.
  /// Both factories throw InputError past the limit on features, or where two names would clash.
  static Scaling with_defaults(const Schema& features);
  /// For a table: an attribute for every nominal value, and a threshold for each ordered value
  /// that its rows have, but the least.
  static Scaling of_table(const Table& table);
  /// The scaling of `features` that has just these attributes, going by their names. Throws
  /// InputError where there is none.
  static Scaling named(const Schema& features, const Schema& attributes);

  [[nodiscard]] const Schema& features() const { return features_; }
  [[nodiscard]] const Schema& attributes() const { return attributes_; }
  /// Whether any two instances have different attributes, as they do with defaults.
  [[nodiscard]] bool is_lossless() const;
  /// What the attribute says of its feature.
  [[nodiscard]] const Condition& meaning(std::size_t attribute) const {
    return meanings_[attribute];
  }
  /// Known without asking: values exclude each other, and a threshold implies the weaker ones.
  /// Throws InputError past the limit on rules.
  [[nodiscard]] HornTheory background() const;

  [[nodiscard]] Instance encode(const Instance& instance) const;
  [[nodiscard]] std::vector<Example> encode(std::vector<Example> examples) const;
  /// The least instance that `scaled` stands for, if it stands for any. A feature is unknown where
  /// unknown attributes leave it several values.
  [[nodiscard]] std::optional<Instance> decode(const Instance& scaled) const;
  /// The same, but only where no value is a guess. One below a table's first threshold is, unless
  /// the feature has no other there.
  [[nodiscard]] std::optional<Instance> decode_exactly(const Instance& scaled) const;
  /// Forbids sets of attributes as `constraints` forbid values. Where one has a bound that is no
  /// threshold here, it forbids less. Throws InputError past the limit on rules.
  [[nodiscard]] Constraints encode(const Constraints& constraints) const;
  /// Clauses whose models stand for just the instances that `conjunction` covers. Only for a
  /// scaling with defaults, and a conjunction in normal form.
  [[nodiscard]] Cnf encode(const Conjunction& conjunction) const;

 private:
  /// `marked` has, for each feature, the values that get an attribute.
  Scaling(const Schema& features, const std::vector<ValueSet>& marked);
  void forbid(std::size_t feature, const Interval& values, Cnf& cnf) const;
  /// Conditions on attributes, one list for each way to meet `condition`.
  [[nodiscard]] std::vector<std::vector<Condition>> ways_to_meet(const Condition& condition) const;
  [[nodiscard]] std::optional<std::vector<Condition>> thresholds_around(
      std::size_t feature, const Interval& values) const;

  Schema features_;
  Schema attributes_;
  std::vector<Condition> meanings_;
  std::vector<std::size_t> starts_{0};  // Each feature's first attribute, and then the end.
};

/// `table` over the attributes of Scaling::of_table().
Table scaled(const Table& table);

}  // namespace querist
