#include <algorithm>
#include <filesystem>
#include <limits>

#include "querist/cli/command.h"
#include "querist/cli/oracles/features_option.h"
#include "querist/cli/oracles/lifeline.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/formats/labelled_table.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/packed_table.h"
#include "querist/formats/table_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/oracles/human/human_oracle.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

class HumanKind final : public OracleKind {
 public:
  void declare(Options& options) override {
    options.group("A person as the oracle");
    options.count("--page-port", port_, "The page's port on 127.0.0.1 (default: any free one)", 1,
                  std::numeric_limits<std::uint16_t>::max());
    options.flag("--no-browser", no_browser_, "Only print the page's link");
    options.group("");  // For the child of `querist learn`, and so not in the help.
    options.text("--page-of", "STORE", store_, "The store whose saved link comes back");
    options.text("--features-of", "TABLE", pool_, "The pool whose columns are the features");
    options_ = &options;
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return spec.name == "human" || spec.name == "human:terminal";
  }

  [[nodiscard]] std::vector<std::string> child_arguments() const override {
    std::vector<std::string> arguments;
    if (const auto store = options_->given("--answers")) arguments.push_back("--page-of=" + *store);
    if (const auto pool = options_->given("--pool")) arguments.push_back("--features-of=" + *pool);
    return arguments;
  }

  Oracle open(const OracleSpec& spec) override {
    HumanSetup setup{.features = features_for(spec),
                     .concept_name = spec.concept_name,
                     .in_terminal = spec.name != "human",
                     .port = port_,
                     .open_browser = !no_browser_};
    if (const auto store = store_ ? store_ : options_->given("--answers")) {
      setup.store = std::filesystem::weakly_canonical(std::filesystem::absolute(*store));
    }
    std::vector<std::string> command = current_arguments();
    if (command.front() == "serve" && !options_->was_given(kLifelineOption)) {
      command.insert(command.begin(), "querist");
      setup.standing_command = command_text(command);
    }
    return human_oracle(setup);
  }

 private:
  [[nodiscard]] Schema features_for(const OracleSpec& spec) const {
    const bool has_file = spec.features_path && !is_table_path(*spec.features_path);
    if (has_file) return features_in(*spec.features_path);
    const std::optional<std::string> pool = pool_ ? pool_ : options_->given("--pool");
    if (!spec.features_path && !pool) {
      throw InputError(
          "a person needs features to be asked about. Add --features FILE, with a name on each "
          "line, as in examples/animals/animals.features; or --pool TABLE, to label its rows");
    }
    TableOptions options{.ignore = spec.ignore, .layout = spec.layout};
    if (spec.label) options.ignore.push_back(*spec.label);
    const Warnings given_with_the_pool;
    const std::string path = spec.features_path.value_or(pool.value_or(""));
    if (const auto column = spec.label ? std::nullopt : column_for_labels(path, options);
        column && !is_a_stored_feature(*column)) {
      options.ignore.push_back(*column);
    }
    return read_packed_table(path, options).schema();
  }

  /// A run keeps the features that it was started with.
  [[nodiscard]] bool is_a_stored_feature(const std::string& name) const {
    const std::optional<std::string> store = store_ ? store_ : options_->given("--answers");
    return store && looks_like_answer_store(*store) &&
           find_feature(read_declared_answers(*store).header.schema, name);
  }

  const Options* options_ = nullptr;
  std::optional<std::string> store_;
  std::optional<std::string> pool_;
  std::optional<std::uint16_t> port_;
  bool no_browser_ = false;
};

const Registration<OracleKindInfo> kHumanKind({
    .forms = "a person (human for a web page, human:terminal for prompts)",
    .make = make<HumanKind>,
});

}  // namespace
}  // namespace querist::cli
