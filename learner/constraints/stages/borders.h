#pragma once

#include <map>
#include <vector>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Asks cases with extreme numbers that break just one constraint, most of them barely. A yes shows
/// a limit that is too tight, or a guard or a relation that the constraint lacks.
class Borders final : public Generator {
 public:
  explicit Borders(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "trying cases just over a limit"; }

 private:
  struct Progress {
    std::vector<Instance> asked;
    bool is_exhausted = false;
  };

  std::optional<Instance> question_for(const Cause& cause, Progress& progress);

  Inquiry& inquiry_;
  std::map<Conjunction, Progress> progress_;
};

}  // namespace querist::constraints
