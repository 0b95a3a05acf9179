// An exception starts as values that break one constraint, and grows by what they may need in order
// to work. Real systems suggest where to look: options that belong together are declared together
// or share constraints, "off" is mostly a feature's first or last value and is spelt alike in all,
// the values of one feature have like needs, and values that never worked often wait for each
// other.
#include "querist/learner/constraints/stages/exception_prior.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

ExceptionPrior::ExceptionPrior(Inquiry& inquiry, const Doubts& doubts)
    : schema_(inquiry.schema),
      random_(inquiry.random),
      doubts_(doubts),
      doubted_(doubts.doubted()),
      worked_(doubts.worked()),
      menus_(inquiry.schema.size()),
      given_(inquiry.schema.size()),
      met_(doubted_.size()) {
  fill_menus();
  tried_.assign(doubted_.size(), AttributeSet(conditions_.size()));
  for (const auto& [feature, values] : conditions_) {
    Places& within = within_.emplace_back();
    for (const std::uint32_t i : menus_[feature].constraints) {
      if (values.is_subset_of(allowed_values(doubted_[i].never, feature, inquiry.schema)))
        within.push_back(i);
    }
  }
}

std::uint32_t ExceptionPrior::place_of(const Condition& condition) {
  const auto [found, is_new] = places_.try_emplace(condition, conditions_.size());
  if (is_new) conditions_.push_back(condition);
  return found->second;
}

void ExceptionPrior::fill_menus() {
  std::map<std::string, std::uint32_t> names;
  for (std::uint32_t cell = 0; cell < worked_.cell_count(); ++cell) {
    const Feature& feature = schema_[worked_.feature_of(cell)];
    namesakes_.push_back(
        names.try_emplace(feature.value_name(worked_.values_of(cell).min), cell).first->second);
    place_of({worked_.feature_of(cell), ValueSet::merging({worked_.values_of(cell)})});
    if (!worked_.is_held(std::array{cell}))
      menus_[worked_.feature_of(cell)].never_worked.push_back(cell);
  }
  for (std::size_t feature = 0; feature < menus_.size(); ++feature) {
    Places& cells = menus_[feature].never_worked;
    if (cells.empty()) continue;
    ValueSet all;
    for (const std::uint32_t cell : cells) all = all | conditions_[cell].matching;
    cells.push_back(place_of({feature, all}));
    with_never_worked_.push_back(feature);
  }
  for (const DoubtedConstraint& each : doubted_) {
    const auto place = static_cast<std::uint32_t>(running_weights_.size());
    running_weights_.push_back(each.weight + (place > 0 ? running_weights_.back() : 0));
    breaches_.emplace_back();
    escapes_.emplace_back();
    for (const auto& [feature, values] : each.never.conditions) {
      Places& breaches = breaches_.back().emplace_back();
      for (auto cell = worked_.first_cell(feature); cell < worked_.first_cell(feature + 1);
           ++cell) {
        if (values.contains(worked_.values_of(cell).min)) breaches.push_back(cell);
      }
      breaches.push_back(place_of({feature, values}));
      menus_[feature].constraints.push_back(place);
      if (each.never.conditions.size() == 1) continue;
      escapes_.back().push_back(place_of({feature, ValueSet::all_of(schema_[feature]) - values}));
      menus_[feature].safe.push_back(escapes_.back().back());
    }
  }
}

std::size_t ExceptionPrior::drawn_index(std::span<const double> weights) {
  double left = random_.fraction() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  for (; index + 1 < weights.size() && left >= weights[index]; ++index) left -= weights[index];
  return index;
}

/// From 1 on, and any length has a fair chance: twice as long is half as likely.
std::size_t ExceptionPrior::drawn_length() {
  return static_cast<std::size_t>(std::min(tuning::kLengthOfAGroup / (1 - random_.fraction()),
                                           static_cast<double>(menus_.size())));
}

