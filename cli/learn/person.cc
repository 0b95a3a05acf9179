#include <filesystem>

#include "querist/cli/learn/learn.h"
#include "querist/cli/learn/stores.h"
#include "querist/learner/person/dialogue_link.h"
#include "querist/learner/person/person_equivalence.h"
#include "querist/learner/session/answer_store.h"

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

class PersonExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& learner) override {
    options.group("A person as the oracle");
    options.flag("--review", review_, "At the end, wait so that answers can still be changed");
    if (!learner.learns_rules()) return;
    options.count("--cases", most_cases_,
                  "Stop looking for a missing rule after this many cases in a row get a yes "
                  "(default: 20 more than there are attributes)");
  }

  void apply(SessionSetup& setup, const LearnerChoice& learner) override {
    setup.equivalence_by_person = equivalence_by_person(most_cases_);
    link_dialogue(setup, {.review = review_, .resume_command = command_to_resume(setup)});
    const std::string& tip = learner.info().tip_for_a_person;
    if (is_only_a_person(setup) && setup.announce && !tip.empty()) setup.announce(tip);
  }

 private:
  bool review_ = false;
  std::optional<std::size_t> most_cases_;
};

const Registration<LearnExtensionInfo> kPersonExtension({.make = make<PersonExtension>});

}  // namespace
}  // namespace querist::cli
