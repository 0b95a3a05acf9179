#include <gtest/gtest.h>

#include <algorithm>

#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/canonical_basis.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/notation.h"
#include "querist/tests/support/brute_force.h"

namespace querist::testing {
namespace {

constexpr std::size_t kAttributes = 6;

template <typename Check>
void for_small_theories(Check check) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    check(small_theory(kAttributes, 8, random), random);
  }
}

std::optional<AttributeSet> listed_closure(const std::vector<bool>& models, std::uint64_t x) {
  std::optional<std::uint64_t> meet;
  for (std::uint64_t y = 0; y < models.size(); ++y) {
    if (models[y] && (x & y) == x) meet = meet.value_or(y) & y;
  }
  return meet ? std::optional(set_of_mask(kAttributes, *meet)) : std::nullopt;
}

TEST(Sets, TransposedSetsHoldTheSameMemberships) {
  Random random(1);
  for (const std::size_t count : {0, 1, 63, 64, 65, 200}) {
    for (const std::size_t universe : {0, 5, 64, 129}) {
      std::vector<AttributeSet> sets(count, AttributeSet(universe));
      std::vector<AttributeSet> turned(universe, AttributeSet(count));
      for (std::size_t i = 0; i < count * universe / 2; ++i) {
        const std::size_t set = random.below(count);
        const std::size_t element = random.below(universe);
        sets[set].insert(element);
        turned[element].insert(set);
      }
      EXPECT_EQ(transposed(sets, universe), turned) << count << " sets of " << universe;
    }
  }
}

TEST(Closure, IsTheMeetOfTheModelsAbove) {
  for_small_theories([](const HornTheory& theory, Random&) {
    const ClosureIndex index(kAttributes, theory);
    const auto models = truth_table(theory, kAttributes);
    for (std::uint64_t x = 0; x < models.size(); ++x) {
      ASSERT_EQ(closure(theory, set_of_mask(kAttributes, x)), listed_closure(models, x));
      ASSERT_EQ(index.close(set_of_mask(kAttributes, x)), listed_closure(models, x));
    }
  });
}

TEST(Closure, IsTheSameAmongManyRulesThatChange) {
  for (const std::size_t n : {40, 100, 250}) {
    Random random(n);
    const auto some = [&](std::size_t size) {
      AttributeSet set(n);
      while (set.count() < size) set.insert(random.below(n));
      return set;
    };
    const auto any_rule = [&] {
      return random.chance(0.01) ? Rule::forbidding(some(5))
                                 : Rule{some(2 + random.below(3)), some(1)};
    };
    HornTheory theory(700);
    std::ranges::generate(theory, any_rule);
    ClosureIndex index(n, theory);
    for (int round = 0; round < 200; ++round) {
      const std::size_t place = random.below(theory.size());
      index.replace(place, theory[place] = any_rule());
      const AttributeSet x = some(random.below(n / 4));
      const auto model = closure(theory, x);
      ASSERT_EQ(index.close(x), model);
      ASSERT_EQ(index.broken_by(x).empty(), is_model(theory, x));
      const Rule asked = round % 5 == 0 ? Rule::forbidding(x) : Rule{x, some(1)};
      ASSERT_EQ(index.entails(asked), entails(theory, asked));
      ASSERT_EQ(
          std::ssize(*index.applicable_to(x, theory.size())),
          std::ranges::count_if(theory, [&](auto& each) { return each.premise.is_subset_of(x); }));
      if (!model) continue;
      const AttributeSet barred = some(3) - *model;
      GrowingModel growing(index, *model, barred);
      for (const std::size_t a : some(5).members()) {
        const AttributeSet before = growing.model();
        const auto larger = closure(theory, before.with(a));
        const bool fits = larger && !larger->intersects(barred);
        ASSERT_EQ(growing.try_adding(a), fits);
        ASSERT_EQ(growing.model(), fits ? *larger : before);
      }
    }
  }
}

