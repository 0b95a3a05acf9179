#pragma once

#include <string>
#include <vector>

#include "querist/logic/instance.h"

namespace querist::tables {

/// A header with the features between `before` and `after`. Any of those two that a feature's name
/// would clash with gets underscores at its end.
std::string header_row(std::vector<std::string> before, const Schema& schema,
                       std::vector<std::string> after);

/// A row under that header. Without an instance, the features' cells are empty.
std::string instance_row(std::vector<std::string> before, const Instance* instance,
                         const Schema& schema, const std::vector<std::string>& after);

/// yes, no or ?.
std::string label_cell(Label label);
/// The value's name, or a mark for "unknown" that is none of the feature's values.
std::string value_cell(Value value, const Feature& feature);

}  // namespace querist::tables
