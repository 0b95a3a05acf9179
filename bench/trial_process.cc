#include "querist/bench/trial_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <iterator>
#include <system_error>

#include "querist/bench/passive.h"
#include "querist/bench/question_bounds.h"
#include "querist/bench/scoring.h"
#include "querist/bench/targets/test_set.h"
#include "querist/formats/json.h"
#include "querist/formats/json/reader.h"
#include "querist/formats/result_file.h"
#include "querist/formats/table_file.h"
#include "querist/logic/error.h"
#include "querist/system/encoding.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/spawn.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// Runs this program. `folder` takes its output, and any store that it makes.
pid_t spawn_in(const std::string& folder, const std::vector<std::string>& arguments,
               std::vector<std::string> variables) {
  const auto write_to_files = [output = folder + "/result.json", errors = folder + "/messages"] {
    constexpr mode_t kPrivate = 0600;
    const bool is_done = dup2(creat(output.c_str(), kPrivate), STDOUT_FILENO) >= 0 &&
                         dup2(creat(errors.c_str(), kPrivate), STDERR_FILENO) >= 0;
    return is_done ? 0 : errno;
  };
  variables.push_back("XDG_STATE_HOME=" + folder);
  try {
    // Ctrl-C is for the benchmark, which must not take a stopped run for a result.
    return spawn({.arguments = arguments,
                  .executable = "/proc/self/exe",
                  .descriptors = {kNullDevice, kNullDevice, kNullDevice},
                  .variables = std::move(variables),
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
  add_question_bounds(target_, planned.has_messages, trial_);
  if (planned.contender.is_passive) {
    run_passive(target_, settings.epsilon, settings.delta, trial_);
    return;
  }
  scratch_.emplace("querist-bench-");
  std::vector<std::string> variables;
  // A learner from outside that is killed leaves nothing behind.
  if (!planned.contender.command.empty()) variables.push_back("TMPDIR=" + scratch_->path());
  pid_ = spawn_in(scratch_->path(), write_inputs(planned, settings), std::move(variables));
}

TrialProcess::~TrialProcess() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
}

std::vector<std::string> TrialProcess::write_oracle(bool has_messages) const {
  std::string path = target_.path;
  if (path.empty()) {
    const auto [extension, text] = target_file(target_);
    path = scratch_->path() + "/target" + extension;
    write_file(path, text);
  }
  std::vector<std::string> arguments = target_.flags;
  if (trial_.policy != "none") {
    arguments.insert(arguments.end(), {"--oracle=" + path, "--counterexamples=" + trial_.policy});
  } else {
    arguments.push_back("--membership=" + path);
    Random random(trial_.seed);
    const auto positive =
        target_.is_labelled_table() ? std::nullopt : draw_positive(target_, random);
    if (positive) {
      write_file(scratch_->path() + "/first.csv",
                 table_csv({target_.schema, {{*positive, Label::kPositive}}}));
      arguments.push_back("--examples=" + scratch_->path() + "/first.csv");
    }
  }
  if (!other_encoding().empty()) arguments.push_back("--encoding=" + other_encoding());
  if (has_messages) arguments.emplace_back("--messages");
  if (trial_.noise > 0) arguments.push_back(fmt::format("--noise={}", trial_.noise));
  return arguments;
}

std::vector<std::string> TrialProcess::write_inputs(const PlannedTrial& planned,
                                                    const GridSettings& settings) const {
  const Contender& contender = planned.contender;
  std::vector<std::string> arguments = {"querist", "bench", "referee", contender.command};
  if (contender.command.empty()) {
    arguments = {"querist", "learn", trial_.learner,
                 fmt::format("--equivalence-cost={}", settings.equivalence_cost)};
    std::ranges::copy(contender.options, std::back_inserter(arguments));
    if (contender.takes_language && target_.form() == Form::kConcept) {
      const Language language =
          language_of(std::get<Conjunction>(*target_.hypothesis), target_.schema);
      arguments.push_back(fmt::format("--language={}", name_of(language)));
    }
    if (trial_.noise > 0) arguments.emplace_back("--repeat");
    if (settings.in_process) arguments.emplace_back("--in-process");
  }
  arguments.insert(arguments.end(), {"--json", fmt::format("--seed={}", trial_.seed)});
  std::ranges::move(write_oracle(planned.has_messages), std::back_inserter(arguments));
  if (settings.max_questions)
    arguments.push_back(fmt::format("--max-questions={}", *settings.max_questions));
  if (settings.max_seconds)
    arguments.push_back(fmt::format("--max-time={}", *settings.max_seconds));
  if (has_curve_) arguments.push_back("--snapshots=" + scratch_->path() + "/snapshots.jsonl");
  return arguments;
}

std::optional<BenchTrial> TrialProcess::poll() {
  if (pid_ == 0) return trial_;
  int status = 0;
  rusage usage{};
  const pid_t ended = wait4(pid_, &status, WNOHANG, &usage);
  if (ended == 0) return std::nullopt;
  pid_ = 0;
  constexpr double kMegabytesInKibibyte = 1024e-6;
  trial_.peak_memory_mb = static_cast<double>(usage.ru_maxrss) * kMegabytesInKibibyte;
  try {
    if (ended < 0) throw Error("the run was lost: the system does not say how it ended");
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
  if (read_text(scratch_->path() + "/result.json").empty()) {
    std::vector<std::string> lines =
        trimmed_parts(read_bytes(scratch_->path() + "/messages"), '\n');
    std::erase(lines, "");
    // From the program's own complaint on, which may quote what a learner wrote.
    const auto complaint = std::ranges::find_if(
        lines, [](const std::string& line) { return line.starts_with("querist: "); });
    if (complaint != lines.end()) lines = {joined({complaint, lines.end()}, " ")};
    throw Error(fmt::format("exit {}: {}", code, lines.empty() ? "no message" : lines.back()));
  }
  const Result result = read_result(scratch_->path() + "/result.json");
  const Constraints learned = learned_over(result, target_.schema);
  score(result, learned, target_, trial_);
  if (has_curve_) read_curve(learned);
}

void TrialProcess::read_curve(const Constraints& last) {
  const TestSet tests(target_, trial_.seed);
  const JsonReader reader(target_.schema);
  const std::string path = scratch_->path() + "/snapshots.jsonl";
  for (const std::string& line : trimmed_parts(read_text(path), '\n')) {
    if (line.empty()) continue;
    const boost::json::value json = parse_json(line, path);
    const JsonNode snapshot(json);
    const Constraints hypothesis{snapshot.required("constraints").list([&](const JsonNode& each) {
      return reader.constraint(each).never;
    })};
    const std::uint64_t questions = snapshot.required("questions").count();
    if (questions < trial_.queries.asked())
      trial_.curve.push_back({questions, tests.error_of(hypothesis)});
  }
  trial_.curve.push_back({trial_.queries.asked(), tests.error_of(last)});
}

}  // namespace querist
