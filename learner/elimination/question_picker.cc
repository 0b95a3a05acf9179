#include "querist/learner/elimination/question_picker.h"

#include "querist/learner/elimination/endgame.h"
#include "querist/learner/elimination/first_positive.h"
#include "querist/learner/elimination/halving.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kPoolCandidates = 256;
constexpr std::size_t kDrawnCandidates = 32;

// A random instance that `inside` covers and `outside` does not, if there is one.
std::optional<Instance> draw_difference(const Conjunction& inside, const Conjunction& outside,
                                        const Schema& schema, Random& random) {
  if (subsumes(outside, inside)) return std::nullopt;
  std::vector<Value> values;
  std::vector<Condition> escapes;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const ValueSet allowed = allowed_values(inside, i, schema);
    values.push_back(draw_from(allowed, random));
    ValueSet escape = allowed - allowed_values(outside, i, schema);
    if (!escape.empty()) escapes.push_back({i, std::move(escape)});
  }
  const Condition& escape = escapes[random.below(escapes.size())];
  values[escape.feature] = draw_from(escape.matching, random);
  return Instance(std::move(values));
}

}  // namespace

QuestionPicker::QuestionPicker(const EliminationSettings& settings,
                               const std::vector<Example>& pool, const Asked& asked,
                               std::uint64_t seed)
    : settings_(settings), asked_(asked), random_(mix(seed, 1)) {
  if (!pool.empty()) pool_.emplace(pool, asked, random_);
}

// With a tolerance, the branch that contradicts fewest answers is learned as if it were the truth,
// and is then played off against each rival until that has contradicted too many.
std::optional<Instance> QuestionPicker::pick(const TolerantSpace& space) {
  const VersionSpace& leader = space.branches().front().space;
  if (pool_ && settings_.tolerance > 0) pool_->reopen();
  if (auto question = pick_within(leader)) return question;
  if (space.branches().size() == 1) return std::nullopt;
  if (pool_) {
    pool_->reopen();
    const std::vector<Instance> rows = pool_->in_doubt(space, 1);
    return rows.empty() ? std::nullopt : std::optional(rows.front());
  }
  for (const auto& rival : std::span(space.branches()).subspan(1)) {
    if (auto question = pick_between(leader, rival.space)) return question;
    if (auto question = pick_within(rival.space)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> QuestionPicker::pick_within(const VersionSpace& space) {
  const bool is_random = settings_.selection == Selection::kRandom;
  if (pool_) {
    if (space.has_positive() && !is_random) {
      return pool_->most_informative(Belief(space, settings_.prior));
    }
    return best_of(pool_->in_doubt(space, is_random ? 1 : kPoolCandidates), space.schema());
  }
  if (!space.is_anchored()) {
    return best_of(possible_positives(space, asked_, is_random ? 1 : kDrawnCandidates, random_),
                   space.schema());
  }
  Phrasing phrasing(space, asked_, random_);
  if (is_random) return random_question(space, asked_, phrasing, random_);
  const Belief belief(space, settings_.prior);
  if (auto question = endgame_question(belief, phrasing)) return question;
  return halving_question(belief, phrasing);
}

std::optional<Instance> QuestionPicker::pick_between(const VersionSpace& leader,
                                                     const VersionSpace& rival) {
  const Conjunction ours = leader.specific().value_or(Conjunction::nothing());
  const Conjunction theirs = rival.specific().value_or(Conjunction::nothing());
  for (std::size_t draw = 0; draw < kDrawnCandidates; ++draw) {
    for (const auto& [inside, outside] : {std::pair(&ours, &theirs), std::pair(&theirs, &ours)}) {
      auto question = draw_difference(*inside, *outside, leader.schema(), random_);
      if (question && !asked_.contains(*question)) return question;
    }
  }
  return std::nullopt;
}

std::optional<Instance> QuestionPicker::best_of(const std::vector<Instance>& candidates,
                                                const Schema& schema) {
  if (candidates.size() == 1) return candidates.front();
  return likeliest_positive(candidates, schema, asked_, random_);
}

}  // namespace querist::elimination
