#include "querist/cli/concepts/concept_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cmath>

#include "querist/cli/timed_search.h"
#include "querist/formats/json.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

std::size_t count_width(const ExampleIndex& index) {
  return std::max<std::size_t>(3, std::to_string(index.rows().size()).size());
}

std::string json_inline(const boost::json::value& json) {
  std::string text = json_line(json);
  text.pop_back();
  return text;
}

}  // namespace

void ConceptOutput::declare(Options& options) {
  options.group("Output");
  options.flag("--json", wants_json_, "Print the result as JSON");
  options.count("--max-names", most_names_,
                fmt::format("Name at most this many rows for a concept (default {})", most_names_));
}

std::string ConceptOutput::names_text(const RowSet& rows, const ExampleIndex& index) const {
  if (most_names_ == 0) return counted(rows.count(), "row");
  std::string text;
  std::size_t named = 0;
  for (const std::size_t row : rows) {
    if (named == most_names_) return fmt::format("{} and {} more", text, rows.count() - named);
    text += (named++ == 0 ? "" : ", ") + printable(index.rows()[row].name);
  }
  return text;
}

boost::json::array ConceptOutput::names_json(const RowSet& rows, const ExampleIndex& index) const {
  boost::json::array names;
  for (const std::size_t row : rows) {
    if (names.size() == most_names_) break;
    names.emplace_back(index.rows()[row].name);
  }
  return names;
}

std::string ConceptOutput::heading(const ExampleIndex& index, const std::string& what) {
  return fmt::format("{1:>{0}}  {2:>{0}}  {3}\n", count_width(index), "pos", "neg", what);
}

std::string ConceptOutput::line(const Cover& cover, const std::string& what, const RowSet& rows,
                                const ExampleIndex& index) const {
  return fmt::format("{1:>{0}}  {2:>{0}}  {3}{4}\n", count_width(index), cover.positives.count(),
                     cover.negatives.count(), printable(what),
                     rows.empty() || most_names_ == 0 ? "" : ": " + names_text(rows, index));
}

std::string ConceptOutput::line(const Conjunction& conjunction, const ExampleIndex& index) const {
  const Cover cover = index.cover(conjunction);
  return line(cover, to_text(conjunction, index.schema()), cover.positives | cover.negatives,
              index);
}

boost::json::object ConceptOutput::json(const Conjunction& conjunction,
                                        const ExampleIndex& index) const {
  const Cover cover = index.cover(conjunction);
  const RowSet rows = cover.positives | cover.negatives;
  return {{"concept", to_json(conjunction, index.schema())},
          {"text", to_text(conjunction, index.schema())},
          {"covered_positives", cover.positives.count()},
          {"covered_negatives", cover.negatives.count()},
          {"complete", cover.positives == index.positives()},
          {"consistent", cover.negatives.empty()},
          {"covers", names_json(rows, index)},
          {"covers_truncated", rows.count() > most_names_}};
}

boost::json::object ConceptOutput::json_head(const ExampleIndex& index) {
  return {{"format_version", kJsonFormatVersion},
          {"language", name_of(index.language())},
          {"total_positives", index.positives().count()},
          {"total_negatives", index.negatives().count()}};
}

void ConceptOutput::print_alone(const Conjunction& conjunction, const ExampleIndex& index,
                                const boost::json::object& more, const std::string& remark) const {
  if (!wants_json_) {
    fmt::print("{}{}{}\n", heading(index), line(conjunction, index), remark);
    return;
  }
  boost::json::object result = json_head(index);
  const boost::json::object described = json(conjunction, index);
  result.insert(described.begin(), described.end());
  result.insert(more.begin(), more.end());
  fmt::print("{}", json_text(result));
}

void ConceptListing::declare(Options& options) {
  options.count("--limit", limit_, fmt::format("List at most this many (default {})", limit_), 1);
  seconds_ = TimedSearch::kDefaultSeconds;
  TimedSearch::declare(options, seconds_);
}

int ConceptListing::print(const Search& search, const ExampleIndex& index,
                          const ConceptOutput& output) const {
  TimedSearch timed(seconds_);
  std::string head = json_inline(ConceptOutput::json_head(index));
  head.pop_back();
  fmt::print("{}",
             output.wants_json() ? head + ", \"concepts\": [" : ConceptOutput::heading(index));
  std::size_t count = 0;
  std::optional<std::string> cut;
  const bool is_whole = search(timed.budget(), [&](const Conjunction& next) {
    if (count == limit_) {
      cut = "there are more; raise --limit";
      return false;
    }
    if (output.wants_json()) {
      fmt::print("{}\n  {}", count == 0 ? "" : ",", json_inline(output.json(next, index)));
    } else {
      fmt::print("{}", output.line(next, index));
    }
    ++count;
    std::fflush(stdout);
    return timed.budget().spend(index.cost());
  });
  if (!is_whole && !cut) cut = timed.cut().value_or("too many are waiting; raise --min-support");
  if (output.wants_json()) {
    fmt::print("\n], \"count\": {}, \"truncated\": {}, \"cut\": {}}}\n", count, !is_whole,
               cut ? json_quoted(*cut) : "null");
  } else {
    fmt::print("{}{}.\n", counted(count, "concept"), cut ? ", and the list is cut: " + *cut : "");
  }
  return is_whole ? 0 : timed.exit_code();
}

void LeastSupport::declare(Options& options, const std::string& of_what) {
  const auto set = [this](const std::string& typed) {
    rows_ = 0;
    try {
      if (typed.ends_with('%')) {
        share_ = parse_number(typed.substr(0, typed.size() - 1), 0, 100) / 100;
      } else if (typed.find('.') != std::string::npos) {
        share_ = parse_number(typed, 0, 1);
      } else {
        rows_ = parse_count(typed);
      }
    } catch (const InputError&) {
      throw InputError(fmt::format(
          "\"{}\" is neither a number of rows such as 20 nor a share such as 10% or 0.1", typed));
    }
  };
  options.add("--min-support", "N|P%",
              fmt::format("Only concepts that cover this many {} (default {})", of_what, rows_),
              set);
}

std::size_t LeastSupport::among(std::size_t rows) const {
  constexpr double kRounding = 1e-7;  // 7% of 100 rows is 7, though 0.07 * 100 is just above.
  const double least = std::ceil((share_ * static_cast<double>(rows)) - kRounding);
  return share_ > 0 ? static_cast<std::size_t>(std::max(least, 0.0)) : rows_;
}

}  // namespace querist::cli
