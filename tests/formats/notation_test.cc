#include "querist/logic/notation.h"

#include "querist/formats/constraints_file.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/notation_files.h"
#include "querist/tests/support/brute_force.h"
#include "samples.h"

namespace querist::testing {
namespace {

HornFile horn_of(const std::string& text) { return parse_horn(text, "r.horn"); }
Schema features_of(const std::string& text) { return parse_features(text, "w.features"); }
Cnf cnf_of(const std::string& text) { return parse_dimacs(text, "m.cnf"); }

std::string tidied_horn(const std::string& text) {
  const HornFile file = horn_of(text);
  return horn_text(file.rules, file.schema);
}

std::string tidied_concept(const std::string& text) {
  return to_text(parse_conjunction(text, "--from", weather()), weather());
}

TEST(HornFiles, TakeRulesAsPeopleTypeThem) {
  for (const char* text :
       {"attributes: A, B, C\nA & B -> C\nC -> false", "A&B->C\nC->false\n", "A ∧ B → C\nC → ⊥",
        "  A  and\tB  =>  C  # why\n\n# note\nC => FALSE", "A, B --> C;\nC ==> false.",
        "(A AND B) ⇒ (C)\n{C} -> false", "A && \"B\" -> “C”\nC -> false",
        "A & B -> C\ntrue -> not C\nAttributes : A B C",
        "attributes: A,\n  B, C,\nA &\n  B -> C\n-> ¬C",
        "A\u00a0& B & true -> C\nC -> A & false\nfalse -> A"}) {
    EXPECT_EQ(tidied_horn(text), "attributes: A, B, C\nA & B -> C\nC -> false\n") << text;
  }
}

TEST(HornFiles, TakeNamesWithoutQuotes) {
  EXPECT_EQ(tidied_horn("attributes: =_20, 1, man-eater, a>=3, No moon, Salt and pepper\n"
                        "=_20 & 1->man-eater\na >= 3 & No  moon=>Salt and pepper"),
            "attributes: \"=_20\", 1, man-eater, \"a>=3\", \"No moon\", \"Salt and pepper\"\n"
            "\"=_20\" & 1 -> man-eater\n\"a>=3\" & \"No moon\" -> \"Salt and pepper\"\n");
}

TEST(HornFiles, NameTheLineAndTheCause) {
  expect_refusals(horn_of, {{"attributes: Beak, Gills\n\nGills -> Baek",
                             "r.horn:3: \"Baek\" is not a feature; did you mean \"Beak\"?"},
                            {"Beak -> Gills\ngills -> Beak",
                             "r.horn:2: \"gills\" is new; did you mean \"Gills\"?"},
                            {"attributes: N>=8, N>=9, A\nN > 8 -> A", "as in \"N>=VALUE\""},
                            {"A & B", "r.horn:1: expected a rule"},
                            {"A -> B -> C", "one arrow"},
                            {"A <-> B", "two rules"},
                            {"A ->", "nothing follows"},
                            {"A & -> B", "a name is missing"},
                            {"A -> B | C", "no `or`"},
                            {"A or B -> C", "no `or`"},
                            {"not A -> B", "no `not`"},
                            {"A -> not (B & C)", "is not a name"},
                            {"A B -> C", "put & between"},
                            {"\"A -> B", "never closed"},
                            {"attributes: A, A", "declared twice"},
                            {"# nothing", "no rules"}});
}

TEST(HornFiles, AreMatchedToAKnownSchemaByName) {
  const Schema schema = boolean_schema({"Wet", "Sky=Rainy", "Cold"});
  EXPECT_EQ(parse_horn("attributes: Wet, Unused\nSky = Rainy -> Wet", "b", schema),
            HornTheory({{AttributeSet(3, {1}), AttributeSet(3, {0})}}));
  EXPECT_THAT(refusal([] { parse_horn("Sky -> Wet", "b", weather()); }), HasSubstr("not Boolean"));
}

TEST(HornFiles, HaveTheSameGrammarOverFeaturesThatAreNotBoolean) {
  const auto read = [](const char* text) { return parse_undeclared_horn(text, "b", weather()); };
  EXPECT_EQ(
      read("{Sky=Rainy, Age >= 3} --> Wet."),
      forbidden_by(parse_constraints("Sky = Rainy & Age >= 3 -> Wet", "b", weather()).constraints));
  EXPECT_THAT(refusal([&] { read("Wet -> Sky=Rainy | Age >= 3"); }), HasSubstr("no `or`"));
  EXPECT_FALSE(read("attributes: Wet\ntrue -> Wet"));
}

TEST(FeatureFiles, TakeFeaturesAsPeopleTypeThem) {
  for (const char* text :
       {"Wet\nSky: Sunny, Cloudy, Rainy\nWind: calm < breezy < stormy\nAge: 0..120",
        " Wet : bool\nSky:{Sunny,Cloudy,Rainy,}\n# note\nWind:calm<breezy<stormy\nAge : 0 … 120\n",
        "attributes: Wet\nSky:\n  Sunny | Cloudy | \"Rainy\"\nWind: calm ≤ breezy <\n  stormy\n"
        "Age: [0...120]\nconcept: Wet"}) {
    EXPECT_EQ(features_of(text), weather()) << text;
  }
  EXPECT_EQ(features_of("-std=c++17  # The standard\nWeight (kg): 1..2"),
            Schema({{.name = "-std=c++17", .description = "The standard"},
                    Feature::integer("Weight (kg)", 1, 2)}));
}

TEST(FeatureFiles, TakeAListWithALineForEachValue) {
  EXPECT_EQ(features_text(features_of("Colour:\n  red\n  # or else\n  green\nWet\n")),
            "Colour: red, green\nWet\n");
  EXPECT_EQ(tidied_horn("attributes:\n  A\n  B\n  A -> B\n"), "attributes: A, B\nA -> B\n");
}

TEST(FeatureFiles, MakeNoTheDefaultBesideYesUnlessTheyAreQuoted) {
  EXPECT_EQ(features_of("Smoker: Yes, No")[0], Feature::nominal("Smoker", {"No", "Yes"}));
  const Schema as_given{Feature::nominal("Smoker", {"yes", "no"})};
  EXPECT_EQ(features_of(features_text(as_given)), as_given);
}

TEST(FeatureFiles, RefuseValuesThatAreListedInProse) {
  expect_refusals(features_of,
                  {{"Size (small, large)", "w.features:1: a colon goes between"},
                   {"Colour: red, green or blue", "\"green or blue\" may be one value"},
                   {"Colour: red, green, or blue", "\"or blue\" may be one value"}});
  EXPECT_EQ(features_of("Gate: and, or")[0].values.size(), 2);
}

TEST(FeatureFiles, RefuseWhatCouldBeMisread) {
  expect_refusals(features_of, {{"Wet\nAge: 0-120", "w.features:2: \"0-120\" is not a list"},
                                {"Age: 0.5..1.5", "not a list"},
                                {"Age: integer", "not a list"},
                                {"Sky: Sunny Rainy", "not a list"},
                                {"Sky = Sunny, Rainy", "a colon goes between"},
                                {"Age: 9..1", "write 1..9"},
                                {"Age: 0..2000000000000000000", "limit"},
                                {"Wind: a < b, c", "both by commas and by <"},
                                {"Sky: a, b, a", "twice"},
                                {"Sky:", "no values"},
                                {"A -> B", ".horn"},
                                {"", "no features"}});
}

TEST(Concepts, AreTakenAsPeopleTypeThem) {
  for (const char* text :
       {"Sky = [Sunny, Cloudy] & not Wet & 3 <= Age <= 9 & Wind >= breezy",
        "Sky in {sunny,Cloudy} and ¬Wet AND 2<Age<10 and calm < Wind",
        "concept: (Sky ≠ Rainy) ∧ Wet = no ∧ Age = 3..9 ∧ !(Wind == calm)",
        "not Sky=Rainy, !Wet, 9 ≥ Age, Age ≥ 3, Age < 500, Wind = [breezy, stormy], Sky = ?"}) {
    EXPECT_EQ(tidied_concept(text),
              "not Wet & Sky = [Sunny, Cloudy] & Wind >= breezy & 3 <= Age <= 9");
  }
  EXPECT_EQ(tidied_concept("Wet & not Wet"), "false");
  EXPECT_EQ(parse_concept("concept: A & not B", "c").schema, boolean_schema({"A", "B"}));
}

TEST(Concepts, NameTheCause) {
  expect_refusals(
      tidied_concept,
      {{"Sky = Suny", "--from: \"Suny\" is not a value of \"Sky\"; did you mean \"Sunny\"?"},
       {"Skye = Sunny", "did you mean \"Sky\"?"},
       {"Sky", "not Boolean"},
       {"Sky < Rainy", "no order"},
       {"Age = 200", "from 0 to 120"},
       {"Age = [3, 9]", "one interval"},
       {"Wet or Age = 3", "no `or`"},
       {"Sky = [Sunny", "never closed"},
       {"", "missing"}});
  expect_refusals(
      [](const std::string& text) { parse_concept(text, "c"); },
      {{"Wet", "no line such as"}, {"A\nconcept: A\nconcept: A", "c:3: a second concept"}});
}

TEST(Dimacs, TakesClausesAcrossLinesCommentsAndUnnamedVariables) {
  const Cnf clean{boolean_schema({"A", "x2", "Big C"}), {{-1, 2}, {-3}}};
  for (const char* text :
       {"c 1 A\nc 3 Big C\np cnf 3 2\n-1 2 0\n-3 0\n", "c 1 A\nc 3 Big C\np  cnf\t3 2\n-1 2 0 -3",
        "c 2024 edition\np cnf 3 2\n-1\nc 1$ A\n\n2\n0 c why\nc 3 \"Big C\"\n-3 0\n%\n0\n"}) {
    EXPECT_EQ(cnf_of(text), clean) << text;
  }
  EXPECT_EQ(cnf_of("c 2 clauses follow\np cnf 2 0").schema, boolean_schema({"x1", "x2"}));
  EXPECT_EQ(cnf_of("c 1 x2\np cnf 2 0").schema, boolean_schema({"x2", "x2_"}));
}

TEST(Dimacs, NamesTheLineAndTheCause) {
  expect_refusals(cnf_of, {{"1 2 0", "m.cnf:1: expected `p cnf"},
                           {"p cnf 2 1\n1 3 0", "m.cnf:2: \"3\" is not a literal"},
                           {"p cnf 2 2\n1 0", "cut short"},
                           {"c 1 A\nc 1 B\np cnf 2 0", "m.cnf:2: variable 1 is already named"},
                           {"p cnf 10001 1", "limit of 10000 features"},
                           {"p cnf 1 4000000000", "limit of 1000000 clauses"}});
}

TEST(Dimacs, IsHornUnlessAClauseHasTwoPositiveLiterals) {
  EXPECT_FALSE(as_horn_theory(cnf_of("p cnf 2 1\n1 2 0")));
  EXPECT_EQ(
      as_horn_theory(cnf_of("p cnf 2 3\n1 2 -1 0 2 2 0 0")),
      HornTheory({{AttributeSet(2), AttributeSet(2, {1})}, Rule::forbidding(AttributeSet(2))}));
}

TEST(RoundTrip, RulesComeBackWhateverTheNamesHold) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const std::size_t size = 1 + random.below(5);
    HornFile file{boolean_schema(awkward_names(size, random)), small_theory(size, 4, random)};
    const Cnf cnf = cnf_of(reread(dimacs_text(as_cnf(file.rules, file.schema))));
    EXPECT_EQ(cnf.schema, file.schema);
    EXPECT_EQ(truth_table(*as_horn_theory(cnf), size), truth_table(file.rules, size));
    if (seed % 2 == 0) file.schema[0].description = awkward_names(1, random)[0];
    const std::string text = horn_text(file.rules, file.schema);
    EXPECT_TRUE(horn_of(reread(text)) == file) << text;
  }
}

TEST(RoundTrip, ConceptsComeBackWhateverTheNamesHold) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    ConceptFile file{awkward_schema(random)};
    for (std::size_t i = 0; i < file.schema.size(); ++i) {
      const Value low = random.between(file.schema[i].min, file.schema[i].max);
      const Value high = random.between(low, file.schema[i].max);
      file.conjunction.conditions.push_back({i, ValueSet::between(low, high)});
    }
    file.conjunction = normalised(file.conjunction, file.schema);
    const std::string text = concept_text(file.conjunction, file.schema);
    EXPECT_TRUE(parse_concept(reread(text), "c") == file) << text;
  }
}

}  // namespace
}  // namespace querist::testing
