#pragma once

#include <string_view>

namespace querist {

/// What messages call the things that a user can set or run. These are the library's own names.
struct SettingNames {
  std::string_view examples = "SessionSetup::examples";
  std::string_view background = "SessionSetup::background_constraints";
  std::string_view pool = "SessionSetup::pool";
  std::string_view store = "SessionSetup::store";
  std::string_view repeat = "SessionSetup::repeat_confidence";
  std::string_view assumed_noise = "SessionSetup::assumed_noise";
  std::string_view repeat_in_sampling = "a repeat confidence";
  std::string_view strength = "strength";
  std::string_view exhaustive = "exhaustive";
  std::string_view distribution = "TestPlan::distribution";
  std::string_view tolerance = "a tolerance of";
  std::string_view internal_disjunction = "Language::kInternalDisjunction";
  std::string_view most_search = "a higher limit on the search";

  std::string_view any_learner = "a Session";
  std::string_view constraint_learner = "constraint_learner()";
  std::string_view horn_learner = "horn_learner()";
  std::string_view candidate_elimination = "candidate elimination";
  std::string_view basis = "canonical_basis()";
  std::string_view oracle_check = "a conformance check";
};

/// A program with names of its own, such as options, assigns them before it starts a thread.
inline SettingNames& setting_names() {
  static SettingNames names;
  return names;
}

}  // namespace querist
