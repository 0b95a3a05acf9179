#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

#include "querist/cli/columns.h"
#include "querist/cli/command.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/cli/table_options.h"
#include "querist/cli/votes.h"
#include "querist/formats/assumptions.h"
#include "querist/formats/exchange.h"
#include "querist/formats/json.h"
#include "querist/logic/error.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class ClassifyCommand final : public Command {
 public:
  void declare(Options& options) override {
    options
        .text("RESULT", "", result_path_,
              "A result, an answer store or a target, as for querist check")
        .required();
    options.text("TABLE", "", table_path_, "The rows to classify, with a column for each feature")
        .required();
    options.text("--label", "COLUMN", table_.label, "A column of true labels to compare with");
    options.text("--positive", "VALUE", table_.positive, "The label that counts as yes");
    options.texts("--ignore", "COLUMN", table_.ignore, "A column to leave out");
    declare_layout(options, table_.layout);
    options.flag("--allow-missing", table_.allow_missing_columns,
                 "A feature with no column is unknown in every row");
    options.flag("--json", json_, "Print the decisions as JSON");
    options.flag("--csv", csv_, "Print the decisions as CSV");
  }

  int run() override {
    if (json_ && csv_) throw InputError("--json and --csv exclude each other; give one of them");
    const Result result = load_result();
    refuse_undeclared_values(result);
    table_.schema = result.schema;
    table_.other_names = other_names_in(result_path_);
    rows_ = load_table(table_path_, table_).rows;
    const Classifier classifier = classifier_for(result);
    for (const Example& row : rows_) votes_.push_back(classifier.vote(row.instance));
    if (json_) {
      print_json(result, classifier);
    } else if (csv_) {
      print_csv();
    } else {
      print_text(result, classifier);
    }
    return 0;
  }

 private:
  [[nodiscard]] Result load_result() const {
    if (std::optional<Result> result = result_in(result_path_)) return std::move(*result);
    ConstraintsFile target = load_rules(result_path_).file;
    return {.status = Status::kExact,
            .schema = std::move(target.schema),
            .findings = LearnedConstraints{std::move(target.constraints)}};
  }

  /// An attribute such as `Sky=Sunny` would take any other word for a no. Thresholds that came from
  /// a table's values still judge the numbers between and beyond those.
  void refuse_undeclared_values(const Result& result) const {
    if (result.declared.empty()) return;
    Schema declared = result.declared;
    std::uint64_t with_every_threshold = 0;
    for (const Feature& feature : declared) with_every_threshold += feature.value_count() - 1;
    if (with_every_threshold != result.schema.size()) {
      std::erase_if(declared, [](const Feature& feature) { return feature.is_ordered(); });
    }
    std::erase_if(declared, [](const Feature& each) { return each.kind == FeatureKind::kBoolean; });
    if (declared.empty()) return;
    TableOptions options = table_;
    options.schema = std::move(declared);
    options.allow_missing_columns = true;
    read_table(table_path_, options);
  }

  [[nodiscard]] Classifier classifier_for(const Result& result) const {
    try {
      return Classifier(result, rows_.size());
    } catch (const InputError& refusal) {
      fail_at(
          result_path_, 0,
          fmt::format("{}; learn again, with --tolerate or another --language", refusal.what()));
    }
  }

  [[nodiscard]] bool is_checked(std::size_t row) const {
    return table_.label && rows_[row].label != Label::kUnknown &&
           votes_[row].label != Label::kUnknown;
  }
  [[nodiscard]] bool is_wrong(std::size_t row) const {
    return is_checked(row) && rows_[row].label != votes_[row].label;
  }
  [[nodiscard]] std::pair<std::size_t, std::size_t> right_and_wrong() const {
    std::pair<std::size_t, std::size_t> score;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (is_checked(i)) ++(is_wrong(i) ? score.second : score.first);
    }
    return score;
  }

  void print_text(const Result& result, const Classifier& classifier) const {
    std::vector<std::vector<std::string>> lines;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      lines.push_back({rows_[i].name, vote_text(votes_[i])});
      if (is_wrong(i))
        lines.back().push_back(fmt::format("wrong: the table says {}", name_of(rows_[i].label)));
    }
    print_columns(lines);
    const auto [right, wrong] = right_and_wrong();
    fmt::print("\n{}: {}{}.\n", counted(rows_.size(), "row"), tally_text(votes_),
               table_.label ? fmt::format("; {} right, {} wrong", right, wrong) : "");
    if (classifier.voters()) {
      fmt::print("A percentage is the share of the {} hypotheses that say yes.\n",
                 to_text(*classifier.voters()));
    } else if (form_of(result) != Form::kConcept && result.status != Status::kExact) {
      fmt::print("Yes means that a row obeys the rules; their status is \"{}\".\n",
                 name_of(result.status));
    }
    for (const std::string& assumption : result.guarantee.assumes) {
      fmt::print("This assumes that {}.\n", printable(assumption_in_words(assumption)));
    }
  }

  void print_csv() const {
    const bool has_accents = !std::ranges::all_of(rows_, is_ascii, &Example::name);
    print_as_csv(
        fmt::format("{}name,label,share,share_is_estimate\n", has_accents ? kByteOrderMark : ""));
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Vote& vote = votes_[i];
      fmt::print("{}", csv_row({rows_[i].name, decision_of(vote),
                                vote.share ? fmt::format("{}", *vote.share) : "",
                                vote.is_estimate ? "yes" : "no"}));
    }
  }

  void print_json(const Result& result, const Classifier& classifier) const {
    boost::json::array rows;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      boost::json::object row{{"name", rows_[i].name}};
      const boost::json::object vote = vote_json(votes_[i]);
      row.insert(vote.begin(), vote.end());
      if (table_.label) row["actual"] = std::string(name_of(rows_[i].label));
      rows.push_back(std::move(row));
    }
    boost::json::object counts = tally_json(votes_);
    if (table_.label) {
      const auto [right, wrong] = right_and_wrong();
      counts["right"] = right;
      counts["wrong"] = wrong;
    }
    boost::json::object all{{"format_version", kJsonFormatVersion},
                            {"status", std::string(name_of(result.status))},
                            {"guarantee", to_json(result.guarantee)},
                            {"counts", std::move(counts)}};
    if (classifier.voters()) all["version_space_size"] = classifier.voters()->value.get_str();
    all["rows"] = std::move(rows);
    fmt::print("{}", json_text(all));
  }

  std::string result_path_;
  std::string table_path_;
  TableOptions table_;
  bool json_ = false;
  bool csv_ = false;
  std::vector<Example> rows_;
  std::vector<Vote> votes_;
};

const Registration<CommandInfo> kClassifyCommand({
    .path = "classify",
    .summary =
        "Label a table's rows by a saved result: yes, no, or undecided with the share of votes",
    .example =
        "querist classify examples/enjoysport/enjoysport.concept examples/enjoysport/unseen.csv",
    .make = make<ClassifyCommand>,
});

}  // namespace
}  // namespace querist::cli
