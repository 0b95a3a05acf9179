#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/formats/constraints_file.h"

// What the reader and the writer of PICT's models share.
namespace querist::pict {

/// What PICT compares: it pays no heed to letter case.
std::string key_of(std::string_view text);

/// PICT takes what strtod() takes, "0x10" and "inf" too. A parameter is numeric if all its values
/// are.
std::optional<double> number_of(std::string_view text);

/// Where `value` ends in a weight such as ` (5)`, what stands before it.
std::optional<std::string_view> before_weight(std::string_view value);

/// Where `name` ends in an order such as ` @ 3`, what stands before it.
std::optional<std::string_view> before_order(std::string_view name);

/// Whether PICT takes `line` for the start of the constraints.
bool starts_constraints(std::string_view line);

/// A feature's values as its constraints see them, in the feature's order.
struct Parameter {
  std::vector<std::string> keys;
  std::vector<double> numbers;  ///< Empty unless it is numeric.
  ValueSet negative;            ///< Those marked with ~.
};

std::string_view symbol_for(Sign sign);

/// Whether PICT compares two parameters just as `relation`, whose sides are their two features,
/// compares the values that they list.
bool means_the_same(const Relation& relation, const Parameter& left,
                    const std::vector<Value>& left_values, const Parameter& right,
                    const std::vector<Value>& right_values);

/// Adds the constraints of `text`, which starts on `first_line`, to `file`.
void read_constraints(std::string_view text, std::size_t first_line, const std::string& source,
                      const std::vector<Parameter>& parameters, ConstraintsFile& file);

}  // namespace querist::pict
