#include "querist/oracles/human/desk.h"

#include <gtest/gtest.h>

#include <future>
#include <thread>

namespace querist {
namespace {

class DeskTest : public ::testing::Test {
 protected:
  std::future<Label> ask(const Instance& instance, const Request& request) {
    auto label = std::async(std::launch::async, [=, this] {
      return caller_.classify({&instance, 1}, request).front().label;
    });
    while (!desk_.view().question) std::this_thread::yield();
    return label;
  }
  std::string question_id() { return desk_.view().question->id; }

  Desk desk_{Wording({Feature::nominal("Sky", {"sunny", "grey", "rainy"})}, "", true)};
  DeskCaller caller_{{std::shared_ptr<Desk>(), &desk_}, desk_.wording()};
};

TEST_F(DeskTest, TakesOneAnswerOfTheRightKindForTheQuestionOnShow) {
  auto label = ask({1, 0}, {});
  const std::string id = question_id();
  EXPECT_FALSE(desk_.answer("another", Label::kNegative));
  EXPECT_FALSE(desk_.answer(id, Judgement{Verdict::kHolds}));
  EXPECT_TRUE(desk_.answer(id, Label::kPositive));
  EXPECT_FALSE(desk_.answer(id, Label::kNegative));
  EXPECT_EQ(label.get(), Label::kPositive);
}

TEST_F(DeskTest, NamesAQuestionAlikeOnlyForTheSameRequestAndContent) {
  const auto id_of = [this](const Instance& instance, const std::string& request_id) {
    std::stop_source cancellation;
    auto label = ask(instance, {request_id, cancellation.get_token()});
    std::string id = question_id();
    cancellation.request_stop();
    EXPECT_THROW(label.get(), Interrupted);
    return id;
  };
  EXPECT_EQ(id_of({1, 0}, "a"), id_of({1, 0}, "a"));
  EXPECT_NE(id_of({1, 0}, "a"), id_of({1, 0}, "b"));
  EXPECT_NE(id_of({1, 0}, "a"), id_of({0, 1}, "a"));
  EXPECT_NE(id_of({1, 0}, ""), id_of({1, 0}, ""));
}

TEST_F(DeskTest, FailsTheCallToFinishLaterWhereNoLearnerListens) {
  auto label = ask({0, 0}, {});
  EXPECT_FALSE(desk_.instruct({Instruction::Kind::kRetract, 1}));
  EXPECT_TRUE(desk_.instruct({Instruction::Kind::kStop}));
  EXPECT_THROW(label.get(), Interrupted);
}

TEST_F(DeskTest, PassesOnOneInstructionForEachProgressAndOnlyAboutAnswersOnShow) {
  caller_.show({.history = {{.id = 7, .kind = QuestionKind::kImplication}}});
  EXPECT_FALSE(desk_.instruct({Instruction::Kind::kRetract, 8}));
  EXPECT_FALSE(desk_.instruct({Instruction::Kind::kChange, 7, Label::kPositive}));
  EXPECT_FALSE(desk_.instruct({Instruction::Kind::kStand}));
  EXPECT_TRUE(desk_.instruct({Instruction::Kind::kRetract, 7}));
  EXPECT_FALSE(desk_.instruct({Instruction::Kind::kRetract, 7}));

  std::vector<Instruction> heard;
  std::stop_source until;
  caller_.listen(
      [&](const Instruction& instruction) {
        heard.push_back(instruction);
        until.request_stop();
      },
      until.get_token());
  EXPECT_EQ(heard, (std::vector<Instruction>{{Instruction::Kind::kRetract, 7}}));
  EXPECT_TRUE(desk_.view().learner_has_left);
}

TEST_F(DeskTest, RefusesASecondRunUntilTheFirstHasEnded) {
  caller_.show({.run = "first"});
  EXPECT_THROW(caller_.show({.run = "second"}), OracleError);
  caller_.show({.stage = Stage::kEnded, .run = "first"});
  EXPECT_TRUE(caller_.show({.run = "second"}));
}

TEST_F(DeskTest, NeverShowsACaseThatGivesAFeatureTwoValues) {
  const Instance grey_and_rainy{1, 1};
  EXPECT_EQ(caller_.classify({&grey_and_rainy, 1}, {}).front().label, Label::kNegative);
}

}  // namespace
}  // namespace querist
