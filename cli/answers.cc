#include <fmt/core.h>

#include "querist/cli/command.h"
#include "querist/formats/answer_list.h"
#include "querist/learner/session/answer_log.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

class ListAnswersCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("STORE", "", path_, "The answer store").required();
    options.flag("--json", json_, "Print a line of JSON for each answer");
  }

  int run() override {
    const StoreContents store = read_answer_store(path_);
    if (!store.warning.empty()) fmt::print(stderr, "{}\n", printable(store.warning));
    if (store.answers.empty()) fmt::print(stderr, "The store holds no answers yet.\n");
    fmt::print("{}", (json_ ? answers_json_lines : answers_text)(
                         store.answers, {store.header.schema, store.header.declared}));
    return 0;
  }

 private:
  std::string path_;
  bool json_ = false;
};

class RetractAnswersCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("STORE", "", path_, "The answer store").required();
    options
        .add("ID", "", "The number of an answer, as `querist answers list` shows it",
             [this](const std::string& typed) { ids_.push_back(parse_count(typed, 1)); })
        .required()
        .is_repeatable = true;
  }

  int run() override {
    AnswerStore store(path_);
    AnswerLog log(store);
    for (const std::uint64_t id : ids_) {
      if (id > log.answers().size()) {
        throw InputError(
            fmt::format("{} has no answer {}, and nothing was retracted; see `querist "
                        "answers list`",
                        path_, id));
      }
    }
    const DeclaredView view(store.contents().header.schema, store.contents().header.declared);
    for (const std::uint64_t given : ids_) {
      const auto id = static_cast<std::int64_t>(given);
      const std::string text = answer_text(log.at(id), view);
      fmt::print("{} {}: {}\n", log.revise(id, std::nullopt) ? "Retracted" : "Already retracted",
                 id, text);
    }
    return 0;
  }

 private:
  std::string path_;
  std::vector<std::uint64_t> ids_;
};

class ExportAnswersCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("STORE", "", path_, "The answer store").required();
    options.choice("--format", format_, {"csv", "jsonl"},
                   "CSV or JSON Lines (default: as the extension of --output says, or else CSV)");
    options.flag("--json", json_, "The same as --format jsonl");
    options.text("--output", "FILE", output_, "Write to this file, and not to stdout");
  }

  int run() override {
    const StoreContents store = read_answer_store(path_);
    if (!store.warning.empty()) fmt::print(stderr, "{}\n", printable(store.warning));
    const std::string text = (wants_json() ? answers_json_lines : answers_csv)(
        store.answers, {store.header.schema, store.header.declared});
    if (!output_ && !wants_json()) {
      print_as_csv(text);
    } else if (!output_) {
      fmt::print("{}", text);
    } else if (looks_like_answer_store(*output_)) {
      throw InputError(fmt::format("--output: {} is a database; it is left untouched", *output_));
    } else {
      write_file(*output_, text);
    }
    return 0;
  }

 private:
  [[nodiscard]] bool wants_json() const {
    if (json_ || !format_.empty() || !output_) return json_ || format_ == "jsonl";
    const std::string extension = extension_of(*output_);
    if (extension == ".csv" || extension == ".jsonl") return extension == ".jsonl";
    throw InputError(
        fmt::format("--output: {} ends in neither .csv nor .jsonl; give --format", *output_));
  }

  std::string path_;
  std::string format_;
  std::optional<std::string> output_;
  bool json_ = false;
};

const Registration<CommandInfo> kAnswersGroup(
    {.path = "answers",
     .summary = "List, retract, export or merge stored answers",
     .example = "querist answers list run.sqlite"});
const Registration<CommandInfo> kListAnswersCommand({.path = "answers list",
                                                     .summary = "Show each answer with its number",
                                                     .example = "querist answers list run.sqlite",
                                                     .make = make<ListAnswersCommand>});
const Registration<CommandInfo> kRetractAnswersCommand(
    {.path = "answers retract",
     .summary = "Take answers back, with their repeats; all others stay",
     .example = "querist answers retract run.sqlite 2",
     .make = make<RetractAnswersCommand>});
const Registration<CommandInfo> kExportAnswersCommand(
    {.path = "answers export",
     .summary = "Write the answers as CSV or JSON Lines",
     .example = "querist answers export run.sqlite --output answers.csv",
     .make = make<ExportAnswersCommand>});

}  // namespace
}  // namespace querist::cli
