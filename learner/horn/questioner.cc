#include "querist/learner/horn/questioner.h"

#include <fmt/core.h>

#include "querist/learner/horn/techniques/deduction.h"
#include "querist/learner/horn/tuning.h"

namespace querist::horn {

Label Questioner::ask(const AttributeSet& x) {
  if (const auto label = deduces_ ? deduced_label(x, evidence_) : std::nullopt) {
    ++evidence_.context().deduced;
    evidence_.explain([&] {
      return fmt::format(
          fmt::runtime(*label == Label::kPositive
                           ? "No need to ask: {} is an intersection of positives, so positive."
                           : "No need to ask: {} is negative, or else a known negative would be "
                             "an intersection of positives."),
          evidence_.text(x));
    });
    return *label;
  }
  if (asked_ >= allowed_ || is_futile()) return Label::kUnknown;
  ++asked_;
  if (evidence_.certifies_rules()) return ask_by_implication(x);
  const Label label = evidence_.ask(x);
  if (label == Label::kUnknown) ++unanswered_;
  return evidence_.positives().closure(x) == x ? Label::kPositive : label;
}

bool Questioner::is_futile() const {
  const Context& context = evidence_.context();
  if (context.equivalence_is_derived || context.equivalence_is_split) return false;
  // Each answer, and each few equivalence queries, pay for one more try.
  return unanswered_ > kUnansweredOnTrust + (asked_ - unanswered_) +
                           static_cast<std::size_t>(static_cast<double>(rounds_) *
                                                    context.equivalence_cost / kRoundsPerTry);
}

void Questioner::renew_allowance() {
  ++rounds_;
  allowed_ = asked_ + (kQuestionsPerAttributeAndRound * evidence_.attributes());
}

/// Where the target is not Horn, a "no" may be for a reason that no rule can state. The envelope
/// rejects just the instances that imply something more.
Label Questioner::ask_by_implication(const AttributeSet& x) {
  for (;;) {
    const Rule rule = evidence_.positives().strongest_rule(x);
    if (is_void(rule)) return Label::kPositive;
    if (evidence_.certain().close(x) != x) return Label::kNegative;
    const Verdict verdict = evidence_.context().implication->confirm(rule, {}).verdict;
    evidence_.catch_up();
    if (verdict == Verdict::kUnknown) return Label::kUnknown;
    if (verdict != Verdict::kRefuted) return Label::kNegative;
  }
}

}  // namespace querist::horn
