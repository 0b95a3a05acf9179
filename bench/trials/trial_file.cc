#include "querist/bench/trials/trial_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cmath>
#include <functional>

#include "querist/formats/cells.h"
#include "querist/formats/json.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::uint64_t kTrialFormatVersion = 1;

/// Calls `visit(name, field)` for each column in order. `questions` is derived, and is not read.
template <typename SomeTrial, typename Visit>
void visit_columns(SomeTrial& t, Visit visit) {
  std::uint64_t version = kTrialFormatVersion;
  visit("format_version", version);
  if (version > kTrialFormatVersion) {
    throw InputError(fmt::format("format version {} is newer than this Querist's", version));
  }
  std::uint64_t questions = t.queries.asked();
  visit("run", t.id);
  visit("learner", t.learner);
  visit("variant", t.variant);
  visit("family", t.family);
  visit("axis", t.axis);
  visit("size", t.size);
  visit("policy", t.policy);
  visit("noise", t.noise);
  visit("settings", t.settings);
  visit("seed", t.seed);
  visit("feature_count", t.features);
  visit("target_size", t.target_size);
  visit("status", t.status);
  visit("correct", t.correct);
  visit("questions", questions);
  visit("membership", t.queries.membership);
  visit("equivalence", t.queries.equivalence);
  visit("implication", t.queries.implication);
  visit("remembered", t.queries.remembered);
  visit("deduced", t.queries.deduced);
  visit("repeated", t.queries.repeated);
  visit("retried", t.queries.retried);
  visit("lower_bound", t.lower_bound);
  visit("upper_bound", t.upper_bound);
  visit("rules_sent", t.effort.rules_sent);
  visit("largest_hypothesis", t.effort.largest_hypothesis);
  visit("learner_seconds", t.effort.learner_seconds);
  visit("oracle_seconds", t.effort.oracle_seconds);
  visit("longest_wait_seconds", t.effort.longest_wait_seconds);
  visit("peak_memory_mb", t.peak_memory_mb);
  visit("curve", t.curve);
  visit("form", t.form);
  visit("target_form", t.target_form);
  visit("overlap", t.overlap);
  visit("shard", t.shard);
  visit("failure", t.error);
  visit("version", t.version);
}

std::string cell_of(const std::string& text) { return text; }
std::string cell_of(bool flag) { return flag ? "true" : "false"; }
std::string cell_of(std::uint64_t count) { return std::to_string(count); }
std::string cell_of(double number) { return fmt::format("{:.9g}", number); }
std::string cell_of(const std::optional<double>& number) { return number ? cell_of(*number) : ""; }
std::string cell_of(const std::vector<CurvePoint>& curve) {
  std::vector<std::string> points;
  for (const auto& [questions, error] : curve)
    points.push_back(fmt::format("{}={:.4g}", questions, error));
  return fmt::to_string(fmt::join(points, " "));
}

template <typename Number>
void read_cell(std::string_view cell, Number& number) {
  const auto parsed = number_in<Number>(cell);
  if (!parsed || !std::isfinite(static_cast<double>(*parsed))) {
    throw InputError(fmt::format("{} is not a number", shown(cell)));
  }
  number = *parsed;
}
void read_cell(std::string_view cell, std::string& text) { text = cell; }
void read_cell(std::string_view cell, bool& flag) {
  flag = is_one_of(cell, {"true"});
  if (!flag && !is_one_of(cell, {"false"})) {
    throw InputError(fmt::format("\"{}\" is neither true nor false", printable(cell)));
  }
}
void read_cell(std::string_view cell, std::optional<double>& number) {
  if (!cell.empty()) read_cell(cell, number.emplace());
}
void read_cell(std::string_view cell, std::vector<CurvePoint>& curve) {
  while (!cell.empty()) {
    const std::string_view point = cell.substr(0, cell.find(' '));
    const std::size_t equals = std::min(point.find('='), point.size());
    read_cell(point.substr(0, equals), curve.emplace_back().questions);
    read_cell(point.substr(std::min(equals + 1, point.size())), curve.back().error);
    cell.remove_prefix(std::min(point.size() + 1, cell.size()));
  }
}

constexpr const char* kNoSuchColumn =
    "there is no such column, so this is not from `querist bench`";

/// The cell of a column that a file lacks: empty where rows of the first release lack it too.
std::string absent_cell(std::string_view name) {
  if (is_one_of(name, {"form", "target_form", "overlap", "shard"})) return "";
  throw InputError(kNoSuchColumn);
}

