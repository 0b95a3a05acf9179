#include "querist/logic/concepts/example_index.h"

#include <algorithm>

#include "querist/logic/error.h"

namespace querist {

ExampleIndex::ExampleIndex(Table table, Language language)
    : table_(std::move(table)),
      language_(language),
      positives_(table_.rows.size()),
      negatives_(table_.rows.size()) {
  if (language == Language::kUnbiased) {
    throw InputError("the unbiased language has no conditions to search; use a conjunctive one");
  }
  for (std::size_t row = 0; row < rows().size(); ++row) {
    if (rows()[row].label == Label::kPositive) positives_.insert(row);
    if (rows()[row].label == Label::kNegative) negatives_.insert(row);
  }
  for (std::size_t feature = 0; feature < schema().size(); ++feature) {
    cost_ += columns_.emplace_back(rows(), feature).cost();
  }
}

RowSet ExampleIndex::extent(const Conjunction& conjunction) const {
  RowSet kept = conjunction.empty ? RowSet(rows().size()) : labelled();
  for (const auto& [feature, allowed] : conjunction.conditions) {
    kept = columns_[feature].inside(std::move(kept), allowed);
  }
  return kept;
}

Cover ExampleIndex::cover(const Conjunction& conjunction) const {
  const RowSet covered = extent(conjunction);
  return {covered & positives_, covered & negatives_};
}

Conjunction ExampleIndex::lgg(const RowSet& rows) const {
  if (rows.empty()) return Conjunction::nothing();
  Conjunction least;
  for (std::size_t feature = 0; feature < schema().size(); ++feature) {
    ValueSet allowed = lgg(rows, feature);
    if (allowed.count() < schema()[feature].value_count()) {
      least.conditions.push_back({feature, std::move(allowed)});
    }
  }
  return least;
}

ValueSet ExampleIndex::lgg(const RowSet& rows, std::size_t feature) const {
  const std::vector<Value> seen = columns_[feature].values_in(rows);
  const Feature& declared = schema()[feature];
  if (seen.front() == kUnknownValue) return ValueSet::all_of(declared);
  if (declared.is_ordered() || seen.size() == 1)
    return ValueSet::between(seen.front(), seen.back());
  return language_ == Language::kConjunctions ? ValueSet::all_of(declared) : ValueSet::of(seen);
}

Conjunction ExampleIndex::abridged(const Conjunction& conjunction) const {
  // The weakest conditions go first, which tends to leave the fewest.
  std::vector<std::pair<RowSet, const Condition*>> meeting;
  for (const Condition& condition : conjunction.conditions) {
    meeting.emplace_back(columns_[condition.feature].inside(labelled(), condition.matching),
                         &condition);
  }
  std::ranges::stable_sort(meeting, std::greater{}, [](const auto& m) { return m.first.count(); });
  std::vector<RowSet> later(meeting.size() + 1, labelled());
  for (std::size_t i = meeting.size(); i-- > 0;) later[i] = later[i + 1] & meeting[i].first;
  Conjunction kept{.empty = conjunction.empty};
  RowSet so_far = labelled();
  for (std::size_t i = 0; i < meeting.size(); ++i) {
    if ((so_far & later[i + 1]) == later.front()) continue;
    so_far &= meeting[i].first;
    kept.conditions.push_back(*meeting[i].second);
  }
  std::ranges::sort(kept.conditions);
  return kept;
}

}  // namespace querist
