// A run is an experiment, and a refusal may come from a full disk as well as from a rule. So:
//
//   at the start              the given examples and a few stored answers are run
//   after a streak of noes    a case that worked is run again; if it fails, the streak is set aside
//   at the end                what the result rests on is run again, and then a case that worked
//   once a case has wavered   every refusal is repeated

#include "querist/learner/session/controls.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "querist/learner/session/repetition.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

constexpr std::size_t kStreakOfRefusals = 10;
constexpr std::size_t kBatchesOfJobs = 4;  // Between two looks at the streak.
constexpr std::size_t kMostExamplesAllRun = 16;
/// So many runs in a row with the same unexpected answer are no flake.
constexpr std::size_t kRunsToBelieve = 3;
/// A short outage is waited out, but only where runs are quick.
constexpr std::size_t kMostRunsInOutage = 64;
constexpr std::chrono::seconds kLongestOutage{2};
constexpr std::size_t kMostOutagesWaitedOut = 3;
constexpr std::size_t kSpotChecksAtStart = 2;
constexpr std::size_t kLeastSpotChecks = 6;
constexpr std::size_t kMostSpotChecks = 32;
constexpr std::size_t kStoredPerSpotCheck = 8;
constexpr std::size_t kConditionsHeldByAHole = 3;

bool is_run(const Answer& answer) {
  return answer.kind == QuestionKind::kMembership && !answer.is_retracted;
}

}  // namespace

Controls::Controls(const SessionSetup& setup, AnswerLog& log, Recorder& recorder,
                   std::function<void(const Answer&)> on_answer)
    : setup_(setup),
      log_(log),
      recorder_(recorder),
      on_answer_(std::move(on_answer)),
      first_fresh_id_(log.last_id() + 1) {
  if (are_in_force() && setup.stored_answers == StoredAnswers::kOutdated) {
    log.set_aside_between(1, log.last_id());
  }
  wavering_ = Wavering(log);
}

bool Controls::are_in_force() const {
  return setup_.membership && setup_.membership->description.needs_controls;
}

Label Controls::run(const Instance& instance) {
  require_working_set_up();
  recorder_.run_control(*setup_.membership, instance);
  const Answer& answer = log_.at(log_.last_id());
  on_answer_(answer);
  if (!answer.timed_out && log_.at(log_.on(instance).front()).timed_out) set_hangs_aside();
  return answer.example->label;
}

/// For when runs turn out to take longer than was thought.
void Controls::set_hangs_aside() {
  std::vector<std::int64_t> hangs;
  for (const Answer& answer : log_.answers()) {
    if (is_run(answer) && answer.timed_out) hangs.push_back(answer.id);
  }
  if (hangs.empty()) return;
  log_.set_aside(hangs);
  start_over();
}

void Controls::halt(std::string cause) {
  halt_ = std::move(cause);
  start_over();
}

void Controls::start_over() {
  wavering_ = Wavering(log_);
  if (!setup_.remembers) log_.mark_all_given();  // Replayed, an outvoted answer would come back.
  throw StartOver();
}

std::string Controls::text_of(const Instance& instance) const {
  const auto& command_for = setup_.membership->command_for;
  return command_for ? "`" + command_for(instance) + "`" : to_text(instance, setup_.schema);
}

Example Controls::as_run(const Example& given) const {
  if (!are_in_force() || log_.on(given.instance).empty()) return given;
  const Example found = log_.majority_example(given.instance);
  return found.label == given.label || found.label == Label::kUnknown ? given : found;
}

