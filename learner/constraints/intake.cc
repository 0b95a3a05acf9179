#include "querist/learner/constraints/intake.h"

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

void Intake::take(const Example& example) {
  const auto known = inquiry_.cases.labels.find(example.instance);
  const Label before = known != inquiry_.cases.labels.end() ? known->second : Label::kUnknown;
  if (before != Label::kUnknown && (example.label == before || example.label == Label::kUnknown))
    return;
  std::vector<Example> clash;
  if (before != Label::kUnknown) {
    clash = {*std::ranges::find_if(inquiry_.context.examples,
                                   [&](const Example& each) {
                                     return each.label == before &&
                                            each.instance == example.instance;
                                   }),
             example};
  } else if (example.label == Label::kPositive &&
             classify(inquiry_.background, example.instance) == Label::kNegative) {
    clash = {example};
  }
  if (clash.empty()) return inquiry_.cases.add(example);
  inquiry_.context.recheck(clash, {});
  throw Contradiction{clash};
}

/// With nobody to ask, the constraints should agree with some way to fill each example in. So a gap
/// takes the value of the nearest complete example with the same label.
void Intake::take_incomplete(std::vector<Example> examples) {
  const Context& context = inquiry_.context;
  const bool can_ask = context.membership != nullptr || context.constraint_equivalence != nullptr;
  for (Example& example : examples) {
    if (can_ask || example.label == Label::kUnknown) {
      ++left_out_;
      continue;
    }
    context.checkpoint();
    std::vector<Value> values = example.instance.values();
    for (const std::size_t gap : example.instance.unknown_features()) {
      const auto distance_to = [&](const Example& other) {
        std::size_t distance = other.label == example.label ? 0 : values.size();
        for (std::size_t i = 0; i < values.size(); ++i)
          distance += other.instance[i] != values[i] ? 1 : 0;
        return std::pair(other.instance[gap] == kUnknownValue, distance);
      };
      const std::size_t looked_at = std::min(context.examples.size(), tuning::kMostNeighbours);
      const auto first = context.examples.begin();
      const Example& nearest = *std::ranges::min_element(
          first, first + static_cast<std::ptrdiff_t>(looked_at), {}, distance_to);
      values[gap] = std::max(nearest.instance[gap], inquiry_.schema[gap].min);
    }
    example.instance = Instance(std::move(values));
    const bool is_free = !inquiry_.cases.labels.contains(example.instance) &&
                         classify(inquiry_.background, example.instance) == Label::kPositive;
    if (is_free) inquiry_.cases.add(example);
    inquiry_.has_guessed_values = true;
  }
}

void Intake::catch_up() {
  std::vector<Example> incomplete;
  for (const auto& examples = inquiry_.context.examples; taken_ < examples.size(); ++taken_) {
    if (examples[taken_].instance.is_complete()) {
      take(examples[taken_]);
    } else {
      incomplete.push_back(examples[taken_]);
    }
  }
  take_incomplete(std::move(incomplete));
  if (!inquiry_.cases.positives.empty()) {
    for (const MessageKinds::Kind kind : inquiry_.cases.amounts.fit()) inquiry_.causes.reopen(kind);
    formulas_.renew();
    inquiry_.causes.catch_up();
    while (formulas_.replace_steps()) {
    }
  }
  inquiry_.working.catch_up();
}

void Intake::settle() {
  constexpr int kRounds = 4;
  for (int round = 0; round < kRounds && !inquiry_.cases.numbers.features.empty(); ++round) {
    inquiry_.causes.release_shared_refusals();
    formulas_.try_again();
    catch_up();
  }
}

void Intake::repeat_lone_refusals() {
  std::vector<Example> doubted;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (cause.refusals.size() == 1 &&
        cause.likeliest().conditions.size() >= tuning::kSuspiciousLength) {
      doubted.push_back(
          {inquiry_.cases.refusals[cause.refusals.front()].instance, Label::kNegative});
    }
  }
  if (!doubted.empty()) inquiry_.context.recheck(doubted, {});
}

void Intake::suspect_flakes() {
  if (inquiry_.causes.all().size() < tuning::kCausesToSuspectFlakes << suspicions_) return;
  ++suspicions_;
  std::vector<std::pair<std::size_t, std::size_t>> longest;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    const std::size_t length = cause.likeliest().conditions.size();
    if (length > 2 && !cause.refusals.empty()) longest.emplace_back(length, cause.refusals.front());
  }
  std::ranges::sort(longest, std::greater());
  longest.resize(std::min(longest.size(), tuning::kFlakesSuspected));
  std::vector<Example> doubted;
  for (const auto& [length, refusal] : longest)
    doubted.push_back({inquiry_.cases.refusals[refusal].instance, Label::kNegative});
  if (!doubted.empty()) inquiry_.context.recheck(doubted, {});
}

}  // namespace querist::constraints
