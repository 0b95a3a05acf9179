#include "querist/logic/concepts/example_index.h"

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

}  // namespace querist
