#include "querist/learner/session/result_so_far.h"

#include "querist/learner/session/answer_log.h"

namespace querist {

Result result_so_far(const StoreContents& contents, const LearnerFactory& learner) {
  SessionSetup setup{.schema = contents.header.schema,
                     .concept_name = contents.header.concept_name,
                     .learner = learner,
                     .examples = labelled_examples(contents),
                     .background = contents.background};
  for (const Answer& answer : contents.answers) {
    if (answer.is_retracted || answer.verdict != Verdict::kHolds) continue;
    const auto* rules = answer.hypothesis ? std::get_if<HornTheory>(&*answer.hypothesis) : nullptr;
    if (rules != nullptr)
      setup.background.insert(setup.background.end(), rules->begin(), rules->end());
    if (answer.rule) setup.background.push_back(*answer.rule);
  }
  Result result = Session(std::move(setup)).run();
  result.queries = {.total = AnswerLog(contents.answers).asked()};
  return result;
}

}  // namespace querist
