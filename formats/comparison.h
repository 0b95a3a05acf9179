#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/formats/constraints_file.h"

namespace querist {

/// How the constraints of two files differ, with features and values matched by name.
struct Comparison {
  struct Difference {
    Instance instance;
    std::string accepted_by;  ///< The path of the file for which the instance is a positive.
    std::string rejected_by;
    std::string reason;  ///< The rule or condition of that file which the instance breaks.
  };

  struct Side {
    std::string path;
    std::vector<Constraint> own;  ///< Its constraints that do not follow from the other's.
  };

  /// The features of both. One that a file lacks is free in that file; one that both have takes
  /// the values that both know.
  Schema schema;
  std::optional<Difference> difference;  ///< None where they are equivalent.
  std::vector<std::string> notes;        ///< Where the features did not match.
  Side first;
  Side second;
};

/// `first` and `second` name the files. Throws InputError where the two cannot be compared.
Comparison compare(ConstraintsFile a, const std::string& first, ConstraintsFile b,
                   const std::string& second);

std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

}  // namespace querist
