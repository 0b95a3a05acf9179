// A small evolutionary search finds the rows that IslandOdds rates highest. New rows are jumps: a
// positive in which a group of features takes the values of another positive, or values that never
// worked. The best rows so far are varied a feature at a time.
#include "querist/learner/constraints/stages/islands.h"

#include <array>
#include <cmath>
#include <set>

#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

template <typename Items>
auto picked(const Items& items, const Scope& places) {
  std::vector<typename Items::value_type> result;
  for (const std::size_t place : places) result.push_back(items[place]);
  return result;
}

}  // namespace

Combination Islands::row_of(const Instance& instance) const {
  Combination row;
  for (const std::size_t feature : tied_)
    row.push_back(worked_->cell_with(row.size(), instance[feature]));
  return row;
}

std::optional<Instance> Islands::instance_of(const Combination& row) {
  Conjunction within = worked_->conjunction_of(row);
  for (Condition& each : within.conditions) each.feature = tied_[each.feature];
  return undoubted_->find_near(random_instance(inquiry_.schema, inquiry_.random),
                               normalised(within, inquiry_.schema));
}

/// False where there is too little or too much to weigh.
bool Islands::weigh_the_answers() {
  Constraints undoubted = inquiry_.background;
  std::vector<Conjunction> doubted;
  std::set<std::size_t> tied;
  for (const Causes::Id id : inquiry_.working.irredundant()) {
    const Cause& cause = inquiry_.causes.all().at(id);
    (cause.presumed || cause.is_a_relation() ? undoubted.forbidden : doubted)
        .push_back(cause.likeliest());
  }
  for (const Conjunction& never : doubted) {
    for (const Condition& each : never.conditions) tied.insert(each.feature);
  }
  tied_.assign(tied.begin(), tied.end());
  for (Conjunction& never : doubted) {
    for (Condition& each : never.conditions)
      each.feature = static_cast<std::size_t>(std::distance(tied.begin(), tied.find(each.feature)));
  }
  worked_ = std::make_unique<HeldCombinations>(
      picked(cells_to_cover(inquiry_.schema, inquiry_.working.constraints(),
                            constraint_tuning::kMostValuesCovered),
             tied_));
  if (tied_.size() < 2 || worked_->cell_count() > constraint_tuning::kMostIslandCells) return false;

  for (const Instance& positive : inquiry_.cases.positives)
    worked_->add(Instance(picked(positive.values(), tied_)));
  unworked_.assign(tied_.size(), {});
  for (std::uint32_t cell = 0; cell < worked_->cell_count(); ++cell) {
    if (!worked_->is_held(std::array{cell})) unworked_[worked_->feature_of(cell)].push_back(cell);
  }
  std::vector<Combination> refusals;
  for (const RefusedCase& refusal : inquiry_.cases.refusals) {
    if (classify(undoubted, refusal.instance) == Label::kPositive)
      refusals.push_back(row_of(refusal.instance));
  }
  odds_ = std::make_unique<IslandOdds>(picked(inquiry_.schema, tied_), *worked_, doubted);
  odds_->add_refusals(refusals);
  undoubted_ =
      std::make_unique<ConstraintSolver>(inquiry_.schema, undoubted, inquiry_.context.checkpoint);
  return true;
}

void Islands::start() {
  guesses_.clear();
  // The ends of a number's range are left to the stages that know relations.
  std::vector<Condition> unseen = inquiry_.cases.values_that_never_worked();
  std::erase_if(unseen,
                [&](const Condition& each) { return inquiry_.cases.numbers.has(each.feature); });
  const auto values =
      static_cast<double>(std::min(unseen.size(), constraint_tuning::kMostValuesToBePatientFor));
  const double effort =
      inquiry_.causes.has_a_mute_one() ? 1 : constraint_tuning::kIslandEffortWithMessages;
  patience_.start(inquiry_,
                  (effort * constraint_tuning::kLeastIslandPatience) +
                      (constraint_tuning::kPatienceForAValue * values),
                  effort * constraint_tuning::kIslandPatienceShare);
  if (!inquiry_.causes.has_shared_messages() || !patience_.is_left() || !weigh_the_answers())
    patience_.end_round();
}

