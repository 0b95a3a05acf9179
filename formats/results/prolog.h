#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/result.h"

// The pieces of a .pl file. Names are arguments, never predicates, so that none can clash with a
// built-in one.
namespace querist::results::prolog {

std::string atom(std::string_view name);
std::string clause(const std::string& head, const std::vector<std::string>& body);
/// A goal that holds where `variable` is one of the values `allowed`.
std::string test_of(const std::string& variable, const ValueSet& allowed, const Feature& feature);
/// Goals that hold where `conjunction` covers the instance X, given by value/3.
std::vector<std::string> goals_of(const Conjunction& conjunction, const Schema& schema);
std::string file_of(const Result& result, const std::string& program);

}  // namespace querist::results::prolog
