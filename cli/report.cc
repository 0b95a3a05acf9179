#include "querist/formats/report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/bench/grid_report.h"
#include "querist/bench/trials/trial_log.h"
#include "querist/cli/command.h"
#include "querist/cli/stored_result.h"
#include "querist/formats/escape.h"
#include "querist/formats/file.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {
namespace {

RunRecord record_of(StoreContents store) {
  return {std::move(store.answers), std::move(store.examples), std::move(store.background),
          std::move(store.background_constraints)};
}

Report report_of_store(const std::string& path) {
  const Result result = result_of_store(path);
  return run_report(result, record_of(read_answer_store(path, result.schema)));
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
  if (result.store.empty()) return run_report(result, {});
  const std::vector<std::string> places = places_of_store(result.store, path);
  for (const std::string& place : places) {
    Result moved = result;
    moved.store = place;
    if (auto store = own_store_of(moved)) return run_report(result, record_of(std::move(*store)));
  }
  const std::string absence =
      places.empty()
          ? fmt::format(
                "The answers were kept in {}, which was not found; put it beside the result.",
                result.store)
          : fmt::format("{} has changed since this result, so its answers are left out.",
                        places.front());
  fmt::print(stderr, "{}\n", printable(absence));
  return run_report(result, {.absence = absence});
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
    if (!output_ && std::filesystem::exists(page, error) && !is_report(read_text(page))) {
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
