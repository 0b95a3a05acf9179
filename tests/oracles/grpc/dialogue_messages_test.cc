#include "querist/oracles/grpc/dialogue_messages.h"

#include <gtest/gtest.h>

namespace querist {
namespace {

Progress progress_with_everything() {
  const Rule rule{AttributeSet(2, {0}), AttributeSet(2, {1})};
  const Example penguin{{1, kUnknownValue}, Label::kPositive, "penguin"};
  const Answer label{.id = 1, .example = penguin, .source = "human", .time_ms = 5};
  const Answer verdict{
      .id = 2, .kind = QuestionKind::kImplication, .verdict = Verdict::kHolds, .rule = rule};
  const Conjunction never{{{1, ValueSet::of({0})}}};
  const Answer stated{.id = 3,
                      .kind = QuestionKind::kCombination,
                      .verdict = Verdict::kHolds,
                      .combination = never,
                      .giver = "Ann"};
  const Answer range{
      .id = 4,
      .kind = QuestionKind::kCombination,
      .verdict = Verdict::kNoneFound,
      .combination = Conjunction{{{0, ValueSet::of({0, 1})}, {1, ValueSet::of({1})}}},
      .put_as = PutAs::kEach};
  return {.stage = Stage::kClash,
          .result = {.learner = "horn", .schema = boolean_schema({"A", "B"})},
          .history = {label, verdict, stated, range},
          .examples = {penguin},
          .certain_rules = {rule},
          .asked = 3,
          .earlier_sizes = {"10", "4"},
          .clash = {{verdict}, {penguin}, {rule}, {{never}}, never},
          .run = "a.sqlite",
          .giver = "Bo",
          .questions_left = 7,
          .last_action = Action::kSettlement,
          .takes_statements = true,
          .pool = {60, 2, "penguin", {penguin}, "a,b\n"},
          .is_check = true,
          .can_look_further = true};
}

TEST(DialogueMessages, CarryProgressAndInstructionsUnchanged) {
  const Progress progress = progress_with_everything();
  EXPECT_EQ(wire::read(wire::to_message(progress), progress.result.schema), progress);
  EXPECT_EQ(wire::to_message(progress).stage(), v1::STAGE_CLASH);
  EXPECT_EQ(wire::to_message(progress).history(1).kind(), v1::QUESTION_KIND_IMPLICATION);

  const std::vector<std::pair<Instruction, v1::WishKind>> instructions = {
      {{Instruction::Kind::kRetract, 4}, v1::WISH_KIND_RETRACT},
      {{Instruction::Kind::kChange, 4, Label::kNegative}, v1::WISH_KIND_CHANGE},
      {{Instruction::Kind::kStand}, v1::WISH_KIND_STAND},
      {{Instruction::Kind::kStop}, v1::WISH_KIND_STOP},
      {{.kind = Instruction::Kind::kRetract, .is_undo = true}, v1::WISH_KIND_RETRACT},
      {{.kind = Instruction::Kind::kEdit, .counterexample = progress.examples[0]},
       v1::WISH_KIND_EDIT},
      {{Instruction::Kind::kLookFurther}, v1::WISH_KIND_LOOK_FURTHER},
      {{.kind = Instruction::Kind::kLabel, .counterexample = progress.examples[0]},
       v1::WISH_KIND_LABEL},
      {{.kind = Instruction::Kind::kSettle,
        .label = Label::kNegative,
        .never = *progress.clash.rule},
       v1::WISH_KIND_SETTLE},
      {{.kind = Instruction::Kind::kState, .never = *progress.history[2].combination},
       v1::WISH_KIND_STATE}};
  const Schema& schema = progress.result.schema;
  for (const auto& [instruction, kind] : instructions) {
    EXPECT_EQ(wire::to_message(instruction, schema).kind(), kind);
    EXPECT_EQ(wire::read(wire::to_message(instruction, schema), schema), instruction);
  }
}

TEST(DialogueMessages, RefuseProgressThatDoesNotFitTheFeatures) {
  const Progress progress = progress_with_everything();
  const std::vector<void (*)(v1::ShowRequest&)> faults = {
      [](v1::ShowRequest& request) { request.clear_stage(); },
      [](v1::ShowRequest& request) { request.set_result_json("{"); },
      [](v1::ShowRequest& request) { request.mutable_history(0)->clear_example(); },
      [](v1::ShowRequest& request) { request.mutable_certain_rules(0)->add_premise(2); }};
  for (const auto spoil : faults) {
    v1::ShowRequest request = wire::to_message(progress);
    spoil(request);
    EXPECT_THROW(wire::read(request, progress.result.schema), wire::Malformed);
  }
  EXPECT_THROW(wire::read(wire::to_message(progress), boolean_schema({"A", "C"})), wire::Malformed);
}

}  // namespace
}  // namespace querist
