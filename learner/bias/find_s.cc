#include "querist/learner/bias/find_s.h"

#include <fmt/core.h>

#include "querist/learner/elimination/findings.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace {

class FindS final : public Learner {
 public:
  FindS(Context& context, Language language) : context_(context), space_(context.schema, language) {
    if (context.equivalence != nullptr && !context.equivalence_is_derived)
      judge_ = context.equivalence;
    if (context.membership != nullptr && context.pool.empty() && judge_ == nullptr &&
        context.examples.empty()) {
      throw InputError(
          fmt::format("Find-S chooses no instances of its own: give it {}, a {} or an equivalence "
                      "oracle, or use candidate-elimination",
                      setting_names().examples, setting_names().pool));
    }
  }

  void run() override {
    for (const Rule& rule : context_.certain_rules) space_.add(facts_of(rule));
    catch_up();
    for (const Example& row : context_.pool) {
      if (context_.membership == nullptr || space_.is_empty()) break;
      if (classify(specific(), row.instance) == Label::kPositive) continue;
      (void)context_.ask(row.instance);
      catch_up();
    }
    while (judge_ != nullptr && !space_.is_empty() && judgement_.verdict == Verdict::kRefuted) {
      judgement_ = judge_->check(specific(), {}, {});
      catch_up();
    }
    if (space_.is_empty()) {
      conflict_ = minimal_conflict(context_.schema, space_.language(),
                                   std::vector(context_.examples.begin(), context_.examples.end()),
                                   context_.certain_rules);
      context_.recheck(conflict_.examples, conflict_.rules);
    }
    is_finished_ = true;
  }

  [[nodiscard]] Result result() const override {
    Result result{.learner = "find-s", .status = Status::kUndetermined};
    const Count size = space_.size();
    ConceptFindings findings{.language = space_.language(),
                             .specific = space_.specific(),
                             .general_truncated = !space_.is_empty(),
                             .version_space_size = size.value.get_str(),
                             .size_is_estimate = size.is_estimate,
                             .voters = Voters::kSpecific};
    if (space_.is_empty()) {
      result.status = Status::kInconsistent;
      result.conflict = conflict_.examples;
      result.conflict_rules = conflict_.rules;
    } else if (judgement_.verdict == Verdict::kHolds) {
      result.status = Status::kExact;
      result.guarantee = judgement_.guarantee.value_or(
          Guarantee{GuaranteeKind::kProved, {}, "The oracle certified this concept."});
      findings = {space_.language(), specific(), {specific()}, false, "1"};
    } else if (judgement_.verdict == Verdict::kNoneFound) {
      result.status = Status::kApproximate;
      result.guarantee = judgement_.guarantee.value_or(
          Guarantee{GuaranteeKind::kTested, {}, "The oracle found no counterexample."});
    } else {
      result.guarantee.assumes = {elimination::assumption_of(space_.language()),
                                  "whatever the positives do not force is negative"};
      result.notes.emplace_back("Find-S keeps no G, so it cannot tell whether S is the target.");
    }
    if (!is_finished_) result.status = Status::kStopped;
    result.findings = std::move(findings);
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override {
    return {"S: " + to_text(specific(), context_.schema)};
  }

  [[nodiscard]] std::string progress() const override {
    return space_.has_positive() ? counted(specific().conditions.size(), "condition")
                                 : "no positive";
  }

 private:
  [[nodiscard]] Conjunction specific() const {
    return space_.specific().value_or(Conjunction::nothing());
  }

  // Negatives never move S. They are kept only to notice that it has come to cover one.
  void catch_up() {
    const std::vector<Example> fresh(context_.examples.begin() + static_cast<std::ptrdiff_t>(read_),
                                     context_.examples.end());
    if (context_.explain && read_ == 0) explain(fresh);
    read_ += fresh.size();
    space_.add(facts_of(fresh));
  }

  void explain(std::span<const Example> examples) const {
    VersionSpace positives(context_.schema, space_.language());
    for (const Example& example : examples) {
      if (example.label != Label::kPositive) continue;
      const std::optional<Conjunction> before = positives.specific();
      positives.add({example.instance, true});
      if (positives.specific() == before) continue;
      context_.explain(fmt::format("The positive {} widens S to {}.",
                                   to_text(example.instance, context_.schema),
                                   to_text(*positives.specific(), context_.schema)));
    }
  }

  Context& context_;
  VersionSpace space_;
  EquivalenceOracle* judge_ = nullptr;
  Judgement judgement_{.verdict = Verdict::kRefuted};
  Conflict conflict_;
  std::size_t read_ = 0;
  bool is_finished_ = false;
};

}  // namespace

std::unique_ptr<Learner> find_s(Context& context, Language language) {
  return std::make_unique<FindS>(context, language);
}

}  // namespace querist