TEST(CanonicalBasis, HasARuleForEachPseudoClosedSet) {
  for_small_theories([](const HornTheory& theory, Random&) {
    const auto models = truth_table(theory, kAttributes);
    HornTheory expected;
    for (std::uint64_t x = 0; x < models.size(); ++x) {  // A set comes after its subsets.
      const AttributeSet set = set_of_mask(kAttributes, x);
      if (!models[x] && is_model(expected, set)) {
        expected.push_back(Rule::concluding(set, listed_closure(models, x)));
      }
    }
    std::ranges::sort(expected);
    ASSERT_EQ(canonical_basis(theory), expected);
  });
}

TEST(Shortened, IsTheSameForManyRulesOverFewAttributesAsOverMany) {
  Random random(1);
  std::vector<AttributeSet> rows;
  for (int i = 0; i < 60; ++i) rows.push_back(set_of_mask(14, random.below(1 << 14)));
  const auto widened = [](HornTheory theory) {
    for (Rule& rule : theory) {
      rule.premise = set_of_mask(200, rule.premise.words()[0]);
      rule.conclusion = set_of_mask(200, rule.conclusion.words()[0]);
    }
    return theory;
  };
  const HornTheory basis = basis_of_rows(14, rows).rules;
  ASSERT_GT(basis.size(), 256U);
  EXPECT_EQ(widened(shortened(basis)), shortened(widened(basis)));
}

TEST(Shortened, IsEquivalentAndNeedsEveryConditionAndConclusion) {
  for_small_theories([](const HornTheory& theory, Random&) {
    const auto models = truth_table(theory, kAttributes);
    const HornTheory brief = shortened(canonical_basis(theory));
    ASSERT_EQ(truth_table(brief, kAttributes), models);
    for (std::size_t i = 0; i < brief.size(); ++i) {
      for (const std::size_t attribute : brief[i].premise | brief[i].conclusion) {
        HornTheory cut = brief;
        cut[i].premise.erase(attribute);
        cut[i].conclusion.erase(attribute);
        ASSERT_NE(truth_table(cut, kAttributes), models);
      }
    }
  });
}

TEST(HornTheory, LabelsAPartialInstanceOnlyWhereAllCompletionsAgree) {
  for_small_theories([](const HornTheory& theory, Random& random) {
    const std::uint64_t hidden = random.below(64) & random.below(64);
    const std::uint64_t shown = random.below(64) & ~hidden;
    std::vector<Value> values;
    for (std::size_t i = 0; i < kAttributes; ++i) {
      values.push_back((hidden >> i & 1) != 0 ? kUnknownValue : static_cast<Value>(shown >> i & 1));
    }
    const auto models = truth_table(theory, kAttributes);
    Label expected = label_of(models[shown]);
    for (std::uint64_t x = 0; x < models.size(); ++x) {
      if ((x & ~hidden) == shown && models[x] != models[shown]) expected = Label::kUnknown;
    }
    ASSERT_EQ(classify(theory, Instance(values)), expected);
  });
}

TEST(FindDifference, FindsOneJustWhereTheoriesDiffer) {
  for_small_theories([](const HornTheory& theory, Random& random) {
    const Schema schema = numbered_schema(kAttributes);
    ASSERT_FALSE(find_difference(theory, canonical_basis(theory), schema));
    const HornTheory other = small_theory(kAttributes, 2, random);
    const auto found = find_difference(theory, other, schema);
    const auto models = truth_table(theory, kAttributes);
    ASSERT_EQ(found.has_value(), models != truth_table(other, kAttributes));
    if (!found) return;
    const std::uint64_t x = found->instance.true_attributes().words()[0];
    ASSERT_EQ(found->label, label_of(models[x]));
    ASSERT_NE(models[x], truth_table(other, kAttributes)[x]);
  });
}

TEST(Notation, QuotesNamesThatWouldClashWithTheSyntax) {
  const Schema schema = boolean_schema({"-O2", "true", "a -> \"b\"\n"});
  EXPECT_EQ(to_text(Rule{AttributeSet(3, {0, 1}), AttributeSet(3, {2})}, schema),
            R"(-O2 & "true" -> "a -> \"b\"\x0a")");
  EXPECT_EQ(to_text(Rule::forbidding(AttributeSet(3)), schema), "true -> false");
}

}  // namespace
}  // namespace querist::testing
