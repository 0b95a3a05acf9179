#include "querist/learner/session/store_view.h"

#include <utility>

#include "querist/learner/session/store_cells.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/digest.h"
#include "querist/logic/error.h"
#include "querist/logic/form.h"

namespace querist {
namespace {

/// Starts the cell of an instance that has no declared values, such as what two rows share.
constexpr std::string_view kAttributesMark = "attributes ";

}  // namespace

StoreView::StoreView(Schema features, const Schema& attributes, Terms terms)
    : features_(std::move(features)),
      shows_attributes_(terms == Terms::kAttributes && !attributes.empty()) {
  if (attributes.empty()) return;
  try {
    scaling_ = Scaling::named(features_, attributes);
  } catch (const InputError& error) {
    throw cells::BadCell(error.what());
  }
}

StoreView::StoreView(const StoreHeader& header)
    : features_(header.declared.empty() ? header.schema : header.declared),
      shows_attributes_(!header.declared.empty()) {
  if (shows_attributes_) scaling_ = Scaling::named(features_, header.schema);
}

std::string StoreView::cell_of(const Instance& instance) const {
  if (!shows_attributes_) return cells::write(instance);
  const std::optional<Instance> values = scaling_->decode_exactly(instance);
  return values ? cells::write(*values) : std::string(kAttributesMark) + cells::write(instance);
}

std::string StoreView::hypothesis_cell_of(const Answer& answer) const {
  if (answer.constraints && !shows_attributes_) return cells::write(*answer.constraints);
  if (!answer.hypothesis) return "";
  return shows_attributes_ ? cells::write(rules_of(*answer.hypothesis, attributes()))
                           : cells::write(*answer.hypothesis);
}

std::optional<Instance> StoreView::instance_in(std::string_view cell) const {
  if (scaling_ && cell.starts_with(kAttributesMark)) {
    Instance scaled = cells::read_instance(cell.substr(kAttributesMark.size()), attributes());
    return shows_attributes_ ? std::optional(std::move(scaled)) : std::nullopt;
  }
  Instance values = cells::read_instance(cell, features_);
  return shows_attributes_ ? scaling_->encode(values) : std::move(values);
}

void StoreView::read_rule(std::string_view cell, Answer& answer) const {
  Rule rule = cells::read_rule(cell, attributes());
  if (!scaling_ || shows_attributes_) {
    answer.rule = std::move(rule);
    return;
  }
  answer.constraints = constraints_of(HornTheory{std::move(rule)}, attributes(), features_);
}

void StoreView::read_hypothesis(std::string_view cell, Answer& answer) const {
  if (cells::holds_constraints(cell)) {
    if (!shows_attributes_) answer.constraints = cells::read_constraints(cell, features_);
    return;
  }
  const bool is_about_attributes = scaling_ && cells::holds_rules(cell);
  Hypothesis hypothesis =
      cells::read_hypothesis(cell, is_about_attributes ? attributes() : features_);
  if (is_about_attributes == shows_attributes_) {
    answer.hypothesis = std::move(hypothesis);
  } else if (is_about_attributes) {
    answer.constraints = constraints_of(hypothesis, attributes(), features_);
    // A digest that is the hypothesis's own says that the question excused no negative.
    if (answer.digest == digest_of(hypothesis)) answer.digest = digest_of(*answer.constraints);
  }
}

void StoreView::translate_background(StoreContents& contents) const {
  if (!scaling_) return;
  if (shows_attributes_) {
    contents.background_constraints = scaling_->encode(contents.background_constraints);
    return;
  }
  const Constraints rules =
      constraints_of(std::exchange(contents.background, {}), attributes(), features_);
  std::vector<Conjunction>& forbidden = contents.background_constraints.forbidden;
  forbidden.insert(forbidden.end(), rules.forbidden.begin(), rules.forbidden.end());
}

}  // namespace querist
