#include "querist/cli/bench/grid_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "querist/bench/grid_file.h"
#include "querist/formats/file.h"
#include "querist/formats/text.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/logic/limits.h"
#include "querist/logic/random.h"

namespace querist::cli {
namespace {

constexpr std::string_view kGridGroup = "The grid";

struct BenchVariant {
  std::string learner;
  std::string name;
  std::vector<std::string> options;
};

std::vector<BenchVariant> bench_variants() {
  std::vector<BenchVariant> variants = {
      {"horn", "default", {}},
      {"horn", "horn1", {"--variant=horn1"}},
      {"horn", "textbook", {"--variant=textbook"}},
      {"exploration", "default", {}},
      {"candidate-elimination", "default", {}},
      {"candidate-elimination", "textbook", {"--variant=textbook"}},
      {"candidate-elimination", "uniform", {"--prior=uniform"}},
      {"candidate-elimination", "random", {"--select=random"}},
      {"passive", "default", {}}};
  for (const HornTechniqueInfo& technique : kHornTechniques) {
    variants.push_back({"horn",
                        fmt::format("without-{}", technique.name),
                        {fmt::format("--without={}", technique.name)}});
  }
  return variants;
}

bool finds_rules(std::string_view learner) { return learner == "horn" || learner == "exploration"; }

void add_list(Options& options, const std::string& name, std::vector<std::string>& target,
              const std::set<std::string>& choices, const std::string& help) {
  const std::string listed = fmt::to_string(fmt::join(choices, ", "));
  const auto set = [&target, choices, listed](const std::string& typed) {
    for (const std::string& item : trimmed_parts(typed, ',')) {
      if (!choices.contains(item))
        throw InputError(fmt::format("\"{}\" is not one of {}", item, listed));
      target.push_back(item);
    }
  };
  options.add(name, "A,B", fmt::format("Some of {} {}", listed, help), set).is_repeatable = true;
}

std::string run_id(const BenchTrial& t, const KnownTarget& target) {
  const std::string settings =
      fmt::format("{}|{}|{}|{}|{}|{}|{}|{}|{}|{}", t.learner, t.variant, t.family, t.axis, t.size,
                  t.policy, t.noise, t.settings, t.seed, t.version);
  const std::uint64_t content = mix(digest_of(target.hypothesis)[0], target.schema.size());
  return fmt::format("r{:016x}", mix_text(content, settings));
}

}  // namespace

void BenchGrid::declare(Options& options) {
  std::set<std::string> learners;
  std::set<std::string> variants;
  for (const BenchVariant& variant : bench_variants()) {
    learners.insert(variant.learner);
    variants.insert(variant.name);
  }
  std::string families;
  for (const TargetFamily& family : target_families()) {
    families += fmt::format("\n  {}:{}=N", family.name, fmt::join(family.parameters, "=N:"));
  }
  options.group(std::string(kGridGroup));
  options
      .add("--target", "TARGET",
           "A target file, or a family in which each N may be a list; may be repeated" + families,
           [this](const std::string& typed) {
             std::ranges::move(parse_targets(typed), std::back_inserter(targets_));
           })
      .is_repeatable = true;
  add_list(options, "--learners", learners_, learners, "(default: horn, candidate-elimination)");
  add_list(options, "--variants", variants_, variants, "(default: default)");
  add_list(options, "--policies", policies_, {"smallest", "random", "largest", "none"},
           "(default: random for rules, none for concepts); none is membership alone");
  options
      .add("--noise", "P,Q", "Shares of wrong membership answers, met with --repeat (default 0)",
           [this](const std::string& typed) {
             for (const auto& item : trimmed_parts(typed, ','))
               noise_.push_back(parse_number(item, 0, 0.45));
           })
      .is_repeatable = true;
  options.count("--seeds", seeds_, "Runs for each setting (default 5)", 1, limits::kRules);
  options.count("--first-seed", first_seed_, "The seed of the first of them (default 1)");
  options.number("--equivalence-cost", "C", settings_.equivalence_cost,
                 "What one equivalence query is worth in membership queries (default 1)", 0, 1e9);
  options.number("--epsilon", "E", settings_.epsilon, "The error that passive allows (default 0.1)",
                 1e-4, 0.99);
  options.number("--delta", "D", settings_.delta, "The risk in its bound (default 0.05)", 1e-12,
                 0.99);
  options.count("--max-questions", settings_.max_questions, "Stop a run after this many questions");
  options.seconds("--max-time", settings_.max_seconds, "Stop a run after this long");
  options.group("Running");
  options.flag("--in-process", settings_.in_process, "Run each oracle in its learner's process");
  options.flag("--no-curves", settings_.no_curves, "Do not measure the error along the way");
}

void BenchGrid::read_file(const std::string& path, Options& options) {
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
      if (named->given.empty()) named->set(line.value);
    } catch (const InputError& fault) {
      fail_at(path, line.line, fault.what());
    }
  }
}

