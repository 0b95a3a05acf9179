// Counts by search with components and a cache (Bayardo and Pehoushek, 2000; Sang et al., 2004):
// once some features have values, the constraints that are left fall into parts that share no
// feature. Their counts multiply, and the same part comes up again and again. The search is kept as
// a graph (Huang and Darwiche, 2007), which numbers the instances. It splits a feature only where a
// condition does, so wide ranges cost nothing. It learns no clauses: hard puzzles are not its use.
//
// Under a relation it sweeps over the values of all features but the last. Of a long sweep it keeps
// just some running totals, and repeats a few steps to find an instance by its number.

#include "querist/logic/constraints/counting.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/propagation.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// The union of very many sets, at a cost that does not grow with each.
class ValuePile {
 public:
  void add(const ValueSet& values) {
    constexpr std::size_t kFewestToMerge = 64;
    for (const Interval& each : values.intervals()) loose_.push_back(each);
    if (loose_.size() > kFewestToMerge + merged_.intervals().size()) all();
  }

  const ValueSet& all() {
    if (!loose_.empty()) merged_ = merged_ | ValueSet::merging(std::exchange(loose_, {}));
    return merged_;
  }

 private:
  ValueSet merged_;
  std::vector<Interval> loose_;
};

void add_divisors(const Expression& expression, std::vector<std::size_t>& features) {
  if (!expression.is_operation()) return;
  if (expression.kind() == Expression::Kind::kRemainder)
    expression.right().add_features_to(features);
  add_divisors(expression.left(), features);
  add_divisors(expression.right(), features);
}

}  // namespace

class ValidInstances::Graph {
 public:
  Graph(const Constraints& constraints, const Schema& schema, SearchBudget& budget)
      : has_relations_(has_relations(constraints)),
        copy_(has_relations_ ? constraints : Constraints()),
        constraints_(has_relations_ ? copy_ : constraints),
        schema_(schema),
        callers_budget_(&budget),
        left_(constraints_, schema_, has_relations_ ? own_budget_ : budget),
        budget_(has_relations_ ? own_budget_ : budget),
        features_(schema.size()),
        constraint_visits_(constraints.forbidden.size()) {
    for (const Conjunction& never : copy_.forbidden) {
      for (const Relation& each : never.relations) add_divisors(each.left - each.right, divisors_);
    }
    std::vector<std::size_t> features(schema.size());
    std::iota(features.begin(), features.end(), 0);
    if (left_.start()) all_ = product_over(features);
    callers_budget_ = nullptr;
    if (!has_relations_) known_ = {};
  }

  [[nodiscard]] const mpz_class& count() const { return all_.count; }

  [[nodiscard]] std::vector<ValueSet> occurring_values() const {
    std::vector<ValuePile> piles(schema_.size());
    std::vector<bool> is_reached(parts_.size());
    std::vector<const Product*> waiting;
    if (count() != 0) waiting.push_back(&all_);
    while (!waiting.empty()) {
      const Product& product = *waiting.back();
      waiting.pop_back();
      for (const auto& [feature, allowed] : product.free) piles[feature].add(allowed);
      for (const std::size_t part : product.parts) {
        if (is_reached[part]) continue;
        is_reached[part] = true;
        for (const Product& each : parts_[part].cases) waiting.push_back(&each);
      }
    }
    std::vector<ValueSet> occurring;
    occurring.reserve(piles.size());
    for (ValuePile& pile : piles) occurring.push_back(pile.all());
    return occurring;
  }

  Instance at(const mpz_class& number) {
    std::vector<Value> values(schema_.size());
    fill(all_, number, values);
    return Instance(std::move(values));
  }

