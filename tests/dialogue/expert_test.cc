// Scripted experts, with slips and with each other. These tests print the figures of
// docs/benchmarks.md; QUERIST_THOROUGH makes them try every slip, and more fields.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "querist/formats/constraints_file.h"
#include "querist/logic/notation.h"
#include "querist/logic/random.h"
#include "querist/tests/support/scripted_expert.h"

namespace querist {
namespace {

using testing::ScriptedExpert;

// NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets a variable.
bool is_thorough() { return std::getenv("QUERIST_THOROUGH") != nullptr; }

ConstraintsFile field_named(const std::string& name) {
  return read_constraints("examples/experts/" + name + ".constraints");
}

std::shared_ptr<ScriptedExpert> expert_in(const ConstraintsFile& field) {
  return std::make_shared<ScriptedExpert>(field.schema, forbidden_by(field.constraints));
}

Conjunction rule_in(const ConstraintsFile& field, const std::string& text) {
  return parse_constraints(text, "a rule", field.schema).constraints.front().never;
}

std::string rules_text_of(const Result& result) {
  return constraints_text(learned_constraints(result).constraints, result.schema);
}

std::size_t median_of(std::vector<std::size_t> counts) {
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

TEST(Expert, EndsWithTheirOwnRulesEachConfirmed) {
  for (const auto& [name, most] :
       {std::pair("rental", 85U), {"loan", 85}, {"hotel", 130}, {"party", 100}}) {
    const ConstraintsFile field = field_named(name);
    const auto expert = expert_in(field);
    const Result result = expert->run();
    fmt::print("{}: {} prompts, {} of them checks\n", name, expert->prompts, result.queries.checks);
    EXPECT_TRUE(expert->agrees_with(result)) << rules_text_of(result);
    EXPECT_LE(expert->prompts, most);
    EXPECT_EQ(learned_constraints(result).constraints.size(), field.constraints.size());
    EXPECT_TRUE(std::ranges::all_of(learned_constraints(result).constraints, &Constraint::certain));
    EXPECT_TRUE(expert->clashes.empty());
  }
}

TEST(Expert, InAHotelIsAskedAboutAsMuchWhateverTheOrderOfTheFeatures) {
  const ConstraintsFile field = field_named("hotel");
  Random random(1);
  std::vector<std::size_t> prompts;
  for (int order = 0; order < (is_thorough() ? 15 : 1); ++order) {
    Schema features = field.schema;
    random.shuffle(features);
    const auto expert = expert_in(over_features(field, features, "the hotel"));
    EXPECT_TRUE(expert->agrees_with(expert->run()));
    prompts.push_back(expert->prompts);
  }
  fmt::print("hotel, shuffled: {} to {} prompts, {} in the median\n", std::ranges::min(prompts),
             std::ranges::max(prompts), median_of(prompts));
  EXPECT_LE(median_of(prompts), 130);
}

TEST(Expert, MaySlipAnywhere) {
  for (const char* name : {"loan", "rental", "party", "hotel"}) {
    if (!is_thorough() && name == std::string("rental")) break;
    const ConstraintsFile field = field_named(name);
    const auto careful = expert_in(field);
    careful->run();
    std::size_t right = 0;
    std::vector<std::size_t> prompts;
    for (std::size_t place = 0; place < careful->prompts; ++place) {
      const auto expert = expert_in(field);
      expert->slip_at = place;
      right += expert->agrees_with(expert->run()) ? 1 : 0;
      prompts.push_back(expert->prompts);
    }
    fmt::print("{}: {} of {} runs with a slip end right, in {} prompts (median) and at most {}\n",
               name, right, prompts.size(), median_of(prompts), std::ranges::max(prompts));
    EXPECT_GE(right * 10, prompts.size() * 9);
    EXPECT_LE(median_of(prompts), careful->prompts + 15);
  }
}

/// Six to nine features, with a relation, a band, and two to five more rules on two or three.
class DrawnField {
 public:
  explicit DrawnField(std::uint64_t seed) : random_(seed) {
    for (std::int64_t count = random_.between(2, 4); count > 0; --count) {
      const Value least = random_.between(0, 2);
      add(Feature::integer("", least, least + random_.between(5, schema().size() < 2 ? 24 : 90)));
    }
    const std::size_t numbers = schema().size();
    for (std::int64_t count = random_.between(1, 2); count > 0; --count) {
      std::vector<std::string> values{"a", "b", "c", "d", "e"};
      values.resize(3 + random_.below(3));
      add(Feature::nominal("", values));
    }
    for (int count = 0; count < 3; ++count) add(Feature::boolean(""));

    add_relation();
    const std::size_t banded = random_.below(numbers);
    const Feature& number = schema()[banded];
    const Value start = random_.between(number.min + 1, number.max - 2);
    const Value end = std::min(start + random_.between(0, 3), number.max - 1);
    add_rule({{banded, ValueSet::between(start, end)},
              condition_on(numbers + random_.below(schema().size() - numbers))});
    for (std::int64_t count = random_.between(2, 5); count > 0; --count) {
      std::set<std::size_t> features;
      for (const std::size_t size = random_.chance(0.3) ? 3 : 2; features.size() < size;) {
        features.insert(random_.below(schema().size()));
      }
      std::vector<Condition> conditions;
      for (const std::size_t feature : features) conditions.push_back(condition_on(feature));
      add_rule(conditions);
    }
  }

  ConstraintsFile field;

 private:
  [[nodiscard]] const Schema& schema() const { return field.schema; }

  void add(Feature feature) {
    feature.name = fmt::format("F{}", schema().size());
    field.schema.push_back(std::move(feature));
  }

  void add_rule(const std::vector<Condition>& conditions) {
    field.constraints.push_back({normalised(Conjunction{conditions}, schema())});
  }

  void add_relation() {
    const std::vector<std::string> relations = {
        "always: F0 <= F1",
        "always: F1 <= F0",
        "always: F1 < F0",
        "always: F0 <= F1 + 2",
        fmt::format("always: F0 + F1 <= {}", std::max(schema()[0].max, schema()[1].max) + 2),
        fmt::format("{} -> F0 <= F1", schema().back().name)};
    field.constraints.push_back({rule_in(field, relations[random_.below(relations.size())])});
  }

  Condition condition_on(std::size_t feature) {
    const Feature& declared = schema()[feature];
    if (!declared.is_ordered()) return {feature, ValueSet::of({random_.between(0, declared.max)})};
    const Value limit = random_.between(declared.min, declared.max - 1);
    return {feature, random_.chance(0.5) ? ValueSet::between(declared.min, limit)
                                         : ValueSet::between(limit + 1, declared.max)};
  }

  Random random_;
};

TEST(Expert, InADrawnFieldEndsRightOrIsToldWhatWasNotAsked) {
  const std::size_t fields = is_thorough() ? 60 : 20;
  std::size_t right = 0;
  std::vector<std::size_t> prompts;
  for (std::uint64_t seed = 0; seed < fields; ++seed) {
    const ConstraintsFile field = DrawnField(1000 + seed).field;
    SCOPED_TRACE(constraints_text(field.constraints, field.schema));
    const auto expert = expert_in(field);
    const Result result = expert->run();
    right += expert->agrees_with(result) ? 1 : 0;
    prompts.push_back(expert->prompts);
    ConstraintSolver learned(field.schema, forbidden_by(learned_constraints(result).constraints));
    for (const Constraint& rule : field.constraints) {
      const std::vector<std::size_t> features = features_of(rule.never);
      const auto tells_of_it = [&](const std::string& note) {
        return note.starts_with(fmt::format("Combinations of {} or more", features.size())) ||
               std::ranges::count_if(features, [&](std::size_t feature) {
                 return note.find(field.schema[feature].name) != std::string::npos;
               }) > 1;
      };
      EXPECT_TRUE(!learned.allows(rule.never) || std::ranges::any_of(result.notes, tells_of_it));
    }
  }
  fmt::print("{} of {} drawn fields end right, in {} prompts (median) and at most {}\n", right,
             fields, median_of(prompts), std::ranges::max(prompts));
  EXPECT_GE(right * 10, fields * 9);
}

/// The field without one of its rules, and with that rule a little narrower in each way.
std::vector<ConstraintsFile> laxer_than(const ConstraintsFile& field, std::size_t rule) {
  std::vector<ConstraintsFile> fields{field};
  fields[0].constraints.erase(fields[0].constraints.begin() + static_cast<std::ptrdiff_t>(rule));
  const std::vector<Condition>& conditions = field.constraints[rule].never.conditions;
  for (std::size_t place = 0; place < conditions.size(); ++place) {
    const auto& [feature, values] = conditions[place];
    if (values.count() == 1) continue;
    const Value step = values.count() > 2 ? 2 : 1;
    fields.emplace_back(field).constraints[rule].never.conditions[place].matching =
        values.min() == field.schema[feature].min
            ? ValueSet::between(values.min(), values.max() - step)
            : ValueSet::between(values.min() + step, values.max());
  }
  return fields;
}

std::vector<Answer> answers_of(const ConstraintsFile& field, const std::string& name) {
  const auto expert = expert_in(field);
  expert->run({}, name);
  return expert->last.history;
}

TEST(TwoExperts, WhoDifferOnOneRuleEndWithTheWinnersRules) {
  std::size_t settlements = 0;
  std::size_t with_one_card = 0;
  for (const char* name : {"rental", "loan", "party", "hotel"}) {
    if (!is_thorough() && name == std::string("party")) break;
    const ConstraintsFile strict = field_named(name);
    const std::vector<Answer> anns = answers_of(strict, "Ann");
    for (std::size_t rule = 0; rule < strict.constraints.size(); ++rule) {
      for (const ConstraintsFile& lax : laxer_than(strict, rule)) {
        SCOPED_TRACE(constraints_text(lax.constraints, lax.schema));
        std::vector<Answer> both = answers_of(lax, "Bo");
        both.insert(both.begin(), anns.begin(), anns.end());
        std::int64_t id = 0;
        for (Answer& answer : both) answer.id = ++id;
        for (const ConstraintsFile* winner : {&strict, &lax}) {
          const auto judge = expert_in(*winner);
          const Result result = judge->run(both, "Cy");
          EXPECT_TRUE(judge->agrees_with(result)) << rules_text_of(result);
          ++settlements;
          with_one_card += judge->clashes.size() == 1 && judge->clashes[0].rule ? 1 : 0;
        }
      }
    }
  }
  fmt::print("{} settlements, {} of them with one card\n", settlements, with_one_card);
  EXPECT_GE(with_one_card * 10, settlements * 9);
}

/// Makes `instruction` at the first progress for which `is_the_moment`.
void interject(ScriptedExpert& expert, const Instruction& instruction,
               const std::function<bool(const Progress&)>& is_the_moment) {
  expert.interjects = [=, is_done = false](const Progress& progress) mutable {
    if (is_done || !is_the_moment(progress)) return std::optional<Instruction>();
    is_done = true;
    return std::optional(instruction);
  };
}

bool is_review(const Progress& progress) { return progress.stage == Stage::kReview; }

TEST(Expert, WhoStatesAWrongRuleIsCaughtAtItsLimit) {
  const ConstraintsFile field = field_named("party");
  for (const char* text :
       {"Hall = small -> Guests <= 11", "Hall = small -> Guests <= 13", "always: Children < Guests",
        "always: Children <= Guests + 1", "never: Band & Dinner"}) {
    const auto expert = expert_in(field);
    interject(*expert, {.kind = Instruction::Kind::kState, .never = rule_in(field, text)},
              [](const Progress& progress) { return progress.asked == 1; });
    EXPECT_TRUE(expert->agrees_with(expert->run())) << text;
  }
}

TEST(Expert, WhoSlipsOnARelationIsAskedItAgainInOtherWords) {
  const ConstraintsFile field = field_named("party");
  const auto careful = expert_in(field);
  careful->run();
  const auto expert = expert_in(field);
  expert->slip_at = std::ranges::find_if(
                        careful->last.history,
                        [](const Answer& answer) { return !answer.combination->relations.empty(); })
                        ->id -
                    1;
  EXPECT_TRUE(expert->agrees_with(expert->run()));
  EXPECT_LE(expert->prompts, careful->prompts + 50);
}

TEST(Expert, GetsARelationOfEachKindAsOneRule) {
  for (const char* rule :
       {"always: x < y", "always: x <= y + 3", "always: x + y <= 25", "always: x <= 4 * y",
        "always: x != y", "A -> y <= x", "always: From != To"}) {
    const auto expert = expert_in(parse_constraints(
        fmt::format("x: 1..20\ny: 1..20\nA\nFrom: a, b, c\nTo: a, b, c\n{}\n", rule), "a field"));
    const Result result = expert->run();
    EXPECT_TRUE(expert->agrees_with(result)) << rule;
    EXPECT_EQ(learned_constraints(result).constraints.size(), 1) << rules_text_of(result);
    EXPECT_LE(expert->prompts, 70) << rule;
  }
}

TEST(Expert, WhoStatesATrueRuleIsNotToldOfMoreQuestions) {
  const ConstraintsFile field = field_named("party");
  for (const Constraint& rule : field.constraints) {
    for (const std::uint64_t moment : {1, 12, 30}) {
      const auto expert = expert_in(field);
      std::optional<std::uint64_t> before;
      expert->interjects = [&](const Progress& progress) -> std::optional<Instruction> {
        if (progress.asked < moment || progress.stage != Stage::kAsking) return std::nullopt;
        if (before) {
          EXPECT_LE(progress.questions_left, before);
          return Instruction{Instruction::Kind::kStop};
        }
        before = progress.questions_left;
        return Instruction{.kind = Instruction::Kind::kState, .never = rule.never};
      };
      EXPECT_EQ(expert->run().status, Status::kStopped);
    }
  }
}

TEST(Expert, FindsALongerRuleByLookingFurther) {
  const ConstraintsFile field =
      parse_constraints("A\nB\nC\nD\nE\nF\nG\nH\nnever: A & not C & F & H\n", "a field");
  const auto expert = expert_in(field);
  std::size_t reviews = 0;
  expert->interjects = [&](const Progress& progress) -> std::optional<Instruction> {
    if (!is_review(progress) || progress.result.guarantee.strength >= 4) return std::nullopt;
    ++reviews;
    EXPECT_TRUE(progress.can_look_further);
    return Instruction{Instruction::Kind::kLookFurther};
  };
  EXPECT_TRUE(expert->agrees_with(expert->run()));
  EXPECT_GT(reviews, 1);
}

TEST(Expert, WhoCannotTellAboutRangesIsAskedAtTheLimitsAndToldSo) {
  const auto expert = expert_in(field_named("rental"));
  expert->is_unsure = [](const Conjunction& /*box*/, PutAs put_as) {
    return put_as == PutAs::kEach;
  };
  const Result result = expert->run();
  EXPECT_TRUE(expert->agrees_with(result));
  EXPECT_LE(expert->prompts, 130);
  EXPECT_EQ(result.guarantee.strength, std::nullopt);
  EXPECT_NE(result.notes.front().find("a band in the middle"), std::string::npos);
}

}  // namespace
}  // namespace querist
