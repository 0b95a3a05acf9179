#pragma once

#include <optional>
#include <string>

#include "querist/logic/scaling.h"

namespace querist {

/// Puts what a learner saw in terms of the features that the user declared.
class DeclaredView {
 public:
  /// `schema` and `declared` are as in a Result, and must outlive the view.
  // NOLINTNEXTLINE(google-explicit-constructor): a plain schema is its own view.
  DeclaredView(const Schema& schema, const Schema& declared = {});

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const Schema& features() const { return scaling_ ? scaling_->features() : schema_; }
  [[nodiscard]] bool is_scaled() const { return scaling_.has_value(); }
  /// Over features(), if it stands for just one instance there.
  [[nodiscard]] std::optional<Instance> values(const Instance& instance) const {
    return scaling_ ? scaling_->decode_exactly(instance) : instance;
  }
  /// In the notation of the files. An instance that stands for no declared values, as what two
  /// rows of a table share may not, keeps its attributes.
  [[nodiscard]] std::string text(const Instance& instance) const;
  /// `Cc = tcc & Debug`
  [[nodiscard]] std::string text(const AttributeSet& attributes) const;
  /// `Cc = tcc & Jobs >= 3 -> Debug`
  [[nodiscard]] std::string text(const Rule& rule) const;
  /// Whether `rule` holds of any values at all, such as `Jobs>=3 -> Jobs>=2`.
  [[nodiscard]] bool is_tautology(const Rule& rule) const;

 private:
  [[nodiscard]] Conjunction meaning(const AttributeSet& attributes) const;

  const Schema& schema_;
  std::optional<Scaling> scaling_;
};

}  // namespace querist