std::vector<TriedCase> Controls::known_cases() const {
  std::map<std::string_view, std::size_t> reasons;
  for (const Answer& answer : log_.answers()) {
    if (log_.is_first_on_its_instance(answer) && answer.example->label == Label::kNegative)
      ++reasons[answer.example->note];
  }
  std::erase_if(reasons, [](const auto& each) { return each.second < kRunsToBelieve; });
  std::vector<TriedCase> cases;
  for (const Answer& answer : log_.answers()) {
    if (!log_.is_first_on_its_instance(answer)) continue;
    const Instance& instance = answer.example->instance;
    const Tally tally = log_.tally(instance);
    if (tally.lead() == 0 || tally.unknown > 0 || !instance.is_complete()) continue;
    // A correction is the user's word.
    if (answer.source == kCorrectionSource) continue;
    const std::string& note = answer.example->note;
    cases.push_back({&instance, tally.yes > tally.no, tally.lead(),
                     log_.on(instance).back() < first_fresh_id_,
                     reasons.size() > 1 && !note.empty() && reasons.contains(note)});
  }
  for (const Example& given : setup_.examples) {
    if (given.label != Label::kUnknown && given.instance.is_complete() &&
        log_.on(given.instance).empty() && recorder_.may_ask(given.instance)) {
      cases.push_back({&given.instance, given.label == Label::kPositive});
    }
  }
  return cases;
}

std::vector<std::int64_t> Controls::refusals_since_last_yes() const {
  std::vector<std::int64_t> ids;
  for (std::int64_t id = log_.last_id(); id > 0; --id) {
    const Answer& answer = log_.at(id);
    if (!is_run(answer)) continue;
    if (answer.example->label == Label::kPositive) break;
    ids.push_back(id);
  }
  return ids;
}

std::vector<Instance> Controls::last_that_worked(std::size_t count) const {
  std::vector<Instance> found;
  for (std::int64_t id = log_.last_id(); id > 0 && found.size() < count; --id) {
    const Answer& answer = log_.at(id);
    if (!is_run(answer) || answer.example->label != Label::kPositive) continue;
    const Instance& instance = answer.example->instance;
    if (log_.tally(instance).majority() == Label::kPositive && instance.is_complete() &&
        std::ranges::count(found, instance) == 0) {
      found.push_back(instance);
    }
  }
  return found;
}

void Controls::check_start() {
  has_passed_ = false;
  if (!are_in_force() || halt_) return;
  try {
    try_given_examples();
    if (!std::exchange(has_started_, true)) try_stored_answers();
  } catch (const StartOver&) {
    throw;
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the learner meets the cause too.
  }
}

void Controls::try_given_examples() {
  std::vector<TriedCase> given = known_cases();
  std::erase_if(given, [](const TriedCase& each) { return each.lead > 0; });
  if (setup_.examples.size() > kMostExamplesAllRun) {
    std::erase_if(given, [](const TriedCase& each) { return !each.works; });
    given.resize(last_that_worked(1).empty() ? std::min(given.size(), kRunsToBelieve) : 0);
  }
  const std::int64_t first_run = log_.last_id() + 1;
  const TriedCase* failed = nullptr;
  bool any_differs = false;
  bool any_works = false;
  for (const TriedCase& each : given) {
    if (!log_.on(*each.instance).empty()) continue;
    const Label opposite = label_of(!each.works);
    if (run(*each.instance) == opposite && run(*each.instance) == opposite) {
      any_differs = true;
      if (each.works) failed = &each;
    }
    any_works = any_works || log_.tally(*each.instance).yes > 0;
  }
  if (failed != nullptr && !any_works) {
    const std::string note = log_.majority_example(*failed->instance).note;
    log_.set_aside_between(first_run, log_.last_id());
    halt(with_note(fmt::format("The example {} should work, but fails", text_of(*failed->instance)),
                   note) +
         ". Mend the set-up or the example.");
  }
  has_worked_ = !last_that_worked(1).empty();
  notice_wavering();
  if (any_differs) start_over();
}

void Controls::try_stored_answers() {
  const std::vector<TriedCase> cases = known_cases();
  const auto has_worked = [](const TriedCase& each) { return each.works && each.lead > 0; };
  if (std::ranges::none_of(cases, has_worked)) {
    // The set-up may have been broken all along, and any of them may work now.
    for (const TriedCase& each : cases) {
      if (!each.is_stale || log_.at(log_.on(*each.instance).front()).timed_out ||
          run(*each.instance) != Label::kPositive)
        continue;
      log_.set_aside_between(1, log_.last_id() - 1);
      notes_.emplace_back("No stored case had worked, and one does now, so all were asked anew.");
      start_over();
    }
    return;
  }
  const std::size_t count =
      setup_.stored_answers == StoredAnswers::kSuspect
          ? kMostSpotChecks
          : std::min(kSpotChecksAtStart, 1 + (cases.size() / kMostSpotChecks));
  for (const bool works : {true, false}) {
    for (const std::size_t place : spot_checks(cases, works, count, count)) rerun(cases[place], 1);
  }
}

