#include "querist/cli/bench/grid_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "querist/bench/grid_file.h"
#include "querist/bench/targets/target_family.h"
#include "querist/cli/learn/learners.h"
#include "querist/logic/limits.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr std::string_view kGridGroup = "The grid";

std::vector<Contender> built_in_contenders() {
  std::vector<Contender> contenders;
  for (const LearnerInfo& info : registered<LearnerInfo>()) {
    Options own;
    const std::unique_ptr<LearnerChoice> choice = choice_of(info);
    choice->declare(own);
    const auto takes = [&](std::string_view name) { return own.find(name) != nullptr; };
    std::vector<LearnerVariant> variants = info.variants;
    if (variants.empty()) variants.push_back({"default", {}});
    for (LearnerVariant& variant : variants) {
      // The benchmark checks each result itself.
      if (takes("--checks")) variant.options.emplace_back("--checks=0");
      contenders.push_back({.learner = info.name,
                            .variant = std::move(variant.name),
                            .form = info.form,
                            .options = std::move(variant.options),
                            .takes_language = takes("--language"),
                            .asks_membership = info.asks_membership});
    }
  }
  contenders.push_back({.learner = "passive", .form = Form::kConcept, .is_passive = true});
  return contenders;
}

/// With the oracle's address in the place of `{}`.
std::string outside_line(const std::vector<std::string>& program) {
  std::vector<std::string> words;
  for (const std::string& word : program)
    words.push_back(word == "{}" ? "\"$QUERIST_ORACLE\"" : command_text({word}));
  return joined(words, " ");
}

Option& add_list(Options& options, const std::string& name, std::vector<std::string>& target,
                 const std::set<std::string>& choices, const std::string& help) {
  const std::string listed = fmt::to_string(fmt::join(choices, ", "));
  const auto set = [&target, choices, listed](const std::string& typed) {
    for (const std::string& item : trimmed_parts(typed, ',')) {
      if (!choices.contains(item))
        throw InputError(fmt::format("\"{}\" is not one of {}", item, listed));
      target.push_back(item);
    }
  };
  Option& row = options.add(name, "A,B", fmt::format("Some of {} {}", listed, help), set);
  row.is_repeatable = true;
  return row;
}

}  // namespace

void GridOptions::declare(Options& options) {
  std::set<std::string> learners;
  std::set<std::string> variants;
  for (const Contender& contender : built_in_contenders()) {
    learners.insert(contender.learner);
    variants.insert(contender.variant);
  }
  std::string families;
  for (const TargetFamily& family : target_families()) {
    families += fmt::format("\n  {}:{}=N", family.name, fmt::join(family.parameters, "=N:"));
  }
  options.group(std::string(kGridGroup));
  options
      .add("--target", "TARGET",
           "A target file, a table, TABLE:label=COLUMN, or a family in which each N may be a list; "
           "may be repeated" +
               families,
           [this](const std::string& typed) {
             std::ranges::move(parse_targets(typed), std::back_inserter(given_.targets));
           })
      .is_repeatable = true;
  add_list(options, "--learners", learners_, learners,
           "(default: horn, candidate-elimination or constraints, as suits the target)");
  add_list(options, "--variants", variants_, variants, "(default: default)");
  options
      .add(
          "--outside", "[NAME: ]COMMAND",
          "A learner of your own, as a line for the shell; it finds its oracle at $QUERIST_ORACLE. "
          "May be repeated, or follow --",
          [this](const std::string& typed) {
            given_.contenders.push_back(outside_contender(typed));
          })
      .is_repeatable = true;
  options.program(program_);
  declare_oracles(options);
  GridSettings& settings = given_.settings;
  options.count("--seeds", given_.seeds, "Runs for each setting (default 5)", 1, limits::kRules);
  options.count("--first-seed", given_.first_seed, "The seed of the first of them (default 1)");
  options.number("--equivalence-cost", "C", settings.equivalence_cost,
                 "What one equivalence query is worth in membership queries (default 1)", 0, 1e9);
  options.number("--epsilon", "E", settings.epsilon, "The error that passive allows (default 0.1)",
                 1e-4, 0.99);
  options.number("--delta", "D", settings.delta, "The risk in its bound (default 0.05)", 1e-12,
                 0.99);
  options.count("--max-questions", settings.max_questions, "Stop a run after this many questions");
  options.seconds("--max-time", settings.max_seconds, "Stop a run after this long");
  options.group("Running");
  options.flag("--in-process", settings.in_process, "Run each oracle in its learner's process");
  options.flag("--no-curves", settings.no_curves, "Do not measure the error along the way");
}

