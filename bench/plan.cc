#include "querist/bench/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "querist/bench/trials/shards.h"
#include "querist/logic/error.h"
#include "querist/logic/random.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// The files that the words of a command name.
std::vector<std::filesystem::path> files_in(const std::string& command) {
  std::vector<std::filesystem::path> files;
  for (std::string word : trimmed_parts(command, ' ')) {
    std::erase_if(word, [](char c) { return c == '\'' || c == '"'; });
    if (std::error_code error; std::filesystem::is_regular_file(word, error))
      files.emplace_back(word);
  }
  return files;
}

/// An edited script is another learner, whose runs are made anew and kept apart.
std::string version_of(const Contender& contender, const std::string& own) {
  if (contender.command.empty()) return own;
  std::uint64_t digest = mix_text(0, contender.command);
  for (const std::filesystem::path& file : files_in(contender.command)) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    digest = mix_text(digest, bytes.view());
  }
  return fmt::format("{}+{:08x}", own, digest >> 32);
}

bool suits(const Contender& contender, const KnownTarget& target) {
  if (contender.is_passive) return target.form() == Form::kConcept;
  if (contender.is_default) {
    return contender.form == (target.is_labelled_table() ? Form::kConcept : target.form());
  }
  return contender.form == target.form() || contender.form == Form::kConstraints ||
         target.form() == Form::kConstraints;
}

std::string settings_text(const GridSettings& settings, bool has_messages) {
  std::vector<std::string> parts;
  if (has_messages) parts.emplace_back("with messages");
  if (settings.equivalence_cost != 1)
    parts.push_back(fmt::format("equivalence cost {}", settings.equivalence_cost));
  if (settings.max_questions)
    parts.push_back(fmt::format("at most {} questions", *settings.max_questions));
  if (settings.max_seconds) parts.push_back(fmt::format("at most {} s", *settings.max_seconds));
  return joined(parts, ", ");
}

/// A run for each policy, noise and kind of "no", with just those filled in.
std::vector<PlannedTrial> conditions_for(const Contender& contender, const KnownTarget& target,
                                         const BenchGrid& grid) {
  const GridSettings& settings = grid.settings;
  if (contender.is_passive) {
    const std::string text = fmt::format("epsilon {}, delta {}", settings.epsilon, settings.delta);
    return {PlannedTrial{BenchTrial{.policy = "none", .settings = text}}};
  }
  std::vector<std::string> policies = grid.policies;
  if (policies.empty()) policies = {target.form() == Form::kConcept ? "none" : "random"};
  if (target.is_labelled_table()) policies = {"none"};
  std::vector<PlannedTrial> runs;
  for (const std::string& policy : policies) {
    for (const double noise : grid.noise) {
      if (!contender.asks_membership && (policy == "none" || noise > 0)) continue;
      for (const bool wanted : grid.messages) {
        const bool has_messages = wanted && !target.is_labelled_table();
        runs.push_back({.trial = {.policy = policy,
                                  .noise = noise,
                                  .settings = settings_text(settings, has_messages)},
                        .has_messages = has_messages});
      }
    }
  }
  return runs;
}

std::string run_id(const BenchTrial& t, std::uint64_t content) {
  const std::string settings =
      fmt::format("{}|{}|{}|{}|{}|{}|{}|{}|{}|{}", t.learner, t.variant, t.family, t.axis, t.size,
                  t.policy, t.noise, t.settings, t.seed, t.version);
  return fmt::format("r{:016x}", mix_text(content, settings));
}

void add_runs(const BenchGrid& grid, const std::vector<std::string>& versions,
              const GridTarget& target, std::uint64_t seed, std::vector<PlannedTrial>& planned) {
  const KnownTarget drawn = target.make(seed);
  const std::uint64_t content = content_digest(drawn);
  for (std::size_t i = 0; i < grid.contenders.size(); ++i) {
    const Contender& contender = grid.contenders[i];
    if (!suits(contender, drawn)) continue;
    for (PlannedTrial& run : conditions_for(contender, drawn, grid)) {
      BenchTrial& trial = run.trial;
      trial.learner = contender.learner;
      trial.variant = contender.variant;
      trial.family = target.family;
      trial.axis = target.axis;
      trial.size = target.size;
      trial.seed = seed;
      trial.version = versions[i];
      trial.id = run_id(trial, content);
      run.target = target;
      run.contender = contender;
      planned.push_back(std::move(run));
    }
  }
}

}  // namespace

Contender outside_contender(const std::string& text) {
  std::string_view rest = text;
  const std::string_view first = take_word(rest);
  if (first.empty() || (first.ends_with(':') && (first.size() == 1 || trimmed(rest).empty())))
    throw InputError("expected a command, or NAME: COMMAND");
  if (first.ends_with(':')) {
    return {.learner = std::string(first.substr(0, first.size() - 1)),
            .command = std::string(trimmed(rest))};
  }
  const std::vector<std::filesystem::path> files = files_in(text);
  return {
      .learner = (files.empty() ? std::filesystem::path(first) : files.back()).filename().string(),
      .command = text};
}

std::vector<PlannedTrial> plan_of(const BenchGrid& grid) {
  std::vector<std::string> versions;
  for (const Contender& each : grid.contenders) versions.push_back(version_of(each, grid.version));
  std::vector<PlannedTrial> planned;
  for (const GridTarget& target : grid.targets) {
    for (std::uint64_t i = 0; i < grid.seeds; ++i)
      add_runs(grid, versions, target, grid.first_seed + i, planned);
  }
  std::set<std::string> ids;
  std::erase_if(planned, [&](const PlannedTrial& run) { return !ids.insert(run.trial.id).second; });
  if (planned.empty()) {
    throw InputError(
        "the grid is empty: no learner that it names has one of its variants and suits "
        "one of its targets");
  }
  return planned;
}

std::vector<PlannedTrial> shard_of(std::vector<PlannedTrial> plan, std::uint64_t index,
                                   std::uint64_t count) {
  if (count == 1) return plan;
  std::ranges::sort(plan, {}, [](const PlannedTrial& run) -> auto& { return run.trial.id; });
  std::uint64_t digest = 0;
  for (const PlannedTrial& run : plan) digest = mix_text(digest, run.trial.id);
  const Shard shard{fmt::format("g{:08x}", digest >> 32), plan.size(), count, index};
  std::vector<PlannedTrial> part;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    if (i % count == index - 1) part.emplace_back(std::move(plan[i])).trial.shard = shard.text();
  }
  return part;
}

}  // namespace querist
