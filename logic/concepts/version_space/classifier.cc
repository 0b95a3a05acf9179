#include "querist/logic/concepts/version_space/classifier.h"

#include <algorithm>

#include "querist/logic/error.h"

namespace querist {
namespace {

constexpr std::uint64_t kMostWork = VersionSpace::kWork * 10;
constexpr std::uint64_t kWorkForAll = VersionSpace::kWork * 100;

// Positives whose least generalisation is `specific`.
std::vector<Fact> positives_spanning(const Conjunction& specific, const Schema& schema) {
  std::vector<std::vector<Value>> rows(1, std::vector<Value>(schema.size(), kUnknownValue));
  for (const auto& [feature, allowed] : specific.conditions) {
    const std::vector<Value> values =
        schema[feature].is_ordered() ? std::vector{allowed.min(), allowed.max()} : allowed.values();
    while (rows.size() < values.size()) rows.push_back(rows.back());
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i][feature] = values[i % values.size()];
  }
  std::vector<Fact> facts;
  for (std::vector<Value>& row : rows) facts.push_back({Instance(std::move(row)), true, true});
  return facts;
}

Vote unanimous(Label label) { return {label, label == Label::kPositive ? 1.0 : 0.0}; }

}  // namespace

Classifier::Classifier(const Result& result, std::size_t instances)
    : work_(std::clamp(kWorkForAll / (instances + 1), VersionSpace::kWork / 100, kMostWork)) {
  if (result.status == Status::kInconsistent) {
    throw InputError("the result is inconsistent, so no hypothesis is left to classify by");
  }
  const auto* findings = std::get_if<ConceptFindings>(&result.findings);
  if (findings != nullptr && findings->language == Language::kUnbiased) {
    for (const Instance& instance : findings->positives) memory_[instance] = Label::kPositive;
    for (const Instance& instance : findings->negatives) memory_[instance] = Label::kNegative;
    std::erase_if(memory_, [](const auto& entry) { return !entry.first.is_complete(); });
    // Adding or removing an unseen instance pairs off the concepts that fit.
    if (findings->voters == Voters::kAll) unseen_share_ = 0.5;
  } else if (findings == nullptr || findings->voters == Voters::kSpecific ||
             result.status == Status::kExact) {
    sole_hypothesis_ = hypothesis_of(result);
    if (const auto* constraints = std::get_if<Constraints>(&*sole_hypothesis_)) {
      schema_ = result.schema;
      assessor_.emplace(*constraints, schema_, 0);
    }
  } else {
    rebuild_space(result.schema, *findings);
  }
}

void Classifier::rebuild_space(const Schema& schema, const ConceptFindings& findings) {
  space_.emplace(schema, findings.language, findings.tolerance);
  if (findings.positives.empty() && findings.tolerance == 0 && findings.specific &&
      !findings.specific->empty) {
    space_->add({}, positives_spanning(*findings.specific, schema));
  }
  std::vector<Fact> answers;
  for (const Instance& instance : findings.positives) answers.push_back({instance, true});
  for (const Instance& instance : findings.negatives) answers.push_back({instance, false});
  space_->add(answers);
  if (space_->is_empty()) throw InputError("no hypothesis fits the examples that the result lists");
  voters_ = space_->size(kMostWork);
}

Label Classifier::label(const Instance& instance) const {
  if (assessor_) return assessor_->assess(instance).label();
  if (sole_hypothesis_) return classify(*sole_hypothesis_, instance);
  if (!space_) {
    const auto seen = memory_.find(instance);
    return seen != memory_.end() ? seen->second : Label::kUnknown;
  }
  // Where hypotheses were let go, the agreement of the others proves nothing.
  return space_->was_cut() ? Label::kUnknown : space_->classify(instance);
}

Vote Classifier::vote(const Instance& instance) const {
  const Label label = this->label(instance);
  if (!space_) {
    if (label != Label::kUnknown) return unanimous(label);
    return {.share = instance.is_complete() ? unseen_share_ : std::nullopt};
  }
  if (label != Label::kUnknown) {
    Vote vote = unanimous(label);
    vote.yes = label == Label::kPositive ? *voters_ : Count{};
    return vote;
  }
  Count yes = space_->support({instance, true, true}, work_);
  if (yes.value > voters_->value) yes.value = voters_->value;
  return {label, share_of(yes.value, voters_->value), yes, yes.is_estimate || voters_->is_estimate};
}

}  // namespace querist
