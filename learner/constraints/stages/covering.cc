// A question changes few features of a positive while answers are often no, so that a refusal has
// few suspects, and ever more while they are yes, so that it covers much.
#include "querist/learner/constraints/stages/covering.h"

#include <fmt/core.h>

#include <cmath>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

CoveringQuestions::CoveringQuestions(Inquiry& inquiry, CoveringPlan plan)
    : inquiry_(inquiry),
      plan_(std::move(plan)),
      size_(plan_.least_size),
      reach_(plan_.is_cautious ? tuning::kFirstReach : static_cast<double>(inquiry.schema.size())) {
  plan_.most_size = std::min(plan_.most_size, inquiry.schema.size());
}

Cells CoveringQuestions::cells() const {
  return cells_to_cover(inquiry_.schema, inquiry_.working.constraints(), plan_.most_values,
                        plan_.parts);
}

void CoveringQuestions::start() {
  missing_.reset();
  held_.catch_up(cells(), inquiry_.cases.positives);
  size_ = plan_.least_size - 1;
  wanted_.clear();
  if (plan_.follows_borders) list_borders();
}

void CoveringQuestions::list_borders() {
  Random& random = inquiry_.random;
  const auto cell_in = [&](std::size_t feature, const ValueSet& values) {
    return held_.cell_with(feature, values.at(random.below(values.count())));
  };
  std::set<Combination> borders;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    const std::vector<Condition>& conditions = cause.likeliest().conditions;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      const auto& [feature, values] = conditions[i];
      for (auto cell = held_.first_cell(feature); cell < held_.first_cell(feature + 1); ++cell) {
        if (values.contains(held_.values_of(cell).min)) continue;
        Combination border;
        for (const Condition& each : conditions)
          border.push_back(cell_in(each.feature, each.matching));
        border[i] = cell;
        borders.insert(std::move(border));
      }
    }
  }
  const double share = plan_.least_size == 1
                           ? 0
                           : static_cast<double>(tuning::kMostListed) /
                                 static_cast<double>((borders.size() * held_.cell_count()) + 1);
  for (const Combination& border : borders) {
    if (!held_.is_held(border)) {
      wanted_.push_back({border});
      continue;
    }
    for (std::uint32_t cell = 0; cell < held_.cell_count(); ++cell) {
      const auto is_beside = [&](std::uint32_t other) {
        return held_.feature_of(other) == held_.feature_of(cell);
      };
      if (std::ranges::any_of(border, is_beside) || !random.chance(share)) continue;
      Combination longer = border;
      longer.insert(std::ranges::upper_bound(longer, cell), cell);
      if (!held_.is_held(longer)) wanted_.push_back({std::move(longer)});
    }
  }
}

/// A larger size is listed only when the smaller one is done, since it needs its parts held.
void CoveringQuestions::list_more() {
  const auto is_late = [&](const WantedCombination& each) { return each.cells.size() == size_; };
  if (!missing_ && pending_.empty() && size_ < plan_.most_size &&
      (size_ < plan_.least_size || std::ranges::none_of(wanted_, is_late))) {
    missing_ = std::make_unique<MissingCombinations>(held_, ++size_, inquiry_.context.checkpoint);
  }
  while (missing_ && wanted_.size() < tuning::kMostListed) {
    if (auto combination = missing_->next()) {
      wanted_.push_back({std::move(*combination)});
    } else {
      missing_.reset();
    }
  }
}

bool CoveringQuestions::is_given_up(const Conjunction& conjunction) const {
  const auto found = unknowns_.find(conjunction);
  return found != unknowns_.end() && found->second >= tuning::kTries;
}

std::optional<PackedRow> CoveringQuestions::pack() {
  const std::size_t features = inquiry_.schema.size();
  const AllowedRows allowed = inquiry_.working.allowed();
  const bool is_free = reach_ >= static_cast<double>(features);
  const auto base = [&](const Combination& first) {
    return is_free ? random_instance(inquiry_.schema, inquiry_.random)
                   : inquiry_.positive_near(first, held_);
  };
  if (unknowns_.empty()) {
    return pack_row(wanted_, held_, allowed, base, static_cast<std::size_t>(reach_),
                    inquiry_.random);
  }
  Constraints avoided = allowed.constraints;
  for (const auto& [conjunction, times] : unknowns_) {
    if (is_given_up(conjunction)) avoided.forbidden.push_back(conjunction);
  }
  ConstraintSolver solver(inquiry_.schema, avoided, inquiry_.context.checkpoint);
  return pack_row(wanted_, held_, {avoided, solver, {}}, base, static_cast<std::size_t>(reach_),
                  inquiry_.random);
}

std::optional<Instance> CoveringQuestions::next() {
  if (held_.row_count() < inquiry_.cases.positives.size()) {
    held_.catch_up(held_.cells(), inquiry_.cases.positives);
    std::erase_if(wanted_,
                  [&](const WantedCombination& each) { return held_.is_held(each.cells); });
  }
  for (;;) {
    list_more();
    std::optional<PackedRow> packed = pack();
    if (packed && inquiry_.is_new(packed->row))
      return pending_.emplace_back(std::move(*packed)).row;
    if (packed) {
      pending_.push_back(std::move(*packed));
      heard(Instance(pending_.back().row), Label::kUnknown);
    } else if (!missing_ && (size_ >= plan_.most_size || !pending_.empty())) {
      return std::nullopt;
    }
  }
}

void CoveringQuestions::heard(const Instance& question, Label label) {
  const auto packed = std::ranges::find(pending_, question, &PackedRow::row);
  const double factor = label == Label::kPositive ? tuning::kReachAfterYes : tuning::kReachAfterNo;
  reach_ = std::clamp(reach_ * factor, 1.0,
                      static_cast<double>(inquiry_.schema.size()) / tuning::kReachAfterNo);
  if (label == Label::kUnknown) ++unknowns_[held_.conjunction_of(packed->held.front().cells)];
  if (label != Label::kPositive) std::ranges::move(packed->held, std::back_inserter(wanted_));
  pending_.erase(packed);
}

double CoveringQuestions::surprises() const {
  return plan_.surprises ? plan_.surprises() : Generator::surprises();
}

double CoveringQuestions::questions_expected() const {
  std::vector<double> sizes;
  for (const std::vector<Interval>& each : cells())
    sizes.push_back(static_cast<double>(each.size()));
  std::ranges::sort(sizes, std::greater());
  const auto features = static_cast<double>(sizes.size());
  const auto size = static_cast<double>(plan_.most_size);
  // The largest features need a row for each of their combinations; beyond that, the rows of a
  // covering array grow with the logarithm of the number of features.
  double largest = 1;
  for (std::size_t i = 0; i < plan_.most_size; ++i) largest *= sizes[i];
  double typical = 1;
  for (const double each : sizes) typical *= std::pow(each, size / features);
  return std::max(largest, typical * size * std::log(features) / 2);
}

std::string CoveringQuestions::purpose() const {
  if (size_ <= 1) return "trying each value";
  return size_ == 2 ? "trying pairs of values" : fmt::format("trying {} values at a time", size_);
}

}  // namespace querist::constraints