void Controls::supervise(std::span<const Instance> instances,
                         const std::function<void(std::span<const Instance>)>& ask) {
  if (!are_in_force()) return ask(instances);
  const auto is_new = [&](const Instance& each) { return log_.on(each).empty(); };
  const std::size_t most =
      std::max(kStreakOfRefusals, kBatchesOfJobs * recorder_.jobs_for(*setup_.membership));
  const auto watch = [&] {
    if (log_.last_id() < next_check_) return;
    const std::size_t streak = refusals_since_last_yes().size();
    if (streak >= kStreakOfRefusals) check_set_up();
    next_check_ =
        log_.last_id() +
        static_cast<std::int64_t>(kStreakOfRefusals - (streak < kStreakOfRefusals ? streak : 0));
  };
  while (!instances.empty()) {
    const auto part = instances.first(std::min(most, instances.size()));
    instances = instances.subspan(part.size());
    if (std::ranges::any_of(part, is_new)) require_working_set_up();
    if (halt_) continue;
    const std::int64_t before = log_.last_id();
    ask(part);
    if (log_.last_id() > before) watch();
    const auto works = [&](const Instance& each) { return log_.tally(each).yes > 0; };
    // Until something has worked, nobody knows how long that takes.
    if (!has_worked_ && std::ranges::any_of(part, works)) {
      has_worked_ = true;
      if (log_.last_id() > before) set_hangs_aside();
    }
    notice_wavering();
    std::vector<Instance> open(part.begin(), part.end());
    const auto is_settled = [&](const Instance& each) {
      return setup_.repeat_confidence || wavering_.is_settled(log_.tally(each));
    };
    while (std::erase_if(open, is_settled), !open.empty()) {
      recorder_.classify(*setup_.membership, open);
      watch();
    }
  }
}

void Controls::notice_wavering() {
  if (!log_.shows_noise() || wavering_.outvoted > 0 || setup_.repeat_confidence) return;
  if (setup_.announce) {
    setup_.announce("One case has both worked and failed, so each refusal is now run again.");
  }
  start_over();
}

/// `failed`, if given, had worked, and has just failed kRunsToBelieve times.
void Controls::check_set_up(const std::optional<Instance>& failed) {
  std::vector<Instance> working = last_that_worked(kRunsToBelieve);
  if (failed) {
    std::erase(working, *failed);
    working.insert(working.begin(), *failed);
  }
  if (working.empty()) return;
  std::size_t failures = failed ? kRunsToBelieve : 0;
  const std::int64_t first_run = log_.last_id() + 1 - static_cast<std::int64_t>(failures);
  const Instance& first = working.front();
  const auto deadline = std::chrono::steady_clock::now() + kLongestOutage;
  std::vector<std::int64_t> doubtful;
  for (;; ++failures) {
    doubtful = refusals_since_last_yes();
    const bool has_tried_all = failures + 1 >= kRunsToBelieve + working.size();
    const bool is_habit = failures == kRunsToBelieve && outages_ == kMostOutagesWaitedOut;
    if (is_habit || failures == kMostRunsInOutage ||
        (has_tried_all && std::chrono::steady_clock::now() > deadline)) {
      const std::string note = log_.at(first_run).example->note;
      log_.set_aside(doubtful);
      halt(fmt::format(
          "{}, so something other than the features is wrong. Set aside since the last run that "
          "worked: {}, which will be asked again once that is mended.",
          with_note(fmt::format("{} worked before, but fails now", text_of(first)), note),
          counted(doubtful.size() - failures, "answer")));
    }
    const std::size_t turn = failures < kRunsToBelieve ? 0 : failures + 1 - kRunsToBelieve;
    if (run(working[turn % working.size()]) == Label::kPositive) break;
  }
  if (failures == 0) return;
  const bool is_back = log_.at(log_.last_id()).example->instance == first;
  if (failures >= kRunsToBelieve && (is_back || run(first) == Label::kPositive)) {
    notes_.push_back(
        fmt::format("{}. What was refused meanwhile was set aside, and asked again.",
                    with_note(fmt::format("For {} in a row, even cases that had worked failed",
                                          counted(doubtful.size(), "run")),
                              log_.at(first_run).example->note)));
    if (setup_.announce) setup_.announce(notes_.back());
    ++outages_;
    log_.set_aside(doubtful);
  } else if (failures >= kRunsToBelieve && log_.on(first).front() < first_fresh_id_) {
    refuse_change(first, first_run, true);
  }
  notice_wavering();
  if (failures >= kRunsToBelieve) start_over();
  while (!wavering_.is_settled(log_.tally(first))) run(first);
}

