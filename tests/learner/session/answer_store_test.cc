#include "querist/learner/session/answer_store.h"

#include <gmock/gmock.h>

#include "querist/learner/session/answer_log.h"
#include "querist/learner/session/sqlite.h"
#include "querist/tests/support/test_folder.h"

namespace querist::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Store : public ::testing::Test {
 protected:
  Store() {
    header.schema[0].description = "is it wet?";
    AnswerStore(path, header).append(answers, "");
  }

  void expect_refusal(const std::string& cause) {
    const std::string before = bytes_of(path);
    EXPECT_THAT([&] { const AnswerStore refused(path, header); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
    EXPECT_EQ(bytes_of(path), before);
  }

  TestFolder folder;
  std::string path = folder / "answers.sqlite";
  StoreHeader header{.schema = {Feature::boolean("Wet"), Feature::nominal("Sky'); --", {"a", ""}),
                                Feature::integer("Age", -5, 120)},
                     .concept_name = "a good day",
                     .oracles = {"first"},
                     .directory = "/somewhere",
                     .command = {"learn", "horn", ""}};
  Rule rule{AttributeSet(3, {0}), AttributeSet(3, {1, 2})};
  std::vector<Answer> answers{
      {.id = 1,
       .example = Example{{1, 0, -5}, Label::kNegative, "row 1", std::string("why\0\xff", 5)},
       .source = "first",
       .time_ms = 1'700'000'000'000},
      {.id = 2,
       .kind = QuestionKind::kImplication,
       .example = Example{{1, 0, kUnknownValue}, Label::kPositive},
       .verdict = Verdict::kRefuted,
       .rule = rule},
      {.id = 3,
       .kind = QuestionKind::kEquivalence,
       .verdict = Verdict::kHolds,
       .digest = {~0ULL, 7},
       .hypothesis_size = 2,
       .hypothesis = HornTheory{rule, Rule::forbidding(AttributeSet(3))}},
      {.id = 4,
       .kind = QuestionKind::kEquivalence,
       .verdict = Verdict::kNoneFound,
       .hypothesis = Conjunction{{{2, ValueSet::of({-5, -4, 9})}}},
       .guarantee = Guarantee{
           GuaranteeKind::kTested, {"this", "and that"}, "", PacBound{0.1, 1e-9, "my rows"}}}};
};

TEST_F(Store, GivesBackWhatItWasGiven) {
  const StoreContents contents = read_answer_store(path);
  EXPECT_EQ(contents.answers, answers);
  EXPECT_EQ(contents.header.schema, header.schema);
  EXPECT_EQ(contents.header.command, header.command);
  EXPECT_EQ(contents.header.concept_name, header.concept_name);
}

TEST_F(Store, IsOneFileAtRest) {
  const std::filesystem::directory_iterator files(folder / "");
  EXPECT_EQ(std::distance(begin(files), end(files)), 1);
}

TEST_F(Store, KeepsARequestIdUntilItsQuestionIsAnswered) {
  EXPECT_EQ(AnswerStore(path).reserve_request("question", "one"), "one");
  AnswerStore store(path);
  EXPECT_EQ(store.reserve_request("question", "two"), "one");
  store.append({}, "question");
  EXPECT_EQ(store.reserve_request("question", "three"), "three");
}

TEST_F(Store, ForgetsItsResultWhenAnAnswerChanges) {
  AnswerStore(path).set_result("{}");
  EXPECT_EQ(read_answer_store(path).result, "{}");
  AnswerStore(path).retract({2}, std::nullopt);
  EXPECT_EQ(read_answer_store(path).result, "");
}

TEST_F(Store, LabelsAnInstanceAsItsCorrectionSays) {
  {
    AnswerStore store(path);
    AnswerLog log(store);
    ASSERT_TRUE(log.revise(1, Label::kPositive));
    EXPECT_EQ(log.asked(), 4);
  }
  const auto examples = labelled_examples(read_answer_store(path));
  ASSERT_EQ(examples.size(), 2);
  EXPECT_EQ(examples.back(), (Example{{1, 0, -5}, Label::kPositive, "row 1"}));
}

TEST_F(Store, RefusesOtherFeatures) {
  header.schema[2].max = 99;
  expect_refusal("feature 3 is \"Age\" (integer: -5..120) in the store");
}

TEST_F(Store, LetsAnOracleJoinButNotReplaceAnother) {
  header.oracles = {"first", "second"};
  EXPECT_EQ(AnswerStore(path, header).contents().answers, answers);
  header.oracles = {"third", "second"};
  expect_refusal("belongs to another oracle");
}

TEST_F(Store, RefusesASecondWriterButNotAReader) {
  const AnswerStore first(path, header);
  EXPECT_EQ(read_answer_store(path).answers, answers);
  expect_refusal("in use");
}

TEST_F(Store, RefusesANewerVersion) {
  sqlite::Database(path).run("PRAGMA user_version = 3");
  expect_refusal("format version 3");
}

TEST_F(Store, RefusesAChangedLabel) {
  sqlite::Database(path).run("UPDATE answers SET label = 'yes' WHERE id = 1");
  expect_refusal("answer 1 does not match its checksum");
}

TEST_F(Store, RefusesAMissingAnswer) {
  sqlite::Database(path).run("DELETE FROM answers WHERE id = 2");
  expect_refusal("answer 2 is missing");
}

TEST_F(Store, RefusesAFileThatIsCutShort) {
  std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
  expect_refusal("damaged");
}

TEST_F(Store, RefusesOtherFilesAndDatabases) {
  sqlite::Database(path).run("PRAGMA application_id = 0");
  expect_refusal("not an answer store");
  std::ofstream(path) << "my thesis\n";
  expect_refusal("not an answer store");
}

}  // namespace
}  // namespace querist::testing
