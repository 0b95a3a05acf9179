// Counts by search with components and a cache (Bayardo and Pehoushek, 2000; Sang et al., 2004):
// once some features have values, the constraints that are left fall into parts that share no
// feature. Their counts multiply, and the same part comes up again and again. The search is kept as
// a graph (Huang and Darwiche, 2007), which numbers the instances. It splits a feature only where a
// condition does, so wide ranges cost nothing. It learns no clauses: hard puzzles are not its use.

#include "querist/logic/constraints/counting.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "querist/logic/error.h"

namespace querist {
namespace {

enum class Overlap : std::uint8_t { kNone, kSome, kAll };

/// How many of `values` are in `allowed`.
Overlap overlap_of(const ValueSet& values, const ValueSet& allowed) {
  bool has_inside = false;
  bool has_outside = false;
  for (const Interval& each : values.intervals()) {
    const auto first = std::ranges::lower_bound(allowed.intervals(), each.min, {}, &Interval::max);
    const bool meets = first != allowed.intervals().end() && first->min <= each.max;
    has_inside = has_inside || meets;
    has_outside = has_outside || !meets || first->min > each.min || first->max < each.max;
  }
  if (!has_inside) return Overlap::kNone;
  return has_outside ? Overlap::kSome : Overlap::kAll;
}

}  // namespace

class ValidInstances::Compiler {
 public:
  Compiler(const Constraints& constraints, const Schema& schema, SearchBudget& budget)
      : schema_(schema),
        forbidden_(constraints.forbidden),
        budget_(budget),
        naming_(schema.size()),
        feature_visits_(schema.size()),
        scores_(schema.size()),
        constraint_visits_(forbidden_.size()) {
    for (const Feature& feature : schema) values_.push_back(ValueSet::all_of(feature));
    for (std::size_t i = 0; i < forbidden_.size(); ++i) {
      for (const Condition& each : forbidden_[i].conditions) naming_[each.feature].push_back(i);
    }
  }

  ValidInstances run() {
    std::vector<std::size_t> features;
    features.reserve(schema_.size());
    for (std::size_t i = 0; i < schema_.size(); ++i) features.push_back(i);
    made_.feature_count_ = schema_.size();
    const bool can_hold = std::ranges::all_of(
        forbidden_, [&](const Conjunction& never) { return never.empty || enforce(never); });
    if (can_hold && propagate(0)) made_.all_ = product_over(features);
    return std::move(made_);
  }

 private:
  struct PartKeyHash {
    std::size_t operator()(const std::vector<Value>& key) const {
      std::uint64_t state = 0;
      for (const Value word : key) state = mix(state, static_cast<std::uint64_t>(word));
      return state;
    }
  };

  struct Component {
    std::vector<std::size_t> features;  // In the order of a breadth-first search.
    std::vector<std::size_t> constraints;
    std::size_t split_on = 0;
  };

  void narrow(std::size_t feature, ValueSet values) {
    trail_.push_back({feature, std::exchange(values_[feature], std::move(values))});
  }

  void undo_to(std::size_t size) {
    for (; trail_.size() > size; trail_.pop_back()) {
      values_[trail_.back().feature] = std::move(trail_.back().allowed);
    }
  }

  /// Leaves the conditions that could still go either way in open_. False where one has failed.
  bool can_be_broken(const Conjunction& never) {
    open_.clear();
    return std::ranges::all_of(never.conditions, [&](const Condition& condition) {
      const Overlap overlap = overlap_of(values_[condition.feature], condition.allowed);
      if (overlap == Overlap::kSome) open_.push_back(&condition);
      return overlap != Overlap::kNone;
    });
  }

  /// Denies the last open condition. False where the constraint is broken.
  bool enforce(const Conjunction& never) {
    if (!can_be_broken(never) || open_.size() > 1) return true;
    if (open_.empty()) return false;
    narrow(open_[0]->feature, values_[open_[0]->feature] - open_[0]->allowed);
    return true;
  }

  bool propagate(std::size_t from) {
    for (; from < trail_.size(); ++from) {
      const std::vector<std::size_t>& constraints = naming_[trail_[from].feature];
      if (!budget_.spend(constraints.size() + 1)) return false;
      for (const std::size_t i : constraints) {
        if (!enforce(forbidden_[i])) return false;
      }
    }
    return true;
  }