void Controls::refuse_change(const Instance& instance, std::int64_t first_run, bool worked) {
  const std::int64_t stored = log_.on(instance).front();
  const std::string note = log_.at(worked ? first_run : stored).example->note;
  log_.set_aside_between(first_run, log_.last_id());
  const char* change = worked ? " worked then, but fails now" : " works now, but failed then";
  throw ChangedOracle(stored, with_note(text_of(instance) + change, note));
}

void Controls::rerun(const TriedCase& known, std::size_t lead) {
  const Instance& instance = *known.instance;
  const std::int64_t first_run = log_.last_id() + 1;
  const Label opposite = label_of(!known.works);
  std::size_t surprises = 0;
  while (surprises < kRunsToBelieve && run(instance) == opposite) ++surprises;
  if (surprises == kRunsToBelieve && known.lead > 0) {
    if (known.works) check_set_up(instance);
    // One stored refusal that was never repeated may have been a flake.
    if (!known.works && known.is_stale && known.lead > 1) {
      refuse_change(instance, first_run, false);
    }
  }
  for (Tally tally; tally = log_.tally(instance),
                    !Repetition::is_settled(tally, lead) || !wavering_.is_settled(tally);) {
    run(instance);
  }
  notice_wavering();
  if (log_.tally(instance).majority() == opposite) start_over();
}

void Controls::check_result(const Result& result) {
  require_working_set_up();
  if (last_that_worked(1).empty()) return;
  if (!setup_.repeat_confidence && Wavering(log_).exceeds(wavering_)) start_over();
  const std::vector<TriedCase> cases = known_cases();
  Constraints found;
  if (result.status != Status::kInconsistent) found = forbidden_by(constraints_of(result));
  const bool is_exact = result.status == Status::kExact;
  const bool is_wary = is_exact || wavering_.outvoted > 0;
  const WitnessPlan plan{.lead = setup_.repeat_confidence ? 2 : wavering_.lead_of_no + 1,
                         .is_exact = is_exact && wavering_.outvoted == 0,
                         .conditions_held = is_wary ? 1 : kConditionsHeldByAHole};
  for (const auto& [place, lead] : witnesses_of(found, setup_.schema, cases, plan)) {
    rerun(cases[place], lead);
  }

  const auto stale = static_cast<std::size_t>(std::ranges::count_if(cases, &TriedCase::is_stale));
  const auto fresh = static_cast<std::size_t>(std::ranges::count_if(
      cases, [](const TriedCase& each) { return each.works && each.lead > 0 && !each.is_stale; }));
  const std::size_t wanted =
      std::clamp(stale / kStoredPerSpotCheck, kLeastSpotChecks, kMostSpotChecks);
  for (const std::size_t place : spot_checks(cases, true, wanted - std::min(wanted, fresh),
                                             kMostSpotChecks - std::min(kMostSpotChecks, fresh))) {
    rerun(cases[place], 1);
  }

  for (const Instance& instance : setup_.cases_to_verify(result)) {
    if (!log_.on(instance).empty() || !recorder_.may_ask(instance)) continue;
    const bool is_allowed = classify(found, instance) == Label::kPositive;
    rerun({&instance, is_allowed}, 1);
  }
  if (!refusals_since_last_yes().empty()) check_set_up();
  has_passed_ = true;
}

}  // namespace querist
