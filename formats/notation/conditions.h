#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "querist/formats/notation/declarations.h"
#include "querist/formats/values.h"
#include "querist/logic/concepts/conjunction.h"

namespace querist::notation {

/// Reads what is said of one feature: `Wet`, `Sky = [Sunny, Cloudy]`, `3 <= Age < 9`.
class ConditionReader {
 public:
  /// With `may_add`, a name that is not declared becomes a Boolean feature. Without it, the
  /// declarations must stay as they are while the reader lives.
  ConditionReader(Declarations& declarations, bool may_add)
      : declarations_(declarations), may_add_(may_add) {}

  Condition read(const Statement& statement, std::string_view text);

 private:
  Condition boolean_condition(const Statement& statement, std::string_view name);
  ValueSet compared(const Statement& statement, std::size_t place, std::string_view sign,
                    std::string_view text);
  ValueSet listed(const Statement& statement, std::size_t place, std::string_view text);
  Value value(const Statement& statement, std::size_t place, std::string_view piece);

  Declarations& declarations_;
  bool may_add_;
  std::map<std::size_t, ValueNames> names_;
};

/// The sides of `text` around `=`, `<`, `in` and the like.
std::vector<Piece> sides_of_comparison(const Statement& statement, std::string_view text);

}  // namespace querist::notation
