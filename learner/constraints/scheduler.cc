// There is one rule for stopping. A question is worth asking if as many of its kind as the run has
// asked so far are expected to change the constraints at least once. So a long run searches
// further than a short one.
#include "querist/learner/constraints/scheduler.h"

#include <fmt/core.h>

#include "querist/learner/constraints/tuning.h"
#include "querist/logic/constraints/out_of_reach.h"

namespace querist::constraints {
namespace {

void start_all(const std::vector<Generator*>& generators) {
  for (Generator* each : generators) {
    if (each != nullptr) each->start();
  }
}

/// Where most values have never worked, a run is short only because it has yet to find most of what
/// there is to learn.
double length_of_run(const KnownCases& cases) {
  const HeldCombinations& worked = cases.positives_by_value;
  double never = 0;
  for (std::uint32_t cell = 0; cell < worked.cell_count(); ++cell)
    never += worked.is_held({&cell, 1}) ? 0 : 1;
  const double share = never / std::max(worked.cell_count(), 1U);
  return tuning::kShortestRun + static_cast<double>(cases.labels.size()) +
         (tuning::kQuestionsToCome * never * share * share);
}

}  // namespace

void Scheduler::explain(std::string purpose) {
  const auto& trace = inquiry_.context.explain;
  if (trace && purpose != purpose_) trace(fmt::format("Now {}.", purpose));
  purpose_ = std::move(purpose);
}

bool Scheduler::ask(const std::vector<Generator*>& generators) {
  return ask(generators, 1 / length_of_run(inquiry_.cases));
}

bool Scheduler::is_worth_asking(Generator& generator, double least_gain) {
  return generator.surprises() / (1 + in_vain_[&generator]) >= least_gain &&
         generator.gain(least_gain) >= least_gain;
}

bool Scheduler::ask(const std::vector<Generator*>& generators, double least_gain) {
  const Context& context = inquiry_.context;
  std::vector<Generator*> askers;
  for (Generator* generator : generators) {
    while (generator != nullptr && askers.size() < std::max<std::size_t>(context.jobs, 1) &&
           is_worth_asking(*generator, least_gain)) {
      std::optional<Instance> question = generator->next();
      if (!question) break;
      inquiry_.batch.push_back(std::move(*question));
      askers.push_back(generator);
    }
  }
  if (askers.empty()) return false;
  explain(askers.front()->purpose());
  const std::vector<Classification> answers = context.membership->classify(inquiry_.batch, {});
  for (std::size_t i = 0; i < askers.size(); ++i) {
    const bool is_surprise =
        answers[i].label != Label::kUnknown &&
        answers[i].label != classify(inquiry_.working.constraints(), inquiry_.batch[i]);
    in_vain_[askers[i]] = is_surprise ? 0 : in_vain_[askers[i]] + 1;
    askers[i]->heard(inquiry_.batch[i], answers[i].label);
    inquiry_.cases.labels.try_emplace(inquiry_.batch[i], Label::kUnknown);
    refusals_in_a_row_ = answers[i].label == Label::kPositive ? 0 : refusals_in_a_row_ + 1;
  }
  inquiry_.batch.clear();
  intake_.catch_up();
  intake_.suspect_flakes();
  return true;
}

bool Scheduler::changes_something(const Turn& turn, std::vector<Generator*> generators) {
  const std::uint64_t version = inquiry_.causes.version();
  const auto has_changed = [&] { return version != inquiry_.causes.version(); };
  if (turn.generator == nullptr) return false;
  generators.push_back(turn.generator);
  try {
    start_all(generators);
    bool is_relief_ready = false;
    while (!staircase_.is_given_up() && (turn.runs_to_its_end || !has_changed()) &&
           ask(generators)) {
      if (turn.relief.empty() || has_changed() ||
          refusals_in_a_row_ < tuning::kRefusalsBeforeRelief)
        continue;
      if (!std::exchange(is_relief_ready, true)) start_all(turn.relief);
      refusals_in_a_row_ = 0;
      ask(turn.relief, 0);
    }
  } catch (const OutOfReach&) {
    inquiry_.batch.clear();
    is_out_of_reach_ = true;
  }
  return has_changed();
}

void Scheduler::run(const std::vector<Generator*>& urgent,
                    const std::function<std::vector<Turn>()>& round) {
  std::vector<Turn> turns;
  do {
    if (!inquiry_.cases.numbers.features.empty()) inquiry_.causes.release_shared_refusals();
    inquiry_.working.catch_up();
    turns = round();
    // Each change gives the early turns new questions. One that has long found nothing with them
    // had better wait, and answer many changes at once.
    std::ranges::stable_partition(turns, [&](const Turn& turn) {
      return !turn.runs_to_its_end || in_vain_[turn.generator] < tuning::kLongInVain;
    });
  } while (std::ranges::any_of(turns,
                               [&](const Turn& turn) { return changes_something(turn, urgent); }));
}

}  // namespace querist::constraints
