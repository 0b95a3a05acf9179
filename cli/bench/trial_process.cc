#include "querist/cli/bench/trial_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/json.hpp>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "querist/bench/passive.h"
#include "querist/bench/question_bounds.h"
#include "querist/bench/targets/test_set.h"
#include "querist/cli/command.h"
#include "querist/formats/escape.h"
#include "querist/formats/file.h"
#include "querist/formats/folders.h"
#include "querist/formats/json.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/result_file.h"
#include "querist/formats/spawn.h"
#include "querist/formats/table_file.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"

namespace querist::cli {
namespace {

/// Runs this program in `folder`, which also takes its output and any store that it makes.
pid_t spawn_in(const std::string& folder, const std::vector<std::string>& arguments) {
  const auto write_to_files = [] {
    constexpr mode_t kPrivate = 0600;
    const bool is_done = dup2(creat("result.json", kPrivate), STDOUT_FILENO) >= 0 &&
                         dup2(creat("messages", kPrivate), STDERR_FILENO) >= 0;
    return is_done ? 0 : errno;
  };
  try {
    // Ctrl-C is for the benchmark, which must not take a stopped run for a result.
    return spawn({.arguments = arguments,
                  .executable = "/proc/self/exe",
                  .descriptors = {kNullDevice, kNullDevice, kNullDevice},
                  .variables = {"XDG_STATE_HOME=" + folder},
                  .folder = folder,
                  .is_detached = true,
                  .dies_with_this_thread = true,
                  .last_step = write_to_files});
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot start a run: {}", error.what()));
  }
}

}  // namespace

TrialProcess::TrialProcess(const PlannedTrial& planned, const GridSettings& settings)
    : trial_(planned.trial),
      target_(planned.target.make(trial_.seed)),
      has_curve_(!settings.no_curves) {
  add_question_bounds(target_, trial_);
  if (trial_.learner == "passive") {
    run_passive(target_, settings.epsilon, settings.delta, trial_);
    return;
  }
  folder_ = make_private_folder(temporary_folder(), "querist-bench-");
  pid_ = spawn_in(folder_, write_inputs(planned, settings));
}

TrialProcess::~TrialProcess() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

std::vector<std::string> TrialProcess::write_inputs(const PlannedTrial& planned,
                                                    const GridSettings& settings) const {
  std::vector<std::string> arguments = {
      "querist",
      "learn",
      trial_.learner,
      "--json",
      fmt::format("--seed={}", trial_.seed),
      fmt::format("--equivalence-cost={}", settings.equivalence_cost)};
  arguments.insert(arguments.end(), planned.variant_options.begin(), planned.variant_options.end());
  const auto* conjunction = std::get_if<Conjunction>(&target_.hypothesis);
  const std::string file = conjunction != nullptr ? "target.concept" : "target.horn";
  if (conjunction != nullptr) {
    write_file(folder_ + "/" + file, concept_text(*conjunction, target_.schema));
    arguments.push_back(
        fmt::format("--language={}", name_of(language_of(*conjunction, target_.schema))));
  } else {
    write_file(folder_ + "/" + file,
               horn_text(std::get<HornTheory>(target_.hypothesis), target_.schema));
  }
  if (trial_.policy != "none") {
    arguments.insert(arguments.end(), {"--oracle=" + file, "--counterexamples=" + trial_.policy});
  } else {
    arguments.push_back("--membership=" + file);
    Random random(trial_.seed);
    if (const auto positive = draw_positive(target_, random)) {
      write_file(folder_ + "/first.csv",
                 table_csv({target_.schema, {{*positive, Label::kPositive}}}));
      arguments.emplace_back("--examples=first.csv");
    }
  }
  if (trial_.noise > 0)
    arguments.insert(arguments.end(), {fmt::format("--noise={}", trial_.noise), "--repeat"});
  if (settings.max_questions)
    arguments.push_back(fmt::format("--max-questions={}", *settings.max_questions));
  if (settings.max_seconds)
    arguments.push_back(fmt::format("--max-time={}", *settings.max_seconds));
  if (settings.in_process) arguments.emplace_back("--in-process");
  if (has_curve_) arguments.emplace_back("--snapshots=snapshots.jsonl");
  return arguments;
}

std::optional<BenchTrial> TrialProcess::poll() {
  if (pid_ == 0) return trial_;
  int status = 0;
  rusage usage{};
  if (wait4(pid_, &status, WNOHANG, &usage) == 0) return std::nullopt;
  pid_ = 0;
  constexpr double kMegabytesInKibibyte = 1024e-6;
  trial_.peak_memory_mb = static_cast<double>(usage.ru_maxrss) * kMegabytesInKibibyte;
  try {
    read_outputs(status);
  } catch (const Error& failure) {
    trial_.status = "failed";
    trial_.correct = false;
    trial_.error = printable(failure.what());
  }
  return trial_;
}

void TrialProcess::read_outputs(int wait_status) {
  if (WIFSIGNALED(wait_status))
    throw Error(fmt::format("killed by signal {}", WTERMSIG(wait_status)));
  const int code = WEXITSTATUS(wait_status);
  if (code != 0 && code != kExitStopped && code != kExitInconsistent) {
    std::vector<std::string> lines = trimmed_parts(read_text(folder_ + "/messages"), '\n');
    std::erase(lines, "");
    throw Error(fmt::format("exit {}: {}", code, lines.empty() ? "no message" : lines.back()));
  }
  const Result result = read_result(folder_ + "/result.json");
  if (const auto difference =
          schema_difference(target_.schema, "the target", result.schema, "the result")) {
    throw Error(*difference);
  }
  const Hypothesis learned = hypothesis_of(result);
  trial_.status = name_of(result.status);
  trial_.correct = result.status != Status::kStopped && result.status != Status::kInconsistent &&
                   !find_difference(target_.hypothesis, learned, target_.schema);
  trial_.queries = result.queries;
  trial_.effort = result.effort;
  if (has_curve_) read_curve(learned);
}

void TrialProcess::read_curve(const Hypothesis& last) {
  const TestSet tests(target_, trial_.seed);
  const std::string path = folder_ + "/snapshots.jsonl";
  for (const std::string& line : trimmed_parts(read_text(path), '\n')) {
    if (line.empty()) continue;
    const boost::json::value snapshot = parse_json(line, path);
    Hypothesis hypothesis;
    if (const boost::json::value* rules = snapshot.as_object().if_contains("rules")) {
      for (const boost::json::value& rule : rules->as_array()) {
        std::get<HornTheory>(hypothesis).push_back(rule_from_json(rule, target_.schema));
      }
    } else {
      hypothesis = conjunction_from_json(snapshot.at("concept"), target_.schema);
    }
    const auto questions = snapshot.at("questions").to_number<std::uint64_t>();
    if (questions < trial_.queries.asked())
      trial_.curve.push_back({questions, tests.error_of(hypothesis)});
  }
  trial_.curve.push_back({trial_.queries.asked(), tests.error_of(last)});
}

}  // namespace querist::cli