  /// Splits on the feature in most short constraints. Among equals the middle one halves a chain.
  Component component_around(std::size_t start) {
    Component component{.features = {start}};
    feature_visits_[start] = visit_;
    scores_[start] = 0;
    for (std::size_t next = 0; next < component.features.size(); ++next) {
      const std::size_t feature = component.features[next];
      if (values_[feature].min() == values_[feature].max()) continue;
      budget_.spend(naming_[feature].size());
      for (const std::size_t i : naming_[feature]) {
        if (constraint_visits_[i] == visit_ || !is_open_on(feature, i)) continue;
        constraint_visits_[i] = visit_;
        component.constraints.push_back(i);
        for (const Condition* condition : open_) {
          if (std::exchange(feature_visits_[condition->feature], visit_) != visit_) {
            component.features.push_back(condition->feature);
            scores_[condition->feature] = 0;
          }
          scores_[condition->feature] += open_.size() == 2 ? 2 : 1;
        }
      }
    }
    std::vector<std::size_t> best;
    for (const std::size_t feature : component.features) {
      if (!best.empty() && scores_[feature] > scores_[best[0]]) best.clear();
      if (best.empty() || scores_[feature] == scores_[best[0]]) best.push_back(feature);
    }
    component.split_on = best[best.size() / 2];
    return component;
  }

  bool is_open_on(std::size_t feature, std::size_t constraint) {
    return can_be_broken(forbidden_[constraint]) &&
           std::ranges::any_of(open_, [&](const Condition* c) { return c->feature == feature; });
  }

  Product product_over(const std::vector<std::size_t>& features) {
    Product product{.count = 1};
    std::vector<Component> components;
    ++visit_;
    for (const std::size_t feature : features) {
      if (feature_visits_[feature] == visit_) continue;
      Component component = component_around(feature);
      if (component.constraints.empty()) {
        product.free.push_back({feature, values_[feature]});
        product.count *= values_[feature].count();
      } else {
        components.push_back(std::move(component));
      }
    }
    for (Component& component : components) {
      product.parts.push_back(part_for(component));
      product.count *= made_.parts_[product.parts.back()].count;
      if (product.count == 0) break;
    }
    return product;
  }

  std::vector<Value> key_of(Component& component) const {
    std::ranges::sort(component.features);
    std::ranges::sort(component.constraints);
    std::vector<Value> key = {static_cast<Value>(component.constraints.size())};
    key.insert(key.end(), component.constraints.begin(), component.constraints.end());
    for (const std::size_t feature : component.features) {
      key.push_back(static_cast<Value>(feature));
      if (schema_[feature].value_count() == 2) continue;  // It is open, so it has both.
      key.push_back(static_cast<Value>(values_[feature].intervals().size()));
      for (const auto& [min, max] : values_[feature].intervals()) key.insert(key.end(), {min, max});
    }
    return key;
  }

  /// The values of the feature to split on, in pieces that each constraint treats as one.
  [[nodiscard]] std::vector<ValueSet> pieces_of(const Component& component) const {
    const ValueSet& values = values_[component.split_on];
    std::vector<Value> borders = {values.min(), values.max() + 1};
    for (const std::size_t i : naming_[component.split_on]) {
      if (!std::ranges::binary_search(component.constraints, i)) continue;
      const auto& conditions = forbidden_[i].conditions;
      const auto own = std::ranges::find(conditions, component.split_on, &Condition::feature);
      for (const auto& [min, max] : own->allowed.intervals()) {
        borders.insert(borders.end(), {min, max + 1});
      }
    }
    std::ranges::sort(borders);
    std::vector<ValueSet> pieces;
    for (std::size_t i = 1; i < borders.size(); ++i) {
      if (borders[i - 1] == borders[i]) continue;
      ValueSet piece = ValueSet::between(borders[i - 1], borders[i] - 1) & values;
      if (!piece.empty()) pieces.push_back(std::move(piece));
    }
    return pieces;
  }

