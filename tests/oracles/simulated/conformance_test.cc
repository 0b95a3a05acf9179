// What every oracle that knows its target must do, checked against the target's truth table.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "querist/logic/basis/basis_of_rows.h"
#include "querist/oracles/table/table_oracle.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

using testing::numbered_schema;
using testing::set_of_mask;
using testing::small_theory;
using testing::truth_table;
using Truth = std::vector<bool>;

struct Subject {
  std::function<Oracle(const Simulation&)> open;
  Truth truth;
};

Conjunction small_conjunction(std::size_t n, Random& random) {
  Conjunction conjunction;
  for (std::uint64_t i = random.below(4); i > 0; --i) {
    conjunction.conditions.push_back({random.below(n), ValueSet::of({random.between(0, 1)})});
  }
  return normalised(conjunction, numbered_schema(n));
}

Truth truth_of(const Hypothesis& hypothesis, std::size_t n) {
  Truth truth;
  for (std::uint64_t x = 0; x < (1U << n); ++x) {
    truth.push_back(classify(hypothesis, Instance(set_of_mask(n, x))) == Label::kPositive);
  }
  return truth;
}

Truth with_intersections(Truth truth) {
  for (std::size_t x = truth.size(); x-- > 0;) {
    for (std::size_t y = x; truth[x] && y < truth.size(); ++y) {
      if (truth[y]) truth[x & y] = true;
    }
  }
  return truth;
}

Subject horn_subject(std::size_t n, Random& random) {
  const HornTheory target = small_theory(n, 6, random);
  return {[=](const Simulation& s) { return horn_oracle(numbered_schema(n), target, s); },
          truth_table(target, n)};
}

Subject concept_subject(std::size_t n, Random& random) {
  const Conjunction target = small_conjunction(n, random);
  return {[=](const Simulation& s) { return concept_oracle(numbered_schema(n), target, s); },
          truth_of(target, n)};
}

Subject cnf_subject(std::size_t n, Random& random) {
  Cnf target{numbered_schema(n), {}};
  Truth truth(std::size_t{1} << n, true);
  for (std::uint64_t i = 1 + random.below(2 * n); i > 0; --i) {
    std::vector<int>& clause = target.clauses.emplace_back();
    for (std::uint64_t k = 2 + random.below(2); k > 0; --k) {
      clause.push_back(static_cast<int>(1 + random.below(n)) * (random.chance(0.55) ? -1 : 1));
    }
    for (std::size_t x = 0; x < truth.size(); ++x) {
      truth[x] = truth[x] && std::ranges::any_of(clause, [&](int literal) {
                   return ((x >> (std::abs(literal) - 1)) & 1) == (literal > 0 ? 1U : 0U);
                 });
    }
  }
  return {[=](const Simulation& s) { return cnf_oracle(target, s); }, truth};
}

Subject scripted_subject(std::size_t n, Random& random) {
  Subject subject = cnf_subject(n, random);
  std::vector<Example> script(6);
  for (Example& row : script) row.instance = Instance(set_of_mask(n, random.below(1U << n)));
  subject.open = [script, open = subject.open](Simulation simulation) {
    simulation.script = script;
    return open(simulation);
  };
  return subject;
}

template <std::size_t KeptRules>
Subject table_subject(std::size_t n, Random& random) {
  Table table{numbered_schema(n), {}};
  Truth truth(std::size_t{1} << n);
  for (std::uint64_t i = random.below(8); i > 0; --i) {
    const std::uint64_t x = random.below(truth.size());
    table.rows.push_back({Instance(set_of_mask(n, x)), Label::kPositive, "a row"});
    truth[x] = true;
  }
  return {[=](const Simulation& s) { return table_oracle(table, s, KeptRules); },
          with_intersections(truth)};
}

struct Kind {
  const char* name;
  Subject (*make)(std::size_t, Random&);
};

void PrintTo(const Kind& kind, std::ostream* out) { *out << kind.name; }

class Conformance : public ::testing::TestWithParam<Kind> {
 protected:
  static constexpr std::size_t kSize = 6;

  /// Runs `test` on some targets, under each policy in turn.
  void for_targets(std::uint64_t targets, const std::function<void()>& test) {
    for (std::uint64_t seed = 0; seed < targets && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      random_ = Random(seed);
      subject_ = GetParam().make(kSize, random_);
      simulation_ = {static_cast<Policy>(seed % 3), seed};
      oracle_ = subject_.open(simulation_);
      test();
    }
  }

  /// Returns the counterexample, as a mask.
  std::optional<std::uint64_t> expect_exact(const Hypothesis& guess, const Excusal& excused) {
    Truth expected = excused.all ? with_intersections(subject_.truth) : subject_.truth;
    const Truth guessed = truth_of(guess, kSize);
    for (const Instance& instance : excused.instances) {
      const std::uint64_t x = instance.true_attributes().words()[0];
      expected[x] = guessed[x];
    }
    const Judgement judgement = oracle_.equivalence->check(guess, excused, {});
    EXPECT_EQ(judgement.verdict, guessed == expected ? Verdict::kHolds : Verdict::kRefuted);
    if (!judgement.counterexample) return std::nullopt;
    const std::uint64_t x = judgement.counterexample->instance.true_attributes().words()[0];
    EXPECT_NE(guessed[x], expected[x]);
    EXPECT_EQ(judgement.counterexample->label, label_of(subject_.truth[x]));
    return x;
  }

