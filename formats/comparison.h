#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// How the rules or concepts of two files differ, with features and values matched by name.
struct Comparison {
  struct Difference {
    Instance instance;
    std::string accepted_by;  ///< The path of the file for which the instance is a positive.
    std::string rejected_by;
    std::string reason;  ///< The rule or condition of that file which the instance breaks.
  };

  /// The features of both. One that a file lacks is free in that file; one that both have takes
  /// the values that both know.
  Schema schema;
  std::optional<Difference> difference;  ///< None where they are equivalent.
  std::vector<std::string> notes;        ///< Where the features did not match.
};

/// Takes what read_hypothesis() takes, and DIMACS that is not Horn. Throws InputError where the two
/// cannot be compared.
Comparison compare_files(const std::string& first, const std::string& second);

std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

}  // namespace querist
