#include "querist/dialogue/concept_sizes.h"

#include "querist/logic/form.h"
#include "querist/logic/random.h"

namespace querist {

void ConceptSizes::note(const std::deque<Answer>& log, std::string size) {
  std::uint64_t key = 0;
  for (const Answer& answer : log) {
    if (!answer.is_retracted) key = mix(key, static_cast<std::uint64_t>(answer.id));
  }
  sizes_.try_emplace(key, std::move(size));
}

std::vector<std::string> ConceptSizes::before_each(const std::vector<Answer>& history,
                                                   const std::deque<Answer>& log) {
  std::vector<std::string> sizes;
  Context context = start_;
  std::uint64_t key = 0;
  for (const Answer& answer : log) {
    if (answer.is_retracted || sizes.size() == history.size()) continue;
    if (answer.id == history[sizes.size()].id) {
      const auto [size, is_new] = sizes_.try_emplace(key);
      if (is_new) {
        const Result before = learner_(context)->result();
        size->second = findings_if<ConceptFindings>(before)->version_space_size;
      }
      sizes.push_back(size->second);
    }
    key = mix(key, static_cast<std::uint64_t>(answer.id));
    if (answer.example) context.examples.push_back(*answer.example);
  }
  return sizes;
}

}  // namespace querist