void GridOptions::declare_oracles(Options& options) {
  const std::set<std::string> policies = {"smallest", "random", "largest", "none"};
  add_list(options, "--counterexamples", given_.policies, policies,
           "(default: none for concepts, else random); none is membership alone");
  add_list(options, "--policies", given_.policies, policies, "(the same as --counterexamples)");
  Option& messages =
      add_list(options, "--messages", messages_, {"no", "yes"},
               "(default: no; alone: yes): whether a no comes with the message of a constraint");
  messages.value_is_optional = true;
  messages.set = [set = messages.set](const std::string& typed) {
    set(typed.empty() ? "yes" : typed);
  };
  options
      .add("--noise", "P,Q", "Shares of wrong membership answers, met with --repeat (default 0)",
           [this](const std::string& typed) {
             for (const auto& item : trimmed_parts(typed, ','))
               given_.noise.push_back(parse_number(item, 0, 0.45));
           })
      .is_repeatable = true;
}

void GridOptions::read_file(const std::string& path, Options& options) {
  for (const GridLine& line : parse_grid(read_text(path), path)) {
    std::vector<std::string> names;
    Option* named = nullptr;
    for (Option& row : options.rows()) {
      if (row.group != kGridGroup) continue;
      names.push_back(row.name.substr(2));
      if (names.back() == line.name) named = &row;
    }
    if (named == nullptr) {
      fail_at(path, line.line,
              fmt::format("\"{}\" is not one of {}", line.name, fmt::join(names, ", ")));
    }
    try {
      const bool is_policy = named->name == "--policies" || named->name == "--counterexamples";
      const bool is_overridden =
          is_policy ? options.was_given("--policies") || options.was_given("--counterexamples")
                    : !named->given.empty();
      if (!is_overridden) named->set(line.value);
    } catch (const InputError& fault) {
      fail_at(path, line.line, fault.what());
    }
  }
}

BenchGrid GridOptions::grid() const {
  BenchGrid grid = given_;
  grid.version = QUERIST_VERSION;
  if (!program_.empty()) grid.contenders.push_back(outside_contender(outside_line(program_)));
  std::vector<std::string> learners = learners_;
  std::vector<std::string> variants = variants_;
  if (learners.empty()) learners = {"horn", "candidate-elimination", "constraints"};
  if (grid.targets.empty()) {
    grid.targets = parse_targets("random-horn:attributes=8,12,16,24,32");
    std::ranges::move(parse_targets("conjunction:features=10,20,40,80,160:conditions=5"),
                      std::back_inserter(grid.targets));
    if (learners_.empty()) learners.emplace_back("passive");
    if (variants.empty()) variants = {"default", "horn1", "textbook"};
  }
  if (variants.empty()) variants = {"default"};
  for (Contender& contender : built_in_contenders()) {
    contender.is_default = learners_.empty();
    if (std::ranges::count(learners, contender.learner) > 0 &&
        std::ranges::count(variants, contender.variant) > 0) {
      grid.contenders.push_back(std::move(contender));
    }
  }
  if (grid.noise.empty()) grid.noise = {0};
  for (const std::string& choice : messages_) grid.messages.push_back(choice == "yes");
  if (grid.messages.empty()) grid.messages = {false};
  return grid;
}

}  // namespace querist::cli
