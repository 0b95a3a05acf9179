#include "querist/proto/messages.h"

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "querist/logic/random.h"
#include "querist/proto/questions.h"
#include "querist/tests/support/request_check.h"

namespace querist::wire {
namespace {

using testing::HasSubstr;

const Schema kMixed = {Feature::boolean("Wet"), Feature::nominal("Sky", {"sun", "rain", "fog"}),
                       Feature::ordinal("Wind", {"calm", "stormy"}),
                       Feature::integer("Age", -5, 120)};
const Schema kThree = boolean_schema({"A", "B", "C"});

template <typename Message>
std::string problem_with(Call call, const std::string& text, const Schema& schema) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return request_problem(call, message.SerializeAsString(), schema).value_or("none");
}

TEST(Messages, CarryEveryValueUnchanged) {
  Repeated<v1::Feature> features;
  write(kMixed, features);
  EXPECT_EQ(read(features), kMixed);

  const Example example{{1, kUnknownValue, 0, -5}, Label::kNegative, "penguin", "too cold"};
  v1::Example example_message;
  write(example, example_message);
  EXPECT_EQ(read(example_message, kMixed), example);

  const Guarantee guarantee{GuaranteeKind::kTested, {"Horn"}, "Tested.", {{0.1, 0.05, "uniform"}}};
  v1::Guarantee guarantee_message;
  write(guarantee, guarantee_message);
  EXPECT_EQ(read(guarantee_message), guarantee);
}

TEST(Messages, CarryEveryFormOfHypothesis) {
  const AttributeSet wet(4, {0});
  for (const Hypothesis& hypothesis : std::vector<Hypothesis>{
           HornTheory{}, HornTheory{{AttributeSet(4), wet}, Rule::forbidding(wet)}, Conjunction{},
           Conjunction::nothing(),
           Conjunction{{{1, ValueSet::of({0, 2})}, {3, ValueSet::between(-2, 9)}}}}) {
    v1::Hypothesis message;
    write(hypothesis, kMixed, message);
    EXPECT_EQ(read(message, kMixed), hypothesis);
  }
}

TEST(Messages, ReplaceBytesThatAreNotUtf8) {
  EXPECT_EQ(as_utf8("caf\xE9 é\xC3"), "caf\uFFFD é\uFFFD");
}

TEST(RequestCheck, NamesTheFaultOfAnInstance) {
  const auto problem = [](const std::string& instance) {
    return problem_with<v1::ClassifyRequest>(
        Call::kClassify, "instances {values: [0, 0, 0, 0]} instances {" + instance + "}", kMixed);
  };
  EXPECT_EQ(problem("values: [1, 9, 1, 120] unknown: 1"), "none");
  EXPECT_EQ(problem("values: 1"), "instance 2: it has 1 value for 4 features");
  EXPECT_THAT(problem("values: [0, 3, 0, 0]"), HasSubstr("3 of \"Sky\" is outside"));
  EXPECT_THAT(problem("values: [0, 0, 0, -9223372036854775808]"), HasSubstr("is outside"));
  EXPECT_THAT(problem("values: [0, 0, 0, 0] unknown: 4"), HasSubstr("index 4 is out of range"));
}

TEST(RequestCheck, NamesTheFaultOfAHypothesis) {
  const auto problem = [](const std::string& text, const Schema& schema) {
    return problem_with<v1::CheckRequest>(Call::kCheck, text, schema);
  };
  EXPECT_EQ(problem("", kThree), "the hypothesis is unset");
  EXPECT_THAT(problem("hypothesis {horn {rules {premise: 3}}}", kThree), HasSubstr("rule 1: "));
  EXPECT_THAT(problem("hypothesis {horn {}}", kMixed), HasSubstr("CAPABILITY_ATTRIBUTES"));
  EXPECT_THAT(problem("hypothesis {horn {}} excused {}", kThree), HasSubstr("excused instance 1"));
  EXPECT_THAT(problem("hypothesis {conjunction {conditions {}}}", kMixed), HasSubstr("neither"));
  EXPECT_THAT(
      problem("hypothesis {conjunction {conditions {feature: 3 within {max: 121}}}}", kMixed),
      HasSubstr("121 of \"Age\""));
  EXPECT_EQ(problem_with<v1::ConfirmRequest>(Call::kConfirm, "", kThree), "the rule is unset");
  EXPECT_THAT(*request_problem(Call::kCheck, "\xFF", kThree), HasSubstr("is not a querist.v1"));
}

TEST(RequestCheck, TakesOnlyTheAskingForAPositiveAsARuleOverOtherFeatures) {
  const auto problem = [](const std::string& text) {
    return problem_with<v1::ConfirmRequest>(Call::kConfirm, text, kMixed);
  };
  EXPECT_EQ(problem("rule {impossible: true}"), "none");
  EXPECT_THAT(problem("rule {premise: 0 impossible: true}"), HasSubstr("CAPABILITY_ATTRIBUTES"));
}

TEST(RequestCheck, NamesTheFaultOfAChange) {
  const auto problem = [](const std::string& text) {
    return problem_with<v1::CheckStreamRequest>(Call::kCheckStream, text, kThree);
  };
  EXPECT_THAT(problem("splices {start: 4294967295 removed: 1}"), HasSubstr("past the end"));
  EXPECT_THAT(problem("excused_kept: 1"), HasSubstr("keeps 1 of 0"));
  EXPECT_THAT(problem("check {hypothesis {horn {}}}"), HasSubstr("no hypothesis"));
}

constexpr std::size_t kStreamedAttributes = 40;

Rule random_streamed_rule(Random& random, std::size_t variety) {
  return {AttributeSet(kStreamedAttributes, {random.below(variety), random.below(variety)}),
          AttributeSet(kStreamedAttributes, {random.below(variety)})};
}

Schema streamed_schema() {
  Schema schema;
  while (schema.size() < kStreamedAttributes) {
    schema.push_back(Feature::boolean(std::to_string(schema.size())));
  }
  return schema;
}

TEST(StreamedQuestion, EndsAlikeOnBothSidesAfterAnyEdits) {
  const Schema schema = streamed_schema();
  for (const std::size_t variety : {std::size_t{2}, kStreamedAttributes}) {
    Random random(variety);
    StreamedQuestion learner;
    StreamedQuestion oracle;
    HornTheory theory;
    std::vector<Instance> excused;
    for (int step = 0; step < 150; ++step) {
      for (std::uint64_t edits = random.below(4); edits > 0; --edits) {
        const std::int64_t longest = random.chance(0.1) ? 100 : 3;
        auto at = theory.begin() + random.between(0, std::ssize(theory));
        at = theory.erase(at, at + std::min(random.between(0, longest), theory.end() - at));
        for (std::int64_t added = random.between(0, longest); added > 0; --added) {
          at = theory.insert(at, random_streamed_rule(random, variety));
        }
      }
      if (random.chance(0.05)) random.shuffle(theory);
      if (random.chance(0.1)) random.shuffle(excused);
      if (random.chance(0.1)) excused.emplace_back(random_streamed_rule(random, variety).premise);

      v1::CheckStreamRequest request;
      learner.write_changes(theory, excused, request);
      const EquivalenceQuestion& question = oracle.read_changes(request, schema);
      ASSERT_EQ(std::get<HornTheory>(question.hypothesis), theory) << "step " << step;
      ASSERT_EQ(question.excused, excused) << "step " << step;
    }
  }
}

TEST(StreamedQuestion, SendsOnlyWhatChanged) {
  Random random(1);
  HornTheory theory;
  while (theory.size() < 2000) theory.push_back(random_streamed_rule(random, kStreamedAttributes));
  StreamedQuestion learner;
  v1::CheckStreamRequest request;
  learner.write_changes(theory, {}, request);

  theory[5].impossible = true;
  theory.erase(theory.begin() + 900);
  theory.push_back(theory[5]);
  request.Clear();
  learner.write_changes(theory, {}, request);
  EXPECT_EQ(request.splices_size(), 3);
  EXPECT_LT(request.ByteSizeLong(), 60U);
}

}  // namespace
}  // namespace querist::wire
