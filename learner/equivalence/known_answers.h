#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "querist/learner/learner.h"
#include "querist/logic/basis/columns.h"

namespace querist::tester {

/// An index of a context's examples. All of it was given or asked; none of it is deduced.
class KnownAnswers {
 public:
  explicit KnownAnswers(Context& context) : context_(context), columns_(context.schema.size()) {}

  /// Takes in the examples that have arrived since the last call.
  void refresh();
  /// Asks one batch of distinct instances.
  void ask(std::span<const Instance> instances);

  /// Null where `instance` has not been asked about.
  [[nodiscard]] const Example* find(const Instance& instance) const;
  [[nodiscard]] std::size_t size() const { return known_.size(); }
  /// Over a Boolean schema, the positives that have no unknown value.
  [[nodiscard]] const std::vector<AttributeSet>& positives() const { return positives_; }
  [[nodiscard]] bool has_positive() const { return has_positive_; }
  [[nodiscard]] bool is_intersection_of_positives(const AttributeSet& x) const {
    return columns_.close(x) == x;
  }
  [[nodiscard]] const Context& context() const { return context_; }

 private:
  Context& context_;
  std::size_t indexed_ = 0;
  std::unordered_map<Instance, const Example*> known_;
  std::vector<AttributeSet> positives_;
  Columns columns_;  // Of those.
  bool has_positive_ = false;
};

}  // namespace querist::tester
