#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "querist/formats/exchange.h"

namespace querist::exchange {

/// An ordered feature with more values gets a variable just for each bound that a constraint has.
inline constexpr std::uint64_t kMostThresholds = 1000;

std::string dimacs_of(const ConstraintsFile& file);
std::string pict_of(const ConstraintsFile& file);
std::string json_schema_of(const ConstraintsFile& file);
std::string smt_lib_of(const ConstraintsFile& file);
std::string prolog_of(const ConstraintsFile& file);
std::string python_of(const ConstraintsFile& file);
std::string dot_of(const ConstraintsFile& file);

/// Each of `lines` after `mark`.
std::string comments(const std::vector<std::string>& lines, std::string_view mark);
/// A line with the constraint in plain words and its reason, after `mark`.
std::string comment_for(const Constraint& constraint, const Schema& schema, std::string_view mark);

}  // namespace querist::exchange
