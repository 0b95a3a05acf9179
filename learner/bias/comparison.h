#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/logic/concepts/version_space/classifier.h"
#include "querist/logic/table.h"

namespace querist {

/// What one learner makes of some instances.
struct BiasedView {
  std::string learner;
  std::string assumption;     ///< One sentence.
  bool is_consistent = true;  ///< If not, the examples refute the assumption, and it has no votes.
  std::vector<Vote> votes;
};

/// The views of the rote learner, of candidate elimination without a bias and in `language`, and of
/// Find-S, each trained on `examples`: from the weakest bias to the strongest.
std::vector<BiasedView> compare_biases(const Table& examples, Language language,
                                       const std::vector<Example>& instances);

/// Up to `most` instances that `examples` do not label: all of them if there are no more, and else
/// random ones near the examples, where the learners differ most.
std::vector<Example> unseen_instances(const Table& examples, std::size_t most, std::uint64_t seed);

}  // namespace querist
