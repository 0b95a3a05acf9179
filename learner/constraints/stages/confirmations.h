#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// For each constraint of an earlier result, asks a few instances that break it and no other.
/// Between them they have every value of the other features, so a new exception for one value
/// shows.
class Confirmations final : public Generator {
 public:
  explicit Confirmations(Inquiry& inquiry) : inquiry_(inquiry) {}

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "checking that each constraint still holds";
  }

 private:
  std::optional<Instance> question_on(Causes::Id id, const Cause& cause);

  Inquiry& inquiry_;
  std::map<Causes::Id, std::vector<Instance>> asked_;
  std::set<std::tuple<Causes::Id, std::size_t, Value>> given_up_;
  std::set<Causes::Id> done_;
};

}  // namespace querist::constraints
