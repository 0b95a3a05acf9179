#include "querist/bench/targets/test_set.h"

#include <algorithm>

#include "querist/logic/constraints/solver.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

constexpr std::size_t kTestPairs = 250;

std::optional<Instance> draw_model(const ClosureIndex& rules, std::size_t size, Random& random) {
  constexpr std::uint64_t kMostSeeds = 64;
  auto model = rules.close(AttributeSet(size));
  if (!model) return std::nullopt;
  for (std::uint64_t left = random.below(std::min(size, kMostSeeds) + 1); left > 0; --left) {
    const auto larger = rules.close(model->with(random.below(size)));
    if (larger && larger->count() < size) model = larger;  // All true would swallow the rest.
  }
  return Instance(*model);
}

class PositiveSource {
 public:
  explicit PositiveSource(const KnownTarget& target) : target_(target) {
    if (!target.hypothesis) {
      solver_.emplace(target.schema, target.constraints);
    } else if (const auto* rules = std::get_if<HornTheory>(&*target.hypothesis)) {
      rules_.emplace(target.schema.size(), *rules);
    }
  }

  std::optional<Instance> draw(Random& random) {
    if (solver_) return solver_->find_near(random_member({}, target_.schema, random));
    if (rules_) return draw_model(*rules_, target_.schema.size(), random);
    const auto& conjunction = std::get<Conjunction>(*target_.hypothesis);
    if (conjunction.empty) return std::nullopt;
    return random_member(conjunction, target_.schema, random);
  }

 private:
  const KnownTarget& target_;
  std::optional<ConstraintSolver> solver_;
  std::optional<ClosureIndex> rules_;
};

std::vector<Example> test_rows(std::vector<Example> rows, Random& random) {
  random.shuffle(rows);
  std::vector<Example> kept;
  for (const Label label : {Label::kPositive, Label::kNegative}) {
    std::size_t left = kTestPairs;
    for (const Example& row : rows) {
      if (row.label != label || left == 0) continue;
      kept.push_back(row);
      --left;
    }
  }
  return kept;
}

}  // namespace

std::optional<Instance> draw_positive(const KnownTarget& target, Random& random) {
  return PositiveSource(target).draw(random);
}

TestSet::TestSet(const KnownTarget& target, std::uint64_t seed) {
  Random random(mix(seed, kTestPairs));
  if (target.is_labelled_table()) {
    examples_ = test_rows(target.rows, random);
    return;
  }
  const Schema& schema = target.schema;
  PositiveSource positives(target);
  for (std::size_t pair = 0; pair < kTestPairs && !schema.empty(); ++pair) {
    const auto positive = positives.draw(random);
    if (positive) examples_.push_back({*positive, Label::kPositive});
    Instance walker = positive ? *positive : random_member({}, schema, random);
    for (std::size_t step = 0; step < 4 * schema.size(); ++step) {
      const std::size_t feature = random.below(schema.size());
      walker = walker.with(feature, random.between(schema[feature].min, schema[feature].max));
      if (classify(target.constraints, walker) == Label::kPositive) continue;
      examples_.push_back({walker, Label::kNegative});
      break;
    }
  }
}

double TestSet::error_of(const Constraints& hypothesis) const {
  const auto wrong = std::ranges::count_if(examples_, [&](const Example& example) {
    return classify(hypothesis, example.instance) != example.label;
  });
  return wrong == 0 ? 0 : static_cast<double>(wrong) / static_cast<double>(examples_.size());
}

}  // namespace querist
