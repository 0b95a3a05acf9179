#include "querist/logic/constraints/conversion.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "querist/logic/constraints/formula.h"
#include "querist/logic/constraints/implication.h"
#include "querist/logic/notation.h"
#include "querist/logic/scaling.h"
#include "querist/tests/support/mixed_systems.h"

namespace querist::testing {
namespace {

template <typename IsPositive>
void expect_positives_kept(const Constraints& converted, const MixedSystem& system,
                           IsPositive is_positive) {
  for (const Instance& instance : system.instances) {
    ASSERT_EQ(MixedSystem::obeys(converted, instance), is_positive(instance))
        << to_text(instance, system.schema);
  }
  for (const Conjunction& never : converted.forbidden) {
    EXPECT_FALSE(never.empty);
    EXPECT_EQ(never, normalised(never, system.schema));
    EXPECT_EQ(std::ranges::count(converted.forbidden, never), 1);
  }
}

TEST(Conversion, OfRulesOverPlainOrScaledAttributesKeepsThePositives) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system(seed, seed % 3 == 0 ? 1 : 0.3);
    Table table{system.schema};
    for (int i = 0; i < 4; ++i) table.rows.push_back({system.any_instance()});
    const Scaling scaling =
        seed % 2 == 0 ? Scaling::with_defaults(system.schema) : Scaling::of_table(table);
    if (scaling.attributes().empty()) continue;
    EXPECT_EQ(constraints_of(scaling.background(), scaling.attributes(), system.schema),
              Constraints());
    const HornTheory rules = small_theory(scaling.attributes().size(), 6, system.random);
    expect_positives_kept(
        constraints_of(rules, scaling.attributes(), system.schema), system,
        [&](const Instance& x) { return is_model(rules, scaling.encode(x).true_attributes()); });
  }
}

TEST(Conversion, OfAConceptKeepsThePositives) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    MixedSystem system(seed);
    const Conjunction positives = system.any_conjunction();
    expect_positives_kept(constraints_of(positives, system.schema), system,
                          [&](const Instance& x) { return MixedSystem::meets(positives, x); });
  }
}

TEST(Conversion, OfAnyClausesKeepsThePositives) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    MixedSystem system(seed, 1);
    Random& random = system.random;
    Cnf cnf{system.schema, std::vector<std::vector<int>>(random.below(7))};
    for (std::vector<int>& clause : cnf.clauses) {
      for (std::uint64_t i = random.chance(0.02) ? 0 : 1 + random.below(4); i > 0; --i) {
        clause.push_back(variable_of(random.below(cnf.schema.size())) *
                         (random.chance(0.5) ? 1 : -1));
      }
    }
    expect_positives_kept(constraints_of(cnf), system, [&](const Instance& x) {
      return std::ranges::all_of(cnf.clauses, [&](const std::vector<int>& clause) {
        return std::ranges::any_of(clause, [&](int literal) {
          return (x[static_cast<std::size_t>(std::abs(literal)) - 1] == 1) == (literal > 0);
        });
      });
    });
  }
}

Formula any_formula(MixedSystem& system, int depth) {
  Formula formula;
  if (const Conjunction some = system.any_conjunction();
      !some.conditions.empty() && (depth == 0 || system.random.chance(0.3))) {
    formula = Formula::of(some.conditions.front());
  } else {
    std::vector<Formula> parts(depth == 0 ? 0 : system.random.below(5));
    for (Formula& part : parts) part = any_formula(system, depth - 1);
    formula = Formula::at_least(system.random.below(parts.size() + 2), parts);
  }
  return system.random.chance(0.4) ? Formula::negation(formula) : formula;
}

bool is_true_of(const Formula& formula, const Instance& x) {
  const auto count =
      std::ranges::count_if(formula.parts, [&](auto& p) { return is_true_of(p, x); });
  return formula.is_negated !=
         (formula.condition ? formula.condition->matching.contains(x[formula.condition->feature])
                            : static_cast<std::size_t>(count) >= formula.needed);
}

TEST(Conversion, OfANestedFormulaKeepsThePositives) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    MixedSystem system(seed);
    const Formula formula = any_formula(system, 3);
    expect_positives_kept(
        {breaches_of(formula, system.schema, 100'000).value_or(std::vector<Conjunction>())}, system,
        [&](const Instance& x) { return is_true_of(formula, x); });
  }
}

TEST(Conversion, FindsAThresholdInARangeTooWideToList) {
  const Schema schema = {Feature::integer("N", -1'000'000'000'000, 1'000'000'000'000)};
  EXPECT_EQ(meaning_of("N>=-77", schema), (Condition{0, ValueSet::between(-77, schema[0].max)}));
  EXPECT_EQ(meaning_of("N>=2000000000000", schema), std::nullopt);
}

TEST(Implication, FindsJustTheConstraintsThatOthersLack) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    MixedSystem system(seed, seed % 2 == 0 ? 1 : 0.3);
    const Constraints some = system.any_constraints();
    std::vector<std::size_t> expected;
    for (std::size_t i = 0; i < some.forbidden.size(); ++i) {
      const auto breaks = [&](auto& x) { return MixedSystem::meets(some.forbidden[i], x); };
      if (std::ranges::any_of(system.valid, breaks)) expected.push_back(i);
    }
    EXPECT_EQ(not_implied(some, system.constraints, system.schema), expected) << seed;
  }
}

}  // namespace
}  // namespace querist::testing
