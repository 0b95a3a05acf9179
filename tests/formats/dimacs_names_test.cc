#include "querist/formats/dimacs.h"
#include "querist/formats/spelling.h"
#include "samples.h"

namespace querist::testing {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> variable_names(const std::string& text) {
  return feature_names(parse_dimacs(text, "m.cnf").schema);
}

TEST(DimacsNames, ComeAsCnfgenKclauseAndFeatureIdeWriteThem) {
  EXPECT_THAT(variable_names(
                  "c description: 2 pigeons\nc varname 1 p_{1, 2}\nc varname 2 edges\np cnf 2 0"),
              ElementsAre("p_{1, 2}", "edges"));
  EXPECT_THAT(
      variable_names("c 1 FAN bool\nc 2 SPEED nonbool 3\nc 3 DIR nonbool \"a b\"\np cnf 3 0"),
      ElementsAre("FAN", "SPEED", "DIR"));
  EXPECT_THAT(variable_names("c 1 Root\nc 2 Query string\nc 3$ edges\np cnf 3 0"),
              ElementsAre("Root", "Query string", "edges"));
}

TEST(DimacsNames, AreNotTakenFromProse) {
  for (const std::string prose :
       {"c 3 variables\nc 2 clauses\n", "c 3 Variables, 2 clauses\n",
        "c 1 hard instance\nc 2 of a series\n", "c 3 nodes\nc 1 edges\n"}) {
    EXPECT_THAT(variable_names(prose + "p cnf 3 2\n1 0 2 0"), ElementsAre("x1", "x2", "x3"))
        << prose;
  }
  EXPECT_THAT(variable_names("c 2 variables\nc 1 clause\np cnf 2 1\n1 0"), ElementsAre("x1", "x2"));
  EXPECT_THAT(variable_names("c 2 variables\nc 1 A\nc 2 B\np cnf 2 0"), ElementsAre("A", "B"));
}

TEST(DimacsNames, ThatComeTwiceAreToldApartWithAWarning) {
  const Warnings warnings;
  EXPECT_THAT(variable_names("c 1 or\nc 2 or\nc 3 or_2\np cnf 3 0"),
              ElementsAre("or", "or_2_", "or_2"));
  EXPECT_THAT(warnings.lines(), ElementsAre(HasSubstr("m.cnf:2: warning: two variables")));
}

TEST(Dimacs, ReadsClausesPastThePromisedNumberWithAWarning) {
  const Warnings warnings;
  EXPECT_EQ(parse_dimacs("p cnf 2 1\n1 0\n2 0", "m.cnf").clauses.size(), 2);
  EXPECT_THAT(warnings.lines(), ElementsAre(HasSubstr("m.cnf:1: warning: this line promises 1")));
}

}  // namespace
}  // namespace querist::testing
