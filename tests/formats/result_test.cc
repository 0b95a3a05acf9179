#include <boost/json/value.hpp>

#include "querist/formats/answer_list.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/json.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/formats/table_file.h"
#include "samples.h"

namespace querist::testing {
namespace {

Result rules_result(const std::string& rules, const std::string& certain, Status status) {
  const Schema schema = boolean_schema({"A", "B", "C"});
  return {
      .learner = "horn",
      .status = status,
      .schema = schema,
      .findings = rule_findings(parse_horn(rules, "", schema), parse_horn(certain, "", schema))};
}

Result full_rules_result() {
  Result result = rules_result("A -> B\nB & C -> false", "A & C -> B", Status::kEnvelope);
  auto& found = std::get<RuleFindings>(result.findings);
  const Example yes{{1, kUnknownValue, 0}, Label::kPositive, "cat", "purrs"};
  const Example no{{0, 0, 0}, Label::kNegative};
  found.rules[0].support = 7;
  found.rules[0].note = "error:\n\x1b[31mA needs B";
  found.truncated = true;
  found.open_rules = {found.rules[1].rule};
  found.witnesses = {{{yes, yes}, no}};
  result.guarantee = {
      GuaranteeKind::kTested, {"it is Horn"}, "Tested.", PacBound{0.05, 0.01, "uniform"}};
  result.concept_name = "a pet";
  result.conflict = {yes, no};
  result.conflict_rules = found.open_rules;
  result.unanswered = {no.instance};
  result.notes = {"A note."};
  result.queries = {1, 2, 3, 4, 5, 6, 7, 80};
  result.effort = {0.5, 1.25, 0.125, 9, 10};
  result.seed = UINT64_MAX;
  result.store = "s.db";
  result.resume = "querist resume s.db";
  return result;
}

Result concept_result() {
  const auto concept_of = [](const char* text) { return parse_conjunction(text, "", weather()); };
  return {.learner = "candidate-elimination",
          .status = Status::kUndetermined,
          .schema = weather(),
          .findings = ConceptFindings{
              .language = Language::kInternalDisjunction,
              .specific = concept_of("Wet & Sky = [Sunny, Rainy] & Wind <= breezy & 3 <= Age <= 9"),
              .general = {concept_of("Wet"), concept_of("true")},
              .general_truncated = true,
              .version_space_size = "12",
              .size_is_estimate = true,
              .negatives = {{0, 1, 2, 3}},
              .positives = {{1, 0, 0, kUnknownValue}},
              .tolerance = 1,
              .next_question = Instance{1, 1, 0, 5},
              .compromises = {{"consistent", Conjunction::nothing(), 2, 0}}}};
}

TEST(ResultJson, ComesBackWhole) {
  for (const Result& result :
       {full_rules_result(), concept_result(), Result(), Result{.findings = ConceptFindings()}}) {
    EXPECT_TRUE(parse_result(result_json(result), "r.json") == result) << result_json(result);
  }
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Result result{.schema = awkward_schema(random), .findings = ConceptFindings()};
    EXPECT_TRUE(parse_result(reread(result_json(result)), "r.json") == result);
  }
}

TEST(ResultJson, HasTheDocumentedForms) {
  EXPECT_THAT(
      result_json(concept_result()),
      HasSubstr(R"("concept": {"Wet": [true], "Sky": ["Sunny", "Rainy"], )"
                R"("Wind": {"min": "calm", "max": "breezy"}, "Age": {"min": 3, "max": 9}})"));
  EXPECT_THAT(result_json(full_rules_result()),
              HasSubstr(R"({"if": ["B", "C"], "then": [], "impossible": true, "certain": false})"));
}

TEST(ResultJson, WritesAConstraintAsEveryOtherDocumentDoes) {
  const Schema schema{Feature::boolean("a\"b"), Feature::integer("Age", 0, 99)};
  const Conjunction never{{{0, ValueSet::between(1, 1)}, {1, ValueSet::of({3, 4, 50})}}};
  const std::vector<Constraint> all{
      {never, true, "no\n", Instance{1, 3}, "run it"}, {Conjunction()}, {Conjunction::nothing()}};
  Result result{.schema = schema};
  result.findings.emplace<LearnedConstraints>().constraints = all;
  EXPECT_EQ(to_json(result).at("constraints"), to_json(all, schema));
  EXPECT_EQ(json_text(to_json(result)), result_json(result));
}

TEST(ResultJson, NamesThePlaceOfAFault) {
  const std::string start =
      R"({"format_version": 1, "status": "exact", "schema": [{"name": "Beak", "kind": "boolean"}])";
  expect_refusals(
      [](const std::string& text) { parse_result(text, "r.json"); },
      {{"{\n\n\"a\": }", "r.json:3: this is not JSON"},
       {std::string(5000, '['), "not JSON"},
       {"[]", "not a result"},
       {R"({"format_version": 3})", "has format 3"},
       {start + "}", "neither"},
       {start + R"(, "rules": [{"if": ["Baek"]}]})",
        "in rules[0].if: \"Baek\" is not a feature; did"},
       {start + R"(, "concept": {"Beak": [3]}})", "in concept.Beak[0]: expected true or false"}});
}

TEST(ResultText, ShortensRulesAndCountsQuestions) {
  Result result = rules_result("A -> B\nB & C -> false", "A -> B\nB & C -> false", Status::kExact);
  result.guarantee.kind = GuaranteeKind::kProved;
  result.queries = {.membership = 3, .equivalence = 5, .deduced = 4, .total = 8};
  EXPECT_EQ(result_text(result),
            "Exact: 2 rules over 3 features.\nGuarantee: proved.\n\n"
            "Rules:\n  A -> B\n  B & C -> false\n\n"
            "Asked 8 questions (3 membership, 5 equivalence); 4 deduced.\n");
  EXPECT_THAT(result_text(rules_result("A -> B\nA -> C\nB -> C", "", Status::kStopped)),
              HasSubstr("Guessed rules:\n  A -> B\n  B -> C\n"));
}

TEST(ResultText, NeverShortensACertainRuleByAGuess) {
  EXPECT_THAT(result_text(rules_result("A -> B\nA & B -> C", "A & B -> C", Status::kStopped)),
              HasSubstr("Certain rules:\n  A & B -> C\n\nGuessed rules:\n  A -> B & C\n"));
}

TEST(ResultText, ShowsEveryPartAndNoControlCharacter) {
  const std::string text = result_text(full_rules_result()) + result_text(concept_result());
  for (const char* part :
       {"for a pet", "Assumes: it is Horn.", "A -> B  # 7 rows; error: \\x1b[31mA needs B", "A cap",
        "yes cat {A, B?}  # purrs", "Witness 1 of 1", "could not decide", "could not tell",
        "A note.", "80 asked over all runs", "To carry on: querist resume s.db",
        "an estimated 12 hypotheses", "(S):\n  Wet & Sky = [Sunny, Rainy]",
        "(G), cut short:\n  Wet\n  true\n",
        "next question:\n  (Wet = true, Sky = Cloudy, Wind = calm, Age = 5)",
        "false  # consistent: misses 2 positives"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
}

TEST(ResultFiles, ReadBackAsTheSameHypothesis) {
  const Result rules = full_rules_result();
  const HornTheory theory = std::get<HornTheory>(hypothesis_of(rules));
  EXPECT_TRUE(parse_horn(result_as(rules, ".horn"), "") == HornFile(rules.schema, theory));
  EXPECT_EQ(parse_dimacs(result_as(rules, ".cnf"), ""), as_cnf(theory, rules.schema));
  EXPECT_EQ(parse_concept(result_as(concept_result(), ".concept"), "").conjunction,
            std::get<Conjunction>(hypothesis_of(concept_result())));
  EXPECT_THAT(refusal([&] { result_as(rules, ".concept"); }), HasSubstr(".json, .horn, .dimacs"));
}

TEST(ResultFiles, KeepNamesAsText) {
  Result result = rules_result("A -> B\nB & C -> false", "", Status::kStopped);
  result.schema = boolean_schema({"-O2", "it's", "`<b>\""});
  EXPECT_THAT(result_as(result, ".csv"), HasSubstr("\n'-O2,it's,no,,\n"));
  EXPECT_THAT(result_as(result, ".pl"),
              HasSubstr("holds('it\\'s') :- holds('-O2').\nimpossible :- "));
  EXPECT_THAT(result_as(result, ".md"), HasSubstr("- `` it's & \"`<b>\\\"\" -> false ``\n"));
  EXPECT_THAT(result_as(result, ".dot"), HasSubstr("a2 [label=\"`<b>\\\"\""));
  EXPECT_THAT(result_as(concept_result(), ".pl"),
              HasSubstr("value(X, 'Age', V4), integer(V4), between(3, 9, V4)."));
}

TEST(AnswerLists, ShowEachKindAndReadBackAsExamples) {
  const Schema schema = boolean_schema({"A", "kind"});
  const Example yes{{1, 0}, Label::kPositive, "=cat"};
  const std::vector<Answer> answers = {{.id = 1, .example = yes},
                                       {.id = 2, .example = yes, .is_retracted = true},
                                       {3, QuestionKind::kImplication, yes, Verdict::kRefuted,
                                        Rule::forbidding(AttributeSet(2, {0}))},
                                       {.id = 4,
                                        .kind = QuestionKind::kEquivalence,
                                        .verdict = Verdict::kHolds,
                                        .hypothesis_size = 2}};
  EXPECT_EQ(answers_text(answers, schema),
            "1  membership =cat {A}: yes\n2  (retracted) membership =cat {A}: yes\n"
            "3  implication A -> false: refuted by the positive =cat {A}\n"
            "4  equivalence of a hypothesis of size 2: holds\n");
  EXPECT_EQ(std::ranges::count(answers_json_lines(answers, schema), '\n'), 4);
  const Table table =
      parse_table(answers_csv(answers, schema), "a.csv", {.label = "label", .schema = schema})
          .table;
  EXPECT_EQ(table.rows[0], yes);
  EXPECT_EQ(table.rows[1].label, Label::kUnknown);
}

}  // namespace
}  // namespace querist::testing
