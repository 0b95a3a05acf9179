#include "querist/formats/constraints_file.h"

#include <cstdlib>
#include <filesystem>

#include "querist/formats/dimacs.h"
#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/notation.h"
#include "querist/tests/support/mixed_systems.h"
#include "samples.h"

namespace querist::testing {
namespace {

const std::string kPrinterFeatures = "Paper: A4, A3, Label\nCopies: 1..99\nDuplex\nStaple\nPunch\n";

std::string forbidden_lines(const ConstraintsFile& file) {
  std::string text;
  for (const Constraint& each : file.constraints) {
    text += (text.empty() ? "" : "; ") + combination_text(each.never, file.schema);
  }
  return text;
}

std::string printer_forbids(const std::string& lines) {
  const ConstraintsFile file = parse_constraints(kPrinterFeatures + lines, "p.constraints");
  return file.schema.size() == 5 ? forbidden_lines(file) : "(taken for a feature)";
}

TEST(ConstraintFiles, AreTakenAsPeopleTypeThem) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> spellings = {
      {"Paper = Label & Duplex",
       {"never: Duplex & Paper = Label", "Never : (Duplex & (Paper = label))",
        "never Duplex and Paper is Label", "Duplex -> Paper != Label",
        "Duplex => Paper in {A4, a3};", "Duplex → Paper ∉ [Label]",
        "if Duplex then Paper not in (Label)", "IF Duplex, THEN not Paper == Label",
        "Duplex excludes Paper=Label", "Duplex requires Paper = A4 or Paper = A3",
        "not (Duplex && Paper = Label)", "not(Duplex & Paper = Label)", "!Duplex || Paper <> Label",
        "always: not Duplex\n  | Paper != Label", "at most 1 of: Duplex, Paper = Label"}},
      {"Copies >= 10 & not Duplex & Staple",
       {"Staple -> Duplex | Copies <= 9", "Staple, Copies > 9 -> Duplex",
        "Staple -> (Copies >= 10 -> Duplex)"}},
      {"Copies != [4..6, 8..89]", {"never: Copies = [7, 1..3] | Copies > 89"}},
      {"Copies != [3..9]", {"3 <= Copies < 10", "Copies = 3..9"}},
      {"not Staple & not Punch; Staple & Punch",
       {"exactly one of: Staple, Punch", "Exactly one of (Staple, Punch)",
        "exactly one of:\n  Staple\n  Punch"}},
      {"Staple & not Punch; not Staple & Punch", {"Staple <-> Punch"}},
      {"not Duplex & not Staple & not Punch", {"at least one of: Duplex, Staple, Punch"}},
      {"Duplex & Staple & Punch", {"at most two of: Duplex, Staple, Punch"}},
      {"", {"Paper = A4 -> Paper != A3", "never: false"}},
      {"true", {"never: true"}}};
  for (const auto& [meaning, lines] : spellings) {
    for (const std::string& line : lines) EXPECT_EQ(printer_forbids(line), meaning) << line;
  }
}

TEST(ConstraintFiles, RefuseWhatCouldBeMisread) {
  expect_refusals(printer_forbids,
                  {{"never: Dupelx & Punch", "p.constraints:6: \"Dupelx\" is not a feature; did"},
                   {"Dupelx | Stapel", "did you mean \"Duplex\"?"},
                   {"Duplex -> Paper = A5", "not a value of \"Paper\""},
                   {"never: Paper = A3 | Label", "write `Paper = Label`"},
                   {"never: Staple, Punch", "could mean `and` or `or`"},
                   {"never:\n  Staple\n  Punch", "could mean `and` or `or`"},
                   {"never: Paper > A4", "has no order"},
                   {"never: Copies = 9..3", "write 3..9"},
                   {"never: (Staple & Punch", "never closed"},
                   {"never:", "missing"},
                   {"Duplex -> Staple -> Punch", "one arrow"},
                   {"at most one of: Staple Punch", "parted by commas"},
                   {"never: " + std::string(200, '!') + "Punch", "nesting"}});
  std::string many = "at least 20 of: x";
  for (int i = 0; i < 40; ++i) many += ", x" + std::to_string(i);
  EXPECT_THAT(refusal([&] { parse_constraints(many, "f"); }), HasSubstr("the limit"));
  EXPECT_THAT(refusal([] { parse_constraints("# Querist constraints, format 3\nA", "f"); }),
              HasSubstr("upgrade"));
}

TEST(ConstraintFiles, TakeFlagsForNamesAndCommentsForReasons) {
  const ConstraintsFile file =
      parse_constraints("-g\n-g=3\nSpeed\nSpeed (max)\n-g=3 -> -g  # why\nnever: Speed (max)", "f");
  ASSERT_EQ(forbidden_lines(file), "not -g & \"-g=3\"; \"Speed (max)\"");
  EXPECT_EQ(file.constraints[0].reason, "why");
}

TEST(ConstraintFiles, MatchKnownFeaturesByName) {
  const auto over_weather = [](const std::string& text) {
    return forbidden_lines(parse_constraints(text, "b", weather()));
  };
  EXPECT_EQ(over_weather("Wet -> Sky=Rainy"), "Wet & Sky != Rainy");
  EXPECT_EQ(over_weather("Sky: Foggy, Rainy, Cloudy, Sunny\nnever: Sky = [Foggy, Sunny] & Age < 3"),
            "Sky = Sunny & Age <= 2");
  EXPECT_EQ(over_weather("\"Age>=18\"\nWet: no, yes\nWet = yes -> \"Age>=18\""), "Wet & Age <= 17");
  EXPECT_EQ(over_weather("\"Sky=Rainy\" -> \"Age>=18\""), "Sky = Rainy & Age <= 17");
  expect_refusals(over_weather, {{"Sky: Rainy, Sunny\nnever: Sky = Sunny", "can be \"Cloudy\""},
                                 {"Age: 0..9\nnever: Age = 3", "can be \"120\""},
                                 {"Wett\nnever: Wett", "did you mean \"Wet\"?"}});
}

TEST(ConstraintFiles, ComeBackTheSameWithAwkwardNames) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    MixedSystem system(seed);
    system.schema = awkward_schema(system.random);
    ConstraintsFile file{system.schema, annotated(system.any_constraints(), true)};
    std::erase_if(file.constraints, [](const Constraint& each) { return each.never.empty; });
    for (Constraint& each : file.constraints) each.reason = awkward_names(1, system.random)[0];
    const std::string text = constraints_text(file.constraints, file.schema);
    EXPECT_EQ(refusal([&] { EXPECT_EQ(parse_constraints(reread(text), "f"), file) << text; }),
              "(accepted)")
        << text;
  }
}

