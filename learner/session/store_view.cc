#include "querist/learner/session/store_view.h"

#include <utility>

#include "querist/learner/session/store_cells.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/error.h"
#include "querist/logic/form.h"

namespace querist {
namespace {

/// Starts the cell of an instance that has no declared values, such as what two rows share.
constexpr std::string_view kAttributesMark = "attributes ";

/// Constraints that allow just the sets of attributes of the instances which these allow.
std::optional<Constraints> exactly_scaled(const Constraints& constraints, const Scaling& scaling) {
  if (!scaling.is_lossless()) return std::nullopt;
  try {
    Constraints scaled = scaling.encode(constraints);
    const Schema& attributes = scaling.attributes();
    for (Conjunction& never :
         constraints_of(scaling.background(), attributes, attributes).forbidden) {
      scaled.forbidden.push_back(std::move(never));
    }
    return scaled;
  } catch (const InputError&) {
    return std::nullopt;  // There would be too many, which is no fault of the store.
  }
}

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
    : features_(declared_features(header)), shows_attributes_(!header.declared.empty()) {
  if (shows_attributes_) scaling_ = Scaling::named(features_, header.schema);
}

std::string StoreView::cell_of(const Instance& instance) const {
  if (!shows_attributes_) return cells::write(instance);
  const std::optional<Instance> values = scaling_->decode_exactly(instance);
  return values ? cells::write(*values) : std::string(kAttributesMark) + cells::write(instance);
}

std::string StoreView::hypothesis_cell_of(const Answer& answer) const {
  if (!answer.hypothesis || (shows_attributes_ && answer.constraints() != nullptr)) return "";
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
  answer.hypothesis = constraints_of(HornTheory{std::move(rule)}, attributes(), features_);
}

void StoreView::read_hypothesis(std::string_view cell, Answer& answer) const {
  const bool is_about_attributes = scaling_ && cells::holds_rules(cell);
  const Schema& schema = is_about_attributes ? attributes() : features_;
  Hypothesis stored = cells::read_hypothesis(cell, schema);
  if (is_about_attributes == shows_attributes_) {
    answer.hypothesis = std::move(stored);
    return;
  }
  std::optional<Constraints> shown =
      constraints_of(stored, schema, is_about_attributes ? features_ : Schema());
  if (shows_attributes_) shown = exactly_scaled(*shown, *scaling_);
  if (!shown) return;
  answer.hypothesis = std::move(*shown);
  // A digest that is the hypothesis's own says that the question excused no negative.
  if (answer.digest == digest_of(stored)) answer.digest = digest_of(*answer.hypothesis);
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
