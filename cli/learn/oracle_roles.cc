#include "querist/cli/learn/oracle_roles.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/cli/command.h"
#include "querist/cli/oracles/child_oracle.h"
#include "querist/learner/scaling/rule_setup.h"
#include "querist/learner/scaling/scaled_oracle.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

/// `is_local` says that this run made the oracle, and so with this run's options.
void require_fit_for_learner(const Oracle& oracle, bool is_local, bool learns_rules) {
  if (learns_rules && is_local && oracle.combination && !oracle.dialogue) {
    throw InputError("--partial is for `learn constraints`");
  }
  if (learns_rules || oracle.description.declared.empty()) return;
  if (is_local) fail_at(oracle.name, 0, "name the column of labels with --label");
  if (!oracle.dialogue) return;
  throw InputError(fmt::format(
      "the person at {} is to be asked about the features as they are declared. Start `querist "
      "serve` there without --scale",
      oracle.name));
}

/// The schema of `setup` is that of the oracle called `first`.
void add_description(const Oracle& oracle, const std::string& first, SessionSetup& setup) {
  const Description& description = oracle.description;
  if (const auto difference =
          schema_difference(setup.schema, first, description.schema, oracle.name)) {
    throw InputError("the membership and equivalence oracles have different features: " +
                     *difference);
  }
  if (setup.concept_name.empty()) setup.concept_name = description.concept_name;
  if (setup.background.empty()) setup.background = description.background;
  for (std::size_t i = 0; i < setup.schema.size(); ++i) {
    std::string& shown = setup.schema[i].description;
    if (shown.empty()) shown = description.schema[i].description;
  }
}

}  // namespace

void OracleRoles::declare(Options& options) {
  const auto name_into = [](std::optional<std::string>& target) {
    return [&target](const std::string& typed) {
      if (typed.empty()) throw InputError("the name of an oracle cannot be empty");
      target = typed;
    };
  };
  std::vector<std::string> forms;
  for (const OracleKindInfo& info : registered<OracleKindInfo>()) forms.push_back(info.forms);
  options.group("Oracles");
  options
      .add("--oracle", "X",
           fmt::format("Answers every kind of question that it can. An oracle is\n  {}",
                       fmt::join(forms, "\n  ")),
           name_into(oracle_))
      .path_or_word();
  options
      .add("--membership", "X", "Answers only membership queries: yes or no, for one instance",
           name_into(membership_))
      .path_or_word();
  options
      .add("--equivalence", "X",
           "Answers only equivalence queries (is this whole guess right?) and those about one rule",
           name_into(equivalence_))
      .path_or_word();
  options.flag("--in-process", in_process_,
               "Run a local oracle in this process, and not in a child");
  options_.declare(options);
}

std::optional<std::string> OracleRoles::membership_name() const {
  if (shared().program.empty()) return membership_ ? membership_ : oracle_;
  if (membership_) {
    throw InputError("the program after -- answers membership queries, so leave out --membership");
  }
  return "";
}

std::vector<OracleSpec> OracleRoles::specs(bool learns_rules) const {
  std::vector<OracleSpec> specs;
  for (const auto& name : {membership_name(), equivalence_ ? equivalence_ : oracle_}) {
    if (!name || (!specs.empty() && specs.front().name == *name)) continue;
    specs.push_back(options_.spec(*name));
    specs.back().is_for_rules = learns_rules;
  }
  if (oracle_ && std::ranges::count(specs, *oracle_, &OracleSpec::name) == 0) {
    throw InputError(
        "--oracle has nothing left to answer, since other oracles take every kind of "
        "question; leave it out");
  }
  options_.refuse_idle_options(specs);
  return specs;
}

bool OracleRoles::rehearse(bool learns_rules) const {
  return std::ranges::any_of(specs(learns_rules), [this](const OracleSpec& spec) {
    return options_.kind_of(spec).rehearse(spec);
  });
}

bool OracleRoles::is_costly() const {
  return std::ranges::any_of(
      specs(false), [this](const OracleSpec& spec) { return options_.kind_of(spec).is_costly(); });
}

Oracle OracleRoles::open_one(const OracleSpec& spec) const {
  OracleKind& kind = options_.kind_of(spec);
  Oracle oracle = in_process_ || !kind.is_local()
                      ? kind.open(spec)
                      : start_child_oracle(spec, options_.serve_arguments(spec));
  oracle.command_for = kind.commands(spec);
  require_fit_for_learner(oracle, kind.is_local(), spec.is_for_rules);
  return spec.is_for_rules && oracle.over_attributes ? scaled_oracle(std::move(oracle)) : oracle;
}

std::vector<Oracle> OracleRoles::open(bool learns_rules, SessionSetup& setup) const {
  std::vector<Oracle> oracles;
  setup.concept_name = shared().concept_name;
  for (const OracleSpec& spec : specs(learns_rules)) {
    const Oracle& oracle = oracles.emplace_back(open_one(spec));
    if (oracles.size() == 1) setup.schema = oracle.description.schema;
    if (spec.name == membership_name()) {
      if (membership_ && !oracle.membership) {
        throw InputError(
            fmt::format("--membership: {} answers no membership queries", oracle.name));
      }
      setup.membership = oracle;
      setup.pool = oracle.description.pool;
    }
    if (spec.name == (equivalence_ ? equivalence_ : oracle_)) {
      if (equivalence_ && !oracle.equivalence && !oracle.implication &&
          !oracle.constraint_equivalence) {
        throw InputError(
            fmt::format("--equivalence: {} answers no equivalence queries", oracle.name));
      }
      setup.equivalence = oracle;
      setup.implication = oracle;
    }
  }
  if (learns_rules) scale_for_rules(setup);
  const std::string first = oracles.empty() ? "" : oracles.front().name;
  for (const std::optional<Oracle>* oracle : {&setup.membership, &setup.equivalence}) {
    if (*oracle) add_description(**oracle, first, setup);
  }
  return oracles;
}

}  // namespace querist::cli
