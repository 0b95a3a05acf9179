// A run that passed its timeout is stored like any answer, so a longer --timeout alone asks nothing
// again. The result says which answers those are, and how to take them back.

#include <fmt/format.h>

#include "querist/cli/learn/learn.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"

namespace querist::cli {
namespace {

class TimeoutNotes final : public SessionListener {
 public:
  explicit TimeoutNotes(bool is_users_limit) : is_users_limit_(is_users_limit) {}

  void on_finish(Session& session, Result& result) override {
    std::vector<std::string> retraction{"querist", "answers", "retract", result.store};
    std::size_t timeouts = 0;
    bool any_is_no = false;
    for (const Answer& answer : session.answers()) {
      if (answer.is_retracted || !answer.example || !answer.timed_out) continue;
      ++timeouts;
      retraction.push_back(std::to_string(answer.id));
      any_is_no = any_is_no || answer.example->label == Label::kNegative;
    }
    if (any_is_no) result.guarantee.assumes.emplace_back("each run that timed out was a no");
    if (timeouts == 0 || !is_users_limit_ || result.store.empty()) return;
    result.notes.push_back(fmt::format(
        "{} timed out. To try again, take that back and resume with a longer --timeout: {}",
        counted(timeouts, "run"), command_text(retraction)));
  }

 private:
  bool is_users_limit_;
};

class TimeoutExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override { options_ = &options; }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    setup.listeners.push_back(std::make_shared<TimeoutNotes>(options_->was_given("--timeout") ||
                                                             options_->program_target()->empty()));
  }

 private:
  const Options* options_ = nullptr;
};

const Registration<LearnExtensionInfo> kTimeoutExtension({make<TimeoutExtension>});

}  // namespace
}  // namespace querist::cli
