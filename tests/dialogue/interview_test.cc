#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "querist/dialogue/concept_interview.h"
#include "querist/dialogue/person_equivalence.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

using ::testing::HasSubstr;

/// Answers truly, and fails the test on a rule that what they have confirmed implies.
class TruthfulPerson final : public MembershipOracle, public ImplicationOracle {
 public:
  explicit TruthfulPerson(HornTheory target) : target_(std::move(target)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    EXPECT_EQ(instances.size(), 1);
    ++prompts;
    return {{querist::classify(target_, instances.front())}};
  }

  Judgement confirm(const Rule& rule, const Request& /*request*/) override {
    EXPECT_FALSE(entails(confirmed_, rule));
    ++prompts;
    if (entails(target_, rule)) {
      confirmed_.push_back(rule);
      return {Verdict::kHolds};
    }
    const AttributeSet least = *closure(target_, rule.premise);
    std::vector<Value> values = Instance(least).values();
    for (const std::size_t attribute : ~(rule.premise | rule.conclusion)) {
      if (is_vague) values[attribute] = kUnknownValue;
    }
    return {Verdict::kRefuted, Example{Instance(values), Label::kPositive}};
  }

  std::size_t prompts = 0;
  bool is_vague = false;  ///< Gives only the values that a counterexample needs.

 private:
  HornTheory target_;
  HornTheory confirmed_;
};

template <typename Person>
SessionSetup setup_with(const std::shared_ptr<Person>& person, std::size_t attributes,
                        std::size_t most_cases) {
  const Oracle oracle{.name = "human",
                      .description = {.is_person = true},
                      .membership = person,
                      .implication = person};
  return {.schema = testing::numbered_schema(attributes),
          .learner = horn_learner(),
          .membership = oracle,
          .equivalence = oracle,
          .implication = oracle,
          .equivalence_by_splitting = equivalence_by_person(most_cases)};
}

TEST(RuleInterview, ProvesEverySmallTargetAndCountsEachPrompt) {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    const std::size_t n = 1 + random.below(6);
    const HornTheory target = testing::small_theory(n, 5, random);
    const auto person = std::make_shared<TruthfulPerson>(target);
    person->is_vague = round % 3 == 0;
    const Result result = Session(setup_with(person, n, 1000)).run();
    EXPECT_EQ(result.status, Status::kExact);
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kProved);
    EXPECT_EQ(testing::truth_table(std::get<RuleFindings>(result.findings).theory(), n),
              testing::truth_table(target, n));
    EXPECT_EQ(result.queries.asked(), person->prompts);
    EXPECT_EQ(result.queries.equivalence, 0);
  }
}

/// Knows a few things, whose common parts need not be things.
class ThingKnower final : public MembershipOracle, public ImplicationOracle {
 public:
  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    return {{label_of(std::ranges::count(things, instances[0].true_attributes()) > 0)}};
  }

  Judgement confirm(const Rule& rule, const Request& /*request*/) override {
    for (const AttributeSet& thing : things) {
      if (!rule.is_broken_by(thing)) continue;
      return {Verdict::kRefuted, Example{Instance(thing), Label::kPositive}};
    }
    return {Verdict::kHolds};
  }

  std::vector<AttributeSet> things;
};

TEST(RuleInterview, FindsAllTheRulesOfATargetThatIsNotHorn) {
  constexpr std::size_t kInterviewed = 5;
  Random random(4);
  for (int round = 0; round < 60; ++round) {
    const auto person = std::make_shared<ThingKnower>();
    std::vector<bool> envelope(1U << kInterviewed);
    for (int i = 0; i < 5; ++i) {
      const std::uint64_t thing = random.below(envelope.size());
      person->things.push_back(testing::set_of_mask(kInterviewed, thing));
      for (std::uint64_t x = 0; x < envelope.size(); ++x) {
        if (envelope[x]) envelope[x & thing] = true;
      }
      envelope[thing] = true;
    }
    const Result result = Session(setup_with(person, kInterviewed, 1000)).run();
    EXPECT_EQ(testing::truth_table(std::get<RuleFindings>(result.findings).theory(), kInterviewed),
              envelope);
    EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kProved);
  }
}

TEST(RuleInterview, SaysThatItOnlyTestedWhereTheCasesRanOut) {
  const auto person = std::make_shared<TruthfulPerson>(HornTheory{});
  const Result result = Session(setup_with(person, 12, 3)).run();
  EXPECT_EQ(result.status, Status::kApproximate);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kTested);
  EXPECT_THAT(result.guarantee.statement, HasSubstr("only tested, on 3 cases"));
}

TEST(RuleInterview, TakesItsCasesFromAPoolAndClaimsNoProof) {
  const HornTheory target = {{AttributeSet(3, {0}), AttributeSet(3, {1})}};
  SessionSetup setup = setup_with(std::make_shared<TruthfulPerson>(target), 3, 100);
  setup.pool = {{Instance{1, 1, 0}}, {Instance{1, 0, 0}}, {Instance{0, 0, 1}}};
  const Result result = Session(setup).run();
  EXPECT_EQ(std::get<RuleFindings>(result.findings).theory(), target);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kTested);
}

TEST(RuleInterview, TestsRulesByCasesWhereThePersonTakesNoRules) {
  const HornTheory target = {{AttributeSet(4, {0}), AttributeSet(4, {1})}};
  SessionSetup setup = setup_with(std::make_shared<TruthfulPerson>(target), 4, 100);
  setup.implication.reset();
  const Result result = Session(setup).run();
  EXPECT_EQ(std::get<RuleFindings>(result.findings).theory(), target);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kTested);
  EXPECT_THAT(result.guarantee.statement, HasSubstr("rules were only tested"));
}

class ConceptKnower final : public MembershipOracle {
 public:
  ConceptKnower(Conjunction target, Context& context)
      : target_(std::move(target)), context_(context) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    context_.examples.push_back({instances[0], querist::classify(target_, instances[0])});
    return {{context_.examples.back().label}};
  }

 private:
  Conjunction target_;
  Context& context_;
};

Conjunction some_conjunction(const Schema& schema, Random& random) {
  const std::vector<Instance> all = testing::all_instances(schema);
  Conjunction conjunction = Conjunction::nothing();
  for (std::uint64_t i = 1 + random.below(5); i > 0; --i) {
    conjunction = generalised(conjunction, all[random.below(all.size())], schema,
                              Language::kInternalDisjunction);
  }
  return conjunction;
}

TEST(ConceptInterview, RefutesJustTheWrongConjunctionsAndAsksNothingTwice) {
  const Schema schema = {Feature::boolean("a"), Feature::nominal("b", {"x", "y", "z"}),
                         Feature::integer("c", -1, 2)};
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    const Conjunction target = some_conjunction(schema, random);
    const Conjunction guess = round % 4 == 0 ? target : some_conjunction(schema, random);
    Context context{.schema = schema};
    ConceptKnower person(target, context);
    context.equivalence_cases = &person;
    const Judgement judgement = interview_about(guess, context);
    ASSERT_EQ(judgement.verdict, guess == target ? Verdict::kHolds : Verdict::kRefuted);
    if (judgement.counterexample) {
      EXPECT_EQ(classify(target, judgement.counterexample->instance),
                judgement.counterexample->label);
      EXPECT_NE(classify(guess, judgement.counterexample->instance),
                judgement.counterexample->label);
    }
    const std::size_t prompts = context.examples.size();
    EXPECT_EQ(interview_about(guess, context).verdict, judgement.verdict);
    EXPECT_EQ(context.examples.size(), prompts);
  }
}

}  // namespace
}  // namespace querist