TEST(ConstraintFiles, OfThePublicSystemsComeBackTheSame) {
  const char* data = std::getenv("QUERIST_DATA_DIR");
  if (data == nullptr) GTEST_SKIP() << "QUERIST_DATA_DIR is not set";
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(std::string(data) + "/systems")) {
    if (entry.path().extension() != ".constraints") continue;
    const ConstraintsFile file = read_constraints(entry.path());
    EXPECT_FALSE(file.constraints.empty());
    EXPECT_EQ(parse_constraints(constraints_text(file.constraints, file.schema), "f"), file);
    ++files;
  }
  EXPECT_EQ(files, 30);
}

void expect_same_valid_instances(const ConstraintsFile& written, const MixedSystem& system) {
  const Constraints read = forbidden_by(over_features(written, system.schema, "f").constraints);
  for (const Instance& x : system.instances) {
    ASSERT_EQ(MixedSystem::obeys(read, x), MixedSystem::obeys(system.constraints, x));
  }
}

TEST(Exchange, DimacsAndPictKeepTheValidInstances) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const MixedSystem system(seed);
    const ConstraintsFile file{system.schema, annotated(system.constraints, true)};
    expect_same_valid_instances(parse_pict(exchange::pict_of(file), "f.pict"), system);
    const Cnf cnf = parse_dimacs(exchange::dimacs_of(file), "f");
    expect_same_valid_instances({cnf.schema, annotated(constraints_of(cnf), true)}, system);
    EXPECT_EQ(count_valid(constraints_of(cnf), cnf.schema), system.valid.size());
  }
}

TEST(Exchange, PictGetsAwkwardNamesInAFormThatItReadsRightly) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    MixedSystem system(seed);
    system.schema = awkward_schema(system.random);
    const Constraints constraints = system.any_constraints();
    const std::string text = exchange::pict_of({system.schema, annotated(constraints, true)});
    const Warnings warnings;
    const ConstraintsFile read = parse_pict(reread(text), "f.pict");
    EXPECT_EQ(warnings.lines(), std::vector<std::string>()) << text;
    EXPECT_EQ(count_valid(forbidden_by(read.constraints), read.schema),
              count_valid(constraints, system.schema))
        << text;
  }
}

const std::string kPictParameters = "OS: Win7, Win10, Linux\nRAM: 8, 1, 4\nDisk: <RAM>\n";

std::string pict_forbids(const std::string& lines) {
  return forbidden_lines(parse_pict(kPictParameters + lines, "m.pict"));
}

TEST(PictModels, HaveTheMeaningThatPictGivesThem) {
  EXPECT_EQ(pict_forbids("if [os] like \"win*\"\n# why\n then [RAM] >= 4 else [RAM] <> 8.0;"),
            "OS != Linux & RAM = 1; OS = Linux & RAM = 8");
  EXPECT_EQ(pict_forbids("[RAM] <= [Disk];"), "RAM > Disk");
  EXPECT_EQ(pict_forbids("[RAM] = 1 OR NOT [OS] IN {\"Linux\"} AND [RAM] = 4;"),
            "OS = Linux & RAM >= 4; RAM = 8");
  EXPECT_EQ(pict_forbids("A: 1, ~-1\nB: x, ~y\nIF IsNegative() THEN [RAM] = 1;"),
            "RAM >= 4 & A = -1; RAM >= 4 & B = y; A = -1 & B = y");
}

TEST(PictModels, NameWhatMeansNothingHere) {
  const Warnings warnings;
  const ConstraintsFile file = parse_pict(
      "A @ 3: a | alias, b (5), b\nB: x, ~y\n{A, B} @ 2\nIF [C] = 1 THEN [A] = \"a\";", "m.pict");
  EXPECT_EQ(file.schema,
            (Schema{Feature::nominal("A", {"a", "b"}), Feature::nominal("B", {"x", "y"})}));
  EXPECT_THAT(warnings.lines(),
              ::testing::UnorderedElementsAre(HasSubstr("order"), HasSubstr("several names"),
                                              HasSubstr("weights"), HasSubstr("twice"),
                                              HasSubstr("~"), HasSubstr("sub-models"),
                                              HasSubstr("\"C\" is not a parameter")));
  expect_refusals(pict_forbids,
                  {{"$Result: a, b", "result parameter"},
                   {"os: a", "declared twice"},
                   {"Wet", "has no values"},
                   {"\n[RAM] = \"1\";", "m.pict:5: the values of \"RAM\" are numbers"},
                   {"[OS] = Linux;", "a value in double quotes"},
                   {"IF [RAM] = 1 [Disk] = 1;", "expected THEN"},
                   {"[RAM] = 1", "expected ; at the end"}});
}

}  // namespace
}  // namespace querist::testing