BenchTrial trial_from(const std::function<std::string(std::string_view)>& cell_named,
                      const std::string& source, std::size_t line) {
  BenchTrial trial;
  try {
    visit_columns(trial, [&](std::string_view name, auto& field) {
      try {
        read_cell(cell_named(name), field);
      } catch (const InputError& fault) {
        throw InputError(fmt::format("{}: {}", name, fault.what()));
      }
    });
  } catch (const InputError& fault) {
    fail_at(source, line, fault.what());
  }
  return trial;
}

std::vector<BenchTrial> trials_from_csv(std::string_view text, const std::string& source) {
  const TextCells cells = parse_cells(text, source);
  if (std::ranges::count(cells.header, "format_version") == 0) {
    fail_at(source, 1, fmt::format("format_version: {}", kNoSuchColumn));
  }
  std::vector<BenchTrial> trials;
  for (const TextCells::Row& row : cells.rows) {
    const auto cell_named = [&](std::string_view name) {
      const auto found = std::ranges::find(cells.header, name);
      if (found == cells.header.end()) return absent_cell(name);
      return row.cells[static_cast<std::size_t>(found - cells.header.begin())];
    };
    trials.push_back(trial_from(cell_named, source, row.line));
  }
  return trials;
}

BenchTrial trial_from_json(std::string_view text, const std::string& source, std::size_t line) {
  boost::json::error_code error;
  const boost::json::value row = boost::json::parse(text, error);
  if (error || !row.is_object()) fail_at(source, line, "this line is not a JSON object");
  const auto cell_named = [&](std::string_view name) {
    const boost::json::value* value = row.get_object().if_contains(name);
    if (value == nullptr) return absent_cell(name);
    if (value->is_string()) return std::string(value->get_string());
    if (value->is_double()) return cell_of(value->get_double());
    return value->is_null() ? std::string() : boost::json::serialize(*value);
  };
  return trial_from(cell_named, source, line);
}

}  // namespace

TrialFormat trial_format_of(const std::string& path) {
  if (extension_of(path) == ".csv") return TrialFormat::kCsv;
  if (extension_of(path) == ".jsonl") return TrialFormat::kJsonLines;
  fail_at(path, 0, "a file of benchmark runs must end in .csv or .jsonl");
}

std::string trial_line(const BenchTrial& trial, TrialFormat format) {
  std::vector<std::string> cells;
  visit_columns(trial, [&]<typename Field>(std::string_view name, const Field& field) {
    std::string cell = cell_of(field);
    if (format == TrialFormat::kJsonLines) {
      if (std::is_same_v<Field, std::string> || name == "curve") cell = json_quoted(cell);
      cell = fmt::format("\"{}\": {}", name, cell.empty() ? "null" : cell);
    }
    cells.push_back(std::move(cell));
  });
  if (format == TrialFormat::kCsv) return csv_row(cells);
  return fmt::format("{{{}}}\n", fmt::join(cells, ", "));
}

std::string trials_text(const std::vector<BenchTrial>& trials, TrialFormat format) {
  std::vector<std::string> names;
  const BenchTrial blank;
  visit_columns(blank, [&](std::string_view name, const auto&) { names.emplace_back(name); });
  std::string text = format == TrialFormat::kCsv ? csv_row(names) : "";
  for (const BenchTrial& trial : trials) text += trial_line(trial, format);
  return text;
}

std::vector<BenchTrial> parse_trials(std::string_view text, const std::string& source,
                                     TrialFormat format) {
  const auto parse_all = [&](std::string_view rest) {
    if (format == TrialFormat::kCsv && !rest.empty()) return trials_from_csv(rest, source);
    std::vector<BenchTrial> trials;
    for (std::size_t line = 1; !rest.empty(); ++line) {
      const std::string_view row = rest.substr(0, rest.find('\n'));
      if (row.find_first_not_of(" \t") != std::string_view::npos) {
        trials.push_back(trial_from_json(row, source, line));
      }
      rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    }
    return trials;
  };
  const std::string_view whole_lines = text.substr(0, text.rfind('\n') + 1);
  if (whole_lines.size() == text.size() || whole_lines.empty()) return parse_all(text);
  try {  // An editor may have dropped just the last line end.
    std::vector<BenchTrial> trials = parse_all(text);
    if (!trials.empty() && std::ranges::count(trials.back().version, '.') == 2) return trials;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): any other fault comes up again.
  }
  return parse_all(whole_lines);
}

std::vector<BenchTrial> read_trials(const std::string& path) {
  const TrialFormat format = trial_format_of(path);
  return parse_trials(read_text(path), path, format);
}

}  // namespace querist
