#include "querist/learner/constraints/stages/doubts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

void Doubts::renew() {
  const Cells cells =
      cells_to_cover(inquiry_.schema, inquiry_.working.constraints(), tuning::kMostValuesCovered);
  if (cells != refused_.cells()) refused_ = HeldCombinations(cells);
  worked_.catch_up(cells, inquiry_.cases.positives);
  undoubted_ = inquiry_.background;
  doubted_.clear();
  list_doubted();
  weigh();
  blamed_.clear();
  blamed_first_.assign(doubted_.size(), {});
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
  std::vector<Causes::Id> needed;
  if (causes.lacks_messages()) {
    forbidden = forbidden_values();
    needed = inquiry_.working.irredundant();
  }
  for (std::size_t feature = 0; feature < forbidden.size(); ++feature) {
    if (!forbidden[feature].empty()) doubted_.push_back({{{{feature, forbidden[feature]}}}});
  }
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
  const double share = inquiry_.causes.by_messages(kDoubtByMessages);
  weight_ = 0;
  for (DoubtedConstraint& each : doubted_) {
    each.weight = share * (each.never.conditions.size() == 2 ? kDoubtOfAPair : kDoubtOfALonger);
    auto alike = std::ssize(doubted_) - on_values;
    if (is_on_a_value(each)) {
      // The values past a limit stand or fall together.
      const auto& [feature, refused] = each.never.conditions.front();
      const std::uint64_t values = inquiry_.schema[feature].is_ordered() ? 1 : refused.count();
      each.weight =
          share * kDoubtOfAValue * static_cast<double>(std::min(values, kMostValuesDoubted));
      alike = on_values;
    }
    weight_ += each.weight /= std::pow(alike, kDilutionOfDoubt);
  }
}

void Doubts::blame(std::size_t refusal, Places broken) {
  const RefusedCase& refused = inquiry_.cases.refusals[refusal];
  if (broken.empty() || classify(undoubted_, refused.instance) == Label::kNegative) return;
  const auto sounds_alike = [&](std::uint32_t i) {
    return Causes::sound_alike(doubted_[i].kind, refused.kind);
  };
  if (std::ranges::any_of(broken, sounds_alike)) std::erase_if(broken, std::not_fn(sounds_alike));
  std::vector<Bits>& bits = blamed_first_[broken.front()];
  const std::size_t place = refusal / AttributeSet::kWordBits;
  if (bits.empty() || bits.back().place != place) bits.push_back({place, 0});
  bits.back().word |= AttributeSet::Word{1} << (refusal % AttributeSet::kWordBits);
  blamed_[refusal] = std::move(broken);
}

void Doubts::catch_up() {
  const std::vector<RefusedCase>& refusals = inquiry_.cases.refusals;
  for (const RefusedCase& each : std::span(refusals).subspan(refused_.row_count()))
    refused_.add(each.instance);
  const std::size_t first = blamed_.size();
  if (first == refusals.size()) return;
  std::vector<Places> broken(refusals.size() - first);
  for (std::uint32_t i = 0; i < doubted_.size(); ++i) {
    AttributeSet covered = AttributeSet::full(refusals.size());
    for (const Condition& each : doubted_[i].never.conditions) covered &= refused_.rows_with(each);
    for (const std::size_t refusal : covered) {
      if (refusal >= first) broken[refusal - first].push_back(i);
    }
  }
  blamed_.resize(refusals.size());
  for (std::size_t i = 0; i < broken.size(); ++i) blame(first + i, std::move(broken[i]));
}

bool Doubts::speak_for(std::span<const std::uint32_t> constraints,
                       std::span<const std::span<const AttributeSet::Word>> sets) const {
  for (const std::uint32_t constraint : constraints) {
    for (auto [place, word] : blamed_first_[constraint]) {
      for (std::size_t i = 0; i < sets.size() && word != 0; ++i) word &= sets[i][place];
      for (; word != 0; word &= word - 1) {
        const std::size_t refusal = (place * AttributeSet::kWordBits) + std::countr_zero(word);
        if (std::ranges::includes(constraints, blamed_[refusal])) return true;
      }
    }
  }
  return false;
}

}  // namespace querist::constraints
