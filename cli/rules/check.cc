#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <set>
#include <span>
#include <unordered_map>

#include "querist/cli/command.h"
#include "querist/cli/rules/json_list.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/cli/rules/stored_program.h"
#include "querist/cli/rules/typed_command.h"
#include "querist/cli/table_options.h"
#include "querist/formats/assessments.h"
#include "querist/formats/exchange.h"
#include "querist/formats/items.h"
#include "querist/formats/json.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

class CheckCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_rules(options, rules_path_);
    options.text("TABLE", "", table_path_,
                 "Instances to check, a row each. Or one instance after --: the names of the "
                 "Boolean features that are on, and NAME=VALUE, or a command line of the program");
    options.items(items_);
    options.flag("--partial", is_partial_,
                 "A feature that is not named, or has no column, is open and not off");
    options.count("--repairs", most_repairs_, "List so many of the smallest repairs (default 10)");
    options.flag("--json", json_, "Print the verdict as JSON");
    declare_layout(options, layout_);
  }

  int run() override {
    if (table_path_ && !items_.empty())
      throw InputError("give a table or items after --, not both");
    rules_ = load_sound_rules(rules_path_);
    if (table_path_ &&
        find_feature(rules_.file.schema, table_path_->substr(0, table_path_->find('=')))) {
      throw InputError("put -- before the items, as in `querist check RULES -- ITEM...`");
    }
    if (rules_.store) {
      StoreContents store = read_declared_answers(*rules_.store);
      for (Answer& answer : store.answers) {
        if (!answer.example || answer.is_retracted) continue;
        std::vector<Answer>& alike = answers_[answer.example->instance];
        alike.push_back(std::move(answer));
      }
    }
    const Constraints constraints = forbidden_by(rules_.file.constraints);
    Assessor assessor(constraints, rules_.file.schema, most_repairs_);
    return (table_path_ ? check_table(*table_path_, assessor) : check_items(assessor)) ? 0 : 1;
  }

 private:
  CheckedInstance checked(const Instance& instance, Assessor& assessor) const {
    const auto answered = answers_.find(instance);
    CheckedInstance one{instance, assessor.assess(instance)};
    if (answered != answers_.end()) one.answers = answered->second;
    const auto is_certain = [&](std::size_t i) { return rules_.file.constraints[i].certain; };
    const std::vector<std::size_t>& broken = one.assessment.broken;
    one.is_learned = rules_.result.has_value();
    one.is_proved =
        !rules_.result || rules_.result->status == Status::kExact ||
        (one.assessment.are_broken_only_together ? std::ranges::all_of(broken, is_certain)
                                                 : std::ranges::any_of(broken, is_certain));
    return one;
  }

  /// Of the result; null for a file of rules.
  [[nodiscard]] boost::json::value status() const {
    return rules_.result ? boost::json::value(name_of(rules_.result->status)) : nullptr;
  }

  /// What a command line means by saying nothing of a feature.
  [[nodiscard]] Instance unnamed_values(const ProgramOptions& program) const {
    const Schema& schema = program.schema;
    std::vector<Value> values(schema.size(), kUnknownValue);
    if (is_partial_) return Instance(values);
    std::optional<CommandTemplate> command;
    if (!program.omitted.empty()) command.emplace(program);
    for (std::size_t i = 0; i < schema.size(); ++i) {
      if (schema[i].kind == FeatureKind::kBoolean) {
        values[i] = 0;
      } else if (command) {
        values[i] = command->omitted_value(i).value_or(kUnknownValue);
      }
    }
    return Instance(values);
  }

  bool check_items(Assessor& assessor) const {
    const ProgramOptions program = stored_program(rules_);
    const TypedCommand typed = read_typed_command(items_, program);
    CheckedInstance one =
        checked(instance_of_items(typed.items, program.schema, unnamed_values(program)), assessor);
    one.unlisted = typed.unlisted;
    heed_order(typed.flags, one);
    const bool is_in_order = program.command.empty() || std::ranges::is_sorted(typed.flags);
    // What was run, or proved, was another command.
    if (!one.unlisted.empty() || !is_in_order) {
      one.answers.clear();
      one.is_proved = false;
    }
    if (json_) {
      boost::json::object json{{"format_version", kJsonFormatVersion}, {"status", status()}};
      for (const auto& [key, value] : assessment_json(one, rules_.file)) json[key] = value;
      fmt::print("{}", json_text(json));
    } else {
      fmt::print("{}", assessment_text(one, rules_.file));
    }
    return one.assessment.is_valid && !one.order_in_doubt;
  }

  /// Where the order of flags was seen to matter, the rules vouch for no other order of those that
  /// they are about.
  void heed_order(const std::vector<std::size_t>& flags, CheckedInstance& one) const {
    if (!rules_.result || form_of(*rules_.result) != Form::kConstraints) return;
    const auto& pairs = learned_constraints(*rules_.result).order_matters;
    if (pairs.empty()) return;
    std::set<std::size_t> involved;
    for (const auto& [first, second] : pairs) involved.insert({first, second});
    for (const Constraint& constraint : rules_.file.constraints) {
      for (const Condition& condition : constraint.never.conditions)
        involved.insert(condition.feature);
    }
    for (std::size_t i = 0; i < flags.size(); ++i) {
      for (const std::size_t later : std::span(flags).subspan(i + 1)) {
        if (later >= flags[i]) continue;
        one.is_reordered = true;
        const bool was_seen = std::ranges::count(pairs, std::pair(later, flags[i])) > 0;
        if (was_seen ||
            (!one.order_in_doubt && involved.contains(later) && involved.contains(flags[i]))) {
          one.order_in_doubt = {flags[i], later};
        }
      }
    }
  }

  bool check_table(const std::string& path, Assessor& assessor) const {
    TableOptions how{.schema = rules_.file.schema, .allow_missing_columns = is_partial_};
    how.layout = layout_;
    how.other_names = other_names_in(rules_path_);
    how.refuse_errors = true;
    const PackedTable table = load_packed_table(path, how);
    mention_caveat(rules_);
    JsonListPrinter rows("rows");
    std::size_t invalid = 0;
    for (std::size_t i = 0; i < table.size(); ++i) {
      const Example row = table.row(i);
      const CheckedInstance one = checked(row.instance, assessor);
      invalid += one.assessment.is_valid ? 0 : 1;
      if (json_) {
        boost::json::object json = assessment_json(one, rules_.file);
        json["name"] = row.name;
        rows.add(json);
      } else {
        fmt::print("{}: {}\n", printable(row.name), assessment_line(one, rules_.file));
      }
    }
    if (json_) {
      rows.finish({{"valid", invalid == 0}, {"invalid_rows", invalid}, {"status", status()}});
    } else {
      fmt::print("\n{}: {} valid, {} invalid.\n", counted(table.size(), "row"),
                 table.size() - invalid, invalid);
    }
    return invalid == 0;
  }

  std::string rules_path_;
  std::optional<std::string> table_path_;
  std::vector<std::string> items_;
  TableLayout layout_;
  bool is_partial_ = false;
  std::size_t most_repairs_ = 10;
  bool json_ = false;
  LoadedRules rules_;
  std::unordered_map<Instance, std::vector<Answer>> answers_;
};

const Registration<CommandInfo> kCheckCommand(
    {.path = "check",
     .summary = "Say whether an instance is valid; if not, why, and how to repair it (exit 1)",
     .example = "querist check examples/printer/printer.constraints -- Paper=A4 Copies=5 Staple",
     .make = make<CheckCommand>});

}  // namespace
}  // namespace querist::cli
