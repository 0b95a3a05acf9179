#pragma once

#include <string>
#include <vector>

#include "querist/logic/constraints/constraints.h"
#include "querist/tests/support/brute_force.h"
#include "querist/tests/support/drawn_relations.h"

namespace querist::testing {

/// Up to six features of every kind, with random constraints and all instances listed.
struct MixedSystem {
  explicit MixedSystem(std::uint64_t seed, double boolean_share = 0.4) : random(seed) {
    for (std::uint64_t i = 1 + random.below(6); i > 0; --i) {
      const std::string name = "f" + std::to_string(i);
      std::vector<std::string> values = {"a", "b", "c"};
      values.resize(static_cast<std::size_t>(random.between(1, 3)));
      const std::vector kinds = {Feature::nominal(name, values), Feature::ordinal(name, values),
                                 Feature::integer(name, -1, random.between(0, 3))};
      schema.push_back(random.chance(boolean_share) ? Feature::boolean(name)
                                                    : kinds[random.below(kinds.size())]);
    }
    draw_constraints();
  }

  /// Up to `most` flags and numbers, of which a range has about `width` values.
  static MixedSystem with_relations(std::uint64_t seed, Value width = 4, std::uint64_t most = 4) {
    return {Random(seed), width, most};
  }

  /// With relations for every third seed.
  static MixedSystem of_either_kind(std::uint64_t seed) {
    return seed % 3 == 2 ? with_relations(seed) : MixedSystem(seed);
  }

  MixedSystem(Random source, Value width, std::uint64_t most) : random(source), has_numbers(true) {
    for (std::uint64_t i = 2 + random.below(most - 1); i > 0; --i) {
      const std::string name = "f" + std::to_string(i);
      schema.push_back(random.chance(0.15) ? Feature::boolean(name)
                                           : any_numeric_feature(name, width, random));
    }
    draw_constraints();
  }

  void draw_constraints() {
    constraints = any_constraints();
    instances = all_instances(schema);
    for (const Instance& instance : instances) {
      if (obeys(constraints, instance)) valid.push_back(instance);
    }
  }

  static bool meets(const Conjunction& conjunction, const Instance& instance) {
    bool is_met = !conjunction.empty;
    for (const auto& [feature, allowed] : conjunction.conditions) {
      is_met = is_met && allowed.contains(instance[feature]);
    }
    for (const Relation& each : conjunction.relations)
      is_met = is_met && meets_exactly(each, instance);
    return is_met;
  }

  static bool obeys(const Constraints& some, const Instance& instance) {
    bool is_broken = false;
    for (const Conjunction& never : some.forbidden) is_broken = is_broken || meets(never, instance);
    return !is_broken;
  }

  Conjunction any_conjunction() {
    Conjunction conjunction;
    for (std::uint64_t i = random.chance(0.1) ? 1 : 2 + random.below(2); i > 0; --i) {
      const std::size_t feature = random.below(schema.size());
      std::vector<Value> values = ValueSet::all_of(schema[feature]).values();
      random.shuffle(values);
      values.resize(values.size() == 1 ? 1 : 1 + random.below(values.size() - 1));
      conjunction.conditions.push_back({feature, ValueSet::of(values)});
    }
    if (has_numbers && random.chance(0.7)) {
      conjunction.conditions.resize(random.below(2));
      for (std::uint64_t i = random.chance(0.2) ? 2 : 1; i > 0; --i) {
        conjunction.relations.push_back(any_relation(schema, random));
      }
    }
    return normalised(conjunction, schema);
  }

  Constraints any_constraints() {
    Constraints some;
    for (std::uint64_t i = random.below(2 * schema.size()); i > 0; --i) {
      some.forbidden.push_back(any_conjunction());
    }
    return some;
  }

  /// With each value unknown by this chance.
  Instance any_instance(double unknown = 0) {
    std::vector<Value> values = instances[random.below(instances.size())].values();
    for (Value& value : values) value = random.chance(unknown) ? kUnknownValue : value;
    return Instance(values);
  }

  Random random;
  bool has_numbers = false;
  Schema schema;
  Constraints constraints;
  std::vector<Instance> instances;
  std::vector<Instance> valid;
};

}  // namespace querist::testing