  [[nodiscard]] HornTheory envelope() const {
    std::vector<AttributeSet> positives;
    for (std::size_t x = 0; x < subject_.truth.size(); ++x) {
      if (subject_.truth[x]) positives.push_back(set_of_mask(kSize, x));
    }
    return basis_of_rows(kSize, positives).rules;
  }

  Random random_{0};
  Subject subject_;
  Simulation simulation_;
  Oracle oracle_;
};

TEST_P(Conformance, LabelsAnInstanceAsAllItsCompletionsAgree) {
  for_targets(15, [&] {
    for (int i = 0; i < 20; ++i) {
      const std::uint64_t unknown = i % 2 == 0 ? 0 : random_.below(64) & random_.below(64);
      const std::uint64_t ones = random_.below(64) & ~unknown;
      std::vector<Value> values = Instance(set_of_mask(kSize, ones)).values();
      for (const std::size_t a : set_of_mask(kSize, unknown).members()) values[a] = kUnknownValue;
      Label expected = label_of(subject_.truth[ones]);
      for (std::uint64_t x = 0; x < 64; ++x) {
        if (subject_.truth[ones | (x & unknown)] != subject_.truth[ones])
          expected = Label::kUnknown;
      }
      const Instance instance(values);
      EXPECT_EQ(oracle_.membership->classify({&instance, 1}, {}).at(0).label, expected);
    }
  });
}

TEST_P(Conformance, ConfirmsJustTheRulesThatEveryPositiveObeys) {
  for_targets(20, [&] {
    for (const Rule& rule : small_theory(kSize, 10, random_)) {
      const Truth obeys = truth_table({rule}, kSize);
      const Judgement judgement = oracle_.implication->confirm(rule, {});
      EXPECT_EQ(judgement.verdict == Verdict::kHolds,
                std::ranges::equal(subject_.truth, obeys, std::less_equal<bool>()));
      if (judgement.verdict == Verdict::kHolds) continue;
      const std::uint64_t x =
          judgement.counterexample.value().instance.true_attributes().words()[0];
      EXPECT_TRUE(subject_.truth[x] && !obeys[x]);
    }
  });
}

TEST_P(Conformance, DecidesEquivalenceForBothFormsOfHypothesis) {
  for_targets(20, [&] {
    expect_exact(small_theory(kSize, 5, random_), {});
    expect_exact(small_conjunction(kSize, random_), {});
    expect_exact(envelope(), {});
  });
}

TEST_P(Conformance, HoldsOnceEveryNegativeOfTheEnvelopeIsExcused) {
  for_targets(15, [&] {
    const HornTheory guess = envelope();
    std::vector<Instance> excused;
    while (const auto x = expect_exact(guess, {excused})) {
      excused.emplace_back(set_of_mask(kSize, *x));
      ASSERT_FALSE(HasFailure());
    }
  });
}

TEST_P(Conformance, TellsTheEnvelopeFromAnythingWeaker) {
  for_targets(30, [&] {
    const HornTheory whole = envelope();
    expect_exact(whole, {.all = true});
    for (std::size_t i = 0; i < whole.size(); ++i) {
      HornTheory weaker = whole;
      weaker.erase(weaker.begin() + static_cast<std::ptrdiff_t>(i));
      expect_exact(weaker, {.all = true});
    }
  });
}

TEST_P(Conformance, AnswersDependOnNeitherEarlierQuestionsNorTheOrderOfRules) {
  for_targets(9, [&] {
    HornTheory guess;
    for (const Rule& rule : small_theory(kSize, 12, random_)) {
      if (guess.size() > 3) guess.erase(guess.begin());
      guess.push_back(rule);
      const Oracle restarted = subject_.open(simulation_);
      EXPECT_EQ(oracle_.equivalence->check(guess, {}, {}),
                restarted.equivalence->check(HornTheory(guess.rbegin(), guess.rend()), {}, {}));
      EXPECT_EQ(oracle_.implication->confirm(rule, {}), restarted.implication->confirm(rule, {}));
    }
  });
}

TEST_P(Conformance, IsNamedByItsTargetAlone) {
  std::string previous_id;
  Truth previous_truth;
  for_targets(10, [&] {
    const Description noisy = subject_.open({Policy::kLargest, 99, 0.1}).description;
    EXPECT_EQ(noisy.oracle_id, oracle_.description.oracle_id);
    EXPECT_TRUE(oracle_.description.is_reliable && !noisy.is_reliable);
    EXPECT_TRUE(subject_.truth == previous_truth || noisy.oracle_id != previous_id);
    previous_id = noisy.oracle_id;
    previous_truth = subject_.truth;
  });
}

INSTANTIATE_TEST_SUITE_P(Oracles, Conformance,
                         ::testing::Values(Kind{"Horn", horn_subject},
                                           Kind{"Concept", concept_subject},
                                           Kind{"Cnf", cnf_subject},
                                           Kind{"Scripted", scripted_subject},
                                           Kind{"Table", table_subject<100>},
                                           Kind{"TableWithTooLargeABasis", table_subject<1>}),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace querist
