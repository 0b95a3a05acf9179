#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>

#include "querist/logic/horn/horn.h"

namespace querist {

struct SearchLimits {
  std::size_t max_premise = std::numeric_limits<std::size_t>::max();
  /// Leaves out premises that fewer rows have.
  std::size_t min_support = 0;
  /// In rows and rules looked at, which take a few nanoseconds each. Unlike time, it repeats.
  std::uint64_t max_work = std::numeric_limits<std::uint64_t>::max();
  /// Asked whether to give up, after each like amount of work: a millisecond or so. May throw.
  std::function<bool()> should_stop;
};

enum class SearchOrder : std::uint8_t {
  kQuickest,
  /// For rows that arrive as counterexamples: rare attributes first, which tends to take fewer.
  /// Where rules are few and rows are large, it can take exponentially longer.
  kFewestQuestions,
};

/// Goes through the sets of attributes that obey the rules so far, each after all of its subsets,
/// and halts at those from which the rows suggest that more follows. If each such rule is added,
/// they make the canonical basis of the rows, relative to the rules given at the start.
///
/// Every row must have a completion that obeys every rule.
class PremiseSearch {
 public:
  static std::unique_ptr<PremiseSearch> make(std::size_t attributes, SearchLimits limits = {},
                                             SearchOrder order = SearchOrder::kQuickest);
  /// For where those take too long: few rules, and large rows. It calls `checkpoint` now and then,
  /// which may throw.
  static std::unique_ptr<PremiseSearch> by_solver(std::size_t attributes,
                                                  std::function<void()> checkpoint);
  virtual ~PremiseSearch() = default;

  /// A positive that has all of `certain` and nothing outside `possible`.
  virtual void add_row(const AttributeSet& certain, const AttributeSet& possible) = 0;
  /// Once the search has begun, `rule` must have the premise that next() gave last.
  virtual void add_rule(const Rule& rule) = 0;
  /// Moves on from the premise that next() gave last, as if nothing more followed from it.
  virtual void pass() = 0;

  /// The first premise that is not settled, with all the conclusions that no row refutes. It comes
  /// again until rows or rules settle it, or it is passed.
  virtual std::optional<Rule> next() = 0;
  /// Whether next() gave nothing because of `max_work` or `should_stop`.
  [[nodiscard]] virtual bool gave_up() const = 0;
};

}  // namespace querist
