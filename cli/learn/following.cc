#include "querist/cli/learn/following.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/learn/carriers.h"
#include "querist/cli/learn/former_reading.h"
#include "querist/cli/oracles/program_flags.h"

namespace querist::cli {

namespace {

bool has_order_mattered(const std::vector<Answer>& answers) {
  return std::ranges::any_of(answers, [&](const Answer& reordered) {
    return reordered.source.starts_with(kInAnotherOrder) &&
           std::ranges::any_of(answers, [&](const Answer& usual) {
             return !usual.is_retracted && usual.example &&
                    usual.example->instance == reordered.example->instance &&
                    usual.example->label != reordered.example->label;
           });
  });
}

}  // namespace

std::shared_ptr<AnswerStore> open_following(
    const std::string& path, const StoreHeader& run, bool is_machine,
    const std::function<void(const std::string&)>& announce) {
  try {
    return std::make_shared<AnswerStore>(path, run);
  } catch (const ForeignStore&) {
    const Schema& features = declared_features(run);
    const ProgramOptions program = program_in(run, features);
    const StoreContents stored = read_declared_answers(path);
    const StoreHeader& held = stored.header;
    const bool order_matters = has_order_mattered(stored.answers);
    const bool is_same_oracle = held.oracles == run.oracles;
    const bool shares_a_feature = std::ranges::any_of(held.schema, [&](const Feature& feature) {
      return find_feature(features, feature.name).has_value();
    });
    const bool is_reread = has_reread_table(held, run);
    if (!shares_a_feature || (!is_same_oracle && !is_reread && program.command.empty())) throw;
    const auto carrier_for = [&](const StoreHeader& earlier) -> Carrier {
      const ProgramOptions before = program_in(earlier, earlier.schema);
      const bool are_programs = !before.command.empty() && !program.command.empty();
      Carrier carry = are_programs ? runs_by_command_line(before, program, order_matters)
                                   : CasesByName(earlier.schema, features, is_machine);
      if (earlier.oracles == run.oracles) return carry;
      return [=, tables = tables_asked(earlier)](Answer& answer) {
        return (are_programs || is_reread) && std::ranges::count(tables, answer.source) == 0 &&
               carry(answer);
      };
    };
    std::optional<Following> following;
    try {
      carrier_for(held);  // Refuses a command that it cannot read, before the store is touched.
      following = AnswerStore(path).follow(run, carrier_for, !is_same_oracle && !is_reread);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the first cause is the plainer.
    }
    if (!following) throw;
    const char* changed = is_same_oracle ? "features have" : "command has";
    announce(fmt::format(
        "The {} changed since {} was written. Answers that still hold: {}.{}",
        is_reread ? "reading of the table has" : changed, path, following->kept,
        following->shelved == 0
            ? ""
            : fmt::format(
                  " The other {} stay in the file, and count again if they fit a later run.",
                  following->shelved)));
  }
  return std::make_shared<AnswerStore>(path, run);
}

}  // namespace querist::cli
