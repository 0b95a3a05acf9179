#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "querist/formats/notation/conditions.h"
#include "querist/logic/constraints/formula.h"

namespace querist::notation {

/// Whether a line of a .constraints file is a constraint, given the features declared above it.
bool is_constraint(const Statement& statement, const Declarations& above);

/// Reads what a constraint requires. From loosest to tightest: `<->`, `->`, `|`, `&`, `not`.
class FormulaReader {
 public:
  /// As for a ConditionReader.
  FormulaReader(Declarations& declarations, bool may_add)
      : declarations_(declarations), conditions_(declarations, may_add) {}

  Formula read(Statement statement);

 private:
  Formula formula(std::string_view text, std::size_t depth);
  std::optional<Formula> rule(std::string_view text, std::size_t depth);
  Formula comparison(std::string_view text);
  Formula condition(std::string_view text);
  std::vector<Formula> formulas(const std::vector<Piece>& pieces, std::size_t depth);

  const Declarations& declarations_;
  ConditionReader conditions_;
  Statement statement_;
  bool comma_means_and_ = false;
};

}  // namespace querist::notation