BenchGrid BenchGrid::with_defaults() const {
  BenchGrid grid = *this;
  const auto unless_given = [](std::vector<std::string>& list, std::vector<std::string> usual) {
    if (list.empty()) list = std::move(usual);
  };
  if (targets_.empty()) {
    grid.targets_ = parse_targets("random-horn:attributes=8,12,16,24,32");
    std::ranges::move(parse_targets("conjunction:features=10,20,40,80,160:conditions=5"),
                      std::back_inserter(grid.targets_));
    unless_given(grid.learners_, {"horn", "candidate-elimination", "passive"});
    unless_given(grid.variants_, {"default", "horn1", "textbook"});
  }
  unless_given(grid.learners_, {"horn", "candidate-elimination"});
  unless_given(grid.variants_, {"default"});
  if (noise_.empty()) grid.noise_ = {0};
  return grid;
}

std::vector<BenchTrial> BenchGrid::conditions_for(const std::string& learner) const {
  if (learner == "passive") {
    return {{.policy = "none",
             .settings = fmt::format("epsilon {}, delta {}", settings_.epsilon, settings_.delta)}};
  }
  std::vector<std::string> parts;
  if (settings_.equivalence_cost != 1) {
    parts.push_back(fmt::format("equivalence cost {}", settings_.equivalence_cost));
  }
  if (settings_.max_questions)
    parts.push_back(fmt::format("at most {} questions", *settings_.max_questions));
  if (settings_.max_seconds) parts.push_back(fmt::format("at most {} s", *settings_.max_seconds));
  std::vector<std::string> policies = policies_;
  if (policies.empty()) policies = {finds_rules(learner) ? "random" : "none"};
  std::vector<BenchTrial> conditions;
  for (const std::string& policy : policies) {
    for (const double noise : noise_) {
      if (learner == "exploration" && (policy == "none" || noise > 0))
        continue;  // It asks no membership.
      conditions.push_back(
          {.policy = policy, .noise = noise, .settings = fmt::to_string(fmt::join(parts, ", "))});
    }
  }
  return conditions;
}

std::vector<PlannedTrial> BenchGrid::plan() const {
  const BenchGrid grid = with_defaults();
  std::vector<BenchVariant> variants = bench_variants();
  std::erase_if(variants, [&](const BenchVariant& variant) {
    return std::ranges::count(grid.learners_, variant.learner) == 0 ||
           std::ranges::count(grid.variants_, variant.name) == 0;
  });
  std::vector<PlannedTrial> planned;
  std::set<std::string> ids;
  for (const GridTarget& target : grid.targets_) {
    for (std::uint64_t i = 0; i < seeds_; ++i) {
      const KnownTarget drawn = target.make(first_seed_ + i);
      for (const BenchVariant& variant : variants) {
        if (finds_rules(variant.learner) != target.is_horn) continue;
        for (const BenchTrial& conditions : grid.conditions_for(variant.learner)) {
          BenchTrial trial{"",
                           variant.learner,
                           variant.name,
                           target.family,
                           target.axis,
                           target.size,
                           conditions.policy,
                           conditions.noise,
                           conditions.settings,
                           first_seed_ + i};
          trial.version = QUERIST_VERSION;
          trial.id = run_id(trial, drawn);
          if (ids.insert(trial.id).second)
            planned.push_back({std::move(trial), target, variant.options});
        }
      }
    }
  }
  if (planned.empty()) {
    throw InputError(
        "the grid is empty: no learner that it names has one of its variants and suits "
        "one of its targets");
  }
  return planned;
}

}  // namespace querist::cli
