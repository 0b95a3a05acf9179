// What a result says of the controls.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "querist/learner/session/controls.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist {

std::string Controls::with_note(const std::string& sentence, const std::string& note) {
  return note.empty() ? sentence : fmt::format("{} ({})", sentence, note);
}

void Controls::say_that_nothing_worked(Result& result) const {
  std::map<std::string, std::size_t> reasons;
  for (const Answer& answer : log_.answers()) {
    if (log_.is_first_on_its_instance(answer)) ++reasons[answer.example->note];
  }
  if (reasons.empty()) return;
  std::size_t tried = 0;
  for (const auto& [note, count] : reasons) tried += count;
  const auto commonest =
      std::ranges::max_element(reasons, {}, [](const auto& each) { return each.second; });
  std::visit([](auto& findings) { findings = {}; }, result.findings);
  result.status = Status::kStopped;
  result.nothing_worked = true;
  result.guarantee = {};
  result.notes = {fmt::format(
      "None of {1} worked, so nothing was learned{2}. See that the set-up is right, such as the "
      "paths of its files. If it is, give one case that works with {0}: a table with a column for "
      "each feature, and one row.",
      setting_names().examples, counted(tried, "case"),
      commonest->first.empty()
          ? ""
          : fmt::format("; {} said \"{}\"", commonest->second, commonest->first))};
}

void Controls::qualify(Result& result) const {
  if (!are_in_force()) return;
  const auto works = [](const Example& given) { return given.label == Label::kPositive; };
  const auto shows_a_yes = [&](const Answer& answer) {
    return !answer.is_retracted &&
           (answer.example ? works(*answer.example) : answer.verdict == Verdict::kHolds);
  };
  if (std::ranges::none_of(log_.answers(), shows_a_yes) &&
      std::ranges::none_of(setup_.examples, works)) {
    if (setup_.needs_a_positive) say_that_nothing_worked(result);
    return;
  }
  result.notes.insert(result.notes.end(), notes_.begin(), notes_.end());
  for (const Example& given : setup_.examples) {
    const Example found = as_run(given);
    if (found.label == given.label) continue;
    result.notes.push_back(
        with_note(fmt::format("The example {} was given as a {}, but its runs say {}",
                              text_of(given.instance), name_of(given.label), name_of(found.label)),
                  found.note) +
        ". The result goes by the runs.");
  }
  if (result.guarantee.kind == GuaranteeKind::kNone) return;
  const std::vector<TriedCase> cases = known_cases();
  if (const auto stale = std::ranges::count_if(cases, &TriedCase::is_stale); stale > 0) {
    result.guarantee.assumes.push_back(
        fmt::format("the stored answers still hold ({} not run again)",
                    counted(static_cast<std::size_t>(stale), "was", "were")));
    if (setup_.stored_answers == StoredAnswers::kSuspect && result.status == Status::kExact) {
      result.status = Status::kApproximate;
      result.guarantee.kind = GuaranteeKind::kTested;
    }
  }
}

}  // namespace querist
