#include "querist/logic/answer.h"

namespace querist {

std::string_view name_of(QuestionKind kind) {
  if (kind == QuestionKind::kMembership) return "membership";
  if (kind == QuestionKind::kCombination) return "combination";
  return kind == QuestionKind::kEquivalence ? "equivalence" : "implication";
}

std::string_view name_of(PutAs put_as) {
  if (put_as == PutAs::kSome) return "some";
  return put_as == PutAs::kEach ? "each" : "rule";
}

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::kHolds: return "holds";
    case Verdict::kRefuted: return "refuted";
    case Verdict::kNoneFound: return "none-found";
    case Verdict::kUnknown: break;
  }
  return "unknown";
}

}  // namespace querist
