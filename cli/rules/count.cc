#include "querist/logic/concepts/version_space/count.h"

#include <fmt/core.h>

#include <boost/json.hpp>
#include <cstdio>

#include "querist/cli/command.h"
#include "querist/cli/rules/given_values.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/cli/rules/stored_program.h"
#include "querist/cli/rules/typed_command.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/items.h"
#include "querist/formats/json.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class CountCommand final : public Command {
 public:
  void declare(Options& options) override {
    declare_rules(options, rules_path_);
    given_.declare(options);
    options.items(given_.items());
    TimedSearch::declare(options, seconds_);
    options.flag("--json", json_, "Print the count as JSON");
  }

  int run() override {
    const LoadedRules rules = load_rules_to_sample(rules_path_);
    const Schema& schema = rules.file.schema;
    if (!given_.items().empty()) {
      TypedCommand typed = read_typed_command(given_.items(), stored_program(rules));
      typed.items.insert(typed.items.end(), typed.unlisted.begin(), typed.unlisted.end());
      given_.items() = std::move(typed.items);
    }
    const Conjunction given = given_.conjunction(schema);
    TimedSearch search(seconds_);
    const auto valid = ValidInstances::of(given_.constraints(rules.file), schema, search.budget());
    if (!valid) {
      fmt::print(stderr, "No count: {}.\n", search.cut().value_or(""));
      return kExitStopped;
    }
    const std::vector<ValueSet> occurring = valid->occurring_values();
    for (std::size_t i = 0; i < schema.size(); ++i) {
      const ValueSet missing = ValueSet::all_of(schema[i]) - occurring[i];
      if (occurring[i].count() == 1) always_.conditions.push_back({i, occurring[i]});
      if (!missing.empty()) never_.conditions.push_back({i, missing});
      all_ *= allowed_values(given, i, schema).count();
    }
    if (json_) {
      fmt::print("{}", json_text({{"format_version", kJsonFormatVersion},
                                  {"count", valid->count().get_str()},
                                  {"of", all_.get_str()},
                                  {"always", to_json(always_, schema)},
                                  {"never", to_json(never_, schema)}}));
    } else {
      print_text(valid->count(), given, schema);
    }
    std::fflush(stdout);
    mention_caveat(rules);
    return 0;
  }

 private:
  /// What was given is not said again, and of a feature's two lists just one is.
  void print_text(const mpz_class& count, const Conjunction& given, const Schema& schema) const {
    const std::string with =
        given.conditions.empty() ? "" : " with " + phrase_of(given.conditions, schema, "and");
    constexpr double kLeastPercent = 0.001;
    const double percent = 100 * share_of(count, all_);
    fmt::print("{} of {} instances{} {} valid{}.\n", count.get_str(), to_text(Count{all_}),
               printable(with), count == 1 ? "is" : "are",
               percent < kLeastPercent ? "" : fmt::format(" ({:.3g}%)", percent));
    if (count == 0) return;
    std::vector<Condition> always;
    std::vector<Condition> never;
    for (const auto& [feature, missing] : never_.conditions) {
      const ValueSet asked = allowed_values(given, feature, schema);
      const ValueSet left = asked - missing;
      if (left == asked) continue;
      const bool is_off = schema[feature].kind == FeatureKind::kBoolean && left.contains(0);
      if (left.count() == 1 && !is_off) {
        always.push_back({feature, left});
      } else {
        never.push_back({feature, asked - left});
      }
    }
    if (!always.empty()) fmt::print("Always: {}\n", printable(phrase_of(always, schema, "")));
    std::vector<std::string> phrases;
    for (const Condition& each : never) phrases.push_back(brief_phrase_of(each, schema));
    if (!never.empty()) fmt::print("Never: {}\n", printable(joined(phrases, ", ")));
    if (always.empty() && never.empty()) {
      fmt::print("Every {}value occurs in some of them.\n", with.empty() ? "" : "other ");
    }
  }

  std::string rules_path_;
  GivenValues given_;
  double seconds_ = TimedSearch::kDefaultSeconds;
  bool json_ = false;
  mpz_class all_ = 1;
  Conjunction always_;
  Conjunction never_;
};

const Registration<CommandInfo> kCountCommand(
    {.path = "count",
     .summary = "Count the valid instances, and list the values that always or never occur",
     .example = "querist count examples/printer/printer.constraints\n"
                "querist count examples/printer/printer.constraints -- Paper=Label Staple",
     .make = make<CountCommand>});

}  // namespace
}  // namespace querist::cli
