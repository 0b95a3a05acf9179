#include <fmt/core.h>

#include <utility>

#include "querist/cli/command.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/formats/comparison.h"

namespace querist::cli {
namespace {

class DiffCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("A", "", first_, "A result, an answer store or a target, as for querist check")
        .required();
    options.text("B", "", second_, "Another; features are matched by name").required();
    options.flag("--json", json_, "Print the comparison as JSON");
    options.flag("--exit-code", exit_code_, "Exit with 1 where they differ, as diff(1) does");
  }

  int run() override {
    ConstraintsFile first = load_rules(first_).file;
    const Comparison comparison =
        compare(std::move(first), first_, load_rules(second_).file, second_);
    fmt::print("{}", json_ ? comparison_json(comparison) : comparison_text(comparison));
    return exit_code_ && comparison.difference ? 1 : 0;
  }

 private:
  std::string first_;
  std::string second_;
  bool json_ = false;
  bool exit_code_ = false;
};

const Registration<CommandInfo> kDiffCommand(
    {.path = "diff",
     .summary = "Say whether two results or targets are equivalent, or which constraints differ",
     .example =
         "querist learn horn --oracle examples/dolphins/dolphins.horn --output learned.json\n"
         "querist diff learned.json examples/dolphins/dolphins.horn",
     .make = make<DiffCommand>});

}  // namespace
}  // namespace querist::cli
