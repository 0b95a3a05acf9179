#include "querist/dialogue/plain_rules.h"

#include <algorithm>
#include <unordered_map>

#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// None where no way to fill in the unknown values obeys the rules.
std::optional<Instance> with_forced_values(const Instance& said, const ClosureIndex& certain) {
  const PositiveBounds bounds = PositiveBounds::of(said);
  const auto fitting = [&](const AttributeSet& attributes) {
    std::optional<AttributeSet> least = certain.close(attributes);
    return least && least->is_subset_of(bounds.possible) ? least : std::nullopt;
  };
  const std::optional<AttributeSet> least = fitting(bounds.certain);
  if (!least) return std::nullopt;
  std::vector<Value> values = said.values();
  for (const std::size_t unknown : said.unknown_features()) {
    if (least->contains(unknown)) {
      values[unknown] = 1;
    } else if (!fitting(least->with(unknown))) {
      values[unknown] = 0;
    }
  }
  return Instance(std::move(values));
}

AttributeSet without_implied_members(AttributeSet attributes, const ClosureIndex& certain) {
  for (const std::size_t member : attributes.members()) {
    const AttributeSet others = attributes.without(member);
    const std::optional<AttributeSet> implied = certain.close(others);
    if (implied && implied->contains(member)) attributes = others;
  }
  return attributes;
}

/// As many of the conclusions as can hold together. With none, the rule can only mean "never".
Rule plain_part_of(const Rule& rule, const ClosureIndex& certain) {
  AttributeSet together = *certain.close(rule.premise);
  const AttributeSet open = rule.conclusion - together;
  for (const std::size_t conclusion : open) {
    if (auto more = certain.close(together.with(conclusion))) together = std::move(*more);
  }
  const AttributeSet premise = without_implied_members(rule.premise, certain);
  if (together.intersects(open)) return {premise, together & open};
  // An empty premise would read as a request for any example.
  return Rule::forbidding(premise.empty() ? rule.premise : premise);
}

class PlainRules final : public ImplicationOracle {
 public:
  PlainRules(Context& context, const HornTheory& background)
      : context_(context),
        background_(context.schema.size(), background),
        asked_(*context.implication),
        recheck_(context.recheck) {
    context.implication = this;
    context.recheck = [this](std::span<const Example> examples, const HornTheory& rules) {
      recheck_as_said(examples, rules);
    };
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    for (bool has_asked = false;; has_asked = true) {
      const ClosureIndex certain(context_.schema.size(), context_.certain_rules);
      const bool holds = certain.entails(rule);
      std::optional<Example> known = holds ? std::nullopt : known_counterexample(rule, certain);
      if (holds || known) {
        if (!has_asked) ++context_.deduced;
        return {holds ? Verdict::kHolds : Verdict::kRefuted, std::move(known)};
      }
      Rule plain = plain_part_of(rule, certain);
      // "At least 4" reads the same with "at least 3" as without, so it must be the same question.
      plain.conclusion = without_implied_members(plain.conclusion, background_);
      Judgement judgement = asked_.confirm(plain, request);
      if (judgement.counterexample) {
        judgement.counterexample = for_learner(*judgement.counterexample, certain);
      }
      if (judgement.verdict != Verdict::kHolds) return judgement;
    }
  }

 private:
  Example for_learner(Example example, const ClosureIndex& certain) {
    const Instance said = example.instance;
    example.instance = with_forced_values(said, certain).value_or(said);
    as_said_.insert_or_assign(example.instance, said);
    return example;
  }

  std::optional<Example> known_counterexample(const Rule& rule, const ClosureIndex& certain) {
    for (const Example& example : context_.examples) {
      if (example.label != Label::kPositive || example.instance.is_complete()) continue;
      const std::optional<AttributeSet> least = certain.close(example.instance.true_attributes());
      if (!least || !rule.premise.is_subset_of(*least)) continue;
      Example filled = for_learner(example, certain);
      if (classify(rule, filled.instance) == Label::kNegative) return filled;
    }
    return std::nullopt;
  }

  /// The learner has other examples and rules than the log, so the clash is traced afresh.
  void recheck_as_said(std::span<const Example> examples, const HornTheory& rules) {
    std::vector<Example> said(examples.begin(), examples.end());
    for (Example& example : said) {
      const auto found = as_said_.find(example.instance);
      if (example.label == Label::kPositive && found != as_said_.end()) {
        example.instance = found->second;
      }
    }
    if (rules.empty() || said.size() != 1 || said.front().label != Label::kPositive) {
      recheck_(said, rules);
      return;
    }
    ClosureIndex needed(context_.schema.size(), context_.certain_rules);
    HornTheory clashing;
    for (std::size_t place = 0; place < needed.rules().size(); ++place) {
      needed.set_enabled(place, false);
      if (!with_forced_values(said.front().instance, needed)) continue;
      needed.set_enabled(place, true);
      clashing.push_back(needed.rules()[place]);
    }
    recheck_(said, with_forced_values(said.front().instance, needed) ? rules : clashing);
  }

  Context& context_;
  ClosureIndex background_;
  ImplicationOracle& asked_;
  std::function<void(std::span<const Example>, const HornTheory&)> recheck_;
  std::unordered_map<Instance, Instance> as_said_;
};

class LearnerWithPlainRules final : public Learner {
 public:
  LearnerWithPlainRules(Context& context, const LearnerFactory& make, const HornTheory& background)
      : plain_rules_(context, background), learner_(make(context)) {}

  void run() override { learner_->run(); }
  [[nodiscard]] Result result() const override { return learner_->result(); }
  [[nodiscard]] std::vector<std::string> outline() const override { return learner_->outline(); }
  [[nodiscard]] std::string progress() const override { return learner_->progress(); }

 private:
  PlainRules plain_rules_;
  std::unique_ptr<Learner> learner_;
};

}  // namespace

LearnerFactory with_plain_rules(LearnerFactory learner, HornTheory background) {
  return [make = std::move(learner),
          given = std::move(background)](Context& context) -> std::unique_ptr<Learner> {
    if (context.implication == nullptr) return make(context);
    return std::make_unique<LearnerWithPlainRules>(context, make, given);
  };
}

}  // namespace querist