  std::size_t part_for(Component& component) {
    constexpr std::size_t kBytesOfNode = 200;
    constexpr std::size_t kBytesOfCondition = 64;
    std::vector<Value> key = key_of(component);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    take_memory(kBytesOfNode + (key.capacity() * sizeof(Value)));
    Part part;
    for (ValueSet& piece : pieces_of(component)) {
      const std::size_t before = trail_.size();
      narrow(component.split_on, std::move(piece));
      Product product = propagate(before) ? product_over(component.features) : Product{};
      undo_to(before);
      if (product.count == 0) continue;
      take_memory(kBytesOfNode + (product.free.capacity() * kBytesOfCondition));
      part.count += product.count;
      part.cases.push_back(std::move(product));
    }
    made_.parts_.push_back(std::move(part));
    return known_[std::move(key)] = made_.parts_.size() - 1;
  }

  void take_memory(std::size_t bytes) {
    constexpr std::size_t kMostBytes = std::size_t{1} << 30;
    bytes_ += bytes;
    if (bytes_ > kMostBytes) {
      throw Error(
          "the constraints tie too many features together to count in a gigabyte of memory; "
          "give some features a value");
    }
  }

  const Schema& schema_;
  const std::vector<Conjunction>& forbidden_;
  SearchBudget& budget_;
  std::vector<std::vector<std::size_t>> naming_;  // For each feature, the constraints on it.
  std::vector<ValueSet> values_;                  // What is left of each feature.
  std::vector<Condition> trail_;                  // What was left before each narrowing.
  std::vector<const Condition*> open_;
  std::vector<std::uint64_t> feature_visits_;
  std::vector<std::size_t> scores_;
  std::vector<std::uint64_t> constraint_visits_;
  std::uint64_t visit_ = 0;
  std::unordered_map<std::vector<Value>, std::size_t, PartKeyHash> known_;
  std::size_t bytes_ = 0;
  ValidInstances made_;
};

std::optional<ValidInstances> ValidInstances::of(const Constraints& constraints,
                                                 const Schema& schema, SearchBudget& budget) {
  ValidInstances instances = Compiler(constraints, schema, budget).run();
  if (budget.is_spent()) return std::nullopt;
  return instances;
}

std::vector<ValueSet> ValidInstances::occurring_values() const {
  std::vector<ValueSet> occurring(feature_count_);
  std::vector<bool> is_reached(parts_.size());
  std::vector<const Product*> waiting;
  if (count() != 0) waiting.push_back(&all_);
  while (!waiting.empty()) {
    const Product& product = *waiting.back();
    waiting.pop_back();
    for (const auto& [feature, allowed] : product.free) {
      if (overlap_of(allowed, occurring[feature]) == Overlap::kAll) continue;
      occurring[feature] = occurring[feature] | allowed;
    }
    for (const std::size_t part : product.parts) {
      if (is_reached[part]) continue;
      is_reached[part] = true;
      for (const Product& each : parts_[part].cases) waiting.push_back(&each);
    }
  }
  return occurring;
}

void ValidInstances::fill(const Product& product, mpz_class number,
                          std::vector<Value>& values) const {
  mpz_class digit;
  for (const std::size_t place : product.parts) {
    const Part& part = parts_[place];
    mpz_fdiv_qr(number.get_mpz_t(), digit.get_mpz_t(), number.get_mpz_t(), part.count.get_mpz_t());
    auto chosen = part.cases.begin();
    for (; digit >= chosen->count; ++chosen) digit -= chosen->count;
    fill(*chosen, digit, values);
  }
  for (const auto& [feature, allowed] : product.free) {
    values[feature] =
        allowed.at(mpz_fdiv_q_ui(number.get_mpz_t(), number.get_mpz_t(), allowed.count()));
  }
}

Instance ValidInstances::at(const mpz_class& number) const {
  std::vector<Value> values(feature_count_);
  fill(all_, number, values);
  return Instance(std::move(values));
}

mpz_class ValidInstances::draw(Random& random) const {
  const std::size_t bits = mpz_sizeinbase(count().get_mpz_t(), 2);
  std::vector<std::uint64_t> words((bits + 63) / 64);
  mpz_class number = count();
  while (number >= count()) {
    for (std::uint64_t& word : words) word = random.next();
    words.back() >>= (words.size() * 64) - bits;
    mpz_import(number.get_mpz_t(), words.size(), -1, sizeof(std::uint64_t), 0, 0, words.data());
  }
  return number;
}

mpz_class count_valid(const Constraints& constraints, const Schema& schema) {
  SearchBudget unlimited;
  const auto instances = ValidInstances::of(constraints, schema, unlimited);
  return instances ? instances->count() : 0;
}

}  // namespace querist
