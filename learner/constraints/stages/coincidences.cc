// If only pairs of values are forbidden, each refusal has a forbidden one among its pairs that no
// positive has. A case with all of those is then refused too, and any other case may work (as in
// CONACQ, Bessiere et al., 2017). Of these, the case with the fewest new pairs is the likeliest to.
#include "querist/learner/constraints/stages/coincidences.h"

#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

Coincidences::Novelty Coincidences::novelty_of(const Instance& instance) const {
  AttributeSet cells(worked_.cell_count());
  for (std::size_t i = 0; i < instance.size(); ++i) cells.insert(worked_.cell_with(i, instance[i]));
  Novelty novelty;
  for (const std::size_t cell : cells) {
    const std::size_t strangers = (strangers_[cell] & cells).count();
    if (strangers > 0) novelty.cells.push_back(static_cast<std::uint32_t>(cell));
    novelty.pairs += strangers;
  }
  novelty.pairs /= 2;
  return novelty;
}

void Coincidences::list_pairs() {
  strangers_.assign(worked_.cell_count(), AttributeSet(worked_.cell_count()));
  std::vector<Combination> pairs;
  MissingCombinations missing(worked_, 2, inquiry_.context.checkpoint);
  while (auto pair = missing.next()) {
    strangers_[pair->front()].insert(pair->back());
    strangers_[pair->back()].insert(pair->front());
    pairs.push_back(std::move(*pair));
  }
  inquiry_.random.shuffle(pairs);
  for (Combination& pair : pairs) open_.emplace(0, std::move(pair));
}

void Coincidences::start() {
  open_.clear();
  due_.reset();
  if (surprises() == 0) return;
  worked_.catch_up(
      cells_to_cover(inquiry_.schema, inquiry_.working.constraints(), tuning::kMostValuesCovered),
      inquiry_.cases.positives);
  list_pairs();
  Constraints kept = inquiry_.background;
  for (std::uint32_t cell = 0; cell < worked_.cell_count(); ++cell) {
    if (!worked_.is_held(std::array{cell}))
      kept.forbidden.push_back(worked_.conjunction_of({cell}));
  }
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (cause.presumed || cause.is_a_relation() || cause.likeliest().conditions.size() > 2)
      kept.forbidden.push_back(cause.likeliest());
  }
  std::set<Combination> refused;
  for (const RefusedCase& each : inquiry_.cases.refusals) {
    if (classify(kept, each.instance) == Label::kPositive)
      refused.insert(novelty_of(each.instance).cells);
  }
  solver_.emplace(inquiry_.schema, kept, inquiry_.context.checkpoint);
  for (const Combination& cells : refused) {
    if (!cells.empty()) solver_->forbid(worked_.conjunction_of(cells));
  }
}

double Coincidences::surprises() const {
  return inquiry_.causes.by_messages(tuning::kSurprisesInCoincidences);
}

/// Of a few cases with `pair`, each near a positive with one of its values.
std::optional<Coincidences::Candidate> Coincidences::least_novel_with(const Combination& pair) {
  std::optional<Candidate> best;
  for (std::size_t i = 0; i < tuning::kBases; ++i) {
    const Instance& base = inquiry_.positive_near(std::span(pair).subspan(i % 2, 1), worked_);
    std::optional<Instance> found = solver_->find_near(base, worked_.conjunction_of(pair));
    if (!found) break;
    Novelty novelty = novelty_of(*found);
    if (inquiry_.is_new(*found) && (!best || novelty.pairs < best->novelty.pairs))
      best = {std::move(*found), std::move(novelty)};
  }
  return best;
}

double Coincidences::gain(double /*least*/) {
  while (!due_ && !open_.empty()) {
    auto pair = open_.extract(open_.begin());
    std::optional<Candidate> candidate = least_novel_with(pair.mapped());
    if (!candidate) continue;
    pair.key() = candidate->novelty.pairs;
    if (open_.empty() || pair.key() <= open_.begin()->first) due_ = std::move(candidate);
    open_.insert(std::move(pair));
  }
  return due_ ? tuning::kChanceOfACoincidence / std::pow(due_->novelty.pairs, 2) : 0;
}

std::optional<Instance> Coincidences::next() {
  Candidate asked = *std::exchange(due_, std::nullopt);
  solver_->forbid(worked_.conjunction_of(asked.novelty.cells));  // A yes ends the turn anyway.
  return std::move(asked.instance);
}

}  // namespace querist::constraints