std::size_t ExceptionPrior::related_feature() {
  const std::size_t features = menus_.size();
  std::size_t feature = conditions_[any_of(drawn_.conditions)].feature;
  const auto feature_in = [&](const DoubtedConstraint& each) {
    return any_of(each.never.conditions).feature;
  };
  switch (random_.below(5)) {
    case 0: {
      const std::size_t distance = (drawn_length() + 1) / 2;
      return (feature + (random_.chance(0.5) ? distance : features - distance)) % features;
    }
    case 1:
      for (int step = 0; step < 2 && !menus_[feature].constraints.empty(); ++step)
        feature = feature_in(doubted_[any_of(menus_[feature].constraints)]);
      return feature;
    case 2: return feature_in(any_of(doubted_));
    case 3:
      return with_never_worked_.empty() ? random_.below(features) : any_of(with_never_worked_);
    default: return random_.below(features);
  }
}

std::uint32_t ExceptionPrior::any_cell(std::size_t feature) {
  return static_cast<std::uint32_t>(
      random_.between(worked_.first_cell(feature), worked_.first_cell(feature + 1) - 1));
}

/// A feature keeps the first condition that it gets.
void ExceptionPrior::add(std::uint32_t condition) {
  const auto& [feature, values] = conditions_[condition];
  if (given_[feature] != nullptr) return;
  given_[feature] = &values;
  drawn_.conditions.push_back(condition);
  for (const std::uint32_t i : within_[condition]) {
    if (++met_[i] == doubted_[i].never.conditions.size()) drawn_.lifted.push_back(i);
  }
}

void ExceptionPrior::add_breach_of(std::uint32_t constraint) {
  for (const Places& breaches : breaches_[constraint])
    add(random_.chance(0.25) ? breaches.back() : any_of(breaches));
}

/// A constraint that lacks just one condition is lifted by a value that its refusals never had.
/// That value may break another constraint, which then needs the same.
void ExceptionPrior::add_untried_values() {
  constexpr int kDraws = 16;
  const auto cell_of_condition = [&](std::uint32_t each) {
    return worked_.cell_with(conditions_[each].feature, conditions_[each].matching.min());
  };
  for (std::size_t i = 0; i < std::min(drawn_.lifted.size(), drawn_length() + 1); ++i) {
    const auto is_untried = [&](std::uint32_t each) {
      AttributeSet& tried = tried_[drawn_.lifted[i]];
      if (tried.contains(each)) return false;
      const std::span refusals(doubts_.refused().rows_with(cell_of_condition(each)));
      if (doubts_.speak_for({&drawn_.lifted[i], 1}, {&refusals, 1})) tried.insert(each);
      return !tried.contains(each);
    };
    for (int draw = 0; draw < kDraws && std::ranges::none_of(drawn_.conditions, is_untried);
         ++draw) {
      if (const std::uint32_t cell = any_cell(related_feature()); is_untried(cell)) add(cell);
    }
  }
}

std::optional<std::uint32_t> ExceptionPrior::namesake_in(std::size_t feature,
                                                         std::uint32_t cell) const {
  for (auto each = worked_.first_cell(feature); each < worked_.first_cell(feature + 1); ++each) {
    if (namesakes_[each] == namesakes_[cell]) return each;
  }
  return std::nullopt;
}

void ExceptionPrior::add_values(const Scope& features, Choice choice) {
  const bool may_be_new = choice == Choice::kNeverWorked || random_.chance(0.5);
  const std::uint64_t in_step = random_.next();  // Like features tend to get like values.
  const std::uint32_t own = drawn_.conditions.front();
  const std::uint32_t model =
      own < namesakes_.size() && random_.chance(0.25) ? own : any_cell(any_of(features));
  for (const std::size_t feature : features) {
    const Menu& menu = menus_[feature];
    std::optional<std::uint32_t> value;
    if (choice == Choice::kNeverWorked && !menu.never_worked.empty()) {
      value = in_step % 2 == 0 ? menu.never_worked.back()
                               : menu.never_worked[in_step / 2 % menu.never_worked.size()];
    }
    if (choice == Choice::kSafe && !menu.safe.empty()) value = any_of(menu.safe);
    if (choice == Choice::kLast) value = worked_.first_cell(feature + 1) - 1;
    if (choice == Choice::kFirst) value = worked_.first_cell(feature);
    if (choice == Choice::kSameName) value = namesake_in(feature, model);
    const double stray = choice == Choice::kSafe && !value ? 0.5 : tuning::kStrayValues;
    if (choice == Choice::kAny || random_.chance(stray)) value = any_cell(feature);
    if (value && (may_be_new || std::ranges::count(menu.never_worked, *value) == 0)) add(*value);
  }
}

