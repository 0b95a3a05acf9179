#include <algorithm>

#include "querist/learner/equivalence/assurance.h"
#include "querist/learner/equivalence/testing.h"
#include "querist/learner/session/session.h"
#include "querist/logic/form.h"

namespace querist {
namespace {

class NoPositiveListener : public SessionListener {
 public:
  void on_finish(Session& session, Result& result) override {
    const Context& context = session.context();
    auto* findings = findings_if<RuleFindings>(result);
    const bool is_guess =
        result.guarantee.kind != GuaranteeKind::kProved && result.status != Status::kInconsistent;
    if (findings == nullptr || !context.equivalence_is_derived || !is_guess ||
        context.examples.empty() ||
        std::ranges::count(context.examples, Label::kPositive, &Example::label) > 0) {
      return;
    }
    *findings = rule_findings(context.certain_rules, context.certain_rules);
    result.guarantee = tester::no_positive_guarantee(context.examples.size());
    if (result.status != Status::kStopped) result.status = Status::kUndetermined;
  }
};

}  // namespace

std::shared_ptr<SessionListener> make_no_positive_listener() {
  return std::make_shared<NoPositiveListener>();
}

}  // namespace querist
