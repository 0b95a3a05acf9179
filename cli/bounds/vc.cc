#include <fmt/format.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/json.h"
#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/bounds/shattering.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

Point parse_point(const std::string& typed) {
  Point point;
  for (const std::string& part : trimmed_parts(typed, ',')) {
    const auto number = exact_number(part);
    if (!number)
      throw InputError(fmt::format("--point: \"{}\" is not a point such as 0,1.5", typed));
    point.push_back(*number);
  }
  return point;
}

class VcCommand : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    Option& source = source_.declare(options);
    source.is_required = false;
    source.help = "A file of features; or a table or an answer store, whose rows are tested";
    options.group("The class of hypotheses");
    options.choice("--language", language_,
                   {"conjunctions", "internal-disjunction", "unbiased", "linear"},
                   "The first is the default; the last means linear classifiers");
    options.count("--dimensions", dimensions_, "In place of a file: this many Boolean features", 1,
                  limits::kFeatures);
    options.texts("--point", "X,Y,...", points_,
                  "One of the points to test, for linear classifiers");
    options.group("Output");
    options.flag("--json", wants_json_, "Print the result as JSON");
    options.count("--limit", limit_,
                  fmt::format("List at most this many instances (default {})", limit_), 0,
                  limits::kFeatures);
    TimedSearch::declare(options, seconds_);
  }

  int run() override {
    const bool has_file = options_->was_given("SOURCE") || options_->was_given("--features");
    if ((has_file ? 1 : 0) + (dimensions_ ? 1 : 0) + (points_.empty() ? 0 : 1) != 1) {
      throw InputError(
          "give just one of a file, --dimensions N and --point; see `querist bounds vc --help`");
    }
    if (!points_.empty()) return test_points();
    Table table = has_file ? source_.load() : Table{};
    for (std::size_t i = 1; i <= dimensions_.value_or(0); ++i) {
      table.schema.push_back(Feature::boolean(fmt::format("x{}", i)));
    }
    if (!table.rows.empty()) return test_rows(table);
    print_dimension(table.schema);
    return 0;
  }

 private:
  void print_dimension(const Schema& schema) const {
    const auto language = language_named(language_);
    const auto [dimension, shattered] =
        language ? vc_dimension(schema, *language, limit_) : linear_vc_dimension(schema, limit_);
    const bool is_cut = dimension > shattered.size();
    if (!wants_json_) {
      fmt::print("The VC dimension is {}. A shattered set:\n", dimension.get_str());
      for (const Instance& member : shattered)
        fmt::print("  {}\n", printable(to_text(member, schema)));
      if (is_cut) fmt::print("The list is cut at {}; raise --limit.\n", shattered.size());
      return;
    }
    boost::json::array members;
    for (const Instance& member : shattered) members.push_back(to_json(member, schema));
    boost::json::object result = {{"format_version", kJsonFormatVersion}, {"language", language_}};
    result["vc_dimension"] = dimension.get_str();
    if (dimension.fits_slong_p()) result["vc_dimension"] = dimension.get_si();
    result["shattered_set"] = std::move(members);
    result["truncated"] = is_cut;
    fmt::print("{}", json_text(result));
  }

  int test_points() {
    if (options_->was_given("--language") && language_ != "linear") {
      throw InputError("--point is for --language linear; for concepts, give the rows in a table");
    }
    language_ = "linear";
    std::vector<Point> points;
    std::vector<std::string> names;
    for (const std::string& typed : points_) {
      points.push_back(parse_point(typed));
      names.push_back("(" + typed + ")");
      if (points.back().size() != points.front().size()) {
        throw InputError(fmt::format("--point: {} and {} differ in their number of coordinates",
                                     names.front(), names.back()));
      }
    }
    return test_linear(points, names);
  }

  [[nodiscard]] int test_rows(const Table& table) const {
    std::vector<Instance> instances;
    std::vector<std::string> names;
    for (const Example& row : table.rows) {
      if (!row.instance.is_complete()) {
        throw InputError(
            fmt::format("{} has an unknown value; fill it in, or choose others with --rows",
                        printable(row.name)));
      }
      instances.push_back(row.instance);
      names.push_back(row.name);
    }
    if (const auto language = language_named(language_)) {
      print_test(impossible_labelling(instances, table.schema, *language), names);
      return 0;
    }
    // One more than the VC dimension are never shattered, so the rest need no coordinates.
    const std::size_t enough = linear_vc_dimension(table.schema, 0).dimension.get_ui() + 1;
    instances.resize(std::min(instances.size(), enough));
    return test_linear(points_of(instances, table.schema), names);
  }

  [[nodiscard]] int test_linear(const std::vector<Point>& points,
                                const std::vector<std::string>& names) const {
    TimedSearch timed(seconds_);
    const auto labelling = impossible_linear_labelling(points, timed.budget());
    if (!timed.cut()) {
      print_test(labelling, names);
    } else if (wants_json_) {
      fmt::print("{}", json_text(boost::json::object{{"format_version", kJsonFormatVersion},
                                                     {"shattered", nullptr},
                                                     {"truncated", true}}));
    } else {
      fmt::print("Unknown, as the search was cut: {}.\n", *timed.cut());
    }
    return timed.exit_code();
  }

  /// Those that `labelling` is too short for are negative.
  void print_test(const std::optional<Labelling>& labelling,
                  const std::vector<std::string>& names) const {
    std::vector<std::string> positives;
    std::vector<std::string> negatives;
    for (std::size_t i = 0; labelling && i < names.size(); ++i) {
      (i < labelling->size() && (*labelling)[i] ? positives : negatives).push_back(names[i]);
    }
    if (wants_json_) {
      boost::json::object result = {{"format_version", kJsonFormatVersion},
                                    {"language", language_},
                                    {"shattered", !labelling},
                                    {"impossible_labelling", nullptr}};
      if (labelling) {
        result["impossible_labelling"] =
            boost::json::object{{"positives", boost::json::value_from(positives)},
                                {"negatives", boost::json::value_from(negatives)}};
      }
      fmt::print("{}", json_text(result));
    } else if (labelling) {
      fmt::print("Not shattered: no hypothesis says yes to {} and no to {}.\n", listed(positives),
                 listed(negatives));
    } else {
      fmt::print("Shattered: every labelling of {} is possible.\n", listed(names));
    }
  }

  [[nodiscard]] std::string listed(std::span<const std::string> names) const {
    const std::size_t shown = std::min(names.size(), std::max<std::size_t>(limit_, 1));
    const std::string text = printable(fmt::to_string(fmt::join(names.first(shown), ", ")));
    return shown < names.size() ? fmt::format("{} and {} more", text, names.size() - shown) : text;
  }

  const Options* options_ = nullptr;
  ExampleSource source_{ExampleSource::Labels::kOptional};
  std::string language_ = "conjunctions";
  std::optional<std::size_t> dimensions_;
  std::vector<std::string> points_;
  bool wants_json_ = false;
  std::size_t limit_ = 100;
  double seconds_ = TimedSearch::kDefaultSeconds;
};

const Registration<CommandInfo> kVcCommand({
    .path = "bounds vc",
    .summary = "The most instances that concepts can label in every way (the VC dimension)",
    .example = "querist bounds vc --features examples/dolphins/dolphins.features\n"
               "querist bounds vc --point 0,0 --point 0,1 --point 1,0 --point 1,1",
    .make = make<VcCommand>,
});

}  // namespace
}  // namespace querist::cli
