#include "querist/formats/report/report.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "querist/bench/grid_report.h"
#include "querist/bench/trials/trial_log.h"
#include "querist/cli/command.h"
#include "querist/cli/oracles/program_flags.h"
#include "querist/cli/stored_command.h"
#include "querist/cli/stored_result.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

std::string utc_day(std::int64_t time_ms) {
  constexpr std::int64_t kLatestSecond = 253'402'300'799;  // The end of the year 9999.
  return fmt::format("{:%F}",
                     fmt::gmtime(std::clamp<std::time_t>(time_ms / 1000, 0, kLatestSecond)));
}

void add_own_version(RunRecord& record) {
  record.facts.emplace_back("Report", fmt::format("by Querist {}, on {:%F}", QUERIST_VERSION,
                                                  fmt::gmtime(std::time(nullptr))));
}

RunRecord record_without_store(std::string absence = "") {
  RunRecord record{.absence = std::move(absence)};
  add_own_version(record);
  return record;
}

void add_program(RunRecord& record, const StoreContents& store, const Result& result) {
  const ProgramOptions program = program_in(store.header, declared_features(result));
  if (program.command.empty()) return;
  record.program = std::filesystem::path(program.command.front()).filename();
  record.facts.emplace_back("Program", command_text(program.command));
  for (const std::string& version : values_in(store.header.command, "--oracle-version"))
    record.facts.emplace_back("Its version", version);
  for (const NamedFile& file : store.named_files) {
    if (file.word == program.command.front())
      record.facts.emplace_back("Its file",
                                fmt::format("{}, as of {}", file.path, utc_day(file.changed_ms)));
  }
  const bool reads_input = std::ranges::any_of(
      store.answers, [](const Answer& answer) { return answer.outcome.has_read_input; });
  record.command_for = [lines = ShellLines(program), reads_input](const Instance& instance) {
    return lines.line(instance, reads_input);
  };
}

RunRecord record_of(StoreContents store, const Result& result) {
  RunRecord record{store.answers, store.examples, store.background, store.background_constraints};
  try {
    add_program(record, store, result);
  } catch (const InputError& fault) {  // Such as a store of version 0.1, with scaled features.
    fmt::print(stderr, "The report shows cases and no commands: {}\n", printable(fault.what()));
  }
  if (std::vector<std::string> command = command_in(store.header); !command.empty()) {
    command.insert(command.begin(), "querist");
    record.facts.emplace_back("Learned by", command_text(command));
    if (record.command_for) record.facts.emplace_back("In the folder", store.header.directory);
  }
  if (!store.answers.empty()) {
    const std::string first = utc_day(store.answers.front().time_ms);
    const std::string last = utc_day(store.answers.back().time_ms);
    record.facts.emplace_back("Answers of", first == last ? first : first + " to " + last);
  }
  std::set<std::string> givers;
  for (const Answer& answer : store.answers) givers.insert(answer.giver);
  givers.erase("");
  if (!givers.empty())
    record.facts.emplace_back("Answered by", joined({givers.begin(), givers.end()}, ", "));
  add_own_version(record);
  if (store.header.command.size() > 1 && store.header.command[1] == result.learner) {
    record.result_after = [store = std::move(store)](std::size_t count) {
      return result_of_answers(store, count);
    };
  }
  return record;
}

Report report_of_store(const std::string& path) {
  const Result result = result_of_store(path);
  return run_report(result, record_of(read_answer_store(path, result.schema), result));
}

/// Where the store of the result at `path` may be. Its name is relative to the folder of the run,
/// which is not recorded, and the two may have been moved together.
std::vector<std::string> places_of_store(const std::filesystem::path& store,
                                         const std::string& path) {
  std::vector<std::string> places = {store};
  std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  places.push_back(folder / store.filename());
  for (; folder.has_relative_path(); folder = folder.parent_path())
    places.push_back(folder / store);
  std::erase_if(places, [](const std::string& place) { return !looks_like_answer_store(place); });
  return places;
}

Report report_of_result(const std::string& path) {
  const Result result = read_result(path);
  if (result.store.empty()) return run_report(result, record_without_store());
  const std::vector<std::string> places = places_of_store(result.store, path);
  for (const std::string& place : places) {
    Result moved = result;
    moved.store = place;
    if (auto store = own_store_of(moved))
      return run_report(result, record_of(std::move(*store), result));
  }
  const std::string absence =
      places.empty()
          ? fmt::format(
                "The answers were kept in {}, which was not found; put it beside the result.",
                result.store)
          : fmt::format("{} has changed since this result, so its answers are left out.",
                        places.front());
  fmt::print(stderr, "{}\n", printable(absence));
  return run_report(result, record_without_store(absence));
}

bool is_report(std::string_view page) {
  return page.starts_with("<!DOCTYPE html>") &&
         page.find(R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )") !=
             std::string_view::npos &&
         page.find("</h1>\n<p class=\"soft\">") != std::string_view::npos;
}

class ReportCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .texts("INPUT", "", inputs_,
               "A result (.json), an answer store, or the rows of benchmarks (.csv, .jsonl)")
        .required();
    options.text("--output", "FILE", output_,
                 "The page (default: the input's name with .html; - for stdout)");
    options.text("--plots", "FOLDER", plots_, "Also write each plot there, as SVG");
  }

  int run() override {
    const std::string page =
        output_.value_or(std::filesystem::path(inputs_.front()).replace_extension(".html"));
    std::error_code error;
    if (!output_ && std::filesystem::exists(page, error) && !is_report(read_bytes(page))) {
      fail_at(page, 0, "this is not a report, and is left untouched; name the page with --output");
    }
    if (page != "-") check_writable(page);
    const Report report = report_of_inputs();
    if (page == "-") {
      fmt::print("{}", report.html);
    } else {
      write_file(page, report.html);
      fmt::print(stderr, "Wrote {}\n", printable(page));
    }
    if (!plots_) return 0;
    std::filesystem::create_directories(*plots_, error);
    for (const Plot& plot : report.plots) write_file(*plots_ + "/" + plot.file_name, plot.svg);
    return 0;
  }

 private:
  [[nodiscard]] Report report_of_inputs() const {
    const std::string& first = inputs_.front();
    const std::string extension = extension_of(first);
    if (inputs_.size() == 1 && extension == ".json") return report_of_result(first);
    if (inputs_.size() == 1 && extension != ".csv" && extension != ".jsonl")
      return report_of_store(first);
    if (extension != ".csv" && extension != ".jsonl") {
      throw InputError(
          "a report is on one result or one store; only rows of benchmarks can be joined");
    }
    TrialSet trials;
    for (const std::string& input : inputs_) trials.add_file(input);
    if (trials.sorted().empty()) fail_at(first, 0, "there are no runs to report on");
    return grid_report(trials.sorted());
  }

  std::vector<std::string> inputs_;
  std::optional<std::string> output_;
  std::optional<std::string> plots_;
};

const Registration<CommandInfo> kReportCommand(
    {.path = "report",
     .summary = "Write one HTML page, with plots, on a run or on a benchmark",
     .example = "querist learn horn --oracle examples/dolphins/dolphins.horn --answers run.sqlite\n"
                "querist report run.sqlite --output run.html",
     .make = make<ReportCommand>});

}  // namespace
}  // namespace querist::cli
