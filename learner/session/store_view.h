#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "querist/learner/session/answer_store.h"
#include "querist/logic/scaling.h"

namespace querist {

/// A store holds declared values, and rules about the attributes that a learner of rules made of
/// them. This shows all of it in terms of one or the other, and writes cells from those terms.
class StoreView {
 public:
  enum class Terms : std::uint8_t { kDeclared, kAttributes };

  /// `attributes` is empty where nothing was scaled, and then both terms are the same. Throws
  /// cells::BadCell where they are no scaling of `features`.
  StoreView(Schema features, const Schema& attributes, Terms terms);
  /// The view in which `header` was written.
  explicit StoreView(const StoreHeader& header);

  [[nodiscard]] const Schema& features() const { return features_; }
  /// What rules are about.
  [[nodiscard]] const Schema& attributes() const {
    return scaling_ ? scaling_->attributes() : features_;
  }
  [[nodiscard]] bool is_scaled() const { return scaling_.has_value(); }
  [[nodiscard]] bool shows_attributes() const { return shows_attributes_; }

  [[nodiscard]] std::string cell_of(const Instance& instance) const;
  /// What an equivalence query was about; empty where the answer does not keep that.
  [[nodiscard]] std::string hypothesis_cell_of(const Answer& answer) const;

  /// Nothing for a set of attributes that stands for no declared values, in declared terms.
  [[nodiscard]] std::optional<Instance> instance_in(std::string_view cell) const;
  /// In declared terms, a rule about attributes comes as `Answer::constraints`.
  void read_rule(std::string_view cell, Answer& answer) const;
  /// Likewise either way. It is left out where the attributes cannot say it exactly.
  void read_hypothesis(std::string_view cell, Answer& answer) const;
  /// Moves the background's rules or constraints into the view's terms.
  void translate_background(StoreContents& contents) const;

 private:
  Schema features_;
  std::optional<Scaling> scaling_;
  bool shows_attributes_ = false;
};

}  // namespace querist