/// Half of the groups are runs, since options that belong together are often declared together.
std::vector<bool> Islands::drawn_group() {
  Random& random = inquiry_.random;
  std::vector<bool> group(tied_.size());
  const bool is_a_run = random.chance(0.5);
  const std::size_t one_end = random.below(group.size());
  const std::size_t other_end = random.below(group.size());
  const double share = random.chance(constraint_tuning::kShareOfWholeJumps) ? 1 : random.fraction();
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i] = is_a_run ? std::min(one_end, other_end) <= i && i <= std::max(one_end, other_end)
                        : random.chance(share);
  }
  return group;
}

Combination Islands::drawn_jump() {
  using constraint_tuning::kSharesOfNewValues;
  Random& random = inquiry_.random;
  Combination row = row_of(inquiry_.any_positive());
  const Combination other = row_of(inquiry_.any_positive());
  const std::vector<bool> group = drawn_group();
  const double share_of_new = kSharesOfNewValues[random.below(kSharesOfNewValues.size())];
  const double share_of_loose = random.fraction();
  const bool is_in_step = random.chance(constraint_tuning::kShareOfJumpsInStep);
  std::uint64_t choice = random.next();
  Scope loose;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (group[i] && !unworked_[i].empty() && random.chance(share_of_new)) {
      row[i] = unworked_[i][choice % unworked_[i].size()];
      if (!is_in_step) choice = random.next();
      continue;
    }
    if (group[i]) row[i] = other[i];
    if (random.chance(share_of_loose)) loose.push_back(i);
  }
  random.shuffle(loose);
  for (const std::size_t i : loose) row[i] = odds_->safest_cell(row, i);
  return row;
}

Combination Islands::drawn_variation(Combination row) {
  Random& random = inquiry_.random;
  const auto cell = static_cast<std::uint32_t>(random.below(worked_->cell_count()));
  const std::size_t changed = worked_->feature_of(cell);
  row[changed] = cell;
  if (random.chance(0.5)) return row;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i != changed && worked_->is_held(std::array{row[i]}) && random.chance(0.5))
      row[i] = odds_->safest_cell(row, i);
  }
  return row;
}

void Islands::improve_guesses() {
  inquiry_.context.checkpoint();
  Random& random = inquiry_.random;
  for (Guess& guess : guesses_) guess.log_chance = odds_->log_chance(guess.row);
  const int draws =
      guesses_.empty() ? constraint_tuning::kFirstIslandDraws : constraint_tuning::kIslandDraws;
  for (int draw = 0; draw < draws; ++draw) {
    Combination row = guesses_.empty() || random.chance(0.5)
                          ? drawn_jump()
                          : drawn_variation(guesses_[random.below(guesses_.size())].row);
    if (std::ranges::count(guesses_, row, &Guess::row) > 0) continue;
    const double log_chance = odds_->log_chance(row);
    if (std::isfinite(log_chance)) guesses_.push_back({std::move(row), log_chance});
    std::ranges::stable_sort(guesses_, std::greater(), &Guess::log_chance);
    guesses_.resize(std::min(guesses_.size(), constraint_tuning::kGuessesKept));
  }
  std::erase_if(guesses_, [](const Guess& guess) { return !std::isfinite(guess.log_chance); });
}

std::optional<Instance> Islands::next() {
  while (patience_.is_left() && odds_->work() <= constraint_tuning::kMostIslandWork) {
    improve_guesses();
    if (guesses_.empty() ||
        guesses_.front().log_chance < std::log(constraint_tuning::kLeastIslandChance)) {
      patience_.spend(constraint_tuning::kPatienceForAFailedSearch);
      continue;
    }
    patience_.spend_on_a_question();
    const Combination row = guesses_.front().row;
    odds_->add_refusals({&row, 1});  // A yes would start the stage anew.
    auto question = instance_of(row);
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

}  // namespace querist
