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
      "% broken(Instance, Constraint).\n"
      ":- dynamic value/3, broken/2.\nvalid(X) :- \\+ broken(X, _).\n";
  for (const Constraint& constraint : file.constraints) {
    const Conjunction& never = constraint.never;
    text += prolog::clause(fmt::format("broken({}, {})", features_of(never).empty() ? "_" : "X",
                                       prolog::atom(phrase_of(never, file.schema))),
                           prolog::goals_of(never, file.schema));
  }
  return text;
}

}  // namespace querist::exchange
