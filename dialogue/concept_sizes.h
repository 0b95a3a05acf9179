#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "querist/learner/session/session.h"

namespace querist {

/// How many concepts fitted before each answer, counting only the answers that still stand.
class ConceptSizes {
 public:
  explicit ConceptSizes(const SessionSetup& setup)
      : learner_(setup.learner),
        start_{.schema = setup.schema,
               .examples = {setup.examples.begin(), setup.examples.end()},
               .certain_rules = setup.background} {}

  /// Saves working out later that `size` concepts fit all of `log`.
  void note(const std::deque<Answer>& log, std::string size);
  /// One for each of `history`, which is a part of `log`.
  std::vector<std::string> before_each(const std::vector<Answer>& history,
                                       const std::deque<Answer>& log);

 private:
  LearnerFactory learner_;
  Context start_;
  std::map<std::uint64_t, std::string> sizes_;  // By a hash of the ids of the answers.
};

}  // namespace querist
