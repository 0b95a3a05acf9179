#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "querist/cli/command.h"
#include "querist/learner/session/session.h"
#include "querist/logic/form.h"

// The one list of learners, which `learn`, `resume`, `report` and `bench` all read.
namespace querist::cli {

struct LearnerInfo;

/// What one `querist learn NAME` adds to the options that all learners share.
class LearnerChoice {
 public:
  virtual ~LearnerChoice() = default;
  virtual void declare(Options& /*options*/) {}
  /// Whether its result is a list of examples, which few formats can hold.
  [[nodiscard]] virtual bool is_unbiased() const { return false; }
  /// How many copies of one example make a difference to it.
  [[nodiscard]] virtual std::size_t copies_that_count() const { return 1; }
  /// Called once the oracles, examples and background are in `setup`: sets `setup.learner`.
  virtual void apply(SessionSetup& setup) = 0;
  /// Prints the result, and returns the exit code of a run that came to its end.
  /// `json` is its text where that form is wanted.
  [[nodiscard]] virtual int print(const Result& result,
                                  const std::optional<std::string>& json) const;
  /// Writes the result to the file of --output.
  virtual void write(const std::string& path, const Result& result) const;

  [[nodiscard]] const LearnerInfo& info() const { return *info_; }
  /// Whether it learns rules, and so sees Boolean attributes only.
  [[nodiscard]] bool learns_rules() const;

 private:
  friend std::unique_ptr<LearnerChoice> choice_of(const LearnerInfo& learner);
  const LearnerInfo* info_ = nullptr;
};

/// Options under a name, for `querist bench --variants`.
struct LearnerVariant {
  std::string name;
  std::vector<std::string> options;
};

/// Add a learner with a static Registration<LearnerInfo>, which makes `querist learn NAME` too.
struct LearnerInfo {
  std::string name;
  Form form = Form::kRules;
  std::string summary;  ///< These two as in CommandInfo.
  std::string example;
  std::function<std::unique_ptr<LearnerChoice>()> make;
  /// Empty for a learner that asks no questions worth measuring; else "default" is the first.
  std::vector<LearnerVariant> variants;
  /// For a learner that cannot do without an oracle: the one that sums up its stored answers.
  std::string without_oracle;
  std::string tip_for_a_person;  ///< Shown where a person is the only oracle.
  bool asks_membership = true;
};

template <>
Registration<LearnerInfo>::Registration(LearnerInfo entry);

/// Throws InputError, which lists the names, where there is no such learner.
const LearnerInfo& learner_named(const std::string& name);

std::unique_ptr<LearnerChoice> choice_of(const LearnerInfo& learner);

/// The learner that a store's command names. Throws InputError where it names none.
const LearnerInfo& stored_learner(const std::vector<std::string>& command);

/// Sets `setup.learner` as a store's command did, for a session that has no oracle.
void apply_stored_learner(const std::vector<std::string>& command, SessionSetup& setup);

/// The option --without, which may be repeated, and adds one of `names` to `chosen` each time.
void declare_without(Options& options, std::vector<std::string> names,
                     std::vector<std::string>& chosen, std::string placeholder, std::string help);

}  // namespace querist::cli
