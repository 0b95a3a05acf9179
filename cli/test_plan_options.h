#pragma once

#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/learner/equivalence/testing.h"

namespace querist::cli {

/// --epsilon and the other options that say how hard to test a hypothesis.
class TestPlanOptions {
 public:
  /// Each name is `prefix` and a word: "--" or "--sample-".
  void declare(Options& options, const std::string& prefix);

  /// Reads the rows of --distribution, if it names a table, as instances of `schema`.
  [[nodiscard]] TestPlan plan(const Schema& schema) const;
  /// The first of these options that was given; null where none was.
  [[nodiscard]] const Option* first_given() const;

 private:
  TestPlan plan_;
  std::string rows_path_;
  std::vector<const Option*> declared_;
};

}  // namespace querist::cli
