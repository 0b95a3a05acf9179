#include "querist/learner/constraints/stages/doubts.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

Doubts::Doubts(Inquiry& inquiry)
    : inquiry_(inquiry),
      worked_(cells_to_cover(inquiry.schema, inquiry.working.constraints(),
                             tuning::kMostValuesCovered)),
      refused_(worked_.cells()),
      undoubted_(inquiry.background) {
  for (const Instance& positive : inquiry.cases.positives) worked_.add(positive);
  list_doubted();
  weigh();
  catch_up();
}

/// For each feature, the values that no allowed instance has.
std::vector<ValueSet> Doubts::forbidden_values() {
  std::vector<ValueSet> forbidden(inquiry_.schema.size());
  const AllowedRows allowed = inquiry_.working.allowed();
  for (std::uint32_t cell = 0; cell < worked_.cell_count(); ++cell) {
    if (worked_.is_held(std::array{cell}) ||
        allowed.solver.allows(worked_.conjunction_of({cell}), allowed.on))
      continue;
    ValueSet& values = forbidden[worked_.feature_of(cell)];
    values = values | ValueSet::merging({worked_.values_of(cell)});
  }
  return forbidden;
}

/// Without messages, what longer constraints say of a value that never worked is mere guesswork.
/// It gives way to one constraint against the value, so that an exception has only that to lift.
void Doubts::list_doubted() {
  const Causes& causes = inquiry_.causes;
  std::vector<ValueSet> forbidden(inquiry_.schema.size());
  if (causes.lacks_messages()) forbidden = forbidden_values();
  for (std::size_t feature = 0; feature < forbidden.size(); ++feature) {
    if (!forbidden[feature].empty()) doubted_.push_back({{{{feature, forbidden[feature]}}}});
  }
  const std::vector<Causes::Id> needed = inquiry_.working.irredundant();
  for (const auto& [id, cause] : causes.all()) {
    Conjunction never = cause.likeliest();
    if (cause.presumed || cause.is_a_relation()) {
      undoubted_.forbidden.push_back(std::move(never));
    } else if (!causes.lacks_a_message(cause) || std::ranges::count(needed, id) > 0) {
      for (auto& [feature, values] : never.conditions) values = values - forbidden[feature];
      never = normalised(std::move(never), inquiry_.schema);
      if (!never.empty) doubted_.push_back({std::move(never), cause.kind});
    }
  }
}

/// A declared value that never works is far more suspect than a longer constraint, and either is
/// less so where there are many like it.
void Doubts::weigh() {
  using namespace tuning;
  const auto is_on_a_value = [](const DoubtedConstraint& each) {
    return each.never.conditions.size() == 1;
  };
  const auto on_values = std::ranges::count_if(doubted_, is_on_a_value);
  const Causes& causes = inquiry_.causes;
  const double share =
      kDoubtByMessages.at(causes.lacks_messages() ? 0 : (causes.has_shared_messages() ? 1 : 2));
  for (DoubtedConstraint& each : doubted_) {
    each.tried = AttributeSet(worked_.cell_count());
    each.weight = share * kDoubtOfAConstraint;
    auto alike = std::ssize(doubted_) - on_values;
    if (is_on_a_value(each)) {
      const std::uint64_t values = each.never.conditions.front().matching.count();
      each.weight = share * kDoubtOfAValue * static_cast<double>(std::min(values, kParts));
      alike = on_values;
    }
    weight_ += each.weight /= std::pow(alike, kDilutionOfDoubt);
  }
}

void Doubts::catch_up() {
  const std::vector<RefusedCase>& refusals = inquiry_.cases.refusals;
  for (; refusals_taken_ < refusals.size(); ++refusals_taken_) {
    const RefusedCase& refusal = refusals[refusals_taken_];
    const Instance& instance = refusal.instance;
    Places broken;
    Places sounding_alike;
    for (std::uint32_t i = 0; i < doubted_.size(); ++i) {
      if (!covers(doubted_[i].never, instance)) continue;
      broken.push_back(i);
      if (Causes::sound_alike(doubted_[i].kind, refusal.kind)) sounding_alike.push_back(i);
    }
    if (broken.empty() || classify(undoubted_, instance) == Label::kNegative) continue;
    refused_.add(instance);
    const Places& blamed = blamed_.emplace_back(sounding_alike.empty() ? broken : sounding_alike);
    for (std::size_t i = 0; i < instance.size() && blamed.size() == 1; ++i)
      doubted_[blamed.front()].tried.insert(refused_.cell_with(i, instance[i]));
  }
}

AttributeSet Doubts::refusals_with(const Condition& condition) const {
  const auto& [feature, values] = condition;
  AttributeSet refusals(blamed_.size());
  for (auto cell = refused_.first_cell(feature); cell < refused_.first_cell(feature + 1); ++cell) {
    if (!values.contains(refused_.values_of(cell).min)) continue;
    std::ranges::transform(refusals.words(), refused_.rows_with(cell), refusals.words().begin(),
                           std::bit_or());
  }
  return refusals;
}

bool Doubts::speak_for(const AttributeSet& refusals, const Places& constraints) const {
  for (const std::size_t refusal : refusals) {
    if (std::ranges::includes(constraints, blamed_[refusal])) return true;
  }
  return false;
}

}  // namespace querist::constraints
