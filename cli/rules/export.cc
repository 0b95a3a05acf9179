#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/command.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/cli/rules/stored_program.h"
#include "querist/formats/exchange.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/error.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_rules(options, rules_path_);
    std::vector<std::string> names;
    for (const ExchangeFormat& format : exchange_formats()) {
      names.emplace_back(format.name);
      extensions_.emplace_back(format.extension);
    }
    options
        .text("--output", "FILE", output_,
              "Write to this file, in the format of its extension: " + joined(extensions_, ", ") +
                  ", or for a result any that learn takes")
        .path();
    options.choice("--format", format_, names, "The format, whatever the file is called");
    options.flag("--no-relations", spells_out_,
                 "Spell each relation out as forbidden combinations of values");
  }

  int run() override {
    if (!output_ && format_.empty()) throw InputError("give --output FILE, or --format for stdout");
    LoadedRules rules = load_rules(rules_path_);
    if (spells_out_ && has_relations(rules.file.constraints)) {
      std::vector<Constraint>& all =
          rules.result ? learned_constraints(*rules.result).constraints : rules.file.constraints;
      all = without_relations(all, rules.file.schema, "--no-relations is given");
    }
    const std::string extension = chosen_extension();
    if (extension == ".schema.json") note_omitted_values(rules);
    const std::string text = rules.result && rules.file.when_absent.empty()
                                 ? result_as(*rules.result, extension)
                                 : format_with(extension).write(rules.file);
    if (output_) {
      write_file(*output_, text);
    } else {
      fmt::print("{}", text);
    }
    return 0;
  }

 private:
  void note_omitted_values(LoadedRules& rules) const {
    const ProgramOptions program = stored_program(rules);
    if (program.omitted.empty() || spells_out_) return;
    const CommandTemplate command(program);
    for (std::size_t i = 0; i < program.schema.size(); ++i) {
      if (const auto value = command.omitted_value(i)) rules.file.when_absent[i] = *value;
    }
  }

  [[nodiscard]] std::string chosen_extension() const {
    if (format_.empty()) return format_extension_of(output_.value_or(""));
    return std::string(
        std::ranges::find(exchange_formats(), format_, &ExchangeFormat::name)->extension);
  }

  [[nodiscard]] const ExchangeFormat& format_with(const std::string& extension) const {
    const auto found = std::ranges::find(exchange_formats(), extension, &ExchangeFormat::extension);
    if (found != exchange_formats().end()) return *found;
    fail_at(output_.value_or(""), 0,
            "give --format, or a name that ends in one of " + joined(extensions_, ", "));
  }

  std::string rules_path_;
  std::optional<std::string> output_;
  std::string format_;
  bool spells_out_ = false;
  std::vector<std::string> extensions_;
};

const Registration<CommandInfo> kExportCommand(
    {.path = "export",
     .summary = "Write a result or a target for another tool: Python, PICT, JSON Schema, SMT-LIB",
     .example = "querist export examples/printer/printer.constraints --output printer.pict",
     .make = make<ExportCommand>});

}  // namespace
}  // namespace querist::cli
