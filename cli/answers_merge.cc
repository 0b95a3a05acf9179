#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <map>

#include "querist/cli/command.h"
#include "querist/cli/learn/stores.h"
#include "querist/cli/stored_command.h"
#include "querist/dialogue/disputes.h"
#include "querist/dialogue/merging.h"
#include "querist/formats/json.h"
#include "querist/logic/notation.h"
#include "querist/oracles/human/prompt.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

class MergeAnswersCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("OUT", "", out_, "The new answer store").required();
    options.texts("STORE", "", paths_, "A store whose answers go into it").required();
    options.flag("--json", json_, "Print the disagreements as JSON");
  }

  int run() override {
    merge_stores(out_, paths_, [](const std::string& warning) {
      fmt::print(stderr, "{}\n", printable(warning));
    });
    const StoreContents merged = read_declared_answers(out_);
    // Whoever carries on gives a name of their own.
    StoreHeader header = merged.header;
    header.command =
        without_options(header.command, [](const std::string& name) { return name == "--name"; });
    AnswerStore(out_).set_command(header);
    const Wording wording(merged.header.schema, merged.header.concept_name, false);
    const std::vector<ClashingFacts> disputes =
        disputes_among(merged.answers, {.schema = merged.header.schema});
    fmt::print("{}",
               json_ ? as_json(merged, disputes, wording) : as_text(merged, disputes, wording));
    return 0;
  }

 private:
  [[nodiscard]] std::string as_json(const StoreContents& merged,
                                    const std::vector<ClashingFacts>& disputes,
                                    const Wording& wording) const {
    boost::json::array list;
    for (const ClashingFacts& dispute : disputes) {
      boost::json::array answers;
      for (const Answer& answer : dispute.answers) {
        answers.push_back(to_json(answer, merged.header.schema));
        answers.back().as_object()["text"] = line_about(answer, wording, false);
      }
      list.push_back(boost::json::object{{"answers", std::move(answers)}});
      if (dispute.rule)
        list.back().as_object()["rule"] = wording.forbidding(*dispute.rule).sentence();
    }
    return json_line(boost::json::object{
        {"store", out_}, {"answers", merged.answers.size()}, {"disagreements", std::move(list)}});
  }

  [[nodiscard]] std::string as_text(const StoreContents& merged,
                                    const std::vector<ClashingFacts>& disputes,
                                    const Wording& wording) const {
    std::map<std::string, std::size_t> by_giver;
    for (const Answer& answer : merged.answers) ++by_giver[answer.giver];
    std::string text =
        fmt::format("{} holds {}:\n", printable(out_), counted(merged.answers.size(), "answer"));
    for (const auto& [giver, count] : by_giver) {
      text += fmt::format("  {} from {}\n", count, printable(giver));
    }
    if (disputes.empty()) return text + "They do not disagree.\n";
    text += fmt::format("\n{}:\n", counted(disputes.size(), "disagreement"));
    for (const ClashingFacts& dispute : disputes) {
      if (dispute.rule) {
        text += fmt::format("On the rule “{}”:\n",
                            printable(wording.forbidding(*dispute.rule).sentence()));
      }
      for (const Answer& answer : dispute.answers) {
        text += fmt::format("  {:>3}  {}\n", answer.id, printable(line_about(answer, wording)));
      }
      text += '\n';
    }
    const bool are_people = std::ranges::count(merged.header.oracles, "human") > 0;
    return text + (are_people ? fmt::format("To settle them, run: {} --name NAME\n",
                                            printable(resume_command(out_)))
                              : "`querist answers retract` takes a wrong answer back.\n");
  }

  std::string out_;
  std::vector<std::string> paths_;
  bool json_ = false;
};

const Registration<CommandInfo> kMergeAnswersCommand(
    {.path = "answers merge",
     .summary = "Join the answers of several people or runs, and show where they disagree",
     .example = "querist answers merge all.sqlite ann.sqlite bo.sqlite",
     .make = make<MergeAnswersCommand>});

}  // namespace
}  // namespace querist::cli
