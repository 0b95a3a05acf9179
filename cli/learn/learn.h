#pragma once

#include <functional>
#include <memory>

#include "querist/cli/command.h"
#include "querist/cli/learn/learners.h"
#include "querist/learner/session/session.h"

namespace querist::cli {

/// The command `querist learn NAME`.
std::unique_ptr<Command> learn_command(std::unique_ptr<LearnerChoice> choice);

/// A part of `querist learn` that any learner may use, with its own options.
class LearnExtension {
 public:
  virtual ~LearnExtension() = default;
  virtual void declare(Options& /*options*/, const LearnerChoice& /*learner*/) {}
  /// Called after LearnerChoice::apply(), just before the session starts.
  virtual void apply(SessionSetup& setup, const LearnerChoice& learner) = 0;
};

/// Add an extension with a static Registration<LearnExtensionInfo>.
struct LearnExtensionInfo {
  std::function<std::unique_ptr<LearnExtension>()> make;
};

}  // namespace querist::cli