void ExceptionPrior::add_scattered_values() {
  const auto choice = static_cast<Choice>(drawn_index(tuning::kChoicesOfValues));
  const bool wants_new = choice == Choice::kNeverWorked;
  Scope features(wants_new ? (drawn_length() + 1) / 2 : drawn_length());
  for (std::size_t& feature : features) {
    feature = related_feature();
    for (int i = 0; wants_new && menus_[feature].never_worked.empty() && i < tuning::kTries; ++i)
      feature = related_feature();
  }
  add_values(features, choice);
}

void ExceptionPrior::add_run_of_values() {
  const std::span<const double> choices = tuning::kChoicesOfValues;
  const auto choice = static_cast<Choice>(drawn_index(choices.first(choices.size() - 1)));
  const std::size_t middle = conditions_[any_of(drawn_.conditions)].feature;
  const std::size_t first = middle - (random_.chance(0.5) ? std::min(middle, drawn_length()) : 0);
  Scope features(std::min(menus_.size(), middle + drawn_length() + 1) - first);
  std::iota(features.begin(), features.end(), first);
  add_values(features, choice);
}

/// A value may need what the other values of its feature need. So this keeps clear of nearly every
/// constraint on that feature, the shortest first.
void ExceptionPrior::add_escapes() {
  const std::size_t feature = conditions_[any_of(drawn_.conditions)].feature;
  Places constraints = menus_[feature].constraints;
  random_.shuffle(constraints);
  std::ranges::stable_sort(constraints, {}, [&](std::uint32_t i) { return escapes_[i].size(); });
  for (const std::uint32_t i : constraints) {
    Places open;
    bool is_escaped = random_.chance(tuning::kStrayValues);
    for (const std::uint32_t escape : escapes_[i]) {
      const auto& [other, values] = conditions_[escape];
      if (other == feature) continue;
      if (given_[other] == nullptr) open.push_back(escape);
      if (given_[other] != nullptr && given_[other]->is_subset_of(values)) is_escaped = true;
    }
    if (!is_escaped && !open.empty()) add(any_of(open));
  }
}

void ExceptionPrior::grow() {
  switch (drawn_index(tuning::kWaysToGrow)) {
    case 0: return add_scattered_values();
    case 1: return add_run_of_values();
    case 2: return add_untried_values();
    case 3:
      if (const Places& others = menus_[related_feature()].constraints; !others.empty())
        add_breach_of(any_of(others));
      return;
    case 4: return add_escapes();
    default: return;
  }
}

const Exception* ExceptionPrior::draw() {
  using namespace tuning;
  drawn_.conditions.clear();
  drawn_.lifted.clear();
  const auto is_long = [&](std::uint32_t i) { return doubted_[i].never.conditions.size() > 1; };
  const auto start = static_cast<std::uint32_t>(
      std::ranges::lower_bound(running_weights_, random_.fraction() * running_weights_.back()) -
      running_weights_.begin());
  add_breach_of(start);
  grow();
  while (random_.chance(kChanceToGrowFurther)) grow();
  for (const std::uint32_t condition : drawn_.conditions) {
    given_[conditions_[condition].feature] = nullptr;
    for (const std::uint32_t i : within_[condition]) met_[i] = 0;
  }
  const auto longer = std::ranges::count_if(drawn_.lifted, is_long);
  const bool is_mixed = longer > 0 && longer < std::ssize(drawn_.lifted);
  if (drawn_.lifted.empty() || (is_mixed && !random_.chance(kChanceOfBothWrong))) return nullptr;
  std::ranges::sort(drawn_.lifted);
  return &drawn_;
}

}  // namespace querist::constraints
