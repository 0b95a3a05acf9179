#pragma once

#include <set>

#include "querist/learner/constraints/inquiry.h"

namespace querist {

/// For each constraint of an earlier result, asks one instance that breaks it and no other.
class Confirmations final : public QuestionSource {
 public:
  explicit Confirmations(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override {
    for (const auto& [id, cause] : inquiry_.causes.all()) {
      if (!cause.presumed || !cause.refusals.empty() || !asked_.insert(id).second) continue;
      const Instance wanted =
          cause.presumed->example.value_or(random_instance(inquiry_.schema, inquiry_.random));
      auto question = inquiry_.working.solver().find_near(wanted, cause.likeliest(),
                                                          inquiry_.working.all_but(id));
      if (question && inquiry_.is_new(*question)) return question;
    }
    return std::nullopt;
  }
  [[nodiscard]] std::string purpose() const override {
    return "checking that each constraint still holds";
  }

 private:
  Inquiry& inquiry_;
  std::set<Causes::Id> asked_;
};

}  // namespace querist
