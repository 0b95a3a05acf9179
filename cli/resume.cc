#include "querist/cli/learn/rerun.h"
#include "querist/cli/learn/stores.h"

namespace querist::cli {
namespace {

class ResumeCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("STORE", "", store_path_, "The answer store (default: that of the last run)");
    rerun_.declare(options);
    // The store is not open yet, so the options of every learner are accepted.
    for (const LearnerInfo& learner : registered<LearnerInfo>()) rerun_.declare_options_of(learner);
  }

  int run() override {
    const std::string path = store_path_ ? *store_path_ : latest_store_path();
    return rerun_.run(Rerun::header_of(path), "--answers", path);
  }

 private:
  std::optional<std::string> store_path_;
  Rerun rerun_;
};

const Registration<CommandInfo> kResumeCommand(
    {.path = "resume",
     .summary = "Carry on with a run that was stopped, from the answers that it has",
     .example = "querist learn horn --oracle examples/dolphins/dolphins.horn --answers run.sqlite "
                "--max-questions 2\nquerist resume run.sqlite",
     .make = make<ResumeCommand>});

}  // namespace
}  // namespace querist::cli
