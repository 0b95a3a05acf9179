#include <fmt/core.h>

#include "querist/formats/exchange/writers.h"
#include "querist/formats/results/prolog.h"
#include "querist/logic/constraints/wording.h"

namespace querist::exchange {

std::string prolog_of(const ConstraintsFile& file) {
  namespace prolog = results::prolog;
  std::string text =
      ":- encoding(utf8).\n" + comments(file.notes, "%") +
      "% Assert value(Instance, Feature, Value) for each feature; then ask valid(Instance), or\n"
      "% broken(Instance, Constraint). A value that its feature does not have is invalid.\n"
      ":- dynamic value/3, broken/2.\nvalid(X) :- \\+ broken(X, _).\n";
  for (const Feature& feature : file.schema) {
    text +=
        fmt::format("broken(X, {}) :- value(X, {}, V), \\+ ({}).\n",
                    prolog::atom(feature.name + " has no such value"), prolog::atom(feature.name),
                    prolog::test_of("V", ValueSet::all_of(feature), feature));
  }
  for (const Constraint& constraint : file.constraints) {
    const Conjunction& never = constraint.never;
    text += prolog::clause(fmt::format("broken({}, {})", features_of(never).empty() ? "_" : "X",
                                       prolog::atom(phrase_of(never, file.schema))),
                           prolog::goals_of(never, file.schema));
  }
  return text;
}

}  // namespace querist::exchange
