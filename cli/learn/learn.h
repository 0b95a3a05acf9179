#pragma once

#include <functional>
#include <memory>
#include <string>

#include "querist/cli/command.h"
#include "querist/learner/session/session.h"

namespace querist::cli {

/// What one `querist learn NAME` adds to the options that all learners share.
class LearnerChoice {
 public:
  virtual ~LearnerChoice() = default;
  virtual void declare(Options& /*options*/) {}
  /// Whether it learns rules, and so sees Boolean attributes only.
  [[nodiscard]] virtual bool learns_rules() const = 0;
  /// Whether its result is a list of examples, which few formats can hold.
  [[nodiscard]] virtual bool is_unbiased() const { return false; }
  /// Called once the oracles, examples and background are in `setup`: sets `setup.learner`.
  virtual void apply(SessionSetup& setup) = 0;
};

/// The command `querist learn NAME`, for a Registration<CommandInfo> with the path "learn NAME".
std::unique_ptr<Command> learn_command(std::unique_ptr<LearnerChoice> choice);

template <typename Choice>
std::unique_ptr<Command> learn_with() {
  return learn_command(std::make_unique<Choice>());
}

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
