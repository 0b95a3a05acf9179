#pragma once

#include <string>
#include <vector>

#include "querist/logic/feature.h"

namespace querist::cli {

/// A first features file, and how to learn with it.
struct FeatureDraft {
  std::string name;  ///< Of the program or the project.
  Schema features;
  std::vector<std::string> left_out;  ///< Each with the cause.
  std::vector<std::string> options;   ///< For `querist learn constraints`.
  std::vector<std::string> command;
};

/// Each runs a program in the sandbox, and throws Error where that gives nothing to go by.
FeatureDraft draft_from_help(const std::vector<std::string>& help_command);
FeatureDraft draft_from_cmake(const std::string& folder);
FeatureDraft draft_from_cargo(const std::string& folder);

}  // namespace querist::cli
