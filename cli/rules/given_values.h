#pragma once

#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/formats/constraints_file.h"

namespace querist::cli {

/// --given, which narrows a command to the instances with some values.
class GivenValues {
 public:
  void declare(Options& options);

  [[nodiscard]] std::vector<std::string>& items() { return items_; }
  [[nodiscard]] Conjunction conjunction(const Schema& schema) const;
  /// Those of `rules`, and one for each given feature.
  [[nodiscard]] Constraints constraints(const ConstraintsFile& rules) const;

 private:
  std::vector<std::string> items_;
};

}  // namespace querist::cli
