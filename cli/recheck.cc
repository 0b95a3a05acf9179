#include <algorithm>
#include <array>

#include "querist/cli/learn/changes.h"
#include "querist/cli/learn/rerun.h"
#include "querist/cli/stored_command.h"

namespace querist::cli {
namespace {

/// Runs `querist learn constraints` on a store's oracle, with that store as the earlier run.
class RecheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.text("STORE", "", store_path_, "The answers of any learner from before the change")
        .required();
    options.text("--answers", "STORE", new_store_path_, "Where the new answers are kept").path();
    rerun_.declare(options);
    rerun_.declare_options_of(learner_named("constraints"));
    std::erase_if(options.rows(),
                  [](const Option& row) { return row.name == ChangesSince::kOption; });
  }

  int run() override {
    // Each of these brings old answers, would write over an old file, or costs the full price.
    constexpr std::array kOfTheOldRun = {"--examples",   "--allow-missing", "--sample-answers",
                                         "--output",     "--snapshots",     "--strength",
                                         "--exhaustive", "--exit-code"};
    StoreHeader header = Rerun::header_of(store_path_);
    if (header.command.front() == "why")
      throw InputError("this store is of `querist why`; run that again");
    header.command = without_options(header.command, [&](const std::string& name) {
      return std::ranges::count(kOfTheOldRun, name) > 0 || options_->find(name) == nullptr;
    });
    header.command[1] = "constraints";
    return rerun_.run(header, ChangesSince::kOption, store_path_);
  }

 private:
  const Options* options_ = nullptr;
  std::string store_path_;
  std::optional<std::string> new_store_path_;
  Rerun rerun_;
};

const Registration<CommandInfo> kRecheckCommand(
    {.path = "recheck",
     .summary = "Find how the constraints of a changed program differ, with few questions",
     .example =
         "querist learn constraints --features examples/gcc/flags.features --answers old.sqlite "
         "-- gcc -fsyntax-only -xc /dev/null {}\nquerist recheck old.sqlite --exit-code",
     .make = make<RecheckCommand>});

}  // namespace
}  // namespace querist::cli
