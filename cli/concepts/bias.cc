#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/columns.h"
#include "querist/cli/command.h"
#include "querist/cli/concepts/example_source.h"
#include "querist/cli/votes.h"
#include "querist/formats/json.h"
#include "querist/learner/bias/comparison.h"
#include "querist/logic/notation.h"

namespace querist::cli {
namespace {

class BiasCommand final : public Command {
 public:
  void declare(Options& options) override {
    source_.declare(options);
    options.group("Instances");
    options.text("--on", "TABLE", instances_path_,
                 "The instances to label; by default some unseen ones");
    options.count("--limit", limit_, "How many unseen instances to take (default 20)", 1, 100'000);
    options.count("--seed", seed_, "Which ones, where there are more");
    declare_conjunctive_language(options, language_);
    options.flag("--json", json_, "Print the comparison as JSON");
  }

  int run() override {
    const Table examples = source_.load();
    const std::vector<Example> instances =
        instances_path_ ? load_table(*instances_path_, {.schema = examples.schema}).rows
                        : unseen_instances(examples, limit_, seed_);
    const std::vector<BiasedView> views = compare_biases(examples, language_, instances);
    if (json_) {
      print_json(views, instances, examples.schema);
    } else {
      print_text(views, instances, examples.schema);
    }
    return 0;
  }

 private:
  static void print_text(const std::vector<BiasedView>& views,
                         const std::vector<Example>& instances, const Schema& schema) {
    std::vector<std::vector<std::string>> lines(instances.size() + 1);
    for (const BiasedView& view : views) {
      fmt::print("{}: {}\n    {}\n", view.learner, view.assumption,
                 view.is_consistent ? tally_text(view.votes)
                                    : "The examples refute that, so it labels nothing.");
      lines[0].push_back(view.learner);
      for (std::size_t i = 0; i < instances.size(); ++i) {
        lines[i + 1].push_back(view.is_consistent ? vote_text(view.votes[i]) : "-");
      }
    }
    lines[0].emplace_back("instance");
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const std::string& name = instances[i].name;
      lines[i + 1].push_back(name + (name.empty() ? "" : " ") +
                             to_text(instances[i].instance, schema));
    }
    fmt::print("\n");
    print_columns(lines);
  }

  void print_json(const std::vector<BiasedView>& views, const std::vector<Example>& instances,
                  const Schema& schema) const {
    boost::json::array learners;
    for (const BiasedView& view : views) {
      learners.push_back(boost::json::object{{"learner", view.learner},
                                             {"assumption", view.assumption},
                                             {"consistent", view.is_consistent},
                                             {"counts", tally_json(view.votes)}});
    }
    boost::json::array rows;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      boost::json::object row{{"instance", to_json(instances[i].instance, schema)}};
      if (!instances[i].name.empty()) row["name"] = instances[i].name;
      for (const BiasedView& view : views) {
        row[view.learner] = nullptr;
        if (view.is_consistent) row[view.learner] = vote_json(view.votes[i]);
      }
      rows.push_back(std::move(row));
    }
    fmt::print("{}", json_text(boost::json::object{{"format_version", kJsonFormatVersion},
                                                   {"language", std::string(name_of(language_))},
                                                   {"learners", std::move(learners)},
                                                   {"rows", std::move(rows)}}));
  }

  ExampleSource source_;
  std::optional<std::string> instances_path_;
  std::size_t limit_ = 20;
  std::uint64_t seed_ = 0;
  Language language_ = Language::kConjunctions;
  bool json_ = false;
};

const Registration<CommandInfo> kBiasCommand({
    .path = "concepts bias",
    .summary = "How learners that assume more, or less, label unseen instances",
    .example = "querist concepts bias examples/enjoysport/enjoysport.csv --label EnjoySport --on "
               "examples/enjoysport/unseen.csv",
    .make = make<BiasCommand>,
});

}  // namespace
}  // namespace querist::cli
