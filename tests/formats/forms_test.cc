#include "querist/formats/constraints_file.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/logic/form.h"
#include "querist/logic/scaling.h"
#include "querist/tests/support/brute_force.h"
#include "samples.h"

namespace querist::testing {
namespace {

Schema build_features() {
  return {Feature::nominal("Cc", {"gcc", "clang", "tcc"}), Feature::integer("Jobs", 1, 4),
          Feature::boolean("Lto")};
}

/// The result of a learner of rules that ended with `theory`, of which `certain` was confirmed.
Result scaled_result(HornTheory theory, HornTheory certain) {
  const Scaling scaling = Scaling::with_defaults(build_features());
  for (const Rule& rule : scaling.background()) certain.push_back(rule);
  theory.insert(theory.end(), certain.begin(), certain.end());
  return {.schema = scaling.attributes(),
          .declared = scaling.features(),
          .findings = rule_findings(theory, certain)};
}

Result constraints_result() {
  const Schema schema = build_features();
  const Conjunction gap{{{1, ValueSet::of({1, 3, 4})}, {2, ValueSet::of({1})}}};
  return {.learner = "constraints",
          .status = Status::kApproximate,
          .guarantee = {.kind = GuaranteeKind::kTested, .strength = 2},
          .schema = schema,
          .findings = LearnedConstraints{{{parse_conjunction("Cc = tcc", "", schema), true,
                                           "no tcc", Instance{2, 1, 0}, "make"},
                                          {gap}},
                                         {{0, ValueSet::of({2})}, {2, ValueSet::of({0, 1})}}},
          .queries = {.membership = 9, .checks = 2}};
}

TEST(Forms, EachComesBackWholeFromJson) {
  const Result by_specific{.schema = build_features(),
                           .findings = ConceptFindings{.voters = Voters::kSpecific}};
  for (const Result& result : {scaled_result({}, {}), by_specific, constraints_result()}) {
    EXPECT_TRUE(parse_result(result_json(result), "r.json") == result) << result_json(result);
  }
}

TEST(Forms, ConstraintsGoIntoTheirOwnFile) {
  const Result result = constraints_result();
  const ConstraintsFile file = parse_constraints(result_as(result, ".constraints"), "");
  EXPECT_EQ(file.schema, result.schema);
  EXPECT_EQ(forbidden_by(file.constraints), forbidden_by(constraints_of(result)));
  EXPECT_THAT(refusal([&] { result_as(result, ".horn"); }), HasSubstr("a file for constraints"));
}

TEST(Forms, ScaledRulesForbidTheSameOverTheDeclaredFeatures) {
  const Scaling scaling = Scaling::with_defaults(build_features());
  const std::size_t size = scaling.attributes().size();
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const HornTheory confirmed = small_theory(size, 2, random);
    const Result result = scaled_result(small_theory(size, seed % 4, random), confirmed);
    const std::vector<Constraint> constraints = constraints_of(result);
    std::vector<Constraint> certain = constraints;
    std::erase_if(certain, [](const Constraint& each) { return !each.certain; });
    for (const Constraint& each : constraints) ASSERT_FALSE(each.never.empty) << seed;
    for (const Instance& x : all_instances(scaling.features())) {
      ASSERT_EQ(classify(forbidden_by(constraints), x),
                classify(hypothesis_of(result), scaling.encode(x)))
          << seed;
      ASSERT_EQ(classify(forbidden_by(certain), x), classify(confirmed, scaling.encode(x))) << seed;
    }
  }
}

TEST(Forms, TheTextOfScaledRulesHasOnlyWhatWasLearned) {
  const Schema attributes = Scaling::with_defaults(build_features()).attributes();
  const HornTheory rules = parse_horn("true -> \"Cc=clang\"\nLto -> \"Jobs>=3\"", "", attributes);
  Result result = scaled_result({}, rules);
  result.status = Status::kExact;
  const std::string text = result_text(result);
  EXPECT_THAT(text, HasSubstr("Exact: 2 rules over 3 features."));
  EXPECT_THAT(text, HasSubstr("Rules:\n  true -> Cc = clang\n  Lto -> Jobs >= 3\n\nAsked"));
}

TEST(Forms, AResultThatContradictsItsOwnKeysIsRefused) {
  const std::string start =
      R"({"format_version": 1, "status": "exact", "schema": [{"name": "A=x", "kind": "boolean"}])";
  expect_refusals([](const std::string& text) { parse_result(text, "r.json"); },
                  {{start + R"(, "form": "tree"})", "in form: "},
                   {start + R"(, "form": "concept", "rules": []})", "has no \"concept\""},
                   {start + R"(, "rules": [], "declared": [{"name": "B", "kind": "boolean"}]})",
                    "in declared: \"A=x\" is neither"}});
}

}  // namespace
}  // namespace querist::testing
