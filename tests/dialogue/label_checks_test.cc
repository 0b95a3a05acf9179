#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "querist/dialogue/person_equivalence.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/logic/form.h"
#include "querist/logic/random.h"
#include "querist/tests/support/scripted_expert.h"

namespace querist {
namespace {

/// Labels a drawn table of 60 rows, by conditions that must all hold or of which one must.
class ScriptedLabeller final : public MembershipOracle,
                               public ImplicationOracle,
                               public testing::ScriptedDialogue,
                               public std::enable_shared_from_this<ScriptedLabeller> {
 public:
  ScriptedLabeller(std::uint64_t seed, std::size_t conditions, bool needs_all)
      : needs_all_(needs_all) {
    Random random(seed);
    for (int row = 0; row < 60; ++row) {
      std::vector<Value> values;
      for (const Feature& each : schema_) values.push_back(random.between(each.min, each.max));
      rows_.push_back({Instance(values), Label::kUnknown, fmt::format("row {}", row)});
    }
    std::vector<std::size_t> features{0, 1, 2, 3, 4, 5};
    random.shuffle(features);
    first_ = rows_[random.below(rows_.size())];
    for (const std::size_t feature : std::span(features).first(conditions)) {
      const Value value = first_.instance[feature];
      ValueSet values = ValueSet::of({value});
      if (schema_[feature].is_ordered()) {
        values = random.chance(0.5) ? ValueSet::between(0, value) : ValueSet::between(value, 900);
      }
      conditions_.push_back({feature, values});
    }
    first_.label = Label::kPositive;
  }

  Result run() {
    const auto self = shared_from_this();
    const Oracle person{.name = "human",
                        .description = {.schema = schema_, .is_person = true},
                        .membership = self,
                        .implication = self,
                        .dialogue = self};
    SessionSetup setup{
        .schema = schema_,
        .learner = [](Context& context) { return candidate_elimination(context, {}); },
        .membership = person,
        .equivalence = person,
        .implication = person,
        .equivalence_by_splitting = equivalence_by_person(),
        .pool = rows_};
    link_dialogue(setup, {.checks_labels = true});
    return Session(std::move(setup)).run();
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    ++prompts;
    return {{label_for(instances.front())}};
  }

  Judgement confirm(const Rule& /*rule*/, const Request& /*request*/) override {
    ++prompts;
    return {Verdict::kRefuted, first_};
  }

  bool show(const Progress& progress) override {
    EXPECT_NE(progress.stage, Stage::kClash);
    if (progress.stage != Stage::kReview) return true;
    const std::vector<Example>& rows = progress.pool.rows;
    EXPECT_EQ(std::ranges::count(rows, kRowWasAnswered, &Example::note), prompts);
    is_right =
        std::ranges::all_of(rows, [&](auto& row) { return row.label == label_for(row.instance); });
    instruction({Instruction::Kind::kStand});
    return true;
  }

  std::size_t prompts = 0;
  bool is_right = false;

 private:
  [[nodiscard]] Label label_for(const Instance& row) const {
    const auto is_met = [&](const Condition& each) {
      return each.matching.contains(row[each.feature]);
    };
    return label_of(needs_all_ ? std::ranges::all_of(conditions_, is_met)
                               : std::ranges::any_of(conditions_, is_met));
  }

  Schema schema_ = {Feature::nominal("A", {"a", "b", "c", "d"}),
                    Feature::nominal("B", {"a", "b", "c"}),
                    Feature::nominal("C", {"a", "b", "c"}),
                    Feature::boolean("D"),
                    Feature::integer("E", 0, 9),
                    Feature::integer("F", 100, 900)};
  std::vector<Example> rows_;
  Example first_;
  std::vector<Condition> conditions_;
  bool needs_all_;
};

struct LabellingTally {
  LabellingTally(std::size_t conditions, bool needs_all) {
    for (std::uint64_t seed = 0; seed < tables; ++seed) {
      const auto labeller = std::make_shared<ScriptedLabeller>(seed, conditions, needs_all);
      concepts += form_of(labeller->run()) == Form::kConcept ? 1 : 0;
      right += labeller->is_right ? 1 : 0;
      prompts.push_back(labeller->prompts);
    }
    std::ranges::sort(prompts);
    fmt::print("\"{}\" of {}: {} of {} tables end right, in {} prompts (median) and at most {}\n",
               needs_all ? "and" : "or", conditions, right, tables, prompts[tables / 2],
               prompts.back());
  }

  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets a variable.
  std::size_t tables = std::getenv("QUERIST_THOROUGH") != nullptr ? 100 : 20;
  std::size_t right = 0;
  std::size_t concepts = 0;
  std::vector<std::size_t> prompts;
};

TEST(LabelChecks, AnOrOfConditionsIsLabelledRightly) {
  for (const std::size_t conditions : {2, 3}) {
    const LabellingTally tally(conditions, false);
    EXPECT_GE(tally.right * 20, tally.tables * (conditions == 2 ? 19 : 16));
  }
}

TEST(LabelChecks, OneListOfConditionsTakesAtMostHalfOfTheRows) {
  for (const std::size_t conditions : {1, 2, 3}) {
    const LabellingTally tally(conditions, true);
    EXPECT_EQ(tally.right, tally.tables);
    EXPECT_EQ(tally.concepts, tally.tables);
    EXPECT_LE(tally.prompts.back(), 30);
  }
}

}  // namespace
}  // namespace querist
