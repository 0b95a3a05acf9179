#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/learn/learn.h"
#include "querist/cli/learn/stores.h"
#include "querist/dialogue/dialogue_link.h"
#include "querist/dialogue/person_equivalence.h"
#include "querist/dialogue/pool_labels.h"
#include "querist/formats/labelled_table.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/horn/reach.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

bool is_only_a_person(const SessionSetup& setup) {
  const auto is_person = [](const std::optional<Oracle>& oracle) {
    return oracle && oracle->description.is_person;
  };
  return is_person(setup.membership) && is_person(setup.equivalence) &&
         is_person(setup.implication);
}

std::string command_to_resume(const SessionSetup& setup) {
  if (!setup.store) return "";
  return resume_command(std::filesystem::absolute(setup.store->path()));
}

/// Adds to a person's result what its rules cannot say, and writes the labelled pool.
class PersonsResult final : public SessionListener {
 public:
  PersonsResult(bool is_a_persons, std::optional<std::string> table_path,
                std::shared_ptr<const LabelledTable> table)
      : is_a_persons_(is_a_persons), table_path_(std::move(table_path)), table_(std::move(table)) {}

  void on_finish(Session& session, Result& result) override {
    const Schema& declared = declared_features(result);
    if (is_a_persons_ && form_of(result) == Form::kRules && !is_boolean(declared)) {
      result.notes.push_back(
          fmt::format("This learner cannot find {}; `querist learn constraints` can.",
                      rules_out_of_reach(declared)));
    }
    result.is_in_sentences = is_a_persons_ && form_of(result) == Form::kConstraints;
    if (!table_path_) return;
    write_file(*table_path_,
               table_->csv(labelled_rows(session.context(), session.answers(), result)));
  }

 private:
  bool is_a_persons_;
  std::optional<std::string> table_path_;
  std::shared_ptr<const LabelledTable> table_;
};

/// The name given, or for a person at this machine their login name.
std::string giver_for(const std::optional<std::string>& name, const SessionSetup& setup) {
  const auto is_here = [](const std::optional<Oracle>& oracle) {
    return oracle && oracle->name == "human";
  };
  const passwd* login = getpwuid(geteuid());
  const bool has_login =
      login != nullptr && (is_here(setup.membership) || is_here(setup.equivalence));
  return name.value_or(has_login ? login->pw_name : "");
}

std::string tip_for(const SessionSetup& setup, const LearnerChoice& learner) {
  if (!learner.learns_rules() || setup.declared.empty()) return learner.info().tip_for_a_person;
  return "Tip: for features that are not all yes or no, `querist learn constraints` asks a person "
         "fewer and simpler questions, and finds rules that this learner cannot say. It can reuse "
         "these answers.";
}

class PersonExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& learner) override {
    options_ = &options;
    options.group("A person as the oracle");
    options.flag("--review", review_, "At the end, wait so that answers can still be changed");
    options.text("--name", "TEXT", name_,
                 "Who is answering; each answer carries it (default: the login name)");
    options
        .text("--labelled", "FILE", table_path_,
              "Write the table of --pool, with its labels, to this CSV file")
        .path();
    if (!learner.learns_rules()) return;
    options.count("--cases", most_cases_,
                  "Stop looking for a missing rule after this many cases in a row get a yes "
                  "(default: 20 more than there are attributes)");
  }

  void apply(SessionSetup& setup, const LearnerChoice& learner) override {
    setup.equivalence_by_splitting = equivalence_by_person(most_cases_);
    setup.giver = giver_for(name_, setup);
    if (table_path_) check_table_path();
    const std::shared_ptr<const LabelledTable> table = table_to_label(setup);
    setup.listeners.push_back(
        std::make_shared<PersonsResult>(is_only_a_person(setup), table_path_, table));
    DialogueOptions dialogue{.review = review_,
                             .resume_command = command_to_resume(setup),
                             .checks_labels = !setup.pool.empty() &&
                                              learner.info().form == Form::kConcept &&
                                              !learner.is_unbiased()};
    if (table) dialogue.labelled_table = [table](const auto& rows) { return table->csv(rows); };
    link_dialogue(setup, dialogue);
    const std::string tip = tip_for(setup, learner);
    if (is_only_a_person(setup) && setup.announce && !tip.empty()) setup.announce(tip);
  }

 private:
  /// The file of --pool, if anyone will want it back with labels.
  [[nodiscard]] std::shared_ptr<const LabelledTable> table_to_label(
      const SessionSetup& setup) const {
    const std::optional<std::string> path = options_->given("--pool");
    const bool has_person = setup.membership && setup.membership->dialogue;
    if (!path || !(table_path_ || has_person)) return nullptr;
    TableOptions reading{.label = options_->given("--label"), .schema = declared_features(setup)};
    if (!options_->given("--examples")) {
      reading.layout = {options_->given("--no-header").has_value(),
                        options_->given("--pairs").has_value(), options_->given("--sheet")};
    }
    return std::make_shared<const LabelledTable>(*path, reading);
  }

  void check_table_path() const {
    if (!options_->given("--pool")) throw InputError("--labelled needs a --pool to label");
    if (extension_of(*table_path_) != ".csv") {
      throw InputError("--labelled writes CSV, so name a file that ends in .csv");
    }
    for (const Option& row : options_->rows()) {
      for (const std::string& path : row.given) {
        std::error_code error;
        if (row.name == "--labelled" || !std::filesystem::equivalent(path, *table_path_, error))
          continue;
        throw InputError(fmt::format("--labelled would overwrite the file of {}", row.name));
      }
    }
  }

  const Options* options_ = nullptr;
  bool review_ = false;
  std::optional<std::string> name_;
  std::optional<std::string> table_path_;
  std::optional<std::size_t> most_cases_;
};

const Registration<LearnExtensionInfo> kPersonExtension({.make = make<PersonExtension>});

}  // namespace
}  // namespace querist::cli