 private:
  /// About twenty seconds of arithmetic.
  static constexpr std::uint64_t kMostSteps = 500'000'000;
  static constexpr std::uint64_t kStepsOfAPiece = 20;
  /// A sweep over no more values is kept whole.
  static constexpr std::uint64_t kShortSweep = 64;
  static constexpr std::size_t kPiecesBetweenTotals = 8;
  static constexpr std::size_t kBytesOfNode = 200;
  static constexpr std::size_t kBytesOfCondition = 64;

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
    bool is_swept = false;  // A relation hangs on `split_on`.
  };

  /// Every way to choose a value of each of `free`, and an instance of each of `parts`.
  struct Product {
    std::vector<Condition> free;
    std::vector<std::size_t> parts;
    mpz_class count;
  };

  /// What it takes to go over a long sweep again.
  struct Sweep {
    Component component;
    std::vector<Condition> values;
    std::vector<std::pair<mpz_class, Value>> totals;  // The count below a piece, and its start.
  };

  /// Features that constraints tie together, split by the values of one of them.
  struct Part {
    std::vector<Product> cases;  // For a long sweep, just one with all that its cases name.
    mpz_class count;
    std::unique_ptr<Sweep> sweep;
  };

  struct FeatureState {
    std::uint64_t visit = 0;
    std::size_t score = 0;
    bool is_related = false;
  };

  /// Splits on the feature in most short constraints. Among equals the middle one halves a chain.
  Component component_around(std::size_t start) {
    Component component{.features = {start}};
    features_[start] = {visit_};
    for (std::size_t next = 0; next < component.features.size(); ++next) {
      const std::size_t feature = component.features[next];
      if (left_.values(feature).min() == left_.values(feature).max()) continue;
      budget_.spend(left_.naming(feature).size());
      for (const std::size_t i : left_.naming(feature)) {
        if (constraint_visits_[i] != visit_ && left_.can_be_broken(i) &&
            std::ranges::count(left_.open(), feature) > 0) {
          take_in(i, component);
        }
      }
    }
    if (component.constraints.empty()) return component;
    std::vector<std::size_t> best;
    for (const std::size_t feature : component.features) {
      if (!best.empty() && merit_of(feature) > merit_of(best[0])) best.clear();
      if (best.empty() || merit_of(feature) == merit_of(best[0])) best.push_back(feature);
    }
    component.split_on = best[best.size() / 2];
    component.is_swept = features_[component.split_on].is_related;
    return component;
  }

  void take_in(std::size_t constraint, Component& component) {
    constraint_visits_[constraint] = visit_;
    component.constraints.push_back(constraint);
    for (const std::size_t feature : left_.open()) {
      if (features_[feature].visit != visit_) {
        component.features.push_back(feature);
        features_[feature] = {visit_};
      }
      features_[feature].score += left_.open().size() == 2 ? 2 : 1;
    }
    for (const std::size_t feature : left_.open_in_relations())
      features_[feature].is_related = true;
  }

  /// A sweep costs by its length. Multiples are quicker to list than divisors, so those are swept.
  [[nodiscard]] double merit_of(std::size_t feature) const {
    const auto score = static_cast<double>(features_[feature].score);
    if (!features_[feature].is_related) return score;
    const auto bits = static_cast<double>(std::bit_width(left_.values(feature).count() - 1));
    return score / (bits + (std::ranges::binary_search(divisors_, feature) ? 0 : 1.5));
  }

  Product product_over(const std::vector<std::size_t>& features) {
    Product product{.count = 1};
    std::vector<Component> components;
    ++visit_;
    for (const std::size_t feature : features) {
      if (features_[feature].visit == visit_) continue;
      Component component = component_around(feature);
      if (component.constraints.empty()) {
        product.free.push_back({feature, left_.values(feature)});
        product.count *= left_.values(feature).count();
      } else {
        components.push_back(std::move(component));
      }
    }
    for (Component& component : components) {
      product.parts.push_back(part_for(component));
      product.count *= parts_[product.parts.back()].count;
      if (product.count == 0) break;
    }
    return product;
  }

  Product case_of(const Component& component, ValueSet piece) {
    if (component.is_swept) budget_.spend(kStepsOfAPiece);
    const Propagation::Mark before = left_.mark();
    Product product = left_.narrow(component.split_on, std::move(piece))
                          ? product_over(component.features)
                          : Product{};
    left_.undo_to(before);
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
      const std::vector<Interval>& intervals = left_.values(feature).intervals();
      key.push_back(static_cast<Value>(intervals.size()));
      for (const auto& [min, max] : intervals) key.insert(key.end(), {min, max});
    }
    if (!has_relations_) return key;
    key.push_back(-1);
    for (const std::size_t i : component.constraints) left_.describe_relations(i, key);
    budget_.spend(key.size() / 4);
    return key;
  }

  /// The values of the feature to split on, in pieces that each constraint treats as one.
  std::vector<ValueSet> pieces_of(const Component& component) {
    const ValueSet values = left_.values(component.split_on);
    std::vector<ValueSet> pieces;
    if (component.is_swept) {
      for (Value next = values.min(); next <= values.max(); next = pieces.back().max() + 1) {
        pieces.push_back(piece_from(next, component.split_on));
      }
      return pieces;
    }
    std::vector<Value> borders = {values.min(), values.max() + 1};
    for (const std::size_t i : left_.naming(component.split_on)) {
      if (!std::ranges::binary_search(component.constraints, i)) continue;
      const auto& conditions = constraints_.forbidden[i].conditions;
      const auto own = std::ranges::find(conditions, component.split_on, &Condition::feature);
      if (own == conditions.end()) continue;
      for (const auto& [min, max] : own->matching.intervals()) {
        borders.insert(borders.end(), {min, max + 1});
      }
    }
    std::ranges::sort(borders);
    for (std::size_t i = 1; i < borders.size(); ++i) {
      if (borders[i - 1] == borders[i]) continue;
      ValueSet piece = ValueSet::between(borders[i - 1], borders[i] - 1) & values;
      if (!piece.empty()) pieces.push_back(std::move(piece));
    }
    return pieces;
  }

  /// The first value that is left from `from` on, with more where they make no difference.
  ValueSet piece_from(Value from, std::size_t feature) {
    const ValueSet& values = left_.values(feature);
    from =
        std::max(from, std::ranges::lower_bound(values.intervals(), from, {}, &Interval::max)->min);
    Value to = from;
    while (to < values.max()) {
      const Value further = std::min(values.max(), to + (to - from) + 1);
      if (!left_.is_uniform(feature, {from, further})) break;
      to = further;
    }
    return from == to ? ValueSet::between(from, to) : ValueSet::between(from, to) & values;
  }

  std::size_t part_for(Component& component) {
    std::vector<Value> key = key_of(component);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    take_memory(kBytesOfNode + (key.capacity() * sizeof(Value)));
    Part part;
    if (component.is_swept && left_.values(component.split_on).count() > kShortSweep) {
      part = swept(component);
    } else {
      for (ValueSet& piece : pieces_of(component)) {
        Product product = case_of(component, std::move(piece));
        part.count += product.count;
        if (product.count != 0) keep(std::move(product), part);
      }
    }
    parts_.push_back(std::move(part));
    return known_[std::move(key)] = parts_.size() - 1;
  }

  void keep(Product product, Part& part) {
    std::size_t bytes = kBytesOfNode + (product.free.capacity() * kBytesOfCondition);
    if (has_relations_) {
      for (const auto& each : product.free)
        bytes += each.matching.intervals().size() * sizeof(Interval);
    }
    take_memory(bytes + (product.parts.size() * sizeof(std::size_t)));
    part.cases.push_back(std::move(product));
  }

  Part swept(const Component& component) {
    check_reach(component);
    Part part{.sweep = std::make_unique<Sweep>(Sweep{component})};
    std::set<std::size_t> features;
    for (const std::size_t i : component.constraints) {
      for (const std::size_t feature : features_of(constraints_.forbidden[i]))
        features.insert(feature);
    }
    for (const std::size_t i : features) part.sweep->values.push_back({i, left_.values(i)});
    std::map<std::size_t, ValuePile> piles;
    std::set<std::size_t> reached;
    const ValueSet values = left_.values(component.split_on);
    std::size_t pieces = 0;
    for (Value next = values.min(); next <= values.max() && !budget_.is_spent(); ++pieces) {
      if (pieces % kPiecesBetweenTotals == 0) {
        take_memory(kBytesOfCondition);
        part.sweep->totals.emplace_back(part.count, next);
      }
      ValueSet piece = piece_from(next, component.split_on);
      next = piece.max() + 1;
      const Product product = case_of(component, std::move(piece));
      if (product.count == 0) continue;
      part.count += product.count;
      for (const auto& [feature, allowed] : product.free) piles[feature].add(allowed);
      reached.insert(product.parts.begin(), product.parts.end());
    }
    Product all{.parts = {reached.begin(), reached.end()}};
    for (auto& [feature, pile] : piles) all.free.push_back({feature, pile.all()});
    keep(std::move(all), part);
    return part;
  }

  /// Refuses a sweep that is sure to take too long, going by the cost of a value in its middle.
  void check_reach(const Component& component) {
    constexpr std::uint64_t kFewestToProbe = 256;
    const std::size_t feature = component.split_on;
    ValueSet varied = left_.values(feature);
    if (varied.count() < kFewestToProbe) return;
    varied = varied & ValueSet::between(uniform_until(feature, varied.min(), varied.max()),
                                        uniform_until(feature, varied.max(), varied.min()));
    const std::uint64_t length = varied.count();
    if (length < kFewestToProbe) return;
    if (length > kMostSteps / kStepsOfAPiece) refuse(component.features);
    std::uint64_t before = 0;
    for (const std::uint64_t place : {length / 2, (length / 2) + 1}) {  // One fills the cache.
      before = budget_.steps_left();
      case_of(component, ValueSet::of({varied.at(place)}));
    }
    if (before - budget_.steps_left() > kMostSteps / length) refuse(component.features);
  }

  /// How far from one end of a feature towards the other its values make no difference.
  Value uniform_until(std::size_t feature, Value end, Value other_end) {
    Value reached = end;
    for (Value beyond = other_end; std::abs(beyond - reached) > 1;) {
      const Value middle = std::midpoint(reached, beyond);
      const bool is_uniform =
          left_.is_uniform(feature, {std::min(end, middle), std::max(end, middle)});
      (is_uniform ? reached : beyond) = middle;
    }
    return reached;
  }

  [[noreturn]] void refuse(const std::vector<std::size_t>& features) const {
    constexpr std::size_t kMostNamed = 8;
    std::vector<std::string> names;
    for (const std::size_t i : features) names.push_back(quoted_name(schema_[i].name));
    if (names.size() > kMostNamed) {
      names.resize(kMostNamed);
      names.emplace_back("more");
    }
    throw OutOfReach(fmt::format(
        "the relations among {} have too many cases to count; narrow their ranges, or give one of "
        "them a value",
        fmt::join(names, ", ")));
  }

  /// Passes the steps on to the caller's budget.
  bool must_stop() {
    if (callers_budget_ == nullptr) return false;
    const std::uint64_t steps = SearchBudget::kUnlimited - own_budget_.steps_left();
    if (steps > kMostSteps) {
      std::vector<std::size_t> related;
      for (const Conjunction& never : copy_.forbidden) {
        for (const Relation& each : never.relations)
          (each.left - each.right).add_features_to(related);
      }
      refuse(related);
    }
    return !callers_budget_->spend(steps - std::exchange(steps_passed_on_, steps));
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

  /// The case that holds the instance `number`, which becomes its number there.
  Product case_in(const Sweep& sweep, mpz_class& number) {
    left_.restore(sweep.values, sweep.component.constraints);
    const auto& [below, start] = *std::prev(std::ranges::upper_bound(
        sweep.totals, number, std::less<>(), &std::pair<mpz_class, Value>::first));
    number -= below;
    for (Value next = start;;) {
      ValueSet piece = piece_from(next, sweep.component.split_on);
      next = piece.max() + 1;
      Product product = case_of(sweep.component, std::move(piece));
      if (number < product.count) return product;
      number -= product.count;
    }
  }

  void fill(const Product& product, mpz_class number, std::vector<Value>& values) {
    mpz_class digit;
    for (const std::size_t place : product.parts) {
      const Part& part = parts_[place];
      mpz_fdiv_qr(number.get_mpz_t(), digit.get_mpz_t(), number.get_mpz_t(),
                  part.count.get_mpz_t());
      if (part.sweep) {
        const Product chosen = case_in(*part.sweep, digit);
        fill(chosen, digit, values);
        continue;
      }
      auto chosen = part.cases.begin();
      for (; digit >= chosen->count; ++chosen) digit -= chosen->count;
      fill(*chosen, digit, values);
    }
    for (const auto& [feature, allowed] : product.free) {
      values[feature] =
          allowed.at(mpz_fdiv_q_ui(number.get_mpz_t(), number.get_mpz_t(), allowed.count()));
    }
  }

  // Only with relations does the search go on after the constructor, and so need things of its own.
  bool has_relations_;
  Constraints copy_;
  const Constraints& constraints_;
  Schema schema_;
  SearchBudget* callers_budget_;
  SearchBudget own_budget_{SearchBudget::kUnlimited, [this] { return must_stop(); }};
  std::uint64_t steps_passed_on_ = 0;
  Propagation left_;
  SearchBudget& budget_;
  std::vector<std::size_t> divisors_;
  std::vector<FeatureState> features_;
  std::vector<std::uint64_t> constraint_visits_;
  std::uint64_t visit_ = 0;
  std::unordered_map<std::vector<Value>, std::size_t, PartKeyHash> known_;
  std::size_t bytes_ = 0;
  std::deque<Part> parts_;
  Product all_;
};

std::optional<ValidInstances> ValidInstances::of(const Constraints& constraints,
                                                 const Schema& schema, SearchBudget& budget) {
  ValidInstances instances;
  instances.graph_ = std::make_shared<Graph>(constraints, schema, budget);
  if (budget.is_spent()) return std::nullopt;
  return instances;
}

const mpz_class& ValidInstances::count() const { return graph_->count(); }

std::vector<ValueSet> ValidInstances::occurring_values() const {
  return graph_->occurring_values();
}

Instance ValidInstances::at(const mpz_class& number) const { return graph_->at(number); }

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
